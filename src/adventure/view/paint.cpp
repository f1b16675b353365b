#include "adventure/view/paint.h"

#include "core/text.h"
#include "sim/lettering.h"
#include "tickyard/core/maths.h"

namespace tickyard::adventure {

Rect fitted(Vec2 size, Rect into, float most) {
    const Vec2 scaled = size * std::min({into.size.x / size.x, into.size.y / size.y, most});
    return {into.centre() - scaled * 0.5f, scaled};
}

int frame_at(const Skin& skin, std::int64_t ticks, bool loop) {
    const auto frames = static_cast<std::int64_t>(static_cast<double>(std::max<std::int64_t>(ticks, 0)) * skin.frames /
                                                  (static_cast<double>(skin.duration) * tick_rate));
    return static_cast<int>(loop ? frames % skin.frames : std::min<std::int64_t>(frames, skin.frames - 1));
}

std::optional<Panel> picture(const Story& story, const Skin& skin, Rect box, int frame, bool mirrored) {
    Panel panel = block(box, {});
    panel.image = story.gallery.picture(skin.picture);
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

void write_within(std::vector<Text>& texts, std::string_view text, Rect box, float size, Colour colour, Align align,
                  bool outlined) {
    constexpr float spacing = 1.2f;
    constexpr float smallest = 14;
    std::string spaced(text);
    std::ranges::replace(spaced, '\n', ' ');
    const auto fits = [&] {
        return static_cast<float>(wrap_text(text, size, box.size.x).size()) * size * spacing <= box.size.y &&
               std::ranges::all_of(words_of(spaced),
                                   [&](std::string_view word) { return text_width(word, size) <= box.size.x; });
    };
    while (size > smallest && !fits()) {
        size = std::floor(size * 0.93f);
    }
    std::vector<std::string> lines = wrap_text(text, size, box.size.x);
    lines.resize(std::min(lines.size(), static_cast<std::size_t>(std::max(box.size.y / (size * spacing), 1.0f))));
    Vec2 at{box.corner.x + box.size.x * static_cast<float>(align) / 2,
            box.centre().y - (static_cast<float>(lines.size()) - 1) * size * spacing / 2};
    for (std::string& line : lines) {
        texts.push_back({{{}, at}, std::move(line), size, colour, align, outlined});
        at.y += size * spacing;
    }
}

} // namespace tickyard::adventure
