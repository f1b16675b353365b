#pragma once

#include "sand/world.h"
#include "sim/flat.h"
#include "ui/painter.h"

namespace tickyard::sand {

inline constexpr std::array<Vec3, most_players> player_colours{
    {{0.95f, 0.42f, 0.3f}, {0.3f, 0.68f, 1}, {0.45f, 0.86f, 0.4f}, {1, 0.82f, 0.3f}}};

/// From -1 to 1, the same for a cell whenever it is asked.
inline float speckle(Cell cell, unsigned salt = 0) {
    unsigned bits = static_cast<unsigned>(cell.x) * 0x9e3779b1U + static_cast<unsigned>(cell.y) * 0x85ebca77U + salt;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    return static_cast<float>((bits ^ bits >> 13) * 0x297a2d39U >> 24) / 127.5f - 1;
}

/// Sprites that keep an id from tick to tick are blended. An enemy, a shot or a block has this one and the next three.
constexpr std::uint64_t sprite_id(std::uint32_t body) {
    return (std::uint64_t{2} << 58) + 4 * std::uint64_t{body};
}

/// The atoms of a part of the world over its background, one pixel each, with the light of those that glow.
Image picture_of(const World& world, Area area);

/// The same picture with only the atoms that glow, for darkness to leave alone. Nothing if there are none.
std::optional<Image> glowing_part(const World& world, Area area, const Image& picture);

/// Those of a dark level that can reach an area.
void add_lights(Scene& scene, const World& world, Area seen);

void draw_characters(Scene& scene, const World& world);
void draw_flashes(Scene& scene, const World& world);

const Design::Textures& textures_of(const Design& design);

/// A level's tiles, in LDtk's pixels. Empty if it has none, or their pictures are missing.
const Image& art_of(const Design& design, const Level& level);

inline constexpr Vec2 player_card_size{236, 94};

/// The top left of a card in a player's own corner of the screen. Four of the largest fit on 1280 x 720. A screen with
/// no room for two side by side has them all along its left edge.
inline ScreenPoint corner_for(std::size_t seat, Vec2 card_size, Vec2 screen) {
    constexpr float margin = 10;
    const float across = seat % 2 == 0 ? 0 : 1;
    const float down_it = seat < 2 ? 0 : 1;
    if (screen.x >= 2 * player_card_size.x + 3 * margin) {
        return ui::docked({across, down_it}, card_size, margin);
    }
    ScreenPoint corner = ui::docked({0, across}, card_size, margin);
    corner.offset.y += down_it * (1 - 2 * across) * (player_card_size.y + margin);
    return corner;
}

void draw_hud(Scene& scene, const Viewer& viewer, const World& world);
void draw_health(const ui::Painter& card, float card_width, const Character& body, Vec3 colour);

/// Its icon, 33 a side, with its ammunition and what is left of its cooldown.
void draw_weapon(const ui::Painter& icon, const Design& design, const Weapon& weapon, float brightness);

void draw_debug_layers(Scene& scene, const Viewer& viewer, const World& world);

} // namespace tickyard::sand
