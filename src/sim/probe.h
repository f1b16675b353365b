#pragma once

#include "core/function_ref.h"
#include "tickyard/core/value.h"

#include <functional>
#include <initializer_list>
#include <optional>

namespace tickyard {

class Game;

/// One name at the top of a game's probes, and how to work out what is under it.
struct ProbeBranch {
    std::string_view name;
    FunctionRef<Value()> make;
};

/// Answers `Game::probe`, making only the branch that the path goes into, or all of them for the empty path.
std::optional<Value> probe_branches(std::string_view path, std::initializer_list<ProbeBranch> branches);

/// Whether a path is like a pattern, in which `*` stands for any one name.
bool path_matches(std::string_view path, std::string_view pattern);

/// For `Game::probe_choices`: some names, or one from each of some things.
template <class Range, class Projection = std::identity>
std::vector<std::string> names_in(const Range& range, Projection name = {}) {
    std::vector<std::string> names;
    names.reserve(std::ranges::size(range));
    for (const auto& each : range) {
        names.emplace_back(std::invoke(name, each));
    }
    return names;
}

/// The whole tree, which is a map.
Value all_probes(const Game& game);

/// Every single value in a tree, with its path.
Value::Map leaves_of(const Value& tree);

/// A hint for a path that a game does not know: the names that there are where it goes wrong.
std::string probe_suggestion(const Value& probes, std::string_view path);

} // namespace tickyard
