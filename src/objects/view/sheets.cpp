#include "objects/view/sheets.h"

namespace tickyard::objects {

Panel panel_of(const SpriteLook& look, const AssetCache& assets) {
    constexpr float plain_side = 16;
    Panel panel{.colour = look.tint, .image = look.image.empty() ? nullptr : assets.picture(look.image)};
    Vec2 frame = look.frame_size != Vec2{} ? look.frame_size : Vec2{plain_side, plain_side};
    if (panel.image) {
        const Vec2 whole{static_cast<float>(panel.image->width), static_cast<float>(panel.image->height)};
        frame = look.frame_size.x >= 1 && look.frame_size.y >= 1 ? look.frame_size : whole - look.sheet_corner;
        const auto fitting = [](float room, float side) {
            return static_cast<std::int64_t>(std::max(side >= 1 ? room / side : 1, 1.0f));
        };
        const std::int64_t columns = fitting(whole.x - look.sheet_corner.x, frame.x);
        const std::int64_t row = (look.frame - 1) / columns % fitting(whole.y - look.sheet_corner.y, frame.y);
        const Vec2 flip{look.flip_x != (look.scale.x < 0) ? frame.x : 0,
                        look.flip_y != (look.scale.y < 0) ? frame.y : 0};
        panel.source =
            look.sheet_corner +
            Vec2{static_cast<float>((look.frame - 1) % columns) * frame.x, static_cast<float>(row) * frame.y} + flip;
        panel.source_size = frame - flip * 2;
    } else if (!look.image.empty()) {
        panel.colour = {0.85f, 0.4f, 0.85f, look.tint.a};
    }
    const Vec2 size = look.size != Vec2{} ? look.size : frame;
    panel.size = {std::abs(size.x * look.scale.x), std::abs(size.y * look.scale.y)};
    return panel;
}

} // namespace tickyard::objects
