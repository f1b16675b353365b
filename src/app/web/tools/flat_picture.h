#pragma once

#include "tickyard/sim/scene.h"

namespace tickyard {

/// Draws a diagram, such as the solver's plan, with no graphics card: a flat scene's sprites, its lines and its
/// overlays, at one pixel to the unit. Panels are plain colour, since it leaves out images, effects and lights.
Image flat_picture_of(const Scene& scene);

} // namespace tickyard
