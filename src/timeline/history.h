#pragma once

#include "core/function_ref.h"
#include "core/platform.h"
#include "sim/content.h"

#include <deque>

namespace tickyard {

/// The past of a game: every input, and a clone now and then. Any moment is got back by stepping on from the clone
/// before it. A moment is numbered by the ticks that came before it.
class History {
public:
    /// A game, and the version of its files that it runs on.
    struct Checkpoint {
        std::unique_ptr<Game> game;
        std::shared_ptr<const Content> content;
        std::size_t content_bytes = 0;
    };

    enum class Break : std::uint8_t {
        none,
        /// The files changed, and the players carried on.
        reload,
        /// The state was replaced.
        load,
    };

    /// The memory for its clones and for old versions of the files, beyond what the present game takes.
    static constexpr std::size_t default_bytes = std::size_t{in_browser ? 128 : 384} << 20;

    History(Checkpoint start, int players, Break why, std::size_t most_bytes = default_bytes);

    std::size_t bytes() const;

    /// The earliest moment that it still has: it keeps an hour if that fits in its memory, and a limited number of
    /// versions of the files.
    int first() const { return keyframes_.front().moment; }
    int last() const { return first() + static_cast<int>(inputs_.size() / players_); }

    /// The last moment up to `moment` at which there was a break of at least this kind; or else the first.
    int last_break(int moment, Break least) const;

    bool has_break(int moment, Break least) const { return keyframe_before(last_break(moment, least))->why >= least; }

    /// The last moment up to `moment` that it has a clone of; or else the first.
    int last_kept(int moment) const { return keyframe_before(moment)->moment; }

    /// What took the game from this moment to the next.
    std::vector<Input> inputs(int moment) const;

    Checkpoint at(int moment, JobPool& jobs) const;

    /// Shows each moment from `from` to `to`, both included.
    void visit(int from, int to, JobPool& jobs, FunctionRef<void(const Game&)> show) const;

    void forget_after(int moment);

    /// Replaces the last moment.
    void add_break(Checkpoint moment, Break why);

    void add_tick(std::span<const Input> inputs, const Game& after);

private:
    struct Keyframe {
        int moment;
        Checkpoint saved;
        Break why;
        /// The memory that it does not share with the previous keyframe.
        std::size_t bytes = 0;
    };

    /// The last keyframe at or before a moment.
    std::deque<Keyframe>::const_iterator keyframe_before(int moment) const;
    void forget_first_keyframe();
    void weigh(std::size_t keyframe);
    bool thin_out();
    void keep_within_limits();

    std::size_t players_;
    std::size_t most_bytes_;
    std::deque<Input> inputs_;
    std::deque<Keyframe> keyframes_;
};

} // namespace tickyard
