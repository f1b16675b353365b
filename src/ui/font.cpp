#include "ui/font.h"

#include "core/text.h"

#include <stb_truetype.h>

namespace tickyard {
namespace {

/// Removes the first character, and returns its width at size 1.
float take_width(std::string_view& text) {
    static const stbtt_fontinfo face = [] {
        stbtt_fontinfo opened{};
        stbtt_InitFont(&opened, reinterpret_cast<const unsigned char*>(built_in_font().data()), 0);
        return opened;
    }();
    int advance = 0;
    stbtt_GetCodepointHMetrics(&face, static_cast<int>(take_character(text).value_or(U'\ufffd')), &advance, nullptr);
    return static_cast<float>(advance) * stbtt_ScaleForMappingEmToPixels(&face, 1);
}

/// How many bytes of a paragraph go on its first line. At least one character does.
std::size_t line_length(std::string_view text, float room) {
    std::size_t length = 0;
    std::size_t last_break = 0;
    for (std::string_view rest = text; !rest.empty(); length = text.size() - rest.size()) {
        // French puts a space before these, and no line may start with one.
        if (rest.front() == ' ' && rest.substr(1, 1).find_first_of("!?:;") == std::string_view::npos) {
            last_break = length;
        }
        room -= take_width(rest);
        if (room < 0 && length > 0) {
            return last_break > 0 ? last_break : length;
        }
    }
    return length;
}

} // namespace

float text_width(std::string_view text, float size) {
    float width = 0;
    while (!text.empty()) {
        width += take_width(text);
    }
    return width * size;
}

std::vector<std::string> wrap_text(std::string_view text, float size, float width) {
    std::vector<std::string> lines;
    for (std::string_view paragraph : split(text, '\n')) {
        while (!paragraph.empty()) {
            const std::size_t length = line_length(paragraph, width / size);
            lines.emplace_back(trimmed(paragraph.substr(0, length)));
            paragraph = trimmed(paragraph.substr(length));
        }
    }
    return lines;
}

} // namespace tickyard
