#pragma once

#include "course/layout/layout.h"
#include "course/layout/statement.h"

namespace tickyard::course {

inline constexpr Range coordinate_range{-farthest_coordinate, farthest_coordinate};
inline constexpr Range size_range{0.01f, 2 * farthest_coordinate};
inline constexpr Range angle_range{-3600, 3600};

/// A shape and its copies.
struct ShapeRow {
    Shape first;
    int count = 1;
    Vec3 step;
};

ShapeRow read_shape(ShapeKind kind, Statement& statement, const std::vector<Texture>& textures);

} // namespace tickyard::course
