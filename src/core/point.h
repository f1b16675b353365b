#pragma once

#include "tickyard/core/vector.h"

#include <string>
#include <string_view>

namespace tickyard {

/// "X,Y,Z". Throws an Error with a hint.
Vec3 parse_point(std::string_view text);

/// "X,Y", likewise.
Vec2 parse_flat_point(std::string_view text);

/// "X,Y,Z", to three decimals at most.
std::string point_text(Vec3 point);

} // namespace tickyard
