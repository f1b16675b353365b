#pragma once

#include "sand/world.h"
#include "sim/flat.h"

namespace tickyard::sand {

inline constexpr std::array<Vec3, most_players> player_colours{
    {{0.95f, 0.42f, 0.3f}, {0.3f, 0.68f, 1}, {0.45f, 0.86f, 0.4f}, {1, 0.82f, 0.3f}}};

/// The atoms of a part of the world over its background, one pixel each, with the light of those that glow.
Image picture_of(const World& world, Area area);

/// A level's tiles, in LDtk's pixels. Empty if it has none, or their pictures are missing.
const Image& art_of(const Design& design, const Level& level);

/// Adds the picture, and all that is drawn over it, to a scene that has its camera.
void draw_world(Scene& scene, const Viewer& viewer, const World& world);

inline constexpr Vec2 player_card_size{236, 94};

void draw_hud(Scene& scene, const World& world);
void draw_health(Overlay& hud, ScreenPoint corner, float width, const Character& body, Vec3 colour);

/// Its icon, 33 a side, with its ammunition and what is left of its cooldown.
void draw_weapon(Overlay& hud, ScreenPoint corner, const Design& design, const Weapon& weapon, float brightness);

void draw_debug_layers(Scene& scene, const Viewer& viewer, const World& world);
std::vector<DebugPage> debug_pages_of(const World& world, std::size_t seat);
std::optional<Pick> pick_atom(const World& world, Vec2 point);

} // namespace tickyard::sand
