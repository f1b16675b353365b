// Everything that changes while a sand level is played, but for its scripts' own.
#pragma once

#include "core/field_list.h"
#include "core/unhashed.h"
#include "sand/bodies/character.h"
#include "sand/loadout/program.h"
#include "tickyard/core/random.h"
#include "tickyard/sim/input.h"

namespace tickyard::sand {

enum class BlockKind : std::uint8_t { pickup, chest };

constexpr std::array<std::string_view, 2> names_of(BlockKind /*unused*/) {
    return {"pickup", "chest"};
}

constexpr Cell size_of(BlockKind kind) {
    return kind == BlockKind::chest ? Cell{12, 10} : Cell{11, 11};
}

/// A block body.
struct Block {
    std::uint32_t id = 0;
    BlockKind kind = BlockKind::pickup;
    std::string name;
    /// Of the line of the level that made it, or 0.
    Hash source = 0;
    Box box;
    bool stuck = false;
    bool open = false;
    /// A chest with none draws a perk when it is opened.
    Loot loot;
    /// The tick from which it can be taken.
    std::int64_t ripe_at = 0;

    TICKYARD_FIELDS(id, kind, name, source, box, stuck, open, loot, ripe_at)
};

/// What players and enemies have in common.
struct Combatant {
    Character body;
    Loadout loadout;
    /// Of unit length.
    Vec2 aim{1, 0};
    /// Cells walked, for the view's legs.
    float stride = 0;
    /// Ticks left of the flinch after a hit.
    std::int32_t hurt_ticks = 0;
    /// One of the game's types, or empty for the usual one.
    std::string type;
    /// The owner of the last shot or blast that hurt it.
    Unhashed<std::int32_t> attacker;
    /// Ticks until its touch hurts again.
    std::int32_t touch_cooldown = 0;

    void hurt(float damage) {
        constexpr int flinch_ticks = 8;
        body.hurt(damage);
        hurt_ticks = damage >= 1 ? flinch_ticks : hurt_ticks;
    }

    TICKYARD_FIELDS(body, loadout, aim, stride, hurt_ticks)
    TICKYARD_ADDED_FIELDS(type, attacker, touch_cooldown)
};

struct Player : Combatant {
    /// False for one whom the level does not list and nobody has played yet.
    bool joined = false;
    Buttons held;
    std::int32_t dead_ticks = 0;
    std::uint32_t deaths = 0;
    /// Uses of any ability.
    std::uint32_t shots = 0;
    /// The editor opens when this grows, at the slot that the perk went to.
    std::uint32_t perks_taken = 0;
    PerkSlot newest_perk;
    /// What a restart of the level gives back.
    Loadout on_arrival;

    bool is_in_play() const { return joined && body.is_alive(); }

    static void fields(auto& self, auto&& field) {
        Combatant::fields(self, field);
        field("joined", self.joined);
        field("held", self.held);
        field("dead_ticks", self.dead_ticks);
        field("deaths", self.deaths);
        field("shots", self.shots);
        field("perks_taken", self.perks_taken);
        field("newest_perk", self.newest_perk);
        field("on_arrival", self.on_arrival);
    }
};

struct Enemy : Combatant {
    std::uint32_t id = 0;
    std::string name;
    /// Of the line of the level that made it, or 0.
    Hash source = 0;
    /// Where it last saw a player, for how many ticks it has seen one, and how many more it will go on looking.
    Vec2 quarry;
    std::int32_t seen_ticks = 0;
    std::int32_t alert_ticks = 0;

