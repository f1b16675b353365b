#pragma once

#include "sand/brush.h"

namespace tickyard::sand {

/// The part of a tick that comes between the scripts and their touches.
void move_everything(World& world, std::span<const Input> inputs, Tick& tick, RunLua run_lua, MayPaint may_paint);

/// Sets off the blasts that are waiting, and brings the bodies into line with the grid. The state is whole after it.
void settle(World& world, Tick& tick);

} // namespace tickyard::sand
