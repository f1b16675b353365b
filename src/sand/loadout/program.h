// An ability's slots, read from left to right as a program. No perk is known here by its name.
#pragma once

#include "core/field_list.h"
#include "core/function_ref.h"
#include "sand/loadout/loadout.h"

namespace tickyard::sand {

/// What a trigger has handed to a bullet.
struct Payload {
    ReleaseTime when = ReleaseTime::hit;
    /// Seconds, for a timer.
    float delay = 0;
    /// The trigger's level: all of it is fired so many times.
    std::int32_t times = 1;
    std::string ability;
    /// The slots after the trigger, and the passive perks from before it.
    std::vector<Stack> perks;

    TICKYARD_FIELDS(when, delay, times, ability, perks)
};

/// One thing to fire.
struct Cast {
    /// The ability, or an effect.
    const Item* item = nullptr;
    Stats stats;
    std::optional<Payload> payload;
    /// Whether any of its perks has Lua.
    bool scripted = false;
    /// Those that have `on_impact`.
    std::vector<Stack> hooks;
};

/// Lets a perk's Lua change a shot.
using RunLua = FunctionRef<void(const Perk& perk, int level, Stats& stats)>;

inline constexpr auto no_lua = [](const Perk& /*perk*/, int /*level*/, Stats& /*stats*/) {};

/// The ability's own numbers with its passive perks: what its clip, rate and reload come from.
Stats handling_of(const Weapon& weapon, const Armoury& armoury);

/// What its uses fire, in turn: the bullet, and then each effect. Empty if the ability is unknown.
std::vector<Cast> turns_of(const Weapon& weapon, const Armoury& armoury, RunLua run_lua);

/// What a payload fires, all at once: its effects; and another bullet if there are none, or perks are left for one.
std::vector<Cast> casts_of(const Payload& payload, const Armoury& armoury, RunLua run_lua);

/// In words, a line for each thing fired. A payload's are indented.
std::vector<std::string> describe(const Weapon& weapon, const Armoury& armoury);

} // namespace tickyard::sand
