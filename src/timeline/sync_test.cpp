#include "timeline/sync_test.h"

#include "core/binary.h"
#include "sim/probe.h"
#include "timeline/difference.h"
#include "timeline/save.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

constexpr std::size_t deepest_rollback = 8;

} // namespace

SyncTest::SyncTest(std::shared_ptr<const Content> content, Setup setup, const Game& start)
    : content_(std::move(content)), setup_(std::move(setup)) {
    remember({}, start);
}

void SyncTest::remember(std::span<const Input> inputs, const Game& game) {
    checkpoints_.push_back({{inputs.begin(), inputs.end()}, game.clone(), game.hash(), game.save(), all_probes(game)});
    if (checkpoints_.size() > deepest_rollback + 1) {
        checkpoints_.pop_front();
    }
}

std::optional<std::string> SyncTest::rerun(Game& game, std::size_t first, int tick, std::string_view how,
                                           JobPool& jobs) const {
    const auto tick_of = [&](std::size_t index) { return tick - static_cast<int>(checkpoints_.size() - 1 - index); };
    for (std::size_t index = first; index < checkpoints_.size(); ++index) {
        const Checkpoint& checkpoint = checkpoints_[index];
        if (index > first) {
            Tick scratch{jobs, {}};
            try {
                game.step(checkpoint.inputs_before, scratch);
            } catch (const Error& error) {
                return fmt::format("first differs at tick {}, {} from before tick {}: it fails with {}", tick_of(index),
                                   how, tick_of(first) + 1, describe(error.place(), error.what()));
            }
        }
        // State that the hash leaves out can only be caught the slow way, so that is done at both ends.
        const bool same_hash = game.hash() == checkpoint.hash;
        if (same_hash && index > first && index + 1 < checkpoints_.size()) {
            continue;
        }
        std::optional<std::string> difference = first_difference(game.save(), checkpoint.state);
        difference =
            difference ? first_difference_in_variables(game, *checkpoint.clone).value_or(*difference) : difference;
        const std::optional<std::string> probe = first_difference(all_probes(game), checkpoint.probes);
        if (probe) {
            difference = fmt::format(
                "{}the probe {}", difference && !difference->ends_with(*probe) ? *difference + ", and " : "", *probe);
        }
        if (!difference && same_hash) {
            continue;
        }
        return fmt::format("first differs at tick {}, {} from before tick {}: {}", std::max(tick_of(index), 0), how,
                           tick_of(first) + 1,
                           difference.value_or("the hash does, although no saved field or probe does"));
    }
    return std::nullopt;
}

std::optional<std::string> SyncTest::check(int tick, std::span<const Input> inputs, const Game& after, JobPool& jobs) {
    remember(inputs, after);
    // A hash of the tick, not its remainder, or every eighth tick's rollback would start from the same moment.
    const std::size_t depth =
        std::min<std::size_t>(1 + hash_bytes(std::to_string(tick)) % deepest_rollback, checkpoints_.size() - 1);
    const std::size_t first = checkpoints_.size() - 1 - depth;
    if (std::optional<std::string> fault =
            rerun(*checkpoints_[first].clone->clone(), first, tick, "rolled back to a clone", jobs)) {
        return fault;
    }

    // Also load from now and from a tick ago, so that what a save loses is caught on the first tick that shows it.
    for (const std::size_t from : {checkpoints_.size() - 1, checkpoints_.size() - 2, first}) {
        const std::unique_ptr<Game> loaded =
            content_->restore(setup_, decode_value(encode_value(checkpoints_[from].state)));
        if (std::optional<std::string> fault = rerun(*loaded, from, tick, "loaded into a new game from a save", jobs)) {
            return fault;
        }
    }
    return std::nullopt;
}

} // namespace tickyard
