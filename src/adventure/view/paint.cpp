#include "adventure/view/paint.h"

#include "tickyard/core/maths.h"

namespace tickyard::adventure {

int frame_at(const Skin& skin, std::int64_t ticks, bool loop) {
    const auto count = static_cast<std::int64_t>(skin.frames.size());
    const double rounds = static_cast<double>(std::max<std::int64_t>(ticks, 0)) / (double{skin.duration} * tick_rate);
    if (!loop && rounds >= 1) {
        return static_cast<int>(count - 1);
    }
    if (!skin.ends.empty()) {
        const auto frame = std::ranges::upper_bound(skin.ends, rounds - std::floor(rounds)) - skin.ends.begin();
        return static_cast<int>(std::min<std::int64_t>(frame, count - 1));
    }
    return static_cast<int>(static_cast<std::int64_t>(rounds * static_cast<double>(count) + 1e-9) % count);
}

std::optional<Panel> picture(const Story& story, const Skin& skin, Rect box, int frame, bool mirrored) {
    Panel panel = ui::block(box, {});
    const std::shared_ptr<const SpriteSheet> sheet = story.assets.sheet(skin.picture);
    panel.image = sheet ? sheet->all : story.assets.picture(skin.picture);
    if (!panel.image) {
        return std::nullopt;
    }
    const Vec2 size{static_cast<float>(panel.image->width) / static_cast<float>(skin.columns),
                    static_cast<float>(panel.image->height) / static_cast<float>(skin.rows)};
    const int cell = skin.frames[static_cast<std::size_t>(frame)];
    const int row = cell / skin.columns;
    panel.source = {size.x * static_cast<float>(cell % skin.columns + (mirrored ? 1 : 0)),
                    size.y * static_cast<float>(row)};
    panel.source_size = {mirrored ? -size.x : size.x, size.y};
    // What is enlarged this much is pixel art.
    panel.smooth = box.size.y < 2.5f * panel.source_size.y;
    return panel;
}

Vec3 tint_for(std::string_view name) {
    const auto hue = static_cast<float>(hash_bytes(name) % 360);
    return Vec3{0.55f, 0.55f, 0.55f} + Vec3{sin_cos(hue).cos, sin_cos(hue - 120).cos, sin_cos(hue + 120).cos} * 0.16f;
}

} // namespace tickyard::adventure
