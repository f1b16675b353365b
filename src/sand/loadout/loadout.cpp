#include "sand/loadout/loadout.h"

#include "sand/loadout/program.h"

namespace tickyard::sand {
namespace {

std::optional<Stack>& slot_of(Loadout& loadout, PerkSlot socket) {
    return loadout.weapons[static_cast<std::size_t>(socket.ability)].perks[static_cast<std::size_t>(socket.slot)];
}

/// A larger clip is filled only by the next reload, so that moving one about makes no ammunition.
void after_edit(Loadout& loadout, int ability, const Armoury& armoury) {
    Weapon& weapon = loadout.weapons[static_cast<std::size_t>(ability)];
    weapon.ammo = std::min(weapon.ammo, clip_size(weapon, armoury));
    weapon.wait(edit_cooldown);
}

} // namespace

const Stack* Loadout::at(PerkSlot socket) const {
    if (!has(socket)) {
        return nullptr;
    }
    const auto& stack = weapons[static_cast<std::size_t>(socket.ability)].perks[static_cast<std::size_t>(socket.slot)];
    return stack ? &*stack : nullptr;
}

bool Loadout::is_sound() const {
    const auto fits = [](const std::optional<Stack>& stack) {
        return !stack || (stack->level >= 1 && stack->level <= highest_level);
    };
    return weapons.size() <= most_abilities && chosen < std::max<std::size_t>(weapons.size(), 1) &&
           std::ranges::all_of(
               weapons,
               [&](const Weapon& weapon) {
                   return weapon.perks.size() == perk_slots && std::ranges::all_of(weapon.perks, fits) &&
                          weapon.ammo >= 0 && weapon.cooldown >= 0;
               });
}

int clip_size(const Weapon& weapon, const Armoury& armoury) {
    return static_cast<int>(std::lround(handling_of(weapon, armoury).clip));
}

void refill(Loadout& loadout, const Armoury& armoury) {
    for (Weapon& weapon : loadout.weapons) {
        weapon.ammo = clip_size(weapon, armoury);
        weapon.cooldown = 0;
    }
}

bool move_perk(Loadout& loadout, PerkSlot from, PerkSlot to, const Armoury& armoury) {
    if (loadout.at(from) == nullptr || !loadout.has(to) || from == to) {
        return false;
    }
    std::optional<Stack>& source = slot_of(loadout, from);
    std::optional<Stack>& target = slot_of(loadout, to);
    if (target && target->id == source->id && target->level + source->level <= highest_level) {
        target->level += source->level;
        source.reset();
    } else {
        std::swap(source, target);
    }
    after_edit(loadout, from.ability, armoury);
    after_edit(loadout, to.ability, armoury);
    return true;
}

bool split_perk(Loadout& loadout, PerkSlot from, const Armoury& armoury) {
    if (loadout.at(from) == nullptr || loadout.at(from)->level < 2) {
        return false;
    }
    for (PerkSlot to{from.ability, 0}; loadout.has(to); ++to.slot) {
        if (loadout.at(to) == nullptr) {
            --slot_of(loadout, from)->level;
            slot_of(loadout, to) = Stack{loadout.at(from)->id};
            after_edit(loadout, from.ability, armoury);
            return true;
        }
    }
    return false;
}

bool add_ability(Loadout& loadout, const std::string& id, const Armoury& armoury) {
    if (loadout.weapons.size() >= most_abilities) {
        return false;
    }
    Weapon& weapon = loadout.weapons.emplace_back(Weapon{id});
    weapon.ammo = clip_size(weapon, armoury);
    return true;
}

std::optional<PerkSlot> add_perk(Loadout& loadout, const std::string& id) {
    for (int ability = 0; ability < std::ssize(loadout.weapons); ++ability) {
        std::optional<PerkSlot> free;
        for (PerkSlot socket{ability, 0}; loadout.has(socket); ++socket.slot) {
            std::optional<Stack>& stack = slot_of(loadout, socket);
            if (stack && stack->id == id && stack->level < highest_level) {
                ++stack->level;
                return socket;
            }
            free = free || stack ? free : socket;
        }
        if (free) {
            slot_of(loadout, *free) = Stack{id};
            return free;
        }
    }
    return std::nullopt;
}

} // namespace tickyard::sand
