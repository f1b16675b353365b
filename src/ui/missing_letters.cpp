#include "ui/missing_letters.h"

#include "core/text.h"
#include "ui/font.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <utility>

namespace tickyard {

std::u32string missing_letters(std::string_view text, std::span<const Font* const> fonts) {
    constexpr std::size_t most = 6;
    std::u32string missing;
    while (!text.empty() && missing.size() < most) {
        const char32_t letter = take_character(text).value_or(U' ');
        if (std::ranges::none_of(fonts, [&](const Font* font) { return font_or_built_in(font).face->has(letter); }) &&
            !is_invisible(letter) && std::ranges::count(missing, letter) == 0) {
            missing += letter;
        }
    }
    return missing;
}

std::string describe_missing_letters(std::string_view font_name, std::u32string_view letters) {
    std::string message =
        font_name.empty() ? "the built-in font has no letter for" : fmt::format("'{}' has no letter for", font_name);
    for (const char* separator = " "; const char32_t letter : letters) {
        message += std::exchange(separator, ", ");
        utf8::append(letter, std::back_inserter(message));
        message += fmt::format(" (U+{:04X})", static_cast<std::uint32_t>(letter));
    }
    return message;
}

} // namespace tickyard
