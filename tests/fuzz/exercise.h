// All that the program would go on to do with a game that a reader has taken.
#pragma once

#include "sim/content.h"

namespace tickyard::fuzz {

JobPool& one_thread();

/// Throws what no target catches.
void require(bool condition, const std::string& promise);

/// Views it, probes it and asks what the debug menu would. It may throw an Error.
void look_at(const Content& content, const Game& game);

/// Steps it a few ticks with restless players, and looks at it. It may throw an Error.
void exercise(const Content& content, Game& game, int players, std::uint64_t seed);

} // namespace tickyard::fuzz
