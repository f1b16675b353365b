// Words and numbers, read the same under any locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickyard {

inline constexpr std::string_view blanks = " \t\v\f";

std::string_view trimmed(std::string_view text);

/// Only A to Z change.
std::string lower_case(std::string_view text);

/// The pieces between separators, empty ones too, each trimmed.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Removes the first word from `text` and returns it; empty when there is none left.
std::string_view take_word(std::string_view& text);

std::vector<std::string_view> words_of(std::string_view text);

/// `text` without the double quotes round it, if it has them.
std::string_view unquoted(std::string_view text);

/// A finite decimal number that is all of `text`. A leading + is allowed.
std::optional<double> parse_number(std::string_view text);

/// A whole number, decimal or 0x hexadecimal, that is all of `text`.
std::optional<std::int64_t> parse_whole(std::string_view text);

/// Also true and false, and on and off, in any case.
std::optional<bool> parse_yes_or_no(std::string_view text);

/// At most three decimals and no trailing zeros, as a person would type it.
std::string short_number(double number);

/// In quotes, if a shell would need them.
std::string shell_word(const std::string& text);

/// "1 error", "2 errors".
std::string counted(std::int64_t count, std::string_view noun);

/// Removes the first UTF-8 character from `text`, which is not empty. A malformed one gives nothing, and loses a byte.
std::optional<char32_t> take_character(std::string_view& text);

/// A stranger's text, made safe for a terminal: about `longest` bytes at most, with `?` for whatever is not a character
/// to be shown.
std::string printable(std::string_view text, std::size_t longest = 1000);

} // namespace tickyard
