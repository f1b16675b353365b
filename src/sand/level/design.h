// A sand game's files, loaded. It never changes.
#pragma once

#include "formats/ldtk.h"
#include "objects/loaded_scripts.h"
#include "sand/atoms/atoms.h"
#include "sand/atoms/materials.h"
#include "sand/loadout/loadout.h"

#include <deque>
#include <mutex>

namespace tickyard::sand {

struct Fill {
    Code code = air;
    Area area;
};

struct Emitter {
    Code code = air;
    Cell at;
    /// With none it never stops.
    std::optional<int> count;
};

enum class ThingKind : std::uint8_t { pickup, chest, chest_spot, rigid, enemy, exit, object };

constexpr std::array<std::string_view, 7> names_of(ThingKind /*unused*/) {
    return {"pickup", "chest", "chest_spot", "rigid", "enemy", "exit", "object"};
}

/// Something that a level starts with.
struct ThingSpawn {
    ThingKind kind = ThingKind::pickup;
    std::string name;
    /// Its centre.
    Vec2 at;
    /// Of a rigid body, an exit or an object.
    Cell size;
    Code material = air;
    /// A pickup's or a chest's. With none, a perk is drawn by lot.
    Loot loot;
    /// An enemy's.
    Loadout loadout{{{"spit"}}};
    float health = 40;
    /// An object's Lua template, and its generic values.
    std::string template_name;
    std::vector<objects::Setting> settings;
    /// Of all that the line says, so that a reload can tell which lines are new.
    Hash source = 0;
};

struct PlayerSpawn {
    Vec2 at;
    Loadout loadout{{{"revolver"}, {"digger"}}};
};

/// Something that is made when it is first needed, by whichever thread needs it.
template <class T>
class Lazy {
public:
    const T& get(auto&& make) const {
        std::call_once(made_, [&] { value_ = make(); });
        return value_;
    }

private:
    mutable std::once_flag made_;
    mutable T value_;
};

struct Level {
    std::string name;
    Cell size;
    std::vector<Fill> fills;
    std::vector<Emitter> emitters;
    std::vector<ThingSpawn> things;
    std::vector<PlayerSpawn> players;
    /// So many players are there whether or not anyone plays them. With none it is a sandbox.
    int fewest_players = 0;
    /// Null unless it is from LDtk.
    const tilemap::Level* map = nullptr;

    /// The grid as it starts.
    const Atoms& terrain() const;

    /// Its tiles as one picture, which the view makes.
    Lazy<Image> art;

private:
    Lazy<Atoms> terrain_;
};

/// What a sandbox lets its players do.
struct BrushRules {
    /// In order. Empty if there is nothing to paint with.
    std::vector<Code> palette;
    /// Those of the tools that it lacks.
    Buttons barred;
};

struct Design {
    std::string title;
    std::string id;
    std::optional<Materials> materials;
    Armoury armoury;
    BrushRules brush;
    /// Whether players' shots hit each other.
    bool friendly_fire = false;
    /// At least one.
    std::deque<Level> levels;
    std::size_t first_level = 0;
    std::optional<tilemap::Project> project;
    /// Atoms to one of LDtk's pixels.
    float scale = 1;
    AssetCache tilesets;
    /// How many atoms are seen at once, if the file says.
    std::optional<Cell> view;
    std::optional<Vec3> background;
    /// Null with no script.
    std::shared_ptr<const objects::LoadedScripts> scripts;

    /// The armoury's, which the view makes.
    using Icons = std::map<std::string, std::shared_ptr<const Image>>;
    Lazy<Icons> icons;

    /// By `LEVEL` or `WORLD/LEVEL`. Throws an Error that lists them.
    std::size_t level_named(std::string_view name) const;
};

/// From a YAML file, or from an LDtk project alone. Null if it reported an error.
std::shared_ptr<const Design> load_design(Files& files, const std::string& path, Diagnostics& diagnostics);

} // namespace tickyard::sand
