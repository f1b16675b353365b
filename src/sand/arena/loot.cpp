#include "sand/arena/loot.h"

#include "core/suggest.h"
#include "core/text.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

constexpr int arms_reach = 6;

/// A pickup out of a chest cannot be taken until it has been seen.
constexpr int showing_ticks = 30;

/// Spots that are at least this share as far from the chosen ones as the farthest is are drawn from.
constexpr float far_share = 0.7f;

template <class Item>
const Item& any_of(const std::vector<Item>& items, Random& random) {
    return items[static_cast<std::size_t>(random.whole(0, static_cast<int>(items.size()) - 1))];
}

bool give_perk(Player& player, const std::string& id) {
    const std::optional<PerkSlot> socket = add_perk(player.loadout, id);
    player.perks_taken += socket ? 1 : 0;
    player.newest_perk = socket.value_or(player.newest_perk);
    return socket.has_value();
}

/// The perks stay in their slots, and the new ability has to be loaded first.
void swap_ability(World& world, Player& player, Block& pickup, Tick& tick) {
    Weapon& weapon = player.loadout.weapons[player.loadout.chosen];
    std::swap(weapon.id, pickup.loot.ability);
    weapon.ammo = 0;
    weapon.wait(edit_cooldown);
    pickup.ripe_at = world.state.tick + showing_ticks;
    pickup.box.velocity = {0, -2};
    play(tick, "coin", pickup.box.centre(), 0.6f);
}

void open_chest(World& world, Block& chest, Tick& tick) {
    State& state = world.state;
    chest.open = true;
    Loot loot = std::exchange(chest.loot, {});
    loot.perk = loot == Loot{} ? draw_perk(world.design().armoury, state.random) : loot.perk;
    const Vec2 at = chest.box.centre();
    world.show(Flash::Kind::puff, at, 9, {1, 0.85f, 0.4f});
    play(tick, "door", at, 0.6f, 1.5f);
    if (loot != Loot{}) {
        Block& pickup = world.add_block(BlockKind::pickup, at);
        pickup.loot = std::move(loot);
        pickup.ripe_at = state.tick + showing_ticks;
        pickup.box.velocity = {state.random.between(-0.3f, 0.3f), -3};
    }
}

} // namespace

std::vector<const ThingSpawn*> choose_chest_spots(const Level& level, std::uint64_t seed) {
    Random random{mix_bits(seed + hash_bytes(level.name))};
    // Each spot that is left, and its distance from the nearest that has been chosen.
    std::vector<std::pair<const ThingSpawn*, float>> left;
    for (const ThingSpawn& line : level.things) {
        if (line.kind == ThingKind::chest_spot) {
            left.emplace_back(&line, infinity);
        }
    }
    const int wanted = (level.size.x * level.size.y + cells_a_chest - 1) / cells_a_chest;
    std::vector<const ThingSpawn*> chosen;
    while (!left.empty() && std::ssize(chosen) < wanted) {
        const float farthest = std::ranges::max(left, {}, [](const auto& spot) { return spot.second; }).second;
        std::vector<const ThingSpawn*> far;
        for (const auto& [line, distance] : left) {
            if (distance >= far_share * farthest) {
                far.push_back(line);
            }
        }
        chosen.push_back(any_of(far, random));
        std::erase_if(left, [&](const auto& spot) { return spot.first == chosen.back(); });
        for (auto& [line, distance] : left) {
            distance = std::min(distance, length(line->at - chosen.back()->at));
        }
    }
    return chosen;
}

std::string draw_perk(const Armoury& armoury, Random& random) {
    std::array<std::vector<std::string>, rarity_weights.size()> names;
    for (const Perk& perk : armoury.perks) {
        if (perk.in_chests) {
            names[static_cast<std::size_t>(perk.rarity)].push_back(perk.name);
        }
    }
    std::vector<std::size_t> tickets;
    for (std::size_t rarity = 0; rarity < names.size(); ++rarity) {
        tickets.insert(tickets.end(), static_cast<std::size_t>(names[rarity].empty() ? 0 : rarity_weights[rarity]),
                       rarity);
    }
    return tickets.empty() ? "" : any_of(names[any_of(tickets, random)], random);
}

const Block* block_in_reach(const State& state, const Player& player) {
    const auto found = std::ranges::find_if(state.blocks, [&](const Block& block) {
        const bool swaps = !block.loot.ability.empty() && player.loadout.weapons.size() == most_abilities;
        return (block.kind == BlockKind::chest ? !block.open : swaps && state.tick >= block.ripe_at) &&
               block.box.area.grown(arms_reach).meets(player.body.box.area);
    });
    return found != state.blocks.end() && player.is_in_play() ? &*found : nullptr;
}

bool grant(Player& player, std::string_view name, const Armoury& armoury) {
    const std::string id = lower_case(name);
    if (armoury.perk(id) != nullptr) {
        return give_perk(player, id);
    }
    if (armoury.ability(id) == nullptr) {
        std::vector<Item> all(armoury.abilities.begin(), armoury.abilities.end());
        all.insert(all.end(), armoury.perks.begin(), armoury.perks.end());
        throw Error(fmt::format("there is no perk or ability called '{}'", name), suggest(id, all));
    }
    return add_ability(player.loadout, id, armoury);
}

void gather(World& world, Player& player, bool uses, Tick& tick) {
    State& state = world.state;
    if (const Block* near = uses ? block_in_reach(state, player) : nullptr) {
        Block& block = state.blocks[static_cast<std::size_t>(near - state.blocks.data())];
        block.kind == BlockKind::chest ? open_chest(world, block, tick) : swap_ability(world, player, block, tick);
    }
    std::erase_if(state.blocks, [&](const Block& block) {
        const Loot& loot = block.loot;
        const bool taken = block.kind == BlockKind::pickup && state.tick >= block.ripe_at &&
                           block.box.area.meets(player.body.box.area) &&
                           (loot.ability.empty() ? give_perk(player, loot.perk)
                                                 : add_ability(player.loadout, loot.ability, world.design().armoury));
        if (taken) {
            world.show(Flash::Kind::puff, block.box.centre(), 6);
            play(tick, "coin", block.box.centre(), 0.6f);
        }
        return taken;
    });
}

} // namespace tickyard::sand
