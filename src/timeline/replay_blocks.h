// What the readers and the writers of replays share. replay.h describes the format.
#pragma once

#include "core/field_list.h"
#include "core/stored_file.h"
#include "tickyard/sim/input.h"

namespace tickyard {

inline constexpr StoredFormat replay_format{"replay", 2};

/// A player's input from a tick of the block onwards.
struct InputChange {
    int tick = 0;
    int player = 0;
    Input input;

    TICKYARD_FIELDS(tick, player, input)
};

struct TicksBlock {
    std::vector<InputChange> changes;
    /// Eight bytes a tick.
    std::string hashes;

    TICKYARD_FIELDS(changes, hashes)
};

inline Value file_block(const std::string& digest, std::string bytes) {
    Value::Map block{{"file", digest}};
    block.emplace_back("bytes", std::move(bytes));
    return block;
}

} // namespace tickyard
