#include "render/computed_grid.h"

#include "sim/grid_texture.h"

#include <algorithm>

namespace tickyard {

std::optional<GridPaint> grid_paint_of(const Image& image) {
    constexpr int side = 256;
    if (image.width != side || image.height != side) {
        return std::nullopt;
    }
    // This row and this column are clear of all lines.
    constexpr std::size_t clear = 16;
    const auto colour_at = [&](std::size_t x) {
        const auto channel = [&](std::size_t which) {
            return static_cast<float>(image.pixels[4 * (clear * side + x) + which]);
        };
        return Vec3{channel(0), channel(1), channel(2)} / 255;
    };
    const GridPaint paint{colour_at(clear), colour_at(0)};
    const auto alike = [](int one, int other) { return std::abs(one - other) <= 1; };
    return std::ranges::equal(image.pixels, grid_image(paint.ground).pixels, alike) ? std::optional(paint)
                                                                                    : std::nullopt;
}

// Lengths are in quarters of the grid's side, which is the distance between its finest lines. `sharp` is one over the
// side of a texel in the mipmap that would be used, in the picture's own texels. Each line lies across a border of
// those texels, so filtering turns it into a trapezium. Ink is counted in the strongest line's. The finer lines fade to
// their mean where they would run together.
std::string_view grid_shader() {
    return R"(
uniform vec3 grid_ground, grid_line;
vec3 grid_at(vec2 uv) {
    vec2 across = dFdx(uv), down = dFdy(uv);
    float sharp = min(inversesqrt(max(dot(across, across), dot(down, down)) + 1e-12) / 256.0, 1.0);
    float slope = 64.0 * sharp;
    vec2 place = 4.0 * (uv - roundEven(uv));
    vec2 to_whole = abs(place);
    // It is 0 for the strongest line, 1 for the finest and 2 for the one half way.
    vec2 nearest = roundEven(to_whole);

    float whole_ink = min(2.0 * sharp, 1.0);
    vec2 whole = whole_ink * clamp(1.5 + 2.0 * sharp - whole_ink - to_whole * slope, 0.0, 1.0);
    float shown = clamp(32.0 * sharp - 0.5, 0.0, 1.0);
    vec2 fine = nearest * (nearest + 2.0) * clamp(1.5 - abs(to_whole - nearest) * slope, 0.0, 1.0);
    vec2 ink = whole + fine * (sharp * shown * (0.04 / 0.55)) + (0.008 - 0.008 * shown);

    vec2 within = min(2.0 * slope * min(to_whole, 2.0 - to_whole), 1.0);
    float chequer = (place.x * place.y < 0.0 ? -0.0175 : 0.0175) * within.x * within.y;
    return mix(grid_ground * (0.9825 + chequer), grid_line, ink.x + ink.y - ink.x * ink.y);
}
)";
}

} // namespace tickyard
