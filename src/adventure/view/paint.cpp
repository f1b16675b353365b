#include "adventure/view/paint.h"

#include "tickyard/core/maths.h"

namespace tickyard::adventure {

int frame_at(const Skin& skin, std::int64_t ticks, bool loop) {
    const auto frames = static_cast<std::int64_t>(static_cast<double>(std::max<std::int64_t>(ticks, 0)) * skin.frames /
                                                  (static_cast<double>(skin.duration) * tick_rate));
    return static_cast<int>(loop ? frames % skin.frames : std::min<std::int64_t>(frames, skin.frames - 1));
}

std::optional<Panel> picture(const Story& story, const Skin& skin, Rect box, int frame, bool mirrored) {
    Panel panel = ui::block(box, {});
    panel.image = story.assets.picture(skin.picture);
    if (!panel.image) {
        return std::nullopt;
    }
    const float width = static_cast<float>(panel.image->width) / static_cast<float>(skin.frames);
    panel.source = {width * static_cast<float>(frame + (mirrored ? 1 : 0)), 0};
    panel.source_size = {mirrored ? -width : width, static_cast<float>(panel.image->height)};
    // What is enlarged this much is pixel art.
    panel.smooth = box.size.y < 2.5f * panel.source_size.y;
    return panel;
}

Vec3 tint_for(std::string_view name) {
    const auto hue = static_cast<float>(hash_bytes(name) % 360);
    return Vec3{0.55f, 0.55f, 0.55f} + Vec3{sin_cos(hue).cos, sin_cos(hue - 120).cos, sin_cos(hue + 120).cos} * 0.16f;
}

} // namespace tickyard::adventure
