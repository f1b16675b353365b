// An LDtk project as plain data, in pixels from each level's top left, with every offset and pivot worked in.
#pragma once

#include "core/files.h"
#include "tickyard/core/value.h"
#include "tickyard/core/vector.h"

namespace tickyard::ldtk {

/// Part of a picture, whose path starts from the game's folder. With no path, the picture is one of LDtk's own.
struct Patch {
    std::string image;
    Vec2 corner;
    Vec2 size;
};

struct Field {
    enum class Kind : std::uint8_t {
        /// A number, a boolean or text: also a colour, an enum and a file's path.
        plain,
        /// A map of `x` and `y`: the middle of the cell.
        point,
        /// The other entity's `iid`.
        reference,
        /// A map of `image`, `x`, `y`, `width` and `height`.
        tile,
    };

    std::string name;
    Kind kind = Kind::plain;
    /// Null, one value, or a list of those.
    Value value;
};

struct Entity {
    std::string name;
    /// Unique in the project. Before LDtk 1.0 it is made up, from the entity's place among those of its name.
    std::string iid;
    Vec2 corner;
    Vec2 size;
    Vec3 colour{1, 1, 1};
    std::optional<Patch> tile;
    std::vector<Field> fields;
};

struct Tile {
    Vec2 corner;
    /// Its top left in the layer's picture.
    Vec2 source;
    bool flip_x = false;
    bool flip_y = false;
    float opacity = 1;
};

struct CellKind {
    int value = 0;
    /// May be empty.
    std::string name;
    Vec3 colour{1, 1, 1};
};

struct Layer {
    std::string name;
    bool visible = true;
    float opacity = 1;
    /// Of the first cell.
    Vec2 corner;
    int cell_size = 16;
    int columns = 0;
    int rows = 0;
    /// An IntGrid's, row by row; 0 is empty.
    std::vector<int> cells;
    std::vector<CellKind> kinds;
    std::string image;
    int tile_size = 16;
    /// Later ones cover earlier ones.
    std::vector<Tile> tiles;
    bool holds_entities = false;
    std::vector<Entity> entities;

    /// Null for a value that the project does not define.
    const CellKind* kind_of(int value) const {
        const auto found = std::ranges::find(kinds, value, &CellKind::value);
        return found != kinds.end() ? &*found : nullptr;
    }
};

struct Backdrop {
    Patch patch;
    Vec2 corner;
    Vec2 size;
};

struct Level {
    std::string name;
    /// Empty in a project with one world.
    std::string world;
    Vec2 size;
    /// Its top left in its world.
    Vec2 place;
    Vec3 background;
    std::optional<Backdrop> backdrop;
    std::vector<Field> fields;
    /// From the bottom up.
    std::vector<Layer> layers;
};

struct Project {
    std::string version;
    /// In the file's order.
    std::vector<Level> levels;

    /// By `LEVEL` or `WORLD/LEVEL`; the empty name gives the first. Throws an Error that lists them.
    const Level& level(std::string_view name) const;
};

/// It ignores what it does not know, and asks for nothing that it can do without. Throws an Error with the file, the
/// line of a mistake in its JSON, and the version of LDtk that saved it.
Project read_project(Files& files, const std::string& path);

/// Each level's name and size, and how many IntGrid cells and entities it has.
Value::List describe_levels(const Project& project);

} // namespace tickyard::ldtk
