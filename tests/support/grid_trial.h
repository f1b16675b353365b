// How often a passability grid is wrong about a course. A test and a benchmark share it, and it is the same on every
// run.
#pragma once

#include "course/course.h"

namespace tickyard::testing {

struct GridErrors {
    int honest = 0;
    int corrected = 0;
    int crossing = 0;
    int let_through = 0;
};

enum class Reports : std::uint8_t { x_and_y, with_height, with_height_and_jumps };

/// The real mover makes so many walks of 20 s, at a run or a sprint, turning every second. Half start at spawns, and
/// half on any floor of any storey. It reports 15 or 20 times a second and obeys corrections. From where it stands at
/// each report, one move is tried that goes through a waist-high wall within 2 m, to ground as high.
GridErrors errors_of(const PassabilityGrid& grid, const course::Course& course, int walks, Reports reports);

} // namespace tickyard::testing
