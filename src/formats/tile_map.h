// A level editor's maps as plain data, whichever editor saved them. Places are in pixels, with y down, and have every
// offset, pivot and group worked in.
#pragma once

#include "formats/tile_grid.h"
#include "tickyard/core/mesh.h"
#include "tickyard/core/value.h"

#include <memory>
#include <optional>

namespace tickyard::tilemap {

inline constexpr std::size_t most_entities = 20'000;

struct Picture {
    /// From the game's folder. It is empty for one that is built into the editor.
    std::string path;
    /// Pixels of this colour are clear.
    std::optional<Vec3> transparent;

    bool operator==(const Picture&) const = default;
};

/// Part of one of a level's pictures.
struct Patch {
    std::size_t picture = 0;
    Vec2 corner;
    Vec2 size;

    bool operator==(const Patch&) const = default;
};

/// A patch that is drawn somewhere. It is flipped, and then turned about its middle.
struct Tile {
    Patch patch;
    Vec2 corner;
    Vec2 size;
    bool flip_x = false;
    bool flip_y = false;
    /// Degrees clockwise.
    float angle = 0;
    float opacity = 1;
};

struct Field {
    enum class Kind : std::uint8_t {
        /// A number, a boolean or text: also a colour, an enum and a file's path. A map of those is a Tiled class.
        plain,
        /// A map of `x` and `y`.
        point,
        /// The other entity's `iid`.
        reference,
    };

    std::string name;
    Kind kind = Kind::plain;
    /// Null, one value, or a list of those.
    Value value;
};

/// A polygon, or a line through its points.
struct Outline {
    std::vector<Vec2> points;
    bool closed = true;
};

/// What a cell can hold: an IntGrid value, or a tile of a tileset.
struct CellKind {
    struct Frame {
        Patch patch;
        int milliseconds = 0;
    };

    int value = 0;
    /// May be empty.
    std::string name;
    /// What it is drawn in if it has no picture.
    Vec3 colour{0.5f, 0.5f, 0.5f};
    /// Its bottom left is drawn at that of the cell, moved by `offset`.
    std::optional<Patch> patch;
    Vec2 offset;
    /// It is scaled to the cell.
    bool fills_cell = false;
    /// Scaling does not stretch it.
    bool keeps_aspect = false;
    /// In place of the patch.
    std::vector<Frame> animation;
    /// What collides, in the pixels of the patch. Without any, the whole cell does if it is `solid`.
    std::vector<Outline> shapes;
    bool solid = false;
    std::vector<Field> fields;
};

/// In order of value.
using CellKinds = std::vector<CellKind>;

/// A cell is a value, and in its top bits Tiled's flags. Hexagons use the last two to turn by 60 and 120 degrees.
inline constexpr std::uint32_t flipped_x = 1U << 31;
inline constexpr std::uint32_t flipped_y = 1U << 30;
inline constexpr std::uint32_t flipped_diagonally = 1U << 29;
inline constexpr std::uint32_t turned_120 = 1U << 28;

constexpr int value_of(int cell) {
    return cell & static_cast<int>(turned_120 - 1);
}

struct Entity {
    /// Its kind.
    std::string name;
    /// What the author called this one. May be empty.
    std::string label;
    /// Unique in the project. Before LDtk 1.0 it is made up, from the entity's place among those of its name.
    std::string iid;
    /// Before it is turned about its middle.
    Vec2 corner;
    Vec2 size;
    float angle = 0;
    /// Its pictures, about its middle and before it is turned.
    std::vector<Tile> tiles;
    /// The kind of cell whose animation its tile shows; 0 for none.
    int value = 0;
    /// Its box, which is drawn if it has no pictures or they are missing.
    Colour fill{1, 1, 1, 0};
    Colour rim{1, 1, 1, 0};
    bool round = false;
    /// What collides if it is part of the level, as it is if it or its layer is `solid`.
    std::vector<Outline> shapes;
    bool solid = false;
    std::vector<Field> fields;
};

/// A point of a layer is drawn at `point * scale + (camera - origin) * (1 - factor)`.
struct Parallax {
    Vec2 factor{1, 1};
    Vec2 origin;
    float scale = 1;

    bool moves() const { return factor != Vec2{1, 1}; }
};

struct Layer {
    /// Unique in its level, and kept when the level is edited. It is 0 for an LDtk level's background.
    int id = 0;
    std::string name;
    bool visible = true;
    Colour tint;
    Parallax parallax;
    std::vector<Field> fields;

    Grid grid;
    /// Row by row; 0 is empty.
    std::vector<int> cells;
    std::shared_ptr<const CellKinds> kinds = std::make_shared<CellKinds>();
    /// All its cells and entities collide.
    bool solid = false;

    /// Those that are placed freely. Later ones cover earlier ones, and all are in place of its cells' own look.
    std::vector<Tile> tiles;
    /// The layer whose cells those were made from by the editor's rules; 0 for none.
    int made_from = 0;
    /// They repeat without end.
    bool repeat_x = false;
    bool repeat_y = false;

    bool holds_entities = false;
    /// Its entities are part of the picture, so it draws them itself unless their objects have sprites.
    bool scenery = false;
    /// It draws them from the top down, and not in order.
    bool sorts_by_y = false;
    std::vector<Entity> entities;

    /// Null for a value that the project does not define.
    const CellKind* kind_of(int cell) const;
};

struct Level {
    std::string name;
    /// Empty in a project with one world.
    std::string world;
    /// Zero unless it is an infinite map.
    Vec2 corner;
    Vec2 size;
    /// Its top left in its world.
    Vec2 place;
    std::optional<Vec3> background;
    std::vector<Picture> pictures;
    std::vector<Field> fields;
    /// From the bottom up.
    std::vector<Layer> layers;

    /// Adds it if it is new, and returns its place in `pictures`.
    std::size_t add_picture(const Picture& picture);
};

struct Project {
    /// In the file's order.
    std::vector<Level> levels;
    /// Of the editor that saved it.
    std::string version;

    /// By `LEVEL` or `WORLD/LEVEL`; the empty name gives the first. Throws an Error that lists them.
    const Level& level(std::string_view name) const;
};

/// How a cell's kind is drawn at a cell of a grid. The kind must have a patch.
Tile tile_at(const Grid& grid, Cell cell, const CellKind& kind, std::uint32_t flags);

/// A kind's patch in a box, with a cell's flags.
Tile tile_in(Vec2 corner, Vec2 size, const CellKind& kind, std::uint32_t flags, bool hexagonal = false);

/// Where a shape in the pixels of a tile's patch ends up.
Outline placed_with(const Tile& tile, Outline shape);

Outline rectangle(Vec2 corner, Vec2 size);

/// Clockwise on the screen, about the origin.
Vec2 rotated(Vec2 point, float degrees);

/// Each level's name and size, and how many cells and entities it has.
Value::List describe_levels(const Project& project);

} // namespace tickyard::tilemap
