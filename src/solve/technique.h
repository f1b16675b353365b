#pragma once

#include "solve/search_context.h"

namespace tickyard::solve {

/// A few presses, tick by tick. The last tick's buttons stay held.
struct Technique {
    std::string name;
    std::vector<Input> ticks;
    /// Whether it uses the left stick, whose up is then the direction of travel.
    bool steers = false;
    /// A landing does not end it before its last tick.
    bool runs_whole = false;

    Buttons buttons() const;
};

/// The game's `SolverMove`s. Throws an Error for one whose script will not do.
std::vector<Technique> declared_techniques(const SearchContext& context);

/// The second, begun so many ticks into the first.
Technique chained(Technique first, const Technique& second, int delay);

/// Warns of each button that the game's scripts read and that the search never presses.
void warn_of_unpressed(SearchContext& context, Buttons pressed);

} // namespace tickyard::solve
