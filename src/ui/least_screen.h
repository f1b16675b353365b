#pragma once

#include "tickyard/sim/scene.h"

#include <span>

namespace tickyard::ui {

/// Measures the smallest screen on which all of these overlays are in sight, with nothing at one anchor covering what
/// is at another, and makes that their `least_screen`. It leaves them alone unless `screen` is less than 1280 x 720.
void measure_least_screen(std::span<Overlay> overlays, Vec2 screen);

} // namespace tickyard::ui
