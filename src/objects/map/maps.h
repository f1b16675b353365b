// LDtk levels, made ready for a flat game.
#pragma once

#include "assets/asset_cache.h"
#include "core/diagnostics.h"
#include "formats/ldtk.h"
#include "objects/model/store.h"
#include "objects/space/terrain.h"

namespace tickyard::objects {

/// Which level is loaded, and how its cells behave. With no file, none is.
struct MapChoice {
    std::string file;
    std::string level;
    /// Kinds of cell, by name or by value, that stop nothing, and that stop only what lands on them.
    std::vector<std::string> open;
    std::vector<std::string> one_way;

    bool operator==(const MapChoice&) const = default;

    static void fields(auto& self, auto&& field) {
        field("file", self.file);
        field("level", self.level);
        field("open", self.open);
        field("one_way", self.one_way);
    }
};

struct MapLevel {
    /// Cells of one kind, merged into a rectangle.
    struct Block {
        Convex shape;
        int value = 0;
        std::string name;
    };

    struct Entity {
        const ldtk::Entity* source = nullptr;
        const Prototype* prototype = nullptr;
    };

    const ldtk::Level* source = nullptr;
    std::vector<Block> blocks;
    std::vector<Entity> entities;
    /// What is drawn under the objects, and over them.
    std::vector<Panel> behind;
    std::vector<Panel> in_front;
    /// The smallest of its IntGrids' cells; 0 if it has none.
    int cell_size = 0;

    /// Its blocks as colliders, whose ids are their places in `blocks`. Any thread may ask.
    const ColliderSet& colliders(const MapChoice& choice) const;

private:
    mutable std::mutex mutex_;
    mutable std::map<std::pair<std::vector<std::string>, std::vector<std::string>>, ColliderSet> colliders_;
};

/// Every map that a game's scripts name.
class Maps {
public:
    /// Adds a prototype for each entity, so the templates must all be known. A missing picture is a warning.
    void load(Files& files, const std::string& name, const Place& named_at, Catalogue& catalogue, AssetCache& assets,
              Diagnostics& diagnostics);

    /// Both throw an Error if there is none.
    const ldtk::Project& project(std::string_view file) const;
    const MapLevel& level(std::string_view file, std::string_view name) const;

    /// Null if none is chosen, or it has gone.
    const MapLevel* find(const MapChoice& choice) const;

    Value::List describe() const;

private:
    struct Map {
        ldtk::Project project;
        std::map<const ldtk::Level*, MapLevel> levels;
    };

    std::map<std::string, Map, std::less<>> maps_;
};

/// As a script sees it. A reference is an `iid`, and a null in a list is false.
Data field_data(const ldtk::Field& field);

/// Makes the entities that are not in `placed` yet, and turns their references into ids.
void place_entities(const MapLevel& level, Store& store, std::span<const std::string> placed);

/// What an entity's object finds in `generic`.
std::vector<Setting> generics_of(const ldtk::Entity& entity, Vector size);

} // namespace tickyard::objects
