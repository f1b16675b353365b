#pragma once

#include <array>
#include <cstdint>

namespace tickyard {

/// In the order of Aseprite's files. All but the last three are those of the W3C's "Compositing and Blending".
enum class LayerBlend : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    dodge,
    burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    colour,
    luminosity,
    add,
    subtract,
    divide,
};

/// Red, green, blue and an alpha that they have not been multiplied by.
using Rgba = std::array<std::uint8_t, 4>;

/// `opacity` is from 0 to 1.
Rgba blend_pixel(Rgba under, Rgba over, float opacity, LayerBlend mode);

} // namespace tickyard
