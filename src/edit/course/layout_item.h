#pragma once

#include "course/layout/shape_reader.h"

namespace tickyard::edit {

/// A line of a layout that puts something somewhere: a shape, a spawn, a goal, a forbidden box, a target, a fighter or
/// an object.
struct LayoutItem {
    std::string keyword;
    /// Empty for a shape.
    std::string name;
    /// For what is not a shape, one that stands for it. A goal's `at` is here the bottom of its ball.
    course::Shape shape;
    int copies = 1;
    Vec3 step;

    bool is_shape() const { return name.empty(); }
    bool can_turn() const { return keyword != "goal"; }
    bool can_resize() const { return is_shape() || keyword == "goal" || keyword == "forbid"; }

    course::Shape copy(int index) const;
};

/// Nothing for a line of another sort. Throws an Error if it is of this sort and has a mistake.
std::optional<LayoutItem> read_piece(const std::string& line, const std::vector<course::Texture>& textures);

/// The piece's line with the place, size and yaw of `wanted`. Only numbers that differ are written.
std::string reshaped(std::string line, const LayoutItem& piece, const course::Shape& wanted);

/// `shape` with one side moved out by so much, as far as its kind allows. The sides are -x, +x, -y, +y, -z and +z
/// before its yaw. The opposite one stays, unless it is round there.
course::Shape stretched(course::Shape shape, int side, float by);

/// Of unit length, out of one of those sides.
Vec3 normal_of(const course::Shape& shape, int side);

std::array<Vec3, 8> corners_of(const course::Shape& shape);

} // namespace tickyard::edit
