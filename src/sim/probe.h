#pragma once

#include "core/function_ref.h"
#include "tickyard/core/value.h"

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

/// The whole tree, which is a map.
Value all_probes(const Game& game);

/// Every single value in a tree, with its path.
Value::Map leaves_of(const Value& tree);

/// A hint for a path that a game does not know: the names that there are where it goes wrong.
std::string probe_suggestion(const Value& probes, std::string_view path);

} // namespace tickyard
