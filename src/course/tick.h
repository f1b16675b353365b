#pragma once

#include "course/combat/melee.h"
#include "course/world.h"

namespace tickyard::course {

/// What scripts are told of one player's move.
struct PlayerEvents {
    std::optional<Traversal> climb;
    std::optional<float> landing_speed;
    float damage = 0;
    std::vector<std::string> goals;
    bool respawned = false;
};

struct Events {
    std::array<PlayerEvents, most_players> players;
    std::vector<MeleeHit> blows;
};

/// Everyone's part of a tick: the fighting, the moves, the places they reach, and any respawn. `drives` are scripts'
/// velocities, by player.
Events move_people(World& world, std::span<const Input> inputs,
                   const std::array<std::optional<Vec3>, most_players>& drives, Tick& tick);

} // namespace tickyard::course
