#include "core/source_text.h"

#include "core/text.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>

namespace tickyard {
namespace {

constexpr std::size_t longest_text = std::size_t{16} << 20;
constexpr std::ptrdiff_t most_lines = 500'000;

/// The bytes begin with a byte-order mark.
std::optional<std::string> from_utf16(std::string_view bytes) {
    const std::size_t high = bytes.starts_with("\xfe\xff") ? 0 : 1;
    std::u16string units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) << 8 |
                                       static_cast<unsigned char>(bytes[at + 1 - high]));
    }
    try {
        return bytes.size() % 2 == 0 ? std::optional(utf8::utf16to8(units)) : std::nullopt;
    } catch (const utf8::exception&) {
        return std::nullopt;
    }
}

} // namespace

std::optional<std::string> to_utf8(std::string_view bytes) {
    const bool wide = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    std::optional<std::string> text =
        wide ? from_utf16(bytes) : std::string(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0));
    return text && text->find('\0') == std::string::npos ? std::move(text) : std::nullopt;
}

std::string decode_source_text(const std::string& name, std::string_view bytes) {
    if (bytes.size() > longest_text) {
        throw Error(Place{name}, fmt::format("a text file may be {} MB, and this is larger", longest_text >> 20));
    }
    std::optional<std::string> text = to_utf8(bytes);
    if (!text) {
        throw Error(Place{name}, "this is not a text file in a known encoding", "save it as plain text, in UTF-8");
    }
    if (std::max(std::ranges::count(*text, '\n'), std::ranges::count(*text, '\r')) > most_lines) {
        throw Error(Place{name}, fmt::format("a text file may have {} lines, and this has more", most_lines));
    }
    // An editor shows a new line there, so what follows a comment would be lost unseen.
    if (const std::size_t at = std::min(text->find("\u2028"), text->find("\u2029")); at != std::string::npos) {
        throw Error(Place{name, static_cast<int>(std::ranges::count(std::string_view(*text).substr(0, at), '\n')) + 1},
                    "this line has a word processor's soft line break", "delete it, and press Enter there");
    }
    return std::move(*text);
}

bool is_utf8(std::string_view text) {
    return utf8::is_valid(text);
}

Error encoding_error(Place place) {
    return {std::move(place), "this line is not UTF-8", "the file may be in Latin-1 or Windows-1252: save it as UTF-8"};
}

std::string_view excerpt_of(std::string_view line) {
    constexpr std::size_t longest = 1000;
    return line.substr(0, longest);
}

std::string encoded_like(std::string_view file, std::string_view text) {
    const bool high_first = file.starts_with("\xfe\xff");
    if (!high_first && !file.starts_with("\xff\xfe")) {
        return std::string(file.substr(0, file.starts_with("\xef\xbb\xbf") ? 3 : 0)).append(text);
    }
    std::string bytes(file.substr(0, 2));
    for (const char16_t unit : utf8::utf8to16(utf8::replace_invalid(text))) {
        bytes += {static_cast<char>(high_first ? unit >> 8 : unit), static_cast<char>(high_first ? unit : unit >> 8)};
    }
    return bytes;
}

SourceText::SourceText(std::string name, std::string_view bytes, Diagnostics& diagnostics) : name_(std::move(name)) {
    std::string text;
    try {
        text = decode_source_text(name_, bytes);
    } catch (const Error& error) {
        diagnostics.error(error, {name_});
    }
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        lines_.push_back(text.substr(start, end - start));
        start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
        if (!is_utf8(statement(line_count()))) {
            diagnostics.error(encoding_error(place(line_count())), {name_});
        }
    }
}

std::string_view SourceText::statement(int line, bool is_lua) const {
    const std::string_view text = lines_[static_cast<std::size_t>(line - 1)];
    std::size_t at = text.find_first_of("#\"");
    while (at != std::string_view::npos && (text[at] == '"' || (is_lua && !trimmed(text.substr(at + 1, 1)).empty()))) {
        const std::size_t closing = text[at] == '"' ? text.find('"', at + 1) : at;
        at = text.find_first_of("#\"", (closing == std::string_view::npos ? at : closing) + 1);
    }
    return trimmed(text.substr(0, at));
}

bool SourceText::has_line(int line, const std::string& text) const {
    return lines_[static_cast<std::size_t>(line - 1)] == text;
}

Place SourceText::place(int line) const {
    const bool known = line >= 1 && line <= line_count();
    return {name_, line, std::string(known ? excerpt_of(lines_[static_cast<std::size_t>(line - 1)]) : "")};
}

} // namespace tickyard
