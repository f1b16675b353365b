#pragma once

#include "tickyard/sim/game.h"

#include <deque>

namespace tickyard {

/// What the console shows: the latest that a game has printed, and what became of its commands.
class Transcript {
public:
    enum class Tone : std::uint8_t { plain, typed, bad };

    struct Entry {
        std::string text;
        Tone tone;
    };

    void add(std::string text, Tone tone) {
        constexpr std::size_t most = 200;
        entries_.push_back({std::move(text), tone});
        ++added_;
        if (entries_.size() > most) {
            entries_.pop_front();
        }
    }

    void add(const Outcome& outcome) {
        if (!outcome.reason.empty()) {
            add(outcome.reason, outcome.result == Outcome::Result::refused ? Tone::bad : Tone::plain);
        }
    }

    const std::deque<Entry>& entries() const { return entries_; }

    /// How many there have ever been.
    std::uint64_t added() const { return added_; }

private:
    std::deque<Entry> entries_;
    std::uint64_t added_ = 0;
};

} // namespace tickyard
