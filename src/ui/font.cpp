#include "ui/font.h"

#include "core/text.h"

#include <linebreak.h>

#include <algorithm>

namespace tickyard {
namespace {

/// For each byte, whether a line may end after it.
std::vector<char> line_breaks_in(std::string_view text) {
    std::vector<char> breaks(text.size());
    set_linebreaks_utf8(reinterpret_cast<const utf8_t*>(text.data()), text.size(), nullptr, breaks.data());
    return breaks;
}

/// Breaks a paragraph where Unicode allows (UAX #14), putting as much on each line as fits. A word that is too long for
/// any line is broken between letters.
class LineBreaker {
public:
    /// `room` is in ems.
    LineBreaker(std::string_view paragraph, float room, const Font* font)
        : text_(paragraph), room_(room), font_(font), breaks_(line_breaks_in(paragraph)), advances_(paragraph.size()) {
        for (const Glyph& glyph : glyphs_of(text_, font_)) {
            advances_.at(glyph.cluster) = advances_.at(glyph.cluster).value_or(0) + glyph.advance;
        }
    }

    /// Where the line that begins at `start` ends, with the spaces that hang from it. It has at least one letter.
    std::size_t end_of_line(std::size_t start) const {
        // Letters at the end of a line are not kerned or joined as they were within the paragraph, so this measures it.
        for (std::size_t limit = first_overflow(start);;) {
            const std::size_t end = last_break(start, limit);
            limit = end - 1;
            while (limit > start && (!advances_[limit] || is_space(limit))) {
                --limit;
            }
            if (limit == start || text_width(without_hanging_spaces(start, end), 1, font_) <= room_) {
                return end;
            }
        }
    }

    std::string_view without_hanging_spaces(std::size_t start, std::size_t end) const {
        const std::string_view line = text_.substr(start, end - start);
        return line.substr(0, line.find_last_not_of(blanks) + 1);
    }

private:
    bool is_space(std::size_t at) const { return blanks.find(text_[at]) != std::string_view::npos; }

    /// The first letter that does not fit, or else the end.
    std::size_t first_overflow(std::size_t start) const {
        float used = advances_[start].value_or(0);
        for (std::size_t at = start + 1; at < text_.size(); ++at) {
            used += advances_[at].value_or(0);
            if (used > room_ && advances_[at] && !is_space(at)) {
                return at;
            }
        }
        return text_.size();
    }

    std::size_t last_break(std::size_t start, std::size_t limit) const {
        for (std::size_t end = limit; end > start && limit < text_.size(); --end) {
            if (breaks_[end - 1] == LINEBREAK_ALLOWBREAK || breaks_[end - 1] == LINEBREAK_MUSTBREAK) {
                return end;
            }
        }
        return limit;
    }

    std::string_view text_;
    float room_;
    const Font* font_;
    std::vector<char> breaks_;
    /// For each byte at which a cluster of glyphs begins.
    std::vector<std::optional<float>> advances_;
};

} // namespace

const Font& font_or_built_in(const Font* font) {
    // Games have laid out their screens by these measures, which are not quite the file's own.
    static const Font built_in{read_outline_font(std::string(built_in_font()), false).face, 1.25f, 0.36f};
    return font != nullptr ? *font : built_in;
}

std::vector<Glyph> glyphs_of(std::string_view text, const Font* font) {
    // Few fonts have a glyph for a tab.
    std::string spaced(text);
    std::ranges::replace(spaced, '\t', ' ');
    return shape_line(spaced, font_or_built_in(font), font_or_built_in(nullptr));
}

float text_width(std::string_view text, float size, const Font* font) {
    float width = 0;
    for (const Glyph& glyph : glyphs_of(text, font)) {
        width += glyph.advance;
    }
    return width * size;
}

std::vector<std::string_view> break_lines(std::string_view text, float size, float width, const Font* font) {
    std::vector<std::string_view> lines;
    for (std::size_t first = 0; first <= text.size();) {
        std::string_view paragraph = text.substr(first, text.find('\n', first) - first);
        first += paragraph.size() + 1;
        paragraph.remove_suffix(paragraph.ends_with('\r') ? 1 : 0);
        if (width == infinity || paragraph.empty() || text_width(paragraph, size, font) <= width) {
            lines.push_back(paragraph);
            continue;
        }
        const LineBreaker breaker(paragraph, width / size, font);
        for (std::size_t start = 0, end = 0; start < paragraph.size(); start = end) {
            end = breaker.end_of_line(start);
            lines.push_back(breaker.without_hanging_spaces(start, end));
        }
    }
    return lines;
}

std::vector<std::string> wrap_text(std::string_view text, float size, float width, const Font* font) {
    std::vector<std::string> lines;
    for (const std::string_view paragraph : split(text, '\n')) {
        for (const std::string_view line : break_lines(paragraph, size, width, font)) {
            lines.insert(lines.end(), line.empty() ? 0 : 1, std::string(line));
        }
    }
    return lines;
}

bool has_break_within(std::string_view word) {
    return std::ranges::count(line_breaks_in(word), LINEBREAK_ALLOWBREAK) > 0;
}

float suitable_size(float size, const Font* font) {
    const auto own = static_cast<float>(font != nullptr ? font->pixel_size : 0);
    return own > 0 ? own * std::max(std::round(size / own), 1.0f) : size;
}

} // namespace tickyard
