#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tickyard::edit {

/// The line end that a text has first, or else `\n`.
inline std::string line_end_of(std::string_view text) {
    const std::size_t at = text.find_first_of("\r\n");
    return at == std::string_view::npos ? "\n"
                                        : std::string(text.substr(at, text.substr(at).starts_with("\r\n") ? 2 : 1));
}

/// Without their ends.
inline std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t start = 0, end = 0; start < text.size(); ++end) {
        if (end == text.size() || text[end] == '\n' || text[end] == '\r') {
            lines.push_back(text.substr(start, end - start));
            end += text.substr(end).starts_with("\r\n") ? 1 : 0;
            start = end + 1;
        }
    }
    return lines;
}

} // namespace tickyard::edit
