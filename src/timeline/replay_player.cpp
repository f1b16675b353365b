#include "timeline/replay_player.h"

#include "tickyard/core/error.h"
#include "timeline/difference.h"

#include <fmt/core.h>

namespace tickyard {

ReplayPlayer::ReplayPlayer(Replay replay, Identity game, Diagnostics& diagnostics)
    : replay_(std::move(replay)), game_(std::move(game)), diagnostics_(diagnostics) {
    if (replay_.identity.kind != game_.kind) {
        throw Error(fmt::format("it is a replay of the {} '{}', not of the {} '{}'", replay_.identity.kind,
                                replay_.identity.name, game_.kind, game_.name));
    }
    if (!replay_.identity.same_game(game_)) {
        diagnostics_.warning({replay_.name},
                             fmt::format("it was recorded in '{}', not in '{}'", replay_.identity.name, game_.name));
    }
}

const Value* ReplayPlayer::jump() const {
    const auto found = replay_.jumps.find(tick_);
    return found != replay_.jumps.end() ? &found->second : nullptr;
}

void ReplayPlayer::check(const Game& game) {
    const int tick = tick_++;
    const bool same = game.hash() == replay_.hashes[static_cast<std::size_t>(tick)];
    if (!same && !std::exchange(differs_, true)) {
        diagnostics_.error({replay_.name}, fmt::format("the game first differs at tick {}", tick),
                           replay_.identity.fingerprint != game_.fingerprint
                               ? "its files are not the ones that this was recorded with; the same input plays on"
                               : "its files are the same, so the rules have changed since, they were edited during the "
                                 "recording, or the game keeps state that it does not save");
    }
    const auto state = replay_.states.find(tick_);
    if (same || state == replay_.states.end() || std::exchange(explained_, true)) {
        return;
    }
    if (const std::optional<std::string> difference = first_difference(game.save(), state->second)) {
        diagnostics_.warning({replay_.name}, fmt::format("by tick {}, {}", tick, *difference));
    }
}

} // namespace tickyard
