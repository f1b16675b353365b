#include "timeline/replay.h"

#include "core/binary.h"
#include "core/field_list.h"
#include "core/text.h"
#include "tickyard/core/fields.h"
#include "timeline/save.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

constexpr StoredFormat replay_format{"replay", 2};
constexpr int block_seconds = 2;
constexpr int state_seconds = 10;
/// A large state is written less often, so that a replay grows by no more than this each second.
constexpr std::size_t state_bytes_a_second = 4096;

/// A player's input from a tick of the block onwards.
struct Change {
    int tick = 0;
    int player = 0;
    Input input;

    TICKYARD_FIELDS(tick, player, input)
};

struct Ticks {
    std::vector<Change> changes;
    /// Eight bytes a tick.
    std::string hashes;

    TICKYARD_FIELDS(changes, hashes)
};

void add_ticks(Replay& replay, const Ticks& block, std::vector<Input>& held) {
    // A day at 60 a second. A tick is 8 bytes of the file, and some hundreds here.
    constexpr std::size_t most_ticks = 5'184'000;
    if (replay.hashes.size() + block.hashes.size() / sizeof(Hash) > most_ticks) {
        throw Error(fmt::format("it has more than {} ticks", most_ticks));
    }
    auto change = block.changes.begin();
    std::string_view hashes = block.hashes;
    for (int tick = 0; hashes.size() >= sizeof(Hash); ++tick) {
        for (; change != block.changes.end() && change->tick == tick && change->player >= 0 &&
               change->player < std::ssize(held);
             ++change) {
            held[static_cast<std::size_t>(change->player)] = change->input;
        }
        replay.inputs.insert(replay.inputs.end(), held.begin(), held.end());
        replay.hashes.push_back(take_number<Hash>(hashes));
        std::ranges::transform(held, held.begin(), held_part);
    }
    if (change != block.changes.end() || !hashes.empty()) {
        throw Error("its inputs do not fit its ticks");
    }
}

Replay replay_of(const std::vector<Value>& blocks) {
    const Value* begin = blocks.empty() ? nullptr : blocks.front().child("begin");
    if (begin == nullptr) {
        throw Error("it ends before it begins");
    }
    const auto beginning = from_value<ReplayHeader>(*begin);
    check_setup(beginning.setup);
    Replay replay{.identity = beginning.identity, .setup = beginning.setup};
    std::vector<Input> held(static_cast<std::size_t>(replay.setup.players));
    for (const Value& block : blocks) {
        if (const Value* ticks = block.child("ticks")) {
            add_ticks(replay, from_value<Ticks>(*ticks), held);
        } else if (const Value* state = block.child("state")) {
            replay.states[replay.length()] = *state;
        } else if (const Value* jump = block.child("jump")) {
            replay.jumps[replay.length()] = *jump;
        }
    }
    return replay;
}

} // namespace

std::optional<ReplayHeader> read_replay_header(const std::filesystem::path& file) {
    try {
        const Value block = read_first_block(file, replay_format);
        const Value* begin = block.child("begin");
        return begin != nullptr ? std::optional(from_value<ReplayHeader>(*begin)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

Replay parse_replay(std::string_view bytes, const std::string& name, Diagnostics& diagnostics) {
    const StoredFile stored = read_stored(bytes, replay_format, name);
    try {
        Replay replay = replay_of(stored.blocks);
        replay.name = name;
        replay.of_earlier_format = stored.version < replay_format.version;
        if (stored.blocks.back().child("end") == nullptr) {
            diagnostics.warning({name}, fmt::format("the replay is cut short, and plays up to the cut: {}",
                                                    counted(replay.length(), "tick")));
        }
        return replay;
    } catch (const Error& error) {
        throw Error(fmt::format("{} is damaged: {}", name, error.what()));
    }
}

Recorder::Recorder(Sink sink, const ReplayHeader& header)
    : sink_(std::move(sink)), writer_(replay_format), last_inputs_(static_cast<std::size_t>(header.setup.players)) {
    write("begin", to_value(header));
}

std::size_t Recorder::write(const char* kind, Value content) {
    Value::Map block;
    block.emplace_back(kind, std::move(content));
    writer_.add(std::move(block));
    const std::string bytes = writer_.take();
    sink_(bytes);
    return bytes.size();
}

void Recorder::jump(const Game& game) {
    flush();
    write("jump", game.save());
    ticks_since_state_ = 0;
}

void Recorder::add_inputs(std::span<const Input> inputs, Hash after) {
    const int tick = static_cast<int>(hashes_.size() / sizeof(Hash));
    for (std::size_t player = 0; player < last_inputs_.size(); ++player) {
        if (inputs[player] != last_inputs_[player]) {
            changes_.push_back(to_value(Change{tick, static_cast<int>(player), inputs[player]}));
        }
        last_inputs_[player] = held_part(inputs[player]);
    }
    append_number(hashes_, after);
}

void Recorder::add(std::span<const Input> inputs, const Game& after) {
    add_inputs(inputs, after.hash());
    if (++ticks_since_state_ >= std::max(state_seconds, seconds_for_state_) * after.rate()) {
        flush();
        seconds_for_state_ = static_cast<int>(write("state", after.save()) / state_bytes_a_second);
        ticks_since_state_ = 0;
    } else if (static_cast<int>(hashes_.size() / sizeof(Hash)) >= block_seconds * after.rate()) {
        flush();
    }
}

void Recorder::flush() {
    if (!hashes_.empty()) {
        write("ticks", Value::Map{{"changes", std::exchange(changes_, {})}, {"hashes", std::exchange(hashes_, {})}});
    }
}

void Recorder::finish(const Game* last) {
    flush();
    if (last != nullptr && ticks_since_state_ > 0) {
        write("state", last->save());
    }
    write("end", true);
}

Recorder::Sink file_sink(const std::filesystem::path& file) {
    return [output = std::make_shared<OutputFile>(file)](std::string_view bytes) {
        output->write(bytes);
        output->flush();
    };
}

} // namespace tickyard
