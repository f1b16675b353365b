// The maps that a game's scripts name.
#pragma once

#include "assets/asset_cache.h"
#include "core/diagnostics.h"
#include "objects/map/map_state.h"
#include "objects/model/store.h"

namespace tickyard::objects {

inline constexpr std::array<std::string_view, 3> map_endings{".ldtk", ".tmx", ".tmj"};

bool has_map_ending(std::string_view name);

class Maps {
public:
    /// Adds a prototype for each entity, so the templates must all be known. A missing picture is a warning.
    void load(Files& files, const std::string& name, const Place& named_at, Catalogue& catalogue, AssetCache& assets,
              Diagnostics& diagnostics);

    /// Both throw an Error if there is none.
    const tilemap::Project& project(std::string_view file) const;
    const MapLevel& level(std::string_view file, std::string_view name) const;

    /// Null if none is chosen, or it has gone.
    const MapLevel* find(const MapState& state) const;

    Value::List describe() const;

private:
    struct Map {
        tilemap::Project project;
        std::map<const tilemap::Level*, MapLevel> levels;
    };

    std::map<std::string, Map, std::less<>> maps_;
};

/// As a script sees them. A reference is an `iid`, and a null in a list is false.
Data field_data(const tilemap::Field& field);
Data fields_data(std::span<const tilemap::Field> fields);

/// Gives each of a level's entities a prototype, whose name starts with `file`. The level must have its pictures.
void add_entities(MapLevel& level, const std::string& file, Catalogue& catalogue);

/// Makes the entities that are not in `placed` yet, and turns their references into ids.
void place_entities(const MapLevel& level, Store& store, std::span<const std::string> placed);

/// What an entity's object finds in `generic`.
std::vector<Setting> generics_of(const tilemap::Entity& entity, Vector size);

} // namespace tickyard::objects
