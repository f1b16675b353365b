#pragma once

#include "core/source_text.h"
#include "tickyard/core/vector.h"

#include <optional>

namespace tickyard::course {

struct Range {
    float low;
    float high;
};

/// A word or an argument: without the blanks that do not count, and as it is written.
struct Token {
    std::string text;
    std::string_view written;
};

/// Splits at blanks, except those between quotes or next to `=` or `,`.
std::vector<Token> tokens_of(std::string_view text);

/// One line of a layout: a keyword, then words and key=value arguments. Each reader takes what it knows, giving the
/// range and the default, and `finish` reports whatever is left. A value with no default is required. A bad one is
/// reported and replaced by something harmless, so reading always goes on.
class Statement {
public:
    /// `lines_before` are those of the layout's other files, from which `line()` counts on.
    Statement(const SourceText& source, int line, Diagnostics& diagnostics, int lines_before = 0);

    /// In lower case.
    const std::string& keyword() const { return keyword_; }
    int line() const { return lines_before_ + line_; }
    Place place() const { return source_.place(line_); }
    bool failed() const { return failed_; }

    /// Everything after the keyword, for a statement that has no arguments.
    std::string_view rest();

    /// The next word that is no argument; empty if there is none.
    std::string word();

    bool has(std::string_view key);
    std::optional<std::string> text(std::string_view key);
    float number(std::string_view key, Range range, std::optional<float> fallback = {});
    int whole(std::string_view key, int low, int high, std::optional<int> fallback = {});
    /// `parts` names the three for a hint, as in "x,y,z".
    Vec3 vector(std::string_view key, std::string_view parts, Range range, std::optional<Vec3> fallback = {});
    bool yes_or_no(std::string_view key, bool fallback);
    /// The place of the value among the choices.
    std::size_t choice(std::string_view key, const std::vector<std::string_view>& choices, std::size_t fallback);

    /// If the key is there it is an error, with a better hint than an unknown key gets.
    void refuse(std::string_view key, std::string hint);

    /// Takes every argument whose key has a dot.
    std::vector<std::pair<std::string, std::string>> dotted();

    /// Reads three numbers that came from anywhere on the line. `label` says where.
    std::optional<Vec3> three_numbers(std::string_view label, std::string_view value, std::string_view parts,
                                      Range range);

    void error(std::string message, std::string hint);
    void warning(std::string message, std::string hint);
    void finish();

private:
    struct Argument {
        /// As written, and as matched. Both are empty for a bare word.
        std::string written_key;
        std::string key;
        std::string value;
        bool taken = false;
    };

    void split_arguments();
    const Argument* take(std::string_view key, std::string_view form = {}, bool required = false);
    std::optional<float> one_number(std::string_view label, std::string_view value, Range range);

    const SourceText& source_;
    int line_;
    int lines_before_;
    Diagnostics& diagnostics_;
    std::string keyword_;
    std::string_view rest_;
    bool split_ = false;
    bool failed_ = false;
    std::vector<Argument> arguments_;
    std::vector<std::string_view> known_;
    /// Required keys that were not there, and the form of each one's value.
    std::vector<std::pair<std::string_view, std::string_view>> missing_;
};

} // namespace tickyard::course
