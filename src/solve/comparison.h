// What an edit has changed, between the JSON reports of two searches.
#pragma once

#include "sim/loader.h"
#include "tickyard/core/value.h"

namespace tickyard::solve {

struct Difference {
    /// `lost`, `gained`, `shortcut`, `longer`, `tighter`, `easier`, `dead end`, `breach`, `error`, `mended` or
    /// `undecided`.
    std::string kind;
    /// Of the goal or the finding.
    std::string name;
    std::string text;
};

/// Throws an Error unless the text is a report of `solve --json`.
Value read_report(std::string_view text);

/// What a report holds under `game`.
Value game_entry_of(const Identity& game);

/// The name of the report's game, if that is not this one. A report that does not say is taken to be of this one.
std::optional<std::string> other_game_in(const Value& report, const Identity& game);

/// Both are as `read_report` gives them.
std::vector<Difference> differences_between(const Value& before, const Value& after);

} // namespace tickyard::solve
