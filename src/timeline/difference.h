#pragma once

#include "tickyard/sim/game.h"

#include <optional>

namespace tickyard {

/// The first field in which two trees differ, as "players.1.x is 2, not 3". Nothing if they are the same to the bit.
std::optional<std::string> first_difference(const Value& actual, const Value& wanted);

/// The same for two games' Lua variables, which a save holds only as bytes.
std::optional<std::string> first_difference_in_variables(const Game& actual, const Game& wanted,
                                                         bool same_files = true);

} // namespace tickyard
