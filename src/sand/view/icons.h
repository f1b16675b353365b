#pragma once

#include "sand/level/design.h"

namespace tickyard::sand {

/// Grey, green, blue and orange.
Vec3 colour_of(Rarity rarity);

/// 11 x 11, in its rarity's colour: an ability's is filled, and a perk's is framed. An unknown one has a question mark.
std::shared_ptr<const Image> ability_icon(const Design& design, std::string_view name);
std::shared_ptr<const Image> perk_icon(const Design& design, std::string_view name);

/// An icon on the HUD, at a whole multiple of its size.
Panel icon_panel(std::shared_ptr<const Image> icon, float scale, float brightness = 1);

} // namespace tickyard::sand
