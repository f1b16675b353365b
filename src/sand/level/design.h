// A sand game's files, loaded. It never changes.
#pragma once

#include "formats/ldtk.h"
#include "objects/loaded_scripts.h"
#include "sand/atoms/atoms.h"
#include "sand/atoms/materials.h"
#include "sand/level/creature.h"
#include "sand/level/stencil.h"

#include <deque>
#include <mutex>

namespace tickyard::sand {

struct Fill {
    Code code = air;
    Area area;
    /// It covers only the disc in its area.
    bool is_round = false;
    /// In place of `code`, from the area's corner.
    std::shared_ptr<const Stencil> stencil;
};

struct Emitter {
    Code code = air;
    Cell at;
    /// With none it never stops.
    std::optional<int> count;
};

struct PlayerSpawn {
    Vec2 at;
    /// Empty for the usual one.
    std::string type;
    Loadout loadout;
};

/// The textures that need no file.
inline constexpr std::array<std::string_view, 8> pattern_names{"none",   "rock",   "soil",    "planks",
                                                               "plates", "bricks", "crystal", "cavern"};

/// A colour for each cell, repeating. A pattern's are shades about 1, by which a material's colour is multiplied.
struct Texture {
    Cell size;
    std::vector<Vec3> colours;
    bool is_pattern = false;

    /// The cell must not be to the left of the world or above it.
    Vec3 at(Cell cell, Vec3 colour) const {
        const Vec3 own = colours[static_cast<std::size_t>(std::int64_t{cell.y % size.y} * size.x + cell.x % size.x)];
        return is_pattern ? own * colour : own;
    }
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
    Creatures player_types;
    Creatures enemy_types;
    BrushRules brush;
    /// Whether players' shots hit each other.
    bool friendly_fire = false;
    /// At least one.
    std::deque<Level> levels;
    std::size_t first_level = 0;
    std::optional<tilemap::Project> project;
    /// Atoms to one of LDtk's pixels.
    float scale = 1;
    /// Tilesets, sprites and textures.
    AssetCache pictures;
    /// How many atoms are seen at once, if the file says.
    std::optional<Cell> view;
    std::optional<Vec3> background;
    /// As a material's texture.
    std::string backdrop;
    /// The light where nothing shines. With none, there is no darkness.
    std::optional<Vec3> ambient;
    /// Null with no script.
    std::shared_ptr<const objects::LoadedScripts> scripts;

    /// The armoury's, which the view makes.
    using Icons = std::map<std::string, std::shared_ptr<const Image>>;
    Lazy<Icons> icons;
    /// Each material's, by its code as an unsigned byte. Air's is the backdrop.
    using Textures = std::array<std::shared_ptr<const Texture>, 256>;
    Lazy<Textures> textures;

    bool names_its_levels() const { return !levels.front().name.empty(); }

    /// By `LEVEL` or `WORLD/LEVEL`. Throws an Error that lists them.
    std::size_t level_named(std::string_view name) const;
};

/// From a YAML file, or from an LDtk project alone. Null if it reported an error.
std::shared_ptr<const Design> load_design(Files& files, const std::string& path, Diagnostics& diagnostics);

} // namespace tickyard::sand
