#pragma once

#include "course/layout/statement.h"
#include "course/movement/tuning.h"

namespace tickyard::course {

/// Reads a statement's `key=value` tunables over those already in `tuning`.
void read_tunables(Statement& statement, Tuning& tuning);

/// `profile classic|modern key=value...`
Tuning read_profile(Statement& statement);

} // namespace tickyard::course
