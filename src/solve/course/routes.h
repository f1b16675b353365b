// From the legs that a search happened on to a route that is worth showing.
#pragma once

#include "solve/course/outing.h"

namespace tickyard::solve {

/// Replaces stretches by straight runs wherever the mark is still met, and sooner. It plays about `budget` ticks at
/// most.
std::vector<Leg> straightened(const Game& start, std::vector<Leg> legs, const Mark& mark, std::int64_t budget);

/// With the input of a tick that fails, if the last does.
std::vector<Input> inputs_of(const Game& start, std::span<const Leg> legs);

/// It ends by expecting the mark, and says how forgiving each jump is. With no mark it expects where he is.
Route route_of(const Quest& quest, std::span<const Leg> legs, const Mark* mark);

} // namespace tickyard::solve
