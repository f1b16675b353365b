#include "core/typing.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tickyard {
namespace {

constexpr std::array<std::string_view, 5> curly_quotes{"\u201c", "\u201d", "\u201e", "\u2018", "\u2019"};

} // namespace

bool has_curly_quote(std::string_view text) {
    return std::ranges::any_of(curly_quotes, [&](std::string_view quote) { return text.find(quote) != text.npos; });
}

bool starts_with_curly_quote(std::string_view text) {
    return has_curly_quote(text.substr(0, curly_quotes.front().size()));
}

std::string decimal_comma_hint(std::string_view text) {
    constexpr std::string_view numerals = "0123456789,.";
    for (std::size_t start = text.find_first_of(numerals); start != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_not_of(numerals, start), text.size());
        const std::string_view run = text.substr(start, std::min<std::size_t>(end - start, 40));
        const std::string_view number = run.substr(0, run.find_last_not_of(",.") + 1);
        const std::size_t comma = number.find_first_of(",.");
        const bool in_list = start > 0 && (text[start - 1] == '(' || text[start - 1] == '{');
        if (!in_list && comma > 0 && comma < number.size() && number[comma] == ',' &&
            comma == number.find_last_of(",.")) {
            return fmt::format("if {} is one number, write decimals with a point: {}.{}", number,
                               number.substr(0, comma), number.substr(comma + 1));
        }
        start = text.find_first_of(numerals, end);
    }
    return {};
}

std::string typing_hint(std::string_view message) {
    const auto holds = [&](std::string_view part) { return message.find(part) != std::string_view::npos; };
    // The last is also an apostrophe.
    if (std::any_of(curly_quotes.begin(), curly_quotes.end() - 1, holds)) {
        return "those are curly quotes: type straight ones, or none";
    }
    if (holds("\u00a0")) {
        return "that has a no-break space, which looks like any other: type its spaces again";
    }
    if (holds("\u200b") || holds("\ufeff") || holds("\u00ad")) {
        return "that has an invisible character in it: delete the word, and type it again";
    }
    if (holds("\u2212") || holds("'\u2013") || holds("'\u2014")) {
        return "that dash is a typographic one; type a plain -";
    }
    // The marks that combine with the letter before them start with this byte.
    if (holds("\xcc")) {
        return "an accent here is a character of its own, after its letter, as some programs write it: "
               "type the name again in both places";
    }
    return decimal_comma_hint(message);
}

} // namespace tickyard
