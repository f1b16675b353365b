// What a character carries, and the edits that can be made to it. None of them makes or loses a perk's level.
#pragma once

#include "core/field_list.h"
#include "sand/loadout/armoury.h"

#include <cstdint>

namespace tickyard::sand {

inline constexpr std::size_t most_abilities = 4;
inline constexpr std::size_t perk_slots = 6;
inline constexpr int highest_level = 1'000'000;

/// Ticks for which an edit stops an ability.
inline constexpr int edit_cooldown = 90;

struct Stack {
    std::string id;
    std::int32_t level = 1;

    bool operator==(const Stack&) const = default;

    TICKYARD_FIELDS(id, level)
};

struct Weapon {
    std::string id;
    std::vector<std::optional<Stack>> perks = std::vector<std::optional<Stack>>(perk_slots);
    std::int32_t ammo = 0;
    /// Ticks until it can be used. If the clip is empty, it is filled then.
    std::int32_t cooldown = 0;
    /// What that started from, for the view.
    std::int32_t full_cooldown = 0;
    /// Counts its uses, since its bullet and its effects take turns.
    std::uint32_t turn = 0;

    /// It never shortens a wait.
    void wait(int ticks) {
        full_cooldown = ticks > cooldown ? ticks : full_cooldown;
        cooldown = std::max(cooldown, ticks);
    }

    TICKYARD_FIELDS(id, perks, ammo, cooldown, full_cooldown, turn)
};

/// A slot of a loadout, counted from 0.
struct PerkSlot {
    int ability = 0;
    int slot = 0;

    bool operator==(const PerkSlot&) const = default;

    TICKYARD_FIELDS(ability, slot)
};

struct Loadout {
    std::vector<Weapon> weapons;
    std::uint32_t chosen = 0;

    bool has(PerkSlot socket) const {
        return socket.ability >= 0 && socket.ability < std::ssize(weapons) && socket.slot >= 0 &&
               socket.slot < static_cast<int>(perk_slots);
    }

    /// Null if it is empty, or there is no such slot.
    const Stack* at(PerkSlot socket) const;

    /// Whether a save could have come from play.
    bool is_sound() const;

    TICKYARD_FIELDS(weapons, chosen)
};

/// What a pickup holds: one or the other.
struct Loot {
    std::string perk;
    std::string ability;

    bool operator==(const Loot&) const = default;

    TICKYARD_FIELDS(perk, ability)
};

int clip_size(const Weapon& weapon, const Armoury& armoury);

/// Each with a full clip, and ready.
void refill(Loadout& loadout, const Armoury& armoury);

// Each returns whether it applied. If not, it has changed nothing.

/// Swaps, or merges two of one id.
bool move_perk(Loadout& loadout, PerkSlot from, PerkSlot to, const Armoury& armoury);

/// Moves one level into that ability's first free slot.
bool split_perk(Loadout& loadout, PerkSlot from, const Armoury& armoury);

bool add_ability(Loadout& loadout, const std::string& id, const Armoury& armoury);

/// To the first ability that has it already or has a free slot. Returns where it went.
std::optional<PerkSlot> add_perk(Loadout& loadout, const std::string& id);

} // namespace tickyard::sand
