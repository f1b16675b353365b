#pragma once

#include "core/source_text.h"
#include "script/field_access.h"

#include <map>
#include <vector>

namespace tickyard::objects {

/// One Lua file, compiled.
struct Source {
    struct Literal {
        std::string text;
        int line = 0;
        /// It is beside a `..`, so it is only part of something.
        bool joined = false;
        /// The function whose first argument it is, if any.
        std::string callee;
    };

    /// As messages show it.
    std::string name;
    std::vector<std::string> lines;
    std::shared_ptr<const script::Code> code;
    /// What Lua's heap knows it by. That is a module's path, but only a script's place among the scripts, so that
    /// renaming a game changes no hash.
    std::string key;

    std::vector<script::FieldAccess> accesses;
    /// Its short strings.
    std::vector<Literal> literals;
    /// How often each name is written, alone or as a whole string.
    std::map<std::string, int, std::less<>> words;
    /// The first line on which each name is declared or given a value. A string is here with a quote before it.
    std::map<std::string, int, std::less<>> assigned;

    int uses(std::string_view word) const {
        const auto found = words.find(word);
        return found != words.end() ? found->second : 0;
    }

    Place place(int line) const {
        const bool known = line >= 1 && line <= std::ssize(lines);
        return {name, line, std::string(known ? excerpt_of(lines[static_cast<std::size_t>(line - 1)]) : "")};
    }
};

/// `path` is what Lua's own messages call it. Throws an Error for a mistake in its syntax.
Source compile(const std::string& path, std::string display_name, std::string_view bytes);

} // namespace tickyard::objects
