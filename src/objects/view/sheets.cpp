#include "objects/view/sheets.h"

namespace tickyard::objects {
namespace {

/// How a picture is cut into frames.
struct SheetLayout {
    std::shared_ptr<const Image> image;
    Vec2 frame;
    /// From one frame to the next.
    Vec2 pitch;
    std::int64_t columns = 1;
    std::int64_t count = 0;
};

Vec2 size_of(const Image& image) {
    return {static_cast<float>(image.width), static_cast<float>(image.height)};
}

SheetLayout layout_of(const SpriteLook& look, const AssetCache& assets) {
    const bool is_cut = look.frame_size.x >= 1 && look.frame_size.y >= 1;
    // Most sprites are PNGs, and are spared a second search.
    const bool may_have_frames = !is_cut && (look.image.ends_with('e') || look.image.ends_with('E'));
    if (const std::shared_ptr<const SpriteSheet> sheet = may_have_frames ? assets.sheet(look.image) : nullptr) {
        const Vec2 whole = size_of(*sheet->first);
        return {sheet->all, whole - look.sheet_corner, whole, sheet->all->width / sheet->first->width,
                std::ssize(sheet->milliseconds)};
    }
    std::shared_ptr<const Image> image = look.image.empty() ? nullptr : assets.picture(look.image);
    if (!image) {
        return {};
    }
    const Vec2 room = size_of(*image) - look.sheet_corner;
    const Vec2 frame = is_cut ? look.frame_size : room;
    const auto fitting = [&](float Vec2::* axis) {
        const float pitch = frame.*axis + look.spacing.*axis;
        return static_cast<std::int64_t>(std::max(pitch >= 1 ? (room.*axis + look.spacing.*axis) / pitch : 1, 1.0f));
    };
    return {std::move(image), frame, frame + look.spacing, fitting(&Vec2::x), fitting(&Vec2::x) * fitting(&Vec2::y)};
}

} // namespace

Panel panel_of(const SpriteLook& look, const AssetCache& assets) {
    constexpr float plain_side = 16;
    SheetLayout sheet = layout_of(look, assets);
    Panel panel{.colour = look.tint, .image = std::move(sheet.image)};
    Vec2 frame = look.frame_size != Vec2{} ? look.frame_size : Vec2{plain_side, plain_side};
    if (panel.image) {
        frame = sheet.frame;
        const std::int64_t index = (look.frame - 1) % sheet.count;
        const std::int64_t row = index / sheet.columns;
        const Vec2 flip{look.flip_x != (look.scale.x < 0) ? frame.x : 0,
                        look.flip_y != (look.scale.y < 0) ? frame.y : 0};
        panel.source =
            look.sheet_corner + flip +
            Vec2{static_cast<float>(index % sheet.columns) * sheet.pitch.x, static_cast<float>(row) * sheet.pitch.y};
        panel.source_size = frame - flip * 2;
    } else if (!look.image.empty()) {
        panel.colour = {0.85f, 0.4f, 0.85f, look.tint.a};
    }
    const Vec2 size = look.size != Vec2{} ? look.size : frame;
    panel.size = {std::abs(size.x * look.scale.x), std::abs(size.y * look.scale.y)};
    return panel;
}

std::int64_t frames_in(const SpriteLook& look, const AssetCache& assets) {
    return layout_of(look, assets).count;
}

} // namespace tickyard::objects
