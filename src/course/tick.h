#pragma once

#include "course/world.h"

namespace tickyard::course {

/// What scripts are told of one player's move.
struct Happenings {
    std::optional<Traversal> climb;
    std::optional<float> landing_speed;
    float damage = 0;
    std::vector<std::string> goals;
    bool respawned = false;
};

/// One player's part of a tick: the move, the places it reaches, and any respawn.
Happenings move_player(World& world, std::size_t index, const Input& input, std::optional<Vec3> drive = std::nullopt);

/// One whole tick: commands, then scripts and their objects, then the players.
void step_world(World& world, std::span<const Input> inputs, Tick& tick);

} // namespace tickyard::course
