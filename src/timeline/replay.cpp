#include "timeline/replay.h"

#include "core/binary.h"
#include "core/text.h"
#include "tickyard/core/fields.h"
#include "timeline/replay_blocks.h"
#include "timeline/save.h"

#include <fmt/core.h>

#include <ranges>

namespace tickyard {
namespace {

void add_ticks(Replay& replay, const TicksBlock& block, std::vector<Input>& held) {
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

Value entry_of(const Value& block, std::string_view name) {
    const Value* entry = block.child(name);
    return entry != nullptr ? *entry : Value();
}

void add_block(Replay& replay, const Value& block, std::vector<Input>& held) {
    const auto add = [&](ReplayEvent event) { replay.events.emplace(replay.length(), std::move(event)); };
    if (const Value* ticks = block.child("ticks")) {
        add_ticks(replay, from_value<TicksBlock>(*ticks), held);
    } else if (const Value* state = block.child("state")) {
        replay.states[replay.length()] = *state;
    } else if (const Value* jump = block.child("jump")) {
        const auto cause = from_value<std::optional<JumpCause>>(entry_of(block, "cause"));
        add(ReplayJump{*jump, cause.value_or(JumpCause::load)});
    } else if (const Value* version = block.child("version")) {
        add(from_value<GameVersion>(*version));
    } else if (const Value* digest = block.child("file")) {
        replay.files[from_value<std::string>(*digest)] = from_value<std::string>(entry_of(block, "bytes"));
    } else if (const Value* failed = block.child("failed")) {
        auto inputs = from_value<std::vector<Input>>(*failed);
        inputs.resize(held.size());
        add(FailedTick{std::move(inputs)});
    } else if (const Value* note = block.child("note")) {
        add(PlayerNote{from_value<std::string>(*note).substr(0, PlayerNote::most_bytes)});
    }
}

/// So that playing it shows the failure.
void end_on_failed_tick(Replay& replay) {
    const auto [first, last] = replay.events.equal_range(replay.length());
    for (const auto& [tick, event] : std::ranges::subrange(first, last) | std::views::reverse) {
        if (const auto* failed = std::get_if<FailedTick>(&event)) {
            replay.inputs.insert(replay.inputs.end(), failed->inputs.begin(), failed->inputs.end());
            replay.hashes.push_back(0);
        }
        if (!std::holds_alternative<PlayerNote>(event)) {
            return;
        }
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
        add_block(replay, block, held);
    }
    end_on_failed_tick(replay);
    return replay;
}

template <class Event, class Iterator>
const Event* last_among(Iterator first, Iterator last) {
    while (last != first) {
        if (const auto* event = std::get_if<Event>(&(--last)->second)) {
            return event;
        }
    }
    return nullptr;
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

bool is_replay_file(const std::filesystem::path& file) {
    return lower_case(file.extension().string()) == ".replay";
}

std::string GameVersion::digest() const {
    return digest_of(encode_value(to_value(*this)));
}

const ReplayJump* Replay::jump_before(int tick) const {
    return last_among<ReplayJump>(events.lower_bound(tick), events.upper_bound(tick));
}

const GameVersion* Replay::version_of(int tick) const {
    return last_among<GameVersion>(events.begin(), events.upper_bound(tick));
}

std::optional<std::string> Replay::file(const std::string& digest) const {
    if (const auto own = files.find(digest); own != files.end() && digest_of(own->second) == digest) {
        return own->second;
    }
    for (const FileStore& store : stores) {
        if (std::optional<std::string> bytes = store.get(digest)) {
            return bytes;
        }
    }
    return std::nullopt;
}

Replay parse_replay(std::string_view bytes, const std::string& name, Diagnostics& diagnostics) {
    const StoredFile stored = read_stored(bytes, replay_format, name);
    try {
        Replay replay = replay_of(stored.blocks);
        replay.name = name;
        replay.of_earlier_format = stored.version < replay_format.version;
        // That is how a tester's session ends when its tab is closed.
        const bool may_stop_short = from_value<ReplayHeader>(*stored.blocks.front().child("begin")).session != 0;
        if (!may_stop_short &&
            std::ranges::none_of(stored.blocks, [](const Value& block) { return block.child("end") != nullptr; })) {
            diagnostics.warning({name}, fmt::format("the replay is cut short, and plays up to the cut: {}",
                                                    counted(replay.length(), "tick")));
        }
        return replay;
    } catch (const Error& error) {
        throw Error(fmt::format("{} is damaged: {}", name, error.what()));
    }
}

Replay read_replay(const std::filesystem::path& file, Diagnostics& diagnostics) {
    Replay replay = parse_replay(read_file(file), display_path(file), diagnostics);
    replay.stores.emplace_back(file.parent_path());
    return replay;
}

} // namespace tickyard
