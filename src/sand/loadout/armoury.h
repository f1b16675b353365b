// Abilities and perks, as data. Both come down to one list of numbers: an ability gives them, and a perk changes them.
#pragma once

#include "core/field_list.h"
#include "tickyard/core/vector.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tickyard::sand {

/// In cells, seconds and degrees. `stat_table` says what each means.
struct Stats {
    float clip = 6;
    float rate = 3;
    float reload = 1;
    float count = 1;
    float spread = 0;
    float speed = 360;
    float life = 1;
    float gravity = 0;
    float damage = 10;
    float dig = 0;
    float power = 1;
    float push = 0;
    float recoil = 0;
    float bounces = 0;
    float pierce = 0;
    float homing = 0;
    float blast = 0;
    float amount = 0;
    float size = 2;
    /// Materials, or empty.
    std::string trail;
    std::string leaves;
    Vec3 colour{1, 0.9f, 0.55f};
    /// The status that a hit gives, or empty.
    std::string gives;

    static void fields(auto& self, auto&& field);
    TICKYARD_ADDED_FIELDS(gives)
};

struct Stat {
    std::string_view name;
    float Stats::* member;
    /// Whatever the perks come to is held to these, so no combination runs away.
    float low;
    float high;
    std::string_view meaning;
};

inline constexpr std::array<Stat, 19> stat_table{{
    {"clip", &Stats::clip, 1, 9999, "Uses between reloads."},
    {"rate", &Stats::rate, 0.05f, 60, "Uses a second."},
    {"reload", &Stats::reload, 0.05f, 60, "Seconds to fill the clip."},
    {"count", &Stats::count, 0, 32, "Shots at once."},
    {"spread", &Stats::spread, 0, 360, "Degrees that they scatter over."},
    {"speed", &Stats::speed, 0, 720, "Cells a second."},
    {"life", &Stats::life, 0, 10, "Seconds until it expires."},
    {"gravity", &Stats::gravity, -4, 4, "As a share of what all else feels."},
    {"damage", &Stats::damage, -1000, 10000, "Health that a hit takes."},
    {"dig", &Stats::dig, 0, 16, "Radius of the ground that it throws out where it ends."},
    {"power", &Stats::power, 0, 1000, "The `strength` of material that it digs and blasts."},
    {"push", &Stats::push, -720, 720, "Cells a second given to what it hits."},
    {"recoil", &Stats::recoil, -720, 720, "The same for the shooter, backwards."},
    {"bounces", &Stats::bounces, 0, 32, "Off the ground, before it ends."},
    {"pierce", &Stats::pierce, 0, 32, "Characters, or lengths of 6 cells of ground, that it goes through."},
    {"homing", &Stats::homing, 0, 3600, "Degrees a second that it turns to a foe."},
    {"blast", &Stats::blast, 0, 48, "Radius of the explosion where it ends."},
    {"amount", &Stats::amount, 0, 256, "Atoms of `leaves` made where it ends."},
    {"size", &Stats::size, 0, 16, "Cells across."},
}};

void Stats::fields(auto& self, auto&& field) {
    for (const Stat& stat : stat_table) {
        field(stat.name, self.*stat.member);
    }
    field("trail", self.trail);
    field("leaves", self.leaves);
    field("colour", self.colour);
}

/// Holds each number to its range.
void confine(Stats& stats);

/// What one level of a perk does.
struct PerkEffect {
    struct Number {
        enum class How : std::uint8_t { add, add_share, multiply };

        float Stats::* member;
        How how = How::add;
        float by = 0;
    };

    std::vector<Number> numbers;
    std::string trail;
    std::string leaves;
    std::optional<Vec3> colour;
    std::string gives;

    /// Shares are of `base`.
    void apply(Stats& stats, const Stats& base, int levels) const;
};

enum class Rarity : std::uint8_t { common, rare, epic, legendary };

constexpr std::array<std::string_view, 4> names_of(Rarity /*unused*/) {
    return {"common", "rare", "epic", "legendary"};
}

inline constexpr std::array<int, 4> rarity_weights{60, 25, 11, 4};

enum class PerkKind : std::uint8_t { passive, modifier, effect, trigger };

constexpr std::array<std::string_view, 4> names_of(PerkKind /*unused*/) {
    return {"passive", "modifier", "effect", "trigger"};
}

/// When a shot lets go of what it carries.
enum class ReleaseTime : std::uint8_t { hit, timer, end };

constexpr std::array<std::string_view, 3> names_of(ReleaseTime /*unused*/) {
    return {"hit", "timer", "end"};
}

/// What abilities and perks have in common.
struct Item {
    std::string name;
    std::string title;
    std::string about;
    Rarity rarity = Rarity::common;
    /// Whether chests may hold it.
    bool in_chests = true;
    /// A square of `#` and `.`. With none, one is made from its name.
    std::vector<std::string> icon;
    /// What it fires, if it is an ability or an effect.
    Stats shot;
    std::string sound = "shoot";
};

struct Ability : Item {};

struct Perk : Item {
    PerkKind kind = PerkKind::modifier;
    PerkEffect modify;
    /// A function of the scripts that is given the shot, after `modify`.
    std::string lua;
    /// One that is told of each hit of that shot.
    std::string on_impact;
    ReleaseTime when = ReleaseTime::hit;
    /// Seconds, for a timer.
    float delay = 0.25f;
};

struct Armoury {
    std::vector<Ability> abilities;
    std::vector<Perk> perks;

    /// Null if there is none. A save may name one that the game has since lost, which then does nothing.
    const Ability* ability(std::string_view name) const;
    const Perk* perk(std::string_view name) const;
};

} // namespace tickyard::sand
