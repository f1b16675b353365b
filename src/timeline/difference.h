#pragma once

#include "tickyard/core/value.h"

#include <optional>

namespace tickyard {

/// The first field in which two trees differ, as "players.1.x is 2, not 3". Nothing if they are the same to the bit.
std::optional<std::string> first_difference(const Value& actual, const Value& wanted);

} // namespace tickyard
