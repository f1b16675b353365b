// A player: a pad driving a body, with a camera behind it.
#pragma once

#include "course/state.h"

namespace tickyard::course {

/// Puts a player, as good as new, at a place. `index` spreads several out side by side, where there is room.
void place_player(Player& player, int index, Vec3 at, float heading, const Tuning& tuning, const Solids& solids);

struct MoveOverrides {
    /// Without it, the player can still turn the camera.
    bool in_control = true;
    /// A script's velocity for this tick.
    std::optional<Vec3> drive;
};

/// One tick.
void step_player(Player& player, const Input& input, const MoveOverrides& overrides, const Tuning& tuning,
                 const Solids& solids);

/// In place of that, for `profile none`: the player goes to where the vehicle is, and the camera swings behind it.
void follow_vehicle(Player& player, const Input& input, const Pose& vehicle, const Tuning& tuning,
                    const Solids& solids);

} // namespace tickyard::course
