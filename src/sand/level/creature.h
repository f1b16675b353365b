// What a level starts with besides its atoms, and the types of its characters.
#pragma once

#include "objects/model/store.h"
#include "sand/bodies/character.h"
#include "sand/loadout/loadout.h"
#include "tickyard/core/image.h"

namespace tickyard::sand {

enum class ThingKind : std::uint8_t { pickup, chest, chest_spot, rigid, enemy, exit, object };

constexpr std::array<std::string_view, 7> names_of(ThingKind /*unused*/) {
    return {"pickup", "chest", "chest_spot", "rigid", "enemy", "exit", "object"};
}

/// Something that a level starts with, that a script spawns, or that an enemy drops.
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
    /// An enemy's type, and what it has in place of that type's own.
    std::string type;
    std::optional<Loadout> loadout;
    std::optional<float> health;
    /// An object's Lua template, and its generic values.
    std::string template_name;
    std::vector<objects::Setting> settings;
    /// Of all that the line says, so that a reload can tell which lines are new.
    Hash source = 0;
};

/// A thing, or else some atoms.
struct Drop {
    float chance = 1;
    std::optional<ThingSpawn> thing;
    Code material = air;
    int amount = 20;
};

enum class Motion : std::uint8_t { idle, walk, in_air };

constexpr std::array<std::string_view, 3> names_of(Motion /*unused*/) {
    return {"idle", "walk", "air"};
}

/// Frames that face right.
struct Figure {
    struct Frame {
        /// In the sheet, counted in rows from 0.
        int cell = 0;
        int milliseconds = 100;
    };

    /// Null for the built-in figure.
    std::shared_ptr<const Image> sheet;
    Cell frame_size;
    /// Cells to a pixel.
    float scale = 1;
    /// By `Motion`. With a sheet, none is empty.
    std::array<std::vector<Frame>, 3> animations;
    /// The built-in figure's.
    std::optional<Vec3> colour;
};

/// A type of player or of enemy.
struct Creature {
    std::string name;
    Physique physique;
    float health = full_health;
    Loadout loadout;
    Figure figure;
    /// What it shines with in a dark level.
    Vec3 light_colour{1, 0.92f, 0.75f};
    float light_range = 0;
    /// What it spills when it is hit.
    Code blood = air;

    // The rest are an enemy's.

    /// In cells: how far it sees, and how near it comes before it stands and shoots.
    float sight = 170;
    float range = 75;
    float touch_damage = 0;
    std::vector<Drop> drops;
};

/// The first is the usual one, which also stands in for a name that the game does not have.
struct Creatures {
    std::vector<Creature> all;

    const Creature* find(std::string_view name) const {
        const auto found = std::ranges::find(all, name, &Creature::name);
        return found != all.end() ? &*found : nullptr;
    }

    const Creature& operator[](std::string_view name) const {
        return find(name) != nullptr ? *find(name) : all.front();
    }

    /// As the state has it, where the usual one has none.
    std::string stored_name(const std::string& name) const { return name == all.front().name ? "" : name; }
};

} // namespace tickyard::sand
