#include "sim/grid_texture.h"

namespace tickyard {
namespace {

constexpr int side = 256;

/// How much of a line covers a row or a column of pixels.
float ink(int pixel) {
    const auto within = [pixel](int spacing, int half_width) {
        return (pixel + half_width) % spacing < 2 * half_width;
    };
    if (within(side, 2)) {
        return 0.55f;
    }
    if (within(side / 2, 1)) {
        return 0.32f;
    }
    return within(side / 4, 1) ? 0.12f : 0;
}

} // namespace

Image grid_image(Vec3 colour) {
    const bool pale = dot(colour, {0.3f, 0.6f, 0.1f}) > 0.72f;
    const Vec3 line = pale ? colour * 0.55f : mix(colour, {1, 1, 1}, 0.7f);
    Image image{side, side, {}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            // A faint chequer still gives scale from too far away to see the lines.
            const bool darker = (x < side / 2) != (y < side / 2);
            const Vec3 pixel = mix(colour * (darker ? 0.965f : 1), line, std::max(ink(x), ink(y)));
            for (const float channel : {pixel.x, pixel.y, pixel.z, 1.0f}) {
                image.pixels.push_back(static_cast<std::uint8_t>(std::lround(channel * 255)));
            }
        }
    }
    return image;
}

} // namespace tickyard
