#include "ui/painter.h"

#include "core/text.h"

namespace tickyard::ui {
namespace {

/// The size at which a line is no wider than `room`.
float fitting_size(std::string_view line, const TextStyle& style, float room) {
    const float size = style.size;
    return room == infinity ? size
                            : size * std::min(1.0f, room / std::max(text_width(line, size, style.font.get()), 1.0f));
}

} // namespace

ScreenPoint docked(Vec2 anchor, Vec2 size, float margin) {
    const auto along = [margin](float share, float length) { return margin * (1 - 2 * share) - length * share; };
    return {anchor, {along(anchor.x, size.x), along(anchor.y, size.y)}};
}

void Painter::panel(Panel panel) const {
    panel.at = {origin_.anchor + panel.at.anchor, origin_.offset + panel.at.offset};
    overlay_->panels.push_back(std::move(panel));
}

void Painter::text(Vec2 at, std::string line, TextStyle style, float room) const {
    const float size = fitting_size(line, style, room);
    text({{{}, at}, std::move(line), size, style.colour, style.align, style.outlined, std::move(style.font)});
}

void Painter::text(Text line) const {
    line.at = {origin_.anchor + line.at.anchor, origin_.offset + line.at.offset};
    overlay_->texts.push_back(std::move(line));
}

void Painter::text_within(Rect box, std::string_view words, TextStyle style) const {
    constexpr float spacing = 1.2f;
    constexpr float smallest = 14;
    float& size = style.size;
    const Font* font = style.font.get();
    std::string spaced(words);
    std::ranges::replace(spaced, '\n', ' ');
    // Smaller letters are better than a word that is broken where no line may end.
    const auto word_fits = [&](std::string_view word) {
        return text_width(word, size, font) <= box.size.x || has_break_within(word);
    };
    const auto fits = [&] {
        return static_cast<float>(wrap_text(words, size, box.size.x, font).size()) * size * spacing <= box.size.y &&
               std::ranges::all_of(words_of(spaced), word_fits);
    };
    while (size > smallest && !fits()) {
        size = std::floor(size * 0.93f);
    }
    std::vector<std::string> lines = wrap_text(words, size, box.size.x, font);
    lines.resize(std::min(lines.size(), static_cast<std::size_t>(std::max(box.size.y / (size * spacing), 1.0f))));
    Vec2 place{box.corner.x + box.size.x * static_cast<float>(style.align) / 2,
               box.centre().y - (static_cast<float>(lines.size()) - 1) * size * spacing / 2};
    for (std::string& line : lines) {
        text(place, std::move(line), style);
        place.y += size * spacing;
    }
}

void Painter::chip(Vec2 middle, std::string line, TextStyle style, Colour plate, float room) const {
    const float height = std::round(style.size * 1.7f);
    style.size = fitting_size(line, style, room);
    style.align = Align::centre;
    fill(centred(middle, {text_width(line, style.size, style.font.get()) + 0.8f * height, height}), plate,
         0.3f * height);
    text(middle, std::move(line), style);
}

void Painter::bar(Rect box, float share, Colour colour) const {
    fill(box, {1, 1, 1, 0.16f}, box.size.y / 2);
    if (share > 0) {
        fill({box.corner, {box.size.x * std::min(share, 1.0f), box.size.y}}, colour, box.size.y / 2);
    }
}

void Painter::paste(const Overlay& other) const {
    for (const Panel& each : other.panels) {
        panel(each);
    }
    for (const Text& each : other.texts) {
        text(each);
    }
}

} // namespace tickyard::ui
