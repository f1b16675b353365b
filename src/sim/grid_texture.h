#pragma once

#include "tickyard/core/image.h"
#include "tickyard/core/vector.h"

#include <array>
#include <string_view>

namespace tickyard {

struct GridColour {
    std::string_view name;
    Vec3 colour;
};

inline constexpr Vec3 light_grid{0.80f, 0.81f, 0.83f};

inline constexpr std::array<GridColour, 6> grid_colours{{
    {"dark", {0.33f, 0.35f, 0.39f}},
    {"light", light_grid},
    {"orange", {0.98f, 0.58f, 0.18f}},
    {"green", {0.26f, 0.74f, 0.46f}},
    {"purple", {0.60f, 0.42f, 0.90f}},
    {"red", {0.92f, 0.27f, 0.28f}},
}};

/// One metre: a strong line round it, a thinner one at the half, and faint ones at the quarters.
Image grid_image(Vec3 colour);

} // namespace tickyard
