// Sounds that are worked out rather than recorded, so that a game has some before it has any files.
#pragma once

#include "tickyard/sim/scene.h"

#include <string_view>

namespace tickyard {

std::vector<std::string_view> stock_sound_names();

/// Null if there is none of that name.
std::shared_ptr<const Clip> stock_sound(std::string_view name);

} // namespace tickyard
