#include "review/play_all.h"

#include "core/compression.h"
#include "core/text.h"
#include "core/transformed.h"
#include "review/rerun.h"

#include <fmt/core.h>

#include <random>

namespace tickyard::review {
namespace {

namespace fs = std::filesystem;

/// What can be told from the replays' first blocks.
struct Overview {
    /// The one that most of them are of.
    std::optional<Identity> game;
    /// For each copy of a tester's session but the longest, the place of that one in the list.
    std::map<std::size_t, std::size_t> originals;
};

std::pair<int, std::size_t> length_of(const fs::path& file) {
    try {
        Diagnostics unheard;
        const Replay replay = read_replay(file, unheard);
        return {replay.length(), replay.events.size()};
    } catch (const Error&) {
        return {-1, 0};
    }
}

Overview overview_of(std::span<const fs::path> replays) {
    constexpr std::size_t most_games = 100;
    std::vector<std::pair<Identity, int>> counts;
    std::map<std::uint64_t, std::vector<std::size_t>> sessions;
    for (std::size_t index = 0; index < replays.size(); ++index) {
        std::error_code ignored;
        const auto header =
            fs::is_regular_file(replays[index], ignored) ? read_replay_header(replays[index]) : std::nullopt;
        if (!header) {
            continue;
        }
        header->session != 0 ? sessions[header->session].push_back(index) : void();
        const auto known =
            std::ranges::find_if(counts, [&](const auto& each) { return each.first.same_game(header->identity); });
        if (known != counts.end()) {
            ++known->second;
        } else if (counts.size() < most_games) {
            counts.emplace_back(header->identity, 1);
        }
    }
    const auto most = std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
    Overview overview{most != counts.end() ? std::optional(most->first) : std::nullopt};
    for (const auto& [session, copies] : sessions) {
        if (copies.size() > 1) {
            const auto lengths = transformed(copies, [&](std::size_t index) { return length_of(replays[index]); });
            const std::size_t longest =
                copies[static_cast<std::size_t>(std::ranges::max_element(lengths) - lengths.begin())];
            std::ranges::for_each(copies, [&](std::size_t index) { overview.originals[index] = longest; });
            overview.originals.erase(longest);
        }
    }
    return overview;
}

/// Empty if it is to be played.
std::string reason_to_skip(const Replay& replay, std::size_t index, const Overview& overview, const Batch& batch) {
    if (const std::optional<Identity>& game = batch.game ? batch.game : overview.game;
        game && !replay.identity.same_game(*game)) {
        return fmt::format("it is of another game, '{}'", printable(replay.identity.name, 100));
    }
    if (const auto original = overview.originals.find(index); original != overview.originals.end()) {
        return "it is a copy of the session in " + display_path(batch.replays[original->second]);
    }
    const auto is_note = [](const auto& event) { return std::holds_alternative<PlayerNote>(event.second); };
    return replay.length() == 0 && std::ranges::none_of(replay.events, is_note) ? "nothing was played in it" : "";
}

} // namespace

std::vector<fs::path> play_all(const Batch& batch, GameCache& games, const fs::path& folder, JobPool& jobs) {
    std::vector<std::size_t> own;
    for (std::size_t index = 0; index < batch.replays.size(); ++index) {
        batch.is_own(index) ? own.push_back(index) : void();
    }
    const Overview overview = overview_of(batch.replays);
    const FileStore store(folder);
    std::vector<fs::path> written(own.size());
    std::mutex mutex;
    std::size_t played = 0;
    jobs.for_each(own.size(), [&](std::size_t place) {
        const fs::path& file = batch.replays[own[place]];
        Playthrough playthrough;
        std::string tape;
        FileSet files;
        try {
            if (batch.stop()) {
                return;
            }
            Diagnostics unheard; // the replay of a closed tab is always cut short
            Replay replay = read_replay(file, unheard);
            replay.stores.insert(replay.stores.end(), batch.stores.begin(), batch.stores.end());
            if (const std::string reason = reason_to_skip(replay, own[place], overview, batch); !reason.empty()) {
                playthrough.is_skipped = true;
                throw Error(reason);
            }
            playthrough =
                play_replay(replay, games, batch.questions,
                            {[&](std::string_view bytes) { tape += bytes; },
                             [&](const std::string& digest, const LazyFile& bytes) { files[digest] = bytes; }},
                            batch.stop);
        } catch (const std::exception& error) {
            playthrough.fault = printable(error.what());
            files.clear();
            tape.clear();
        }
        if (batch.stop()) {
            return;
        }
        playthrough.name = display_path(file);
        playthrough.of = static_cast<int>(batch.replays.size());
        written[place] = folder / fmt::format("{:07}{}", own[place] + 1, playthrough_ending);
        write_playthrough(written[place], playthrough, compressed(tape));
        const std::scoped_lock lock(mutex);
        for (const auto& [digest, bytes] : files) {
            store.put(digest, bytes);
        }
        batch.on_progress(++played, own.size());
    });
    std::erase(written, fs::path());
    return written;
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
    for (std::error_code error; path_.empty() || (!fs::create_directories(path_, error) && !error);) {
        path_ = parent / fmt::format(".tickyard-review-{:08x}", std::random_device()());
    }
    if (std::error_code ignored; !fs::is_directory(path_, ignored)) {
        throw Error(fmt::format("cannot write in the folder {}", display_path(parent)));
    }
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace tickyard::review
