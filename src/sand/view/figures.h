// The pictures of characters and block bodies.
#pragma once

#include "sand/view/pixel_art.h"

#include <cstdint>

namespace tickyard::sand {

enum class Legs : std::uint8_t { standing, apart, passing, tucked };

/// 8 x 12, facing right.
std::shared_ptr<const Image> figure_picture(bool is_player, Vec3 colour, Legs legs);

/// 12 x 10.
std::shared_ptr<const Image> chest_picture(bool open);

} // namespace tickyard::sand
