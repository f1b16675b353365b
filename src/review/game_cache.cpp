#include "review/game_cache.h"

#include "core/compression.h"
#include "review/playthrough.h"
#include "timeline/replay_files.h"

namespace tickyard::review {

bool carries_its_game(const Replay& replay) {
    const GameVersion* first = replay.version_of(0);
    return first != nullptr && !first->files.empty();
}

LoadedGame GameCache::game_of(const Replay& replay, int tick) {
    constexpr std::size_t most_games = 8;
    const GameVersion* version = replay.version_of(tick);
    if (version == nullptr || version->files.empty()) {
        return stand_in_.content ? stand_in_ : load_version(replay, version, loader_);
    }
    const std::string digest = version->digest();
    // Most replays are of one version, so the other threads do well to wait for it.
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find(games_, digest, [](const auto& game) { return game.first; });
    if (known != games_.end()) {
        games_.splice(games_.begin(), games_, known);
    } else {
        games_.emplace_front(digest, load_version(replay, version, loader_));
        games_.resize(std::min(games_.size(), most_games));
    }
    return games_.front().second;
}

Replay open_tape(const std::filesystem::path& playthrough) {
    Diagnostics ignored;
    Replay tape = parse_replay(decompressed(read_tape(playthrough), largest_file), display_path(playthrough), ignored);
    tape.stores.emplace_back(playthrough.parent_path());
    return tape;
}

int last_jump(const Replay& tape, int tick) {
    int last = 0;
    for (const auto& [at, event] : tape.events) {
        last = at <= tick && std::holds_alternative<ReplayJump>(event) ? at : last;
    }
    return last;
}

std::unique_ptr<Game> game_at(const Replay& tape, const LoadedGame& loaded, int tick) {
    const int from = last_jump(tape, tick);
    const ReplayJump* jump = tape.jump_before(from);
    std::unique_ptr<Game> game =
        jump != nullptr ? loaded.content->restore(tape.setup, jump->state) : loaded.content->start(tape.setup);
    JobPool alone(1);
    for (int next = from; next < std::min(tick, tape.length()); ++next) {
        Tick unheard{alone};
        game->step(tape.inputs_of(next), unheard);
    }
    return game;
}

} // namespace tickyard::review
