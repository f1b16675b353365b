// The lines that build a level: shapes, cuts, rooms, lamps, parts and other tools' files.
#pragma once

#include "course/layout/layout.h"
#include "course/layout/statement.h"

namespace tickyard::course {

inline constexpr Range coordinate_range{-farthest_coordinate, farthest_coordinate};
inline constexpr Range size_range{0.01f, 2 * farthest_coordinate};
inline constexpr Range angle_range{-3600, 3600};

inline constexpr std::array<std::string_view, 13> building_keywords{
    "box", "ramp", "stairs", "cylinder", "capsule", "sphere", "cut", "room", "place", "mesh", "map", "terrain", "lamp"};

/// Where a line puts its thing, and the copies of it.
struct Row {
    Frame first;
    int count = 1;
    Vec3 step;
    /// Degrees from one copy to the next, round an upright line through `about`.
    float turn = 0;
    Vec3 about;

    Frame copy(int index) const;
};

/// What one such line does at each frame of its row.
struct Building {
    Row row;
    /// A box that is first taken out of the shapes before it.
    std::optional<Shape> cut;
    Prefab content;
};

/// What a `mesh`, a `map` or a `terrain` line reads.
struct Import {
    std::string keyword;
    std::string file;
    /// The most along a terrain's side.
    int cells = 0;

    /// In `Layout::imports`.
    std::string key() const;
};

/// Its keyword must be one of `building_keywords`. `layout` has the textures and the parts that it may name. `import`
/// gives null for a file that cannot be had.
Building read_building(Statement& statement, const Layout& layout,
                       FunctionRef<std::shared_ptr<const Prefab>(const Import&)> import);

} // namespace tickyard::course
