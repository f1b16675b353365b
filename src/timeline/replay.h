// A replay is a stored file of these blocks, each a map that is known by its first entry:
//
//     begin    which game, and its setup
//     version  the game's files from here on, each as its path and its digest
//     file     the bytes of one of those. Without this block, they are in a FileStore
//     ticks    a few seconds: each change of a player's input, and the hash after every tick
//     state    all state before the next tick, to name the field in which a later run differs
//     jump     the same, but play goes on from it: a load, a rewind or a reload happened here
//     failed   the input of a tick that raised an error, and so did not count
//     note     what a player wrote at this moment
//     end      it was closed properly
//     whole    the files that it lacked have been added, just before this
#pragma once

#include "core/disk.h"
#include "sim/loader.h"
#include "timeline/file_store.h"

#include <variant>

namespace tickyard {

/// What a replay's first block says.
struct ReplayHeader {
    Identity identity;
    Setup setup;
    /// A failed test left it, so the next run of that test may replace it.
    bool of_test = false;
    /// Random, and the same in all copies of a tester's session, however long each is. 0 in any other replay.
    std::uint64_t session = 0;

    static void fields(auto& self, auto&& field) {
        field("game", self.identity);
        field("setup", self.setup);
        field("of_test", self.of_test);
        field("session", self.session);
    }
};

/// Nothing if the file is no replay that this version reads.
std::optional<ReplayHeader> read_replay_header(const std::filesystem::path& file);

bool is_replay_file(const std::filesystem::path& file);

struct GameVersion {
    struct File {
        std::string path;
        std::string digest;

        TICKYARD_FIELDS(path, digest)
    };

    Identity identity;
    std::string main_file;
    /// None if they were too large to carry.
    std::vector<File> files;

    /// The same for all versions with the same files.
    std::string digest() const;

    TICKYARD_FIELDS(identity, main_file, files)
};

/// Of several between two ticks, the one that is first here counts. `saved` is a newer `saved` table.
enum class JumpCause : std::uint8_t { load, rewind, restart, edit, saved };

constexpr std::array<std::string_view, 5> names_of(JumpCause /*unused*/) {
    return {"load", "rewind", "restart", "edit", "saved"};
}

struct ReplayJump {
    Value state;
    JumpCause cause = JumpCause::load;
};

struct FailedTick {
    std::vector<Input> inputs;
};

struct PlayerNote {
    static constexpr std::size_t most_bytes = 4000;

    std::string text;
};

using ReplayEvent = std::variant<GameVersion, ReplayJump, FailedTick, PlayerNote>;

struct Replay {
    std::string name;
    Identity identity;
    Setup setup;
    /// One a player for each tick in turn. If the replay ends on a failed tick, that is the last.
    std::vector<Input> inputs;
    /// 0 is not compared.
    std::vector<Hash> hashes;
    /// In the earlier format, the hashes of a game with Lua scripts are not comparable with today's.
    bool of_earlier_format = false;
    /// Both are keyed by the tick that they come before.
    std::map<int, Value> states;
    std::multimap<int, ReplayEvent> events;
    /// The files that it carries, by their digests, and where to look for any others.
    std::map<std::string, std::string> files;
    std::vector<FileStore> stores;

    int length() const { return static_cast<int>(hashes.size()); }
    std::span<const Input> inputs_of(int tick) const {
        const auto players = static_cast<std::size_t>(setup.players);
        return std::span(inputs).subspan(static_cast<std::size_t>(tick) * players, players);
    }

    /// The last one just before that tick. Null if there is none.
    const ReplayJump* jump_before(int tick) const;

    /// The one that a tick is played in. Null if the replay names no files.
    const GameVersion* version_of(int tick) const;

    /// Nothing if neither it nor a store has that file.
    std::optional<std::string> file(const std::string& digest) const;
};

/// One that was cut short is a warning, and holds the ticks before the cut. Any other fault throws an Error.
Replay parse_replay(std::string_view bytes, const std::string& name, Diagnostics& diagnostics);

/// The same for a file, with the store that is beside it.
Replay read_replay(const std::filesystem::path& file, Diagnostics& diagnostics);

} // namespace tickyard
