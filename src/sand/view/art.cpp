#include "sand/view/view.h"

namespace tickyard::sand {
namespace {

/// In pixels. A level that is larger keeps its materials' own colours.
constexpr std::int64_t largest_art = std::int64_t{4096} * 4096;

std::size_t place_in(const Image& image, Cell pixel) {
    return 4 * static_cast<std::size_t>(std::int64_t{pixel.y} * image.width + pixel.x);
}

/// Lays part of a picture over an area of another. A negative size mirrors it.
void lay(Image& art, Area area, const Image& sheet, Vec2 corner, Vec2 size, float opacity) {
    const Vec2 step{size.x / area.size().corner().x, size.y / area.size().corner().y};
    area.within({{}, {art.width, art.height}}).for_each([&](Cell pixel) {
        const Vec2 inside = (pixel - area.low).centre();
        const Cell source = cell_at(corner + Vec2{inside.x * step.x, inside.y * step.y});
        if (!Area{{}, {sheet.width, sheet.height}}.holds(source)) {
            return;
        }
        const std::uint8_t* over = &sheet.pixels[place_in(sheet, source)];
        std::uint8_t* under = &art.pixels[place_in(art, pixel)];
        const float cover = std::clamp(opacity, 0.0f, 1.0f) * static_cast<float>(over[3]);
        const float total = cover + static_cast<float>(under[3]) * (1 - cover / 255);
        for (int part = 0; part < 3 && total > 0; ++part) {
            under[part] = static_cast<std::uint8_t>(mix(under[part], over[part], cover / total));
        }
        under[3] = static_cast<std::uint8_t>(std::min(total + 0.5f, 255.0f));
    });
}

Image compose(const tilemap::Level& map, const AssetCache& tilesets) {
    Image art;
    const Cell size = cell_at(map.size);
    const bool fits = !Area{{}, size}.empty() && std::int64_t{size.x} * size.y <= largest_art;
    for (const tilemap::Layer& layer : map.layers) {
        // The background, which has no id, is no part of any atom.
        const bool shown = layer.visible && layer.id != 0 && !layer.tiles.empty();
        const std::shared_ptr<const Image> sheet =
            shown ? tilesets.picture(map.pictures[layer.tiles.front().patch.picture].path) : nullptr;
        for (const tilemap::Tile& tile : sheet ? std::span(layer.tiles) : std::span<const tilemap::Tile>()) {
            if (fits && art.pixels.empty()) {
                art = {size.x, size.y};
                art.pixels.resize(place_in(art, {0, size.y}));
            }
            const Vec2 flip{tile.flip_x ? tile.size.x : 0, tile.flip_y ? tile.size.y : 0};
            lay(art, {cell_at(tile.corner), cell_at(tile.corner + tile.size)}, *sheet, tile.patch.corner + flip,
                tile.size - flip * 2, layer.tint.a * tile.opacity);
        }
    }
    return art;
}

} // namespace

const Image& art_of(const Design& design, const Level& level) {
    return level.art.get([&] { return level.map != nullptr ? compose(*level.map, design.pictures) : Image{}; });
}

} // namespace tickyard::sand