    static void fields(auto& self, auto&& field) {
        Combatant::fields(self, field);
        field("id", self.id);
        field("name", self.name);
        field("source", self.source);
        field("quarry", self.quarry);
        field("seen_ticks", self.seen_ticks);
        field("alert_ticks", self.alert_ticks);
    }
};

/// The owner of every shot that an object fires. It is on the enemies' side.
inline constexpr std::int32_t object_owner = -1'000'000'000;

/// What scripts call an enemy, a shot or a block. They are below the players' ids.
constexpr std::int64_t id_of_body(std::uint32_t own) {
    return -most_players - std::int64_t{own};
}

/// From a shot's owner to a script's id of that character, and back. 0 is nobody in both.
constexpr std::int64_t body_of_owner(std::int32_t owner) {
    return owner >= 0 ? -owner : (owner > object_owner ? id_of_body(static_cast<std::uint32_t>(-owner)) : 0);
}
constexpr std::int32_t owner_of_body(std::int64_t id) {
    return static_cast<std::int32_t>(id >= -most_players ? -id
                                                         : std::max<std::int64_t>(id + most_players, object_owner));
}

struct Shot {
    std::uint32_t id = 0;
    /// A player's number from 1, or minus an enemy's id. So is `last_hit`, which it does not hit again.
    std::int32_t owner = 0;
    Vec2 position;
    /// Cells a tick.
    Vec2 velocity;
    /// Its `bounces` and `pierce` count down.
    Stats stats;
    std::optional<Payload> payload;
    std::int32_t age = 0;
    std::int32_t last_hit = 0;
    /// Cells of ground that it may still go through.
    std::int32_t boring = 0;
    /// The ability or the effect that it comes from, and its perks that have `on_impact`.
    Unhashed<std::string> ability;
    std::vector<Stack> hooks;
    /// The object that fired it, or 0. It does not hit that, or those that it has gone through.
    std::int64_t object = 0;
    std::vector<std::int64_t> passed;

    TICKYARD_FIELDS(id, owner, position, velocity, stats, payload, age, last_hit, boring)
    TICKYARD_ADDED_FIELDS(ability, hooks, object, passed)
};

/// An ability that a script has fired, until the next shots are launched.
struct Order {
    Weapon weapon;
    Vec2 from;
    Vec2 way;
    std::int32_t owner = 0;
    std::int64_t object = 0;

    TICKYARD_FIELDS(weapon, from, way, owner, object)
};

/// A hit of a shot or a blast, until the scripts have been told of it.
struct ShotHit {
    Vec2 at;
    Vec2 way;
    float damage = 0;
    bool is_blast = false;
    std::string ability;
    /// By the ids that scripts use, or 0.
    std::int64_t owner = 0;
    std::int64_t target = 0;
    std::string material;
    /// Whether the target has `on_shot`.
    bool is_heard = false;
    std::vector<Stack> hooks;

    TICKYARD_FIELDS(at, way, damage, is_blast, ability, owner, target, material, is_heard, hooks)
};

/// What a player has in a level with no characters.
struct Brush {
    /// Once it has been moved or used.
    bool shown = false;
    Vec2 at;
    /// The mouse takes it over by moving.
    std::optional<Pointer> pointer;
    bool follows_pointer = false;
    std::string material = "sand";
    std::int32_t radius = 4;
    Buttons held;
    /// The button went down on the palette, so it paints nothing until it comes up.
    bool choosing = false;

    TICKYARD_FIELDS(shown, at, pointer, follows_pointer, material, radius, held, choosing)
};

struct State {
    std::string level;
    /// Since the level began.
    std::int64_t tick = 0;
    /// Spent in the levels and attempts before it, and in all when the last exit was reached.
    std::int64_t earlier_ticks = 0;
    std::optional<std::int64_t> finished_at;
    std::uint64_t seed = 0;
    Random random;
    Atoms atoms;
    Particles particles;
    /// By each of the level's emitters.
    std::vector<std::int32_t> emitted;
    RigidBodies rigid;
    std::vector<Block> blocks;
    std::uint32_t next_id = 1;
    std::vector<Player> players;
    std::vector<Enemy> enemies;
    std::vector<Shot> shots;
    std::vector<Brush> brushes;
    /// The point at the middle of the picture, and how much it is enlarged. They say where the mouse points.
    Vec2 camera;
    float zoom = 1;
    /// Counts the camera's jumps.
    std::uint32_t cuts = 0;
    /// Those that have been spawned, besides the level's own.
    std::vector<Area> exits;
    std::vector<Order> orders;
    std::vector<ShotHit> hits;
    /// False between ticks.
    bool wants_restart = false;

    TICKYARD_FIELDS(level, tick, earlier_ticks, finished_at, seed, random, atoms, particles, emitted, rigid, blocks,
                    next_id, players, enemies, shots, brushes, camera, zoom, cuts)
    TICKYARD_ADDED_FIELDS(exits, orders, hits)
};

} // namespace tickyard::sand
