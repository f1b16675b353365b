#pragma once

#include "tickyard/sim/game.h"

#include <array>

namespace tickyard {

enum class Comparison : std::uint8_t { equal, unequal, less, at_most, greater, at_least, has };

constexpr std::array<std::string_view, 7> names_of(Comparison /*unused*/) {
    return {"==", "!=", "<", "<=", ">", ">=", "has"};
}

/// `PATH OP VALUE [+- TOLERANCE]`
struct Expectation {
    std::string path;
    Comparison comparison = Comparison::equal;
    /// As written. What it means depends on what the probe turns out to be.
    std::string wanted;
    /// It widens every comparison of numbers in the expectation's favour, except `!=`, which it narrows.
    double tolerance = 0;
};

/// Throws an Error with a hint.
Expectation parse_expectation(std::string_view text);

/// Throws an Error if the probe has fixed values and this names none of them, so that `traversal != grond` does not
/// pass.
void check_choice(const Expectation& expectation, const Game& game);

/// Throws an Error if the two cannot be compared, so that `grounded != ture` does not pass.
bool holds(const Expectation& expectation, const Value& actual);

} // namespace tickyard
