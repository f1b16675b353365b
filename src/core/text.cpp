#include "core/text.h"

#include "core/platform.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

namespace tickyard {
namespace {

std::string_view without_plus(std::string_view text) {
    return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

template <class T, class... Base>
std::optional<T> parse_all(std::string_view text, Base... base) {
    T number{};
    const char* end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number, base...);
    return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

#ifndef __cpp_lib_to_chars
/// Emscripten's library has no `from_chars` for floats. It has only the C locale, so `strtod` can stand in.
template <>
std::optional<double> parse_all<double>(std::string_view text) {
    if (text.empty() || text.starts_with('+') || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) {
        return std::nullopt;
    }
    const std::string ended(text);
    char* stop = nullptr;
    errno = 0;
    const double number = std::strtod(ended.c_str(), &stop);
    return *stop == '\0' && (errno == 0 || number != 0) ? std::optional(number) : std::nullopt;
}
#endif

} // namespace

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return text.substr(text.size());
    }
    return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        pieces.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

std::string_view take_word(std::string_view& text) {
    text = trimmed(text);
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    text = trimmed(text.substr(word.size()));
    return word;
}

std::vector<std::string_view> words_of(std::string_view text) {
    std::vector<std::string_view> words;
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        words.push_back(word);
    }
    return words;
}

std::string_view unquoted(std::string_view text) {
    const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
    return quoted ? text.substr(1, text.size() - 2) : text;
}

std::optional<double> parse_number(std::string_view text) {
    const std::optional<double> number = parse_all<double>(without_plus(text));
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
    text = without_plus(text);
    const bool hexadecimal = (text.starts_with("0x") || text.starts_with("0X")) && !text.substr(2).starts_with('-');
    return hexadecimal ? parse_all<std::int64_t>(text.substr(2), 16) : parse_all<std::int64_t>(text, 10);
}

std::optional<bool> parse_yes_or_no(std::string_view text) {
    const std::string word = lower_case(text);
    const bool yes = word == "yes" || word == "true" || word == "on";
    return yes || word == "no" || word == "false" || word == "off" ? std::optional(yes) : std::nullopt;
}

std::string short_number(double number) {
    std::string text = fmt::format("{:.3f}", number);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) {
        text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

std::string shell_word(const std::string& text) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:";
    if (text.find_first_not_of(plain) == std::string::npos) {
        return text;
    }
    // No file's name there has a double quote, and its consoles do not all know single ones.
    if constexpr (on_windows) {
        return '"' + text + '"';
    }
    std::string quoted = "'";
    for (const char letter : text) {
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return quoted + "'";
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<char32_t> take_character(std::string_view& text) {
    constexpr std::size_t longest_character = 4;
    if (utf8::find_invalid(text.substr(0, longest_character)) == 0) {
        text.remove_prefix(1);
        return std::nullopt;
    }
    auto next = text.begin();
    const char32_t character = utf8::next(next, text.end());
    text = {next, text.end()};
    return character;
}

std::string printable(std::string_view text, std::size_t longest) {
    std::string shown;
    while (!text.empty() && shown.size() < longest) {
        const std::string_view from = text;
        const char32_t character = take_character(text).value_or(0);
        const bool controls = (character < ' ' && character != '\t') || (character >= 0x7f && character < 0xa0);
        shown += controls ? "?" : from.substr(0, from.size() - text.size());
    }
    return shown;
}

} // namespace tickyard
