// From a course's shapes to its passability grid.
#pragma once

#include "tickyard/geometry/grid.h"

namespace tickyard::course {

class Course;

struct BakedGrid {
    PassabilityGrid grid;
    /// The height that each cell was taken to be at; minus infinity where there is no ground. `mesh` has none.
    std::vector<float> floors;
};

/// The side of cell that puts 2 x 2 km in a megabyte.
constexpr float usual_cell(GridEncoding encoding) {
    return encoding == GridEncoding::bits ? 0.7f : 2;
}

/// Throws an Error if there is nothing solid, or there would be too many cells.
BakedGrid bake_grid(const Course& course, GridEncoding encoding, float cell);

} // namespace tickyard::course
