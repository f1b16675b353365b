// The Lua values that tell one game state from another for a search: a key that is held, a door that is open.
#pragma once

#include "objects/simulation.h"
#include "solve/search_context.h"

#include <set>

namespace tickyard::solve {

/// A switch, a whole number or a short text, by hashes of where it is kept and of its value. Fractions are left out,
/// since they are mostly timers and positions.
struct Fact {
    Hash path = 0;
    Hash value = 0;

    auto operator<=>(const Fact&) const = default;
};

/// Sorted.
using Facts = std::vector<Fact>;

/// The path of the fact that an object is there.
inline Hash presence_of(std::string_view name) {
    return hash_bytes(name, 1);
}

/// The facts of `state` and of the named objects, unsorted.
Facts facts_of(const objects::Simulation& simulation);
void add_facts(Facts& facts, Hash path, const Value& value);

/// Filters out counters and timers, which would make every state look new. It knows them by how many values they take.
class CounterFilter {
public:
    explicit CounterFilter(Facts start);

    /// The facts that differ from the start and are not counters. One that has gone has the value 0.
    Facts changes(Facts facts) const;

    void learn(const Facts& changes);

    /// Watches the game stand idle for some seconds, and takes what keeps changing for counters. Returns the ticks.
    int calibrate(const Game& start, const std::function<Facts(const Game&)>& read);

private:
    Facts start_;
    std::map<Hash, std::set<Hash>> values_;
    std::set<Hash> counters_;
};

Hash hash_of(const Facts& facts);

/// Describes a few of the changes as a person would: `state.fuel = 0`, `key gone`.
std::vector<std::string> words_for(const Facts& changes, const objects::Simulation& start,
                                   const objects::Simulation& now);

} // namespace tickyard::solve
