#include "formats/blend_modes.h"

#include "tickyard/core/vector.h"

#include <algorithm>

namespace tickyard {
namespace {

float blend_channel(float under, float over, LayerBlend mode) {
    switch (mode) {
    case LayerBlend::multiply:
        return under * over;
    case LayerBlend::screen:
        return under + over - under * over;
    case LayerBlend::overlay:
        return blend_channel(over, under, LayerBlend::hard_light);
    case LayerBlend::darken:
        return std::min(under, over);
    case LayerBlend::lighten:
        return std::max(under, over);
    case LayerBlend::dodge:
        return blend_channel(under, 1 - over, LayerBlend::divide);
    case LayerBlend::burn:
        return 1 - blend_channel(1 - under, over, LayerBlend::divide);
    case LayerBlend::hard_light:
        return over < 0.5f ? 2 * under * over : blend_channel(under, 2 * over - 1, LayerBlend::screen);
    case LayerBlend::soft_light: {
        const float lighter = under <= 0.25f ? ((16 * under - 12) * under + 4) * under : std::sqrt(under);
        return under + (2 * over - 1) * (over <= 0.5f ? under * (1 - under) : lighter - under);
    }
    case LayerBlend::difference:
        return std::abs(under - over);
    case LayerBlend::exclusion:
        return under + over - 2 * under * over;
    case LayerBlend::add:
        return std::min(under + over, 1.0f);
    case LayerBlend::subtract:
        return std::max(under - over, 0.0f);
    case LayerBlend::divide:
        return under == 0 ? 0 : (under >= over ? 1 : under / over);
    default:
        return over;
    }
}

float luminosity_of(Vec3 colour) {
    return dot(colour, {0.3f, 0.59f, 0.11f});
}

float saturation_of(Vec3 colour) {
    return std::max({colour.x, colour.y, colour.z}) - std::min({colour.x, colour.y, colour.z});
}

Vec3 with_luminosity(Vec3 colour, float luminosity) {
    const Vec3 chroma = colour - Vec3{1, 1, 1} * luminosity_of(colour);
    const auto [low, high] = std::minmax({chroma.x, chroma.y, chroma.z});
    const float fitting = std::min({1.0f, low < 0 ? luminosity / -low : 1, high > 0 ? (1 - luminosity) / high : 1});
    return Vec3{1, 1, 1} * luminosity + chroma * fitting;
}

/// Its luminosity is still to be set.
Vec3 with_saturation(Vec3 colour, float saturation) {
    return saturation_of(colour) > 0 ? colour * (saturation / saturation_of(colour)) : Vec3{};
}

Vec3 blend_colour(Vec3 under, Vec3 over, LayerBlend mode) {
    switch (mode) {
    case LayerBlend::hue:
        return with_luminosity(with_saturation(over, saturation_of(under)), luminosity_of(under));
    case LayerBlend::saturation:
        return with_luminosity(with_saturation(under, saturation_of(over)), luminosity_of(under));
    case LayerBlend::colour:
        return with_luminosity(over, luminosity_of(under));
    case LayerBlend::luminosity:
        return with_luminosity(under, luminosity_of(over));
    default:
        return {blend_channel(under.x, over.x, mode), blend_channel(under.y, over.y, mode),
                blend_channel(under.z, over.z, mode)};
    }
}

} // namespace

Rgba blend_pixel(Rgba under, Rgba over, float opacity, LayerBlend mode) {
    if (over[3] == 0 || opacity == 0) {
        return under;
    }
    if (opacity == 1 && (under[3] == 0 || (over[3] == 255 && mode == LayerBlend::normal))) {
        return over;
    }
    const auto share = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    const auto byte = [](float part) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(part, 0.0f, 1.0f) * 255));
    };
    const Vec3 below{share(under[0]), share(under[1]), share(under[2])};
    const Vec3 above{share(over[0]), share(over[1]), share(over[2])};
    const float backing = share(under[3]);
    const float cover = share(over[3]) * opacity;
    const float alpha = cover + backing * (1 - cover);
    // Aseprite counts the blended colour for more than the W3C does, where what is under it is partly clear.
    const float blended = 1 - (1 - backing) * (1 - backing * cover);
    const Vec3 colour = mix(below, mix(above, blend_colour(below, above, mode), blended), cover / alpha);
    return {byte(colour.x), byte(colour.y), byte(colour.z), byte(alpha)};
}

} // namespace tickyard
