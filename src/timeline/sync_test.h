#pragma once

#include "sim/content.h"

#include <deque>

namespace tickyard {

/// Checks that a game keeps the contract. After each tick it goes back between one and eight, by a clone and by a
/// save loaded into a new game, and plays forward again; both must match the straight run on every tick.
class SyncTest {
public:
    SyncTest(std::shared_ptr<const Content> content, Setup setup, const Game& start);

    /// Says at which tick, and in which field, they first differ.
    std::optional<std::string> check(int tick, std::span<const Input> inputs, const Game& after, JobPool& jobs);

private:
    /// The straight run between two ticks. The hash, state and probes are kept apart from the clone, which may be the
    /// very thing that is broken.
    struct Checkpoint {
        std::vector<Input> inputs_before;
        std::unique_ptr<Game> clone;
        Hash hash;
        Value state;
        Value probes;
    };

    void remember(std::span<const Input> inputs, const Game& game);

    /// `game` should be as the straight run was at moment `first`.
    std::optional<std::string> rerun(Game& game, std::size_t first, int tick, std::string_view how,
                                     JobPool& jobs) const;

    std::shared_ptr<const Content> content_;
    Setup setup_;
    std::deque<Checkpoint> checkpoints_;
};

} // namespace tickyard
