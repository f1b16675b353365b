#include "objects/lua/source.h"

#include "core/text.h"
#include "core/typing.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tickyard::objects {
namespace {

constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/// Notes the names and the strings of a text that Lua has already accepted.
class Scanner {
public:
    Scanner(std::string_view text, Source& source) : rest_(text), source_(source) {}

    void run() {
        while (!rest_.empty()) {
            token();
        }
    }

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// If `[[` or `[==[` comes next, goes on to its match.
    bool skip_long_bracket(bool in_comment) {
        const std::size_t second = rest_.find_first_not_of('=', 1);
        if (!rest_.starts_with('[') || second == std::string_view::npos || rest_[second] != '[') {
            return false;
        }
        const std::string closing = "]" + std::string(second - 1, '=') + "]";
        const int line = line_;
        if (!is_utf8(take(rest_.find(closing, second) + closing.size())) && !in_comment) {
            throw encoding_error(source_.place(line));
        }
        return true;
    }

    void short_string() {
        std::size_t end = 1;
        std::string text;
        for (; end < rest_.size() && rest_[end] != rest_.front(); ++end) {
            end += rest_[end] == '\\' ? 1 : 0;
            text += rest_[end];
        }
        if (!is_utf8(text)) {
            throw encoding_error(source_.place(line_));
        }
        ++source_.words[text];
        source_.assigned.emplace('"' + text, line_);
        const std::string_view after = rest_.substr(std::min(rest_.find_first_not_of(blanks, end + 1), rest_.size()));
        source_.literals.push_back({std::move(text), line_, previous_ == ".." || after.starts_with(".."),
                                    std::string(previous_ == "(" ? called_ : previous_)});
        previous_ = take(end + 1);
    }

    void name() {
        const std::string word(rest_.substr(0, rest_.find_first_not_of(name_letters)));
        const bool declared = previous_ == "local" || previous_ == "function";
        previous_ = take(word.size());
        const std::string_view next = rest_.substr(std::min(rest_.find_first_not_of(blanks), rest_.size()));
        ++source_.words[word];
        if (declared || (next.starts_with('=') && !next.starts_with("=="))) {
            source_.assigned.emplace(word, line_);
        }
    }

    void token() {
        const char first = rest_.front();
        if (rest_.starts_with("--")) {
            take(2);
            if (!skip_long_bracket(true)) {
                take(rest_.find('\n'));
            }
        } else if (first == '"' || first == '\'') {
            short_string();
        } else if (name_letters.find(first) != std::string_view::npos) {
            name();
        } else if (first == ' ' || first == '\t' || first == '\n') {
            take(1);
        } else if (skip_long_bracket(false)) {
            previous_ = "]";
        } else {
            called_ = previous_;
            previous_ = take(rest_.starts_with("..") ? 2 : 1);
        }
    }

    std::string_view rest_;
    Source& source_;
    std::string_view previous_;
    std::string_view called_;
    int line_ = 1;
};

std::string with_plain_line_ends(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.compare(at, 2, "\r\n") != 0) {
            plain += text[at] == '\r' ? '\n' : text[at];
        }
    }
    return plain;
}

/// For what people bring from other languages, and from web pages.
std::string syntax_hint(std::string_view line) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 17> habits{{
        {"!=", "Lua writes ~= for 'is not'"},
        {"+=", "Lua has no +=: write a = a + 1"},
        {"++", "Lua has no ++: write a = a + 1"},
        {"-=", "Lua has no -=: write a = a - 1"},
        {"*=", "Lua has no *=: write a = a * 2"},
        {"&&", "Lua writes 'and'"},
        {"||", "Lua writes 'or'"},
        {"//", "Lua's comments start with --"},
        {"\xc2\xa0", "this line has a no-break space, which looks like any other: type its spaces again"},
        {"\xe2\x88\x92", "that dash is a typographic one; type a plain -"},
        {"\u2013", "that dash is a typographic one; type a plain -, or -- for a comment"},
        {"\u2014", "that dash is a typographic one; type a plain -, or -- for a comment"},
        {"= +", "Lua has no + before a value: leave it out"},
        {"=+", "Lua has no =+: write a = a + 1"},
        {", +", "Lua has no + before a value: leave it out"},
        {"{ +", "Lua has no + before a value: leave it out"},
        {"(+", "Lua has no + before a value: leave it out"},
    }};
    const auto found = std::ranges::find_if(
        habits, [&](const auto& habit) { return line.find(habit.first) != std::string_view::npos; });
    if (has_curly_quote(line)) {
        return "this line has curly quotes: use straight ones";
    }
    if (!is_utf8(line)) {
        return encoding_error({}).hint();
    }
    for (const std::string_view word : words_of(line)) {
        constexpr std::array<std::string_view, 10> keywords{"if",  "then",     "else",  "elseif", "end",
                                                            "for", "function", "local", "return", "while"};
        if (const std::string lower = lower_case(word); lower != word && std::ranges::count(keywords, lower) > 0) {
            return fmt::format("Lua's keywords are in lower case: write '{}'", lower);
        }
    }
    return std::string(found != habits.end() ? found->second : "");
}

} // namespace

Source compile(const std::string& path, std::string display_name, std::string_view bytes) {
    Source source{.name = std::move(display_name), .key = "@" + path};
    const std::string decoded = decode_source_text(source.name, bytes);
    const std::string text = with_plain_line_ends(decoded.starts_with("#!") ? "--" + decoded : decoded);
    for (const std::string_view line : split(text, '\n')) {
        source.lines.emplace_back(line);
    }

    try {
        source.code = script::compile("@" + path, text);
    } catch (const Error& error) {
        const std::string_view message = error.what();
        const std::size_t end = message.find(": ", std::min(path.size(), message.find(':')));
        const std::size_t start = message.rfind(':', end - 1) + 1;
        const Place place = source.place(static_cast<int>(parse_whole(message.substr(start, end - start)).value_or(0)));
        throw Error(place, std::string(place.line > 0 ? message.substr(end + 2) : message), syntax_hint(place.text));
    }
    source.accesses = script::field_accesses(*source.code);
    Scanner(text, source).run();
    return source;
}

} // namespace tickyard::objects
