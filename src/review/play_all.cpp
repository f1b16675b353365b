#include "review/play_all.h"

#include "core/compression.h"
#include "core/text.h"
#include "review/rerun.h"

#include <fmt/core.h>

#include <random>

namespace tickyard::review {
namespace {

namespace fs = std::filesystem;

/// Of several with as many, the first.
std::optional<Identity> commonest_game(std::span<const fs::path> replays) {
    constexpr std::size_t most_games = 100;
    std::vector<std::pair<Identity, int>> counts;
    for (const fs::path& file : replays) {
        if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
            continue;
        }
        if (const std::optional<ReplayHeader> header = read_replay_header(file)) {
            const auto known =
                std::ranges::find_if(counts, [&](const auto& each) { return each.first.same_game(header->identity); });
            if (known != counts.end()) {
                ++known->second;
            } else if (counts.size() < most_games) {
                counts.emplace_back(header->identity, 1);
            }
        }
    }
    const auto most = std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
    return most != counts.end() ? std::optional(most->first) : std::nullopt;
}

} // namespace

std::vector<fs::path> play_all(const Batch& batch, GameCache& games, const fs::path& folder, JobPool& jobs) {
    std::vector<std::size_t> own;
    for (std::size_t index = 0; index < batch.replays.size(); ++index) {
        batch.is_own(index) ? own.push_back(index) : void();
    }
    const std::optional<Identity> game = batch.game ? batch.game : commonest_game(batch.replays);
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
            if (game && !replay.identity.same_game(*game)) {
                playthrough.is_of_another_game = true;
                throw Error(fmt::format("it is of another game, '{}'", printable(replay.identity.name, 100)));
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
