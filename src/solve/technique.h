#pragma once

#include "solve/search_context.h"

namespace tickyard::solve {

/// A few presses, tick by tick. The last tick's buttons stay held.
struct Technique {
    std::string name;
    std::vector<Input> ticks;
    /// Whether it has its own use for the left stick, whose up is then the way that he is going.
    bool steers = false;
    /// A landing does not end it before its last tick.
    bool runs_whole = false;

    Buttons buttons() const;
};

/// The game's `SolverMove`s. Throws an Error for one whose script will not do.
std::vector<Technique> declared_techniques(const SearchContext& context);

/// The second, begun so many ticks into the first.
Technique chained(Technique first, const Technique& second, int delay);

/// Of each button that the scripts read and that is not among these.
void warn_of_unpressed(SearchContext& context, Buttons pressed);

} // namespace tickyard::solve
