// A level of a map, made ready for a flat game.
#pragma once

#include "formats/tile_map.h"
#include "objects/model/catalogue.h"
#include "objects/space/terrain.h"
#include "tickyard/core/image.h"

#include <mutex>

namespace tickyard::objects {

struct MapState;

/// What a level collides with. The ids of the colliders are places in `tags`.
struct MapColliders {
    struct Tag {
        int value = 0;
        std::string_view name;
    };

    ColliderSet set;
    std::vector<Tag> tags;
};

struct MapLevel {
    struct Entity {
        const tilemap::Entity* source = nullptr;
        const Prototype* prototype = nullptr;
        /// Its layer draws it, wherever its object is.
        bool scenery = false;
    };

    /// One for each of the source's.
    struct Layer {
        /// Its first entity's place in `entities`.
        std::size_t first_entity = 0;
        /// How far beyond its own cell any tile is drawn.
        float overhang = 0;
        /// If an editor's rules made its tiles: the one that most cells of each value got.
        std::map<int, tilemap::Patch> usual_tiles;
    };

    explicit MapLevel(const tilemap::Level& level);

    const tilemap::Level* source;
    std::vector<Layer> layers;
    std::vector<Entity> entities;
    /// How many of the layers are drawn behind the objects.
    std::size_t layers_behind = 0;
    /// One for each of the source's, and null if it is missing. A map that a script made has none.
    std::vector<std::shared_ptr<const Image>> pictures;
    /// The shortest side of any of its cells; 0 if it has none.
    int cell_size = 0;

    /// Null if there is none.
    const tilemap::Layer* grid_layer(int id) const;

    /// With a game's options and edits. Any thread may ask. Throws an Error if there are too many.
    std::shared_ptr<const MapColliders> colliders(const MapState& state) const;

private:
    /// The latest few, by the hash of their state, since a rollback steps the same ticks again.
    mutable std::mutex mutex_;
    mutable std::vector<std::pair<Hash, std::shared_ptr<const MapColliders>>> colliders_;
};

/// It is slow: `MapLevel::colliders` keeps what this makes.
MapColliders build_colliders(const MapLevel& level, const MapState& state);

} // namespace tickyard::objects
