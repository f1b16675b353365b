#pragma once

#include "core/stored_file.h"
#include "timeline/replay.h"

#include <set>

namespace tickyard {

/// Where a replay goes.
struct ReplayOutput {
    /// Gets each piece of the file in turn.
    using Sink = std::function<void(std::string_view)>;

    Sink write;
    /// Gets each of the game's files once. Without it, they go into the replay itself.
    std::function<void(const std::string& digest, const LazyFile& file)> keep_file;
    /// Is called after the last piece, if there is one.
    std::function<void()> close;
    /// For the header.
    std::uint64_t session = 0;
};

/// Writes a replay as the game goes, so that a crash loses only its last two seconds.
class Recorder {
public:
    /// A replay must stay below `largest_file`, so it carries no version that would take its files past this.
    static constexpr std::uint64_t most_carried = std::uint64_t{192} << 20;

    Recorder(ReplayOutput output, ReplayHeader header);

    /// Says that the next tick is played in these files. It does nothing if the last one was too.
    void use_files(const LoadedGame& game);

    /// Says that the next tick does not follow from the last, but from this state.
    void jump(const Game& game, JumpCause cause);

    void add(std::span<const Input> inputs, const Game& after);

    /// The same with no hash and no state, for a replay that is only to be watched.
    void add_unchecked(std::span<const Input> inputs) { add_inputs(inputs, 0); }

    /// A tick that had no result.
    void add_failed(std::span<const Input> inputs);

    void add_note(std::string_view text);

    /// Writes the ticks that it is holding back.
    void flush();

    /// `last` is the game after the last tick, if that is still to be had.
    void finish(const Game* last);

    /// A copy that continues independently, into another sink.
    Recorder fork(ReplayOutput::Sink sink) const {
        Recorder other = *this;
        other.output_ = {std::move(sink)};
        return other;
    }

private:
    void add_inputs(std::span<const Input> inputs, Hash after);
    /// Returns its size.
    std::size_t write(const char* kind, Value content, Value::Map more = {});
    std::size_t write(const Value& block);

    ReplayOutput output_;
    StoredWriter writer_;
    std::vector<Input> last_inputs_;
    Value::List changes_;
    std::string hashes_;
    int ticks_since_state_ = 0;
    int seconds_for_state_ = 0;
    std::shared_ptr<const FileSet> files_;
    std::set<std::string> carried_;
    std::uint64_t carried_bytes_ = 0;
};

/// Opens the file at once, and hands each piece to the system as it comes.
ReplayOutput::Sink file_sink(const std::filesystem::path& file);

} // namespace tickyard
