#pragma once

#include "core/diagnostics.h"

#include <optional>
#include <string_view>

namespace tickyard {

/// Decodes UTF-8, or UTF-16 with a byte-order mark. Nothing if it is broken UTF-16, or is not text at all.
std::optional<std::string> to_utf8(std::string_view bytes);

/// The same for a file that is written by hand. Throws an Error if it is not text, or is far too long.
std::string decode_source_text(const std::string& name, std::string_view bytes);

bool is_utf8(std::string_view text);

/// The error for a line that is not UTF-8.
Error encoding_error(Place place);

/// So much of a line as a message needs. A file can be one line, and each of its parts has a place.
std::string_view excerpt_of(std::string_view line);

/// Encodes UTF-8 text as `file` is encoded, with its byte-order mark if it has one.
std::string encoded_like(std::string_view file, std::string_view text);

/// A text file written by a person, as lines of UTF-8.
class SourceText {
public:
    SourceText() = default;

    /// Reads UTF-8, or UTF-16 with its byte-order mark, with any line ends. A line in another encoding is reported,
    /// unless only its comment is.
    SourceText(std::string name, std::string_view bytes, Diagnostics& diagnostics);

    const std::string& name() const { return name_; }
    int line_count() const { return static_cast<int>(lines_.size()); }

    /// A line, counting from 1, trimmed and without its # comment. A # between double quotes starts none.
    /// With `is_lua`, a # that no space follows is Lua's own.
    std::string_view statement(int line, bool is_lua = false) const;

    Place place(int line) const;

    /// Whether a line equals `text`, which has no line end.
    bool has_line(int line, const std::string& text) const;

private:
    std::string name_;
    std::vector<std::string> lines_;
};

} // namespace tickyard
