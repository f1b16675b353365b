// The part of a game's state that tells one situation from another for a search: a key that is held, a door that is
// open.
//
// A change counts unless the game shows that it need not:
//
// - A variable that the scripts only show is left out. See script/value_uses.h.
// - So is a pickup that has gone, until one goes as something that counts changes.
// - So is a variable that only follows the stick, such as the way that the player faces.
// - A number that takes many values, such as a timer, counts only by where it lies among the numbers that the scripts
//   compare it with. Model checkers call that predicate abstraction.
#pragma once

#include "script/value_uses.h"
#include "solve/search_context.h"
#include "solve/state/changes.h"

#include <unordered_set>

namespace tickyard::solve {

/// What an object that has gone adds to the progress. A door must count for more than the key that it took.
inline constexpr int progress_of_a_pickup = 4;

/// By hashes of where it is kept and of its value. An object that has gone has the value 0.
struct Fact {
    Hash path = 0;
    Hash value = 0;
    /// As in a `Path`.
    Hash column = 0;

    auto operator<=>(const Fact&) const = default;
};

/// Sorted.
using Facts = std::vector<Fact>;

Hash hash_of(const Facts& facts);

class FactReader {
public:
    struct Rules {
        /// A number that takes more values than this is told apart only roughly.
        std::size_t most_values = 24;
        /// Whether all pickups count, with what follows the stick and where loose objects have been moved to.
        bool is_fine = false;
        /// The distance in the world by which moved objects are told apart.
        float step = 0.75f;
    };

    struct Reading {
        Facts facts;
        /// The objects that have gone and do not count, sorted.
        std::vector<Hash> gone;
        /// A hash of the facts that do not change by themselves, apart from pickups that have gone.
        Hash deliberate = 0;
        /// A guess at how well the game is going. What has gone or grown adds to it, and what has fallen takes from it.
        int progress = 0;
    };

    FactReader(const Game& start, const Options& options, Rules rules);

    /// What differs from the start. Any thread may call it while nothing is being learnt.
    Reading read(const Game& game) const;

    /// Whether the scripts may move or remove an object that was there at the start, as far as can be seen.
    bool is_scripted(const objects::Object& object) const;

    bool moves_by_itself(const objects::Object& object) const {
        return moving_.contains(ChangeFinder::path_of(object));
    }

    /// Counts the values of each fact.
    void learn(const Facts& facts);

    /// From now on it counts that this object has gone.
    void heed(Hash object) { heeded_.insert(object); }

    /// Watches the game stand idle for some seconds, to learn what changes by itself. Returns the ticks.
    int watch_idle(const Game& start);

    /// Each holds the facts on every tick of a short play, in which the stick went to and fro in equal legs.
    void watch_stick(std::span<const Facts> ticks, std::size_t legs);

    /// A few of the facts as a person would say them: `state.fuel = 0`, `key gone`.
    std::vector<std::string> words_for(const Game& game) const;

    /// Adds the names of what has changed in this game, and is left out or told apart only roughly.
    void describe_gaps(const Game& game, Coverage& coverage) const;

private:
    enum class Heed : std::uint8_t { never, unneeded, later, fully };

    Heed heed_of(const Change& change, const objects::Simulation& now) const;
    Heed heed_of_property(const Change& change, const objects::Simulation& now) const;
    bool is_looked_up(const objects::Object& object) const;
    bool is_restless(const Fact& fact) const {
        return restless_.contains(hash_combine(fact.path, fact.value)) ||
               (restless_.contains(fact.path) && rough_.contains(fact.path));
    }
    /// Whether the change is in the position of an object that moves by itself.
    bool is_patrolling(const Change& change) const {
        return change.kind == Change::Kind::property && change.slot == objects::Slot::position &&
               moving_.contains(change.path.parent->hash);
    }
    bool is_inert(const Path& path) const;

    void add_facts(const Change& change, Facts& facts) const;
    void add_data(const Change& change, Hash path, const objects::Data& value, const objects::Data& before,
                  Facts& facts) const;
    /// For the facts on each tick of a short play: a column that has taken many values is a log, or a crowd's places.
    void find_busy_columns(std::span<const Facts> ticks);
    void add_probed(Hash path, const Value& value, Facts& facts) const;
    /// Which stretch between the limits of its name a number is in. That next to its start is cut into parts.
    Hash range_of(std::string_view name, double number, double start) const;

    Rules rules_;
    /// Null for a game that has no scripts.
    std::unique_ptr<const ChangeFinder> changes_;
    std::unique_ptr<const script::ValueUses> uses_;
    /// The parts of the paths that the search's conditions ask about.
    std::set<std::string, std::less<>> asked_;

    std::unordered_map<Hash, std::unordered_set<Hash>> values_;
    /// Paths and columns.
    std::unordered_set<Hash> rough_;
    /// What comes about while nothing is pressed: the paths of facts, each with its values, and objects that change.
    std::unordered_set<Hash> restless_;
    std::unordered_set<Hash> moving_;
    std::unordered_set<Hash> following_;
    std::unordered_set<Hash> heeded_;
};

} // namespace tickyard::solve
