// A player: a pad driving a body, with a camera behind it.
#pragma once

#include "course/state.h"

namespace tickyard::course {

/// Puts a player, as good as new, at a place. `index` spreads several out side by side, where there is room.
void place_player(Player& player, int index, Vec3 at, float heading, const Tuning& tuning, const Solids& solids);

/// One tick. A player who is not `in_control` can still turn the camera.
void step_player(Player& player, const Input& input, bool in_control, const Tuning& tuning, const Solids& solids);

} // namespace tickyard::course
