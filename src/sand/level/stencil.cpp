#include "sand/level/stencil.h"

#include <utility>

namespace tickyard::sand {

Legend usual_legend(const Materials& materials) {
    Legend legend;
    for (const Material& material : materials.all()) {
        if (material.listed && !is_gas(material.code)) {
            legend.emplace_back(material.code, material.colour);
        }
    }
    return legend.empty() ? Legend{{air, {}}} : legend;
}

Stencil::Stencil(const Image& picture, const Legend& legend, int scale)
    : pixels_{picture.width, picture.height}, scale_(scale) {
    codes_.reserve(picture.pixels.size() / 4);
    std::optional<Vec3> last_colour;
    Code last_code = air;
    for (std::size_t at = 0; at < picture.pixels.size(); at += 4) {
        const auto part = [&](std::size_t index) { return static_cast<float>(picture.pixels[at + index]) / 255; };
        if (const Vec3 colour{part(0), part(1), part(2)}; std::exchange(last_colour, colour) != colour) {
            last_code = std::ranges::min(legend, {}, [&](const auto& entry) {
                            return length_squared(entry.second - colour);
                        }).first;
        }
        codes_.push_back(part(3) < 0.5f ? wall : last_code);
    }
}

} // namespace tickyard::sand
