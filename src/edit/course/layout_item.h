#pragma once

#include "course/layout/shape_reader.h"

namespace tickyard::edit {

/// A line of a layout that puts something somewhere: anything that builds the level, or a place such as a spawn.
struct LayoutItem {
    std::string keyword;
    /// Only a place has one.
    std::string name;
    /// What is taken hold of: the shape itself, or a box or a ball that stands for the thing. It is local to the row.
    course::Shape own;
    course::Building building;

    // These follow from those above.

    /// `own`, where the first copy has it.
    course::Shape shape;
    int copies = 1;
    /// Of all that one copy has, from its frame's origin.
    float reach = 0;

    bool is_place() const { return !name.empty(); }
    /// Whether it takes a texture, a tag and the other arguments of a shape.
    bool is_shape() const {
        return !is_place() && !is_fixed() && keyword != "cut" && keyword != "lamp" && keyword != "place";
    }
    /// Its lines are in another file.
    bool is_fixed() const { return keyword == "include"; }
    bool can_turn() const { return keyword != "goal"; }
    bool can_resize() const;

    course::Shape copy(int index) const { return placed(own, building.row.copy(index)); }

    /// Where the line's `at` would be, if its shape were that one.
    Vec3 origin_for(const course::Shape& moved) const { return moved.frame().matrix() * -own.at; }
};

/// Nothing for a line of another sort. Throws an Error if it is of this sort and has a mistake. `layout` has the
/// textures, the parts and the files that it may name.
std::optional<LayoutItem> read_piece(const std::string& line, const course::Layout& layout);

/// The piece's line with the place, size and yaw of `wanted`. Only numbers that differ are written.
std::string reshaped(std::string line, const LayoutItem& piece, const course::Shape& wanted);

/// `shape` with one side moved out by so much, as far as its kind allows. The sides are -x, +x, -y, +y, -z and +z
/// before it is turned. The opposite one stays, unless it is round there.
course::Shape stretched(course::Shape shape, int side, float by);

/// `shape` with the footprint that a drag between two points marks out. A round one has its middle at the first.
course::Shape with_footprint(course::Shape shape, Vec3 from, Vec3 to);

/// Of unit length, out of one of those sides.
Vec3 normal_of(const course::Shape& shape, int side);

std::array<Vec3, 8> corners_of(const course::Shape& shape);

} // namespace tickyard::edit
