#include "objects/view/text_block.h"

#include "core/text.h"
#include "ui/font.h"

namespace tickyard::objects {
namespace {

float widest_of(std::span<const std::string_view> lines, const TextLook& look) {
    float widest = 0;
    for (const std::string_view line : lines) {
        widest = std::max(widest, text_width(line, look.size, look.font.get()));
    }
    return widest;
}

/// How many bytes its first characters take.
std::size_t bytes_of_first(std::string_view words, float characters) {
    std::string_view rest = words;
    for (std::size_t taken = 1; !rest.empty() && static_cast<float>(taken) <= characters; ++taken) {
        take_character(rest);
    }
    return words.size() - rest.size();
}

} // namespace

std::shared_ptr<const Font> font_named(const LoadedScripts& scripts, std::string_view name) {
    return scripts.assets.font(name.empty() ? scripts.settings.font : name);
}

float usual_text_size(const LoadedScripts& scripts, const Font* font, float share) {
    const float size = scripts.is_flat() ? std::max(std::round(scripts.settings.pixels->y / 24), 5.0f) : 22;
    return suitable_size(size * share, font);
}

float TextLook::line_spacing() const {
    return size * line_height.value_or(font_or_built_in(font.get()).line_height);
}

Vec2 text_size(std::string_view words, const TextLook& look) {
    const std::vector<std::string_view> lines = break_lines(words, look.size, look.width, look.font.get());
    return {widest_of(lines, look), static_cast<float>(lines.size()) * look.line_spacing()};
}

std::vector<Text> lay_out_text(std::string_view words, const TextLook& look, Vec2 anchor) {
    const std::vector<std::string_view> lines = break_lines(words, look.size, look.width, look.font.get());
    const Align align = look.align.value_or(static_cast<Align>(std::lround(2 * anchor.x)));
    const float across = static_cast<float>(align) / 2 - anchor.x;
    const float width = look.width == infinity ? (across != 0 ? widest_of(lines, look) : 0) : look.width;
    const float spacing = look.line_spacing();
    const std::size_t shown = look.reveal == infinity ? words.size() : bytes_of_first(words, look.reveal);
    const bool edged = !look.outline && !look.font && look.colour.r + look.colour.g + look.colour.b > 0.9f;

    std::vector<Text> texts;
    texts.reserve(lines.size());
    Vec2 at{width * across, spacing * (0.5f - static_cast<float>(lines.size()) * anchor.y)};
    for (const std::string_view line : lines) {
        const auto start = static_cast<std::size_t>(line.data() - words.data());
        texts.push_back({{{}, at},
                         std::string(line),
                         look.size,
                         look.colour,
                         align,
                         edged,
                         look.font,
                         look.outline.value_or(0),
                         look.outline_colour,
                         shown - std::min(start, shown)});
        at.y += spacing;
    }
    return texts;
}

} // namespace tickyard::objects
