// The part of a game's state that is about its map. A part that is unused adds nothing to the hash, which keeps the
// hashes in stored replays true.
#pragma once

#include "core/field_list.h"
#include "core/sorted_list.h"
#include "objects/map/map_level.h"

namespace tickyard::objects {

/// The cells that scripts have set.
class CellEdits {
public:
    /// With its flags. The cell must be one that the layer has.
    int cell_at(const tilemap::Layer& layer, tilemap::Cell cell) const;

    /// Throws an Error if there are too many.
    void set(const tilemap::Layer& layer, tilemap::Cell cell, int value);

    /// All of a layer's, row by row.
    std::vector<int> cells_of(const tilemap::Layer& layer) const;

    bool empty() const { return edits_.size() == 0; }
    std::size_t unshared_bytes(const CellEdits* earlier) const;
    bool operator==(const CellEdits& other) const { return hash_ == other.hash_; }

    Value to_value() const;
    void read(const Value& value);
    void hash_into(Hasher& hasher) const;

private:
    struct Edit {
        std::int32_t layer = 0;
        std::int32_t row = 0;
        std::int32_t column = 0;
        std::int32_t value = 0;

        std::array<std::int32_t, 3> key() const { return {layer, row, column}; }

        TICKYARD_FIELDS(layer, row, column, value)
    };

    SortedList<Edit> edits_;
    Hash hash_ = 0;
};

/// All that `MakeMap` makes a map from.
struct MapPlan {
    static constexpr std::int32_t largest_side = 2048;

    struct Tile {
        std::string name;
        Vec3 colour;
        /// Its top left in the picture.
        std::optional<Vec2> source;
        bool solid = true;

        TICKYARD_FIELDS(name, colour, source, solid)
    };

    std::int32_t columns = 0;
    std::int32_t cell_size = 0;
    std::string image;
    /// Their values count from 1.
    std::vector<Tile> tiles;
    /// Row by row.
    std::vector<std::int32_t> cells;

    TICKYARD_FIELDS(columns, cell_size, image, tiles, cells)
};

/// A map that a script made, if there is one. It never changes, so copies of a game share it.
class MadeMap {
public:
    MadeMap() = default;
    /// Throws an Error unless the plan is of a whole grid.
    explicit MadeMap(MapPlan plan);

    /// Null if there is none.
    const MapLevel* level() const;
    bool operator==(const MadeMap&) const = default;

    Value to_value() const;
    void read(const Value& value);
    void hash_into(Hasher& hasher) const;

private:
    struct Built;

    std::shared_ptr<const Built> built_;
};

/// Names that are hashed only if there are some.
struct OptionalNames {
    std::vector<std::string> names;

    bool operator==(const OptionalNames&) const = default;

    Value to_value() const;
    void read(const Value& value);
    void hash_into(Hasher& hasher) const;
};

/// Which level is loaded, how its cells behave, and how they have changed.
struct MapState {
    /// Empty if there is no map, or a script made it.
    std::string file;
    std::string level;
    /// Kinds of cell by name or by value, kinds of entity, and layers: those that stop nothing, those that stop only
    /// what lands on them, and those that are solid though the file does not say so.
    std::vector<std::string> open;
    std::vector<std::string> one_way;
    OptionalNames solid;
    MadeMap made;
    CellEdits edits;

    bool operator==(const MapState&) const = default;

    TICKYARD_FIELDS(file, level, open, one_way, solid, made, edits)
};

} // namespace tickyard::objects
