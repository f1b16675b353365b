#pragma once

#include "tickyard/sim/game.h"

namespace tickyard {

/// A tick that has been run, and what came of it.
struct PlayedTick {
    int frame = 0;
    std::vector<Input> inputs;
    /// Null if it failed.
    std::shared_ptr<const Game> after;
    std::optional<Error> failure;
    std::vector<Outcome> outcomes;
    std::vector<Message> messages;
    std::vector<WindowRequest> requests;
};

} // namespace tickyard
