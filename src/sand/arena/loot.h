// Chests and pickups.
#pragma once

#include "sand/world.h"

namespace tickyard::sand {

/// A level has one chest for each so many cells, rounded up, if it has the spots.
inline constexpr int cells_a_chest = 240 * 240;

/// The first by lot, and each of the rest by lot among those that are far from all chosen so far.
std::vector<const ThingSpawn*> choose_chest_spots(const Level& level, std::uint64_t seed);

/// A rarity by its weight, and then one of its perks. Empty if no perk may be in a chest.
std::string draw_perk(const Armoury& armoury, Random& random);

/// What a player is near enough to use, or null: a shut chest, or an ability that there is no room for.
const Block* block_in_reach(const State& state, const Player& player);

/// If `uses`, opens that or swaps the chosen ability for it. Takes the pickups that the player touches and has room
/// for.
void gather(World& world, Player& player, bool uses, Tick& tick);

/// A perk, or else an ability. Returns whether there was room, and throws an Error if there is no such thing.
bool grant(Player& player, std::string_view name, const Armoury& armoury);

} // namespace tickyard::sand
