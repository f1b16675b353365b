// A replay is a stored file of these blocks, each a map with one entry:
//
//     begin   which game, and its setup
//     ticks   a few seconds: each change of a player's input, and the hash after every tick
//     state   all state before the next tick, to name the field in which a later run differs
//     jump    the same, but play goes on from it: a load, a rewind or a reload happened here
//     end     it was closed properly
#pragma once

#include "core/disk.h"
#include "core/stored_file.h"
#include "sim/loader.h"

namespace tickyard {

/// What a replay's first block says.
struct ReplayHeader {
    Identity identity;
    Setup setup;
    /// A failed test left it, so the next run of that test may replace it.
    bool of_test = false;

    static void fields(auto& self, auto&& field) {
        field("game", self.identity);
        field("setup", self.setup);
        field("of_test", self.of_test);
    }
};

/// Nothing if the file is no replay that this version reads.
std::optional<ReplayHeader> read_replay_header(const std::filesystem::path& file);

struct Replay {
    std::string name;
    Identity identity;
    Setup setup;
    /// One a player for each tick in turn.
    std::vector<Input> inputs;
    std::vector<Hash> hashes;
    /// In the earlier format, the hashes of a game with Lua scripts are not comparable with today's.
    bool of_earlier_format = false;
    /// Both are keyed by the tick that they come before.
    std::map<int, Value> states;
    std::map<int, Value> jumps;

    int length() const { return static_cast<int>(hashes.size()); }
    std::span<const Input> inputs_of(int tick) const {
        const auto players = static_cast<std::size_t>(setup.players);
        return std::span(inputs).subspan(static_cast<std::size_t>(tick) * players, players);
    }
};

/// One that was cut short is a warning, and holds the ticks before the cut. Any other fault throws an Error.
Replay parse_replay(std::string_view bytes, const std::string& name, Diagnostics& diagnostics);

/// Writes a replay as the game goes, so that a crash loses only its last two seconds.
class Recorder {
public:
    /// Gets each piece of the file in turn.
    using Sink = std::function<void(std::string_view)>;

    Recorder(Sink sink, const ReplayHeader& header);

    /// Says that the next tick does not follow from the last, but from this state.
    void jump(const Game& game);

    void add(std::span<const Input> inputs, const Game& after);

    /// A tick that had no result. It must be the last.
    void add_failed(std::span<const Input> inputs) { add_inputs(inputs, 0); }

    /// Writes the ticks that it is holding back.
    void flush();

    /// `last` is the game after the last tick, if that is still to be had.
    void finish(const Game* last);

    /// A copy that continues independently, into another sink.
    Recorder fork(Sink sink) const {
        Recorder other = *this;
        other.sink_ = std::move(sink);
        return other;
    }

private:
    void add_inputs(std::span<const Input> inputs, Hash after);
    /// Returns its size.
    std::size_t write(const char* kind, Value content);

    Sink sink_;
    StoredWriter writer_;
    std::vector<Input> last_inputs_;
    Value::List changes_;
    std::string hashes_;
    int ticks_since_state_ = 0;
    int seconds_for_state_ = 0;
};

/// Opens the file at once, and hands each piece to the system as it comes.
Recorder::Sink file_sink(const std::filesystem::path& file);

} // namespace tickyard
