#pragma once

#include "core/function_ref.h"
#include "sim/content.h"

#include <deque>

namespace tickyard {

/// The past of a game: every input, and a clone now and then. Any moment is got back by stepping on from the clone
/// before it. A moment is numbered by the ticks that came before it.
class History {
public:
    /// A game, and the version of its files that it runs on.
    struct Moment {
        std::unique_ptr<Game> game;
        std::shared_ptr<const Content> content;
    };

    enum class Break : std::uint8_t {
        none,
        /// The files changed, and the players carried on.
        reload,
        /// The state was replaced.
        load,
    };

    History(Moment start, int players, Break why);

    /// The earliest moment that it still has: it keeps an hour, and a limited number of versions of the files.
    int first() const { return keys_.front().moment; }
    int last() const { return first() + static_cast<int>(inputs_.size() / players_); }

    /// The last moment up to `moment` at which there was a break of at least this kind; or else the first.
    int last_break(int moment, Break least) const;

    bool has_break(int moment, Break least) const { return key_before(last_break(moment, least))->why >= least; }

    /// The last moment up to `moment` that it has a clone of; or else the first.
    int last_kept(int moment) const { return key_before(moment)->moment; }

    /// What took the game from this moment to the next.
    std::vector<Input> inputs(int moment) const;

    Moment at(int moment, JobPool& jobs) const;

    /// Shows each moment from `from` to `to`, both included.
    void visit(int from, int to, JobPool& jobs, FunctionRef<void(const Game&)> show) const;

    void forget_after(int moment);

    /// Replaces the last moment.
    void add_break(Moment moment, Break why);

    void add_tick(std::span<const Input> inputs, const Game& after);

private:
    struct Key {
        int moment;
        Moment saved;
        Break why;
    };

    /// The last key at or before a moment.
    std::deque<Key>::const_iterator key_before(int moment) const;
    void forget_first_key();
    void thin_out();

    std::size_t players_;
    std::deque<Input> inputs_;
    std::deque<Key> keys_;
};

} // namespace tickyard
