// Rollback networking, as in GGPO. The game runs ahead of the input that has arrived, predicting that each remote
// player holds the last known input. Every tick keeps its input and a clone of its result. When real input contradicts
// a prediction, the ticks from there on are dropped and run again. Three invariants hold:
//
// - `confirmed() <= frame()`, and a tick is confirmed only if it ran on the real input of every seat.
// - A confirmed tick is never run again, so its hash can be chained and compared between machines.
// - The game is never more than `most_predicted` ticks ahead of the input, which bounds the cost of a rollback.
#pragma once

#include "core/assert.h"
#include "net/online/input_log.h"
#include "net/online/sound_deduplicator.h"
#include "timeline/played_tick.h"

namespace tickyard::net {

/// It knows no network and no clock. A frame is a tick's number, and the game is at the frame that it would run next.
class Rollback {
public:
    static constexpr int most_predicted = 8;

    /// Confirmed ticks whose states are kept until everyone has agreed on them, to explain a desync.
    static constexpr int most_kept = 120;

    Rollback(std::shared_ptr<const Game> game, int frame, int seats, Hash chain, JobPool& jobs);

    InputLog& inputs() { return inputs_; }
    const InputLog& inputs() const { return inputs_; }

    int frame() const { return first_ + static_cast<int>(ticks_.size()); }
    const std::shared_ptr<const Game>& game() const { return before(frame()); }

    /// The earliest frame that `before` and `tick` can give.
    int first_kept() const { return first_; }
    const std::shared_ptr<const Game>& before(int frame) const {
        return frame > first_ ? tick(frame - 1).after : base_;
    }
    const PlayedTick& tick(int frame) const {
        TICKYARD_ASSERT(frame >= first_ && frame < this->frame());
        return ticks_[static_cast<std::size_t>(frame - first_)];
    }

    /// Runs again all ticks from the first whose prediction was wrong. Returns how many that is.
    int resimulate();

    /// One more tick. False if it must wait for input first, or if the tick fails.
    bool advance();

    /// Makes final the ticks before `until` that no longer rest on a prediction, and returns them. Call `correct`
    /// first. If the next tick has failed on input that is final too, it comes last.
    std::vector<PlayedTick> confirm(int until);

    /// Ticks before this frame are final.
    int confirmed() const { return inputs_.first() + static_cast<int>(checksums_.size()) - 1; }

    /// For frames still in the log: the hash after a confirmed tick, and the chained hash of all ticks before a frame.
    Hash hash_after(int frame) const { return checksum(frame + 1).hash; }
    Hash chain_before(int frame) const { return checksum(frame).chain; }

    void forget_before(int frame);

    std::vector<Sound> take_sounds() { return sounds_.take(); }

private:
    struct Checksum {
        Hash hash;
        Hash chain;
    };

    const Checksum& checksum(int frame) const {
        TICKYARD_ASSERT(frame >= inputs_.first() && frame <= confirmed());
        return checksums_[static_cast<std::size_t>(frame - inputs_.first())];
    }

    JobPool& jobs_;
    InputLog inputs_;
    /// One for the moment before each frame, from the first that has input to the first that is not confirmed.
    std::deque<Checksum> checksums_;
    int first_;
    std::shared_ptr<const Game> base_;
    std::deque<PlayedTick> ticks_;
    /// The last try at the next tick, if that failed.
    std::optional<PlayedTick> failed_;
    SoundDeduplicator sounds_{most_predicted};
};

} // namespace tickyard::net
