#pragma once

#include "tickyard/sim/scene.h"

namespace tickyard {

/// What goes further in one tick has been put somewhere else, and is not shown on its way.
float longest_glide(const Camera& camera);

/// The picture part of the way between two ticks: `after`, with its camera, draws and shadows moved back towards those
/// of the same id in `before`. At `t` = 1 it is `after`.
Scene blend(const Scene& before, Scene after, float t);

} // namespace tickyard
