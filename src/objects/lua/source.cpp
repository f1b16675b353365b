// Two of Lua's operators can give different answers for equal values: `^` calls the C library, and `#` depends on a
// table's history. Neither can be overridden for plain numbers and tables, so they are rewritten:
//
//     a ^ b   becomes   a ^ POWER ^ b            #a   becomes   LENGTH ^ a
//
// where POWER and LENGTH are ours and have a `__pow`. Since `^` binds from the right and more tightly than anything
// else, this keeps the meaning of every expression, and needs no parser.
#include "objects/lua/source.h"

#include "core/source_text.h"
#include "core/text.h"

#include <fmt/core.h>
#include <lauxlib.h>

#include <algorithm>
#include <array>
#include <memory>

namespace tickyard::objects {
namespace {

constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/// Reads text that Lua has already accepted.
class Rewriter {
public:
    Rewriter(std::string_view text, Source& source) : rest_(text), source_(source) {}

    std::string run() {
        out_ = fmt::format("local {0}, {1} = {0}, {1}; ", power_name, length_name);
        while (!rest_.empty()) {
            token();
        }
        return out_;
    }

private:
    std::string_view copy(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        out_ += taken;
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// If `[[` or `[==[` comes next, copies up to its match.
    bool copy_long_bracket() {
        const std::size_t second = rest_.find_first_not_of('=', 1);
        if (!rest_.starts_with('[') || second == std::string_view::npos || rest_[second] != '[') {
            return false;
        }
        const std::string closing = "]" + std::string(second - 1, '=') + "]";
        copy(rest_.find(closing, second) + closing.size());
        return true;
    }

    void short_string() {
        std::size_t end = 1;
        std::string text;
        for (; end < rest_.size() && rest_[end] != rest_.front(); ++end) {
            end += rest_[end] == '\\' ? 1 : 0;
            text += rest_[end];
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
        if (declared || (next.starts_with('=') && !next.starts_with("=="))) {
            source_.assigned.emplace(word, line_);
        }
    }

    void token() {
        const char first = rest_.front();
        if (rest_.starts_with("--")) {
            copy(2);
            if (!copy_long_bracket()) {
                copy(rest_.find('\n'));
            }
        } else if (first == '"' || first == '\'') {
            short_string();
        } else if (name_letters.find(first) != std::string_view::npos) {
            name();
        } else if (first == '^' || first == '#') {
            out_ += first == '^' ? fmt::format("^{}^", power_name) : fmt::format(" {}^", length_name);
            rest_.remove_prefix(1);
        } else if (first == ' ' || first == '\t' || first == '\n') {
            copy(1);
        } else if (!copy_long_bracket()) {
            called_ = previous_;
            previous_ = copy(rest_.starts_with("..") ? 2 : 1);
        }
    }

    std::string_view rest_;
    Source& source_;
    std::string out_;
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
    constexpr std::array<std::pair<std::string_view, std::string_view>, 9> habits{{
        {"!=", "Lua writes ~= for 'is not'"},
        {"+=", "Lua has no +=: write a = a + 1"},
        {"-=", "Lua has no -=: write a = a - 1"},
        {"*=", "Lua has no *=: write a = a * 2"},
        {"&&", "Lua writes 'and'"},
        {"||", "Lua writes 'or'"},
        {"//", "Lua's comments start with --"},
        {"\xc2\xa0", "this line has a no-break space, which looks like any other: type its spaces again"},
        {"\xe2\x80\x9c", "this line has curly quotes: use straight ones"},
    }};
    const auto found = std::ranges::find_if(
        habits, [&](const auto& habit) { return line.find(habit.first) != std::string_view::npos; });
    return std::string(found != habits.end() ? found->second : "");
}

} // namespace

Source compile(const std::string& path, std::string display_name, std::string_view bytes) {
    Source source{.name = std::move(display_name)};
    const std::optional<std::string> decoded = to_utf8(bytes);
    if (!decoded) {
        throw Error(source.place(0), "this is not a text file in a known encoding", "save it as plain text, in UTF-8");
    }
    const std::string text = with_plain_line_ends(decoded->starts_with("#!") ? "--" + *decoded : *decoded);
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
        throw Error(place, std::string(place.line > 0 ? message.substr(end + 2) : message), syntax_hint(place.text));
    };
    // As written first, so that a mistake is described in the author's own words.
    load(text, "=");
    load(Rewriter(text, source).run(), "@" + path);
    const auto append = [](lua_State*, const void* data, std::size_t size, void* bytecode) {
        static_cast<std::string*>(bytecode)->append(static_cast<const char*>(data), size);
        return 0;
    };
    lua_dump(lua.get(), append, &source.bytecode, 0);
    return source;
}

} // namespace tickyard::objects
