// One state of an adventure, and all that can follow from it.
#pragma once

#include "solve/adventure/counters.h"
#include "solve/adventure/deeds.h"
#include "solve/quest.h"

#include <unordered_set>

namespace tickyard::solve {

/// A command, played until the game waits again.
struct Turn {
    /// Empty for the game's own opening.
    std::string command;
    /// For a choice, its line.
    std::string words;
    adventure::Spot spot;
    /// Another command that abandons it after so many ticks.
    std::string interruption;
    int interrupted_after = 0;
    int ticks = 0;

    std::string script() const;
    std::string text() const;

    void play_again(Game& game) const;
};

/// What stays the same while the states of a batch are expanded.
struct Scope {
    const Quest& quest;
    const Deeds& deeds;
    const Counters& counters;
    Elements slice;
    /// For each deed, whether it changes the slice; and if not, whether the slice holds all that it depends on.
    std::vector<bool> acts;
    std::vector<bool> shows;
    /// Those that only show have been played for each of these cases.
    std::unordered_set<Hash> shown;
    std::unordered_set<Hash> occurred;

    Scope(const Quest& of, const Deeds& all, const Counters& integers, Elements elements);

    /// Places, what is said, and the order of the inventory are left out.
    Hash key_of(const adventure::World& world) const;
};

struct Expansion {
    struct Successor {
        Turn turn;
        Hash key = 0;
        std::unique_ptr<Game> game;
    };

    /// `until` or `never` was met so many ticks into a turn.
    struct Meeting {
        Turn turn;
        int after = 0;
    };

    std::int64_t ticks = 0;
    std::vector<Successor> successors;
    std::vector<Hash> shown;
    std::vector<Hash> occurred;
    std::array<std::optional<Meeting>, 2> met;
    std::optional<std::pair<Error, Turn>> error;
};

/// With `opening`, the game is at its start, and has yet to wait for the player.
Expansion expand(const Game& game, const Scope& scope, bool opening);

} // namespace tickyard::solve
