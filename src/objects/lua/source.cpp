// A number may begin with +, as in every other file of a game. Lua has no such thing, so it is taken out.
#include "objects/lua/source.h"

#include "core/text.h"
#include "core/typing.h"

#include <fmt/core.h>
#include <lauxlib.h>

#include <algorithm>
#include <array>
#include <memory>

namespace tickyard::objects {
namespace {

constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

bool starts_with_plus_number(std::string_view text) {
    const std::string_view digit = text.substr(std::min<std::size_t>(text.starts_with("+.") ? 2 : 1, text.size()), 1);
    return text.starts_with('+') && digit.find_first_of("0123456789") == 0;
}

/// Whether a value has to come after this token.
bool needs_value(std::string_view token) {
    constexpr std::array<std::string_view, 9> words{"and",    "or",    "not",   "return", "if",
                                                    "elseif", "while", "until", ".."};
    return std::ranges::count(words, token) > 0 || (token.size() == 1 && token.find_first_of("=,;([{+-*/%^<>~&|") == 0);
}

/// Reads text that Lua has already accepted.
class Rewriter {
public:
    Rewriter(std::string_view text, Source& source) : rest_(text), source_(source) {}

    std::string run() {
        while (!rest_.empty()) {
            token();
        }
        return out_;
    }

private:
    /// A block or a bracket.
    struct Scope {
        bool is_table = false;
        /// Its next `=` has several names before it, or is a loop's.
        bool takes_several = false;
    };

    std::string_view copy(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        out_ += taken;
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// If `[[` or `[==[` comes next, copies up to its match.
    bool copy_long_bracket(bool in_comment) {
        const std::size_t second = rest_.find_first_not_of('=', 1);
        if (!rest_.starts_with('[') || second == std::string_view::npos || rest_[second] != '[') {
            return false;
        }
        const std::string closing = "]" + std::string(second - 1, '=') + "]";
        const int line = line_;
        if (!is_utf8(copy(rest_.find(closing, second) + closing.size())) && !in_comment) {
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
        previous_ = copy(end + 1);
    }

    void name() {
        const std::string word(rest_.substr(0, rest_.find_first_not_of(name_letters)));
        const bool declared = previous_ == "local" || previous_ == "function";
        previous_ = copy(word.size());
        const std::string_view next = rest_.substr(std::min(rest_.find_first_not_of(blanks), rest_.size()));
        ++source_.words[word];
        if (word == "function" || word == "if" || word == "do" || word == "repeat") {
            open_.push_back({});
        } else if ((word == "end" || word == "until") && open_.size() > 1) {
            open_.pop_back();
        } else if (word == "for") {
            open_.back().takes_several = true;
        }
        if (declared || (next.starts_with('=') && !next.starts_with("=="))) {
            source_.assigned.emplace(word, line_);
        }
    }

    /// To Lua, `speed = 1,5` is 1, and a 5 that it drops or puts in the table.
    void refuse_decimal_comma() const {
        constexpr std::string_view digits = "0123456789";
        const std::string_view value = rest_.substr(std::min(rest_.find_first_not_of(" \t+-", 1), rest_.size()));
        const std::size_t comma = value.find_first_not_of(digits);
        if (comma > 0 && comma < value.size() && value[comma] == ',' &&
            value.substr(comma + 1).find_first_of(digits) == 0) {
            const std::string_view number = value.substr(0, value.find_first_not_of(digits, comma + 1));
            throw Error(source_.place(line_),
                        fmt::format("{} is two values, of which only the first is assigned", number),
                        "write decimals with a point; if two are meant, put a space after the comma");
        }
    }

    /// At a line's end, the text from the first thing on the next.
    std::string_view line_after() const {
        return rest_.substr(std::min(rest_.find_first_not_of(blanks, 1), rest_.size()));
    }

    void punctuation(char mark) {
        Scope& scope = open_.back();
        if (mark == '(' || mark == '[' || mark == '{') {
            open_.push_back({.is_table = mark == '{'});
        } else if ((mark == ')' || mark == ']' || mark == '}') && open_.size() > 1) {
            open_.pop_back();
        } else if (mark == ',') {
            scope.takes_several = !scope.is_table;
        } else if (mark == '=' && !std::exchange(scope.takes_several, false) && previous_.find_first_of("=~<>") != 0) {
            refuse_decimal_comma();
        }
        called_ = previous_;
        previous_ = copy(rest_.starts_with("..") ? 2 : 1);
    }

    void token() {
        const char first = rest_.front();
        if (rest_.starts_with("--")) {
            copy(2);
            if (!copy_long_bracket(true)) {
                copy(rest_.find('\n'));
            }
        } else if (first == '"' || first == '\'') {
            short_string();
        } else if (name_letters.find(first) != std::string_view::npos) {
            name();
        } else if (starts_with_plus_number(rest_) && needs_value(previous_)) {
            out_ += ' ';
            rest_.remove_prefix(1);
        } else if (first == ' ' || first == '\t' || first == '\n') {
            open_.back().takes_several &= first != '\n' || previous_ == "," || line_after().starts_with('=');
            copy(1);
        } else if (copy_long_bracket(false)) {
            previous_ = "]";
        } else {
            punctuation(first);
        }
    }

    std::string_view rest_;
    Source& source_;
    std::string out_;
    std::string_view previous_;
    std::string_view called_;
    std::vector<Scope> open_{Scope{}};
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

/// Lua takes a - wherever we take a +, so this has the same mistakes as the text.
std::string with_minus_for_plus(std::string text) {
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (starts_with_plus_number(std::string_view(text).substr(at))) {
            text[at] = text[at - 1] == '-' ? ' ' : '-';
        }
    }
    return text;
}

/// For what people bring from other languages, and from web pages.
std::string syntax_hint(std::string_view line) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 16> habits{{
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
        {"= +", "only a number may begin with +: leave it out"},
        {"=+", "Lua has no =+: write a = a + 1"},
        {", +", "only a number may begin with +: leave it out"},
        {"(+", "only a number may begin with +: leave it out"},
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
    Source source{.name = std::move(display_name)};
    const std::string decoded = handwritten_text(source.name, bytes);
    const std::string text = with_plain_line_ends(decoded.starts_with("#!") ? "--" + decoded : decoded);
    for (const std::string_view line : split(text, '\n')) {
        source.lines.emplace_back(line);
    }

    const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
    const auto load = [&](const std::string& code, const std::string& chunk) {
        if (luaL_loadbufferx(lua.get(), code.data(), code.size(), chunk.c_str(), "t") == LUA_OK) {
            return;
        }
        std::string_view message = lua_tostring(lua.get(), -1);
        const std::size_t end = message.find(": ");
        const std::size_t start = message.rfind(':', end - 1) + 1;
        const Place place = source.place(static_cast<int>(parse_whole(message.substr(start, end - start)).value_or(0)));
        std::string said(place.line > 0 ? message.substr(end + 2) : message);
        if (said.ends_with("near '-'") && place.text.find('-') == std::string::npos) {
            said[said.size() - 2] = '+'; // see with_minus_for_plus
        }
        throw Error(place, said, syntax_hint(place.text));
    };
    // As written first, so that a mistake is described in the author's own words.
    load(with_minus_for_plus(text), "=");
    load(Rewriter(text, source).run(), "@" + path);
    const auto append = [](lua_State*, const void* data, std::size_t size, void* bytecode) {
        static_cast<std::string*>(bytecode)->append(static_cast<const char*>(data), size);
        return 0;
    };
    lua_dump(lua.get(), append, &source.bytecode, 0);
    return source;
}

} // namespace tickyard::objects
