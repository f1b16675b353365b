// A replay's jumps hold states of the recorded game, which an edited game never had. So a jump to a moment that the
// replay itself went through, as after a rewind, takes the edited game to its own state of that moment. Such a jump is
// known by its state's hash.
#include "review/rerun.h"

#include "core/json.h"
#include "core/overloaded.h"
#include "review/observer.h"

#include <fmt/core.h>

namespace tickyard::review {
namespace {

/// A hash and a look at the probes each cost a good part of a tick.
constexpr int ticks_between_checks = 60;

/// Clones share little once they are far apart. Any further rewinds are treated as loads.
constexpr std::size_t most_kept_moments = 500;

/// One game that follows a replay.
class Follower {
public:
    Follower(const Replay& replay, LoadedGame files, const Questions& questions, std::optional<ReplayOutput> tape)
        : replay_(replay), files_(std::move(files)), observer_(questions, replay.setup.players) {
        if (tape) {
            tape_.emplace(std::move(*tape), ReplayHeader{files_.identity, replay.setup});
            tape_->use_files(files_);
        }
        const ReplayJump* jump = replay.jump_before(0);
        game_ = jump != nullptr ? restored(jump->state) : files_.content->start(replay.setup);
        arrive(jump != nullptr ? std::optional(JumpCause::load) : std::nullopt);
    }

    /// Null after a tick has failed, until the next jump.
    const Game* game() const { return game_.get(); }
    const LoadedGame& files() const { return files_; }
    Observer& observer() { return observer_; }

    void use_files(LoadedGame files) { files_ = std::move(files); }

    std::unique_ptr<Game> restored(const Value& state) const { return files_.content->restore(replay_.setup, state); }

    /// `goes_back` is whether the player left this moment for an earlier one.
    void jump(std::unique_ptr<Game> game, JumpCause cause, bool goes_back) {
        try_drawing();
        if (goes_back) {
            observer_.leave_for_the_past();
        }
        game_ = std::move(game);
        arrive(cause);
    }

    void step(std::span<const Input> inputs) {
        if (game_ && step(*game_, inputs)) {
            observer_.follow(*game_, inputs, tick_.marks);
            tape_ ? tape_->add_unchecked(inputs) : void();
        } else {
            game_.reset();
        }
    }

    /// For a tick that failed when it was recorded, and so did not count.
    void try_tick(std::span<const Input> inputs) { game_ ? void(step(*game_->clone(), inputs)) : void(); }

    /// The window stops at a picture that fails, so that can only be at a jump, a note or the end.
    void try_drawing() {
        try {
            game_ ? game_->rehearse_view() : void();
        } catch (const Error& error) {
            observer_.add_error(error);
        }
    }

    void add_note(const std::string& text) {
        try_drawing();
        observer_.add({Event::Kind::note, text});
        tape_ ? tape_->add_note(text) : void();
    }

    Playthrough finish() {
        try_drawing();
        tape_ ? tape_->finish(nullptr) : void();
        return observer_.finish();
    }

private:
    void arrive(std::optional<JumpCause> cause) {
        observer_.arrive(*game_, files_);
        if (tape_ && cause) {
            tape_->use_files(files_);
            tape_->jump(*game_, *cause);
        }
    }

    bool step(Game& game, std::span<const Input> inputs) {
        tick_.outcomes.clear();
        tick_.sounds.clear();
        tick_.messages.clear();
        tick_.requests.clear();
        tick_.marks.clear();
        tick_.next_level.reset();
        try {
            game.step(inputs, tick_);
            return true;
        } catch (const Error& error) {
            observer_.add_error(error);
            tape_ ? tape_->add_failed(inputs) : void();
            return false;
        }
    }

    const Replay& replay_;
    LoadedGame files_;
    Observer observer_;
    std::optional<Recorder> tape_;
    std::unique_ptr<Game> game_;
    /// The review has the cores already.
    JobPool alone_{1};
    Tick tick_{alone_};
};

/// What a player would notice first. Empty if there is nothing.
std::string difference_between(Follower& edited, Follower& recorded, int players, bool with_probes) {
    if (edited.game() == nullptr || recorded.game() == nullptr) {
        return edited.game() == recorded.game()
                   ? ""
                   : (edited.game() == nullptr ? "it stops with an error" : "it no longer stops with an error");
    }
    const LevelView& now = edited.observer().level();
    const LevelView& before = recorded.observer().level();
    if (now.is_finished() != before.is_finished()) {
        return now.is_finished() ? "it ends here" : "it no longer ends here";
    }
    for (int player = 0; player < players; ++player) {
        const std::optional<Sighting> here = now.player(player);
        const std::optional<Sighting> there = before.player(player);
        if (here.has_value() != there.has_value() || (here && length(here->at - there->at) > 0.01f)) {
            return players > 1 ? fmt::format("player {} goes another way", player + 1) : "the player goes another way";
        }
    }
    const Inspectable* role = with_probes ? recorded.game()->inspectable() : nullptr;
    for (const std::string& path : role != nullptr ? role->probes_to_expect() : std::vector<std::string>()) {
        const std::optional<Value> is = edited.game()->probe(path);
        const std::optional<Value> was = recorded.game()->probe(path);
        // A probe that the edit has renamed or removed says nothing about the play.
        if (is && was && is != was && !(is->is_number() && std::abs(is->number() - was->number()) < 0.01)) {
            return fmt::format("{} is {}, not {}", path, to_json(*is), to_json(*was));
        }
    }
    return "";
}

class Rerun {
public:
    Rerun(const Replay& replay, GameCache& games, const Questions& questions, ReplayOutput tape)
        : replay_(replay), games_(games) {
        if (!games.stand_in().content) {
            recorded_.emplace(replay, games.game_of(replay, 0), questions, std::move(tape));
            return;
        }
        if (replay.identity.kind != games.stand_in().identity.kind) {
            throw Error(fmt::format("it is a replay of another kind of game, '{}'", replay.identity.name));
        }
        edited_.emplace(replay, games.stand_in(), questions, std::move(tape));
        if (carries_its_game(replay)) {
            recorded_.emplace(replay, games.game_of(replay, 0), no_questions_, std::nullopt);
        }
        find_rewinds();
    }

    Playthrough play(const Interruption& stop) {
        auto event = replay_.events.begin();
        for (int tick = 0;; ++tick) {
            if (edited_ && edited_->game() != nullptr && kept_.contains(tick)) {
                kept_[tick] = edited_->game()->clone();
            }
            for (; event != replay_.events.end() && event->first == tick; ++event) {
                take(event->second, tick);
            }
            if (tick == replay_.length()) {
                return finish();
            }
            for_both([&](Follower& follower) { follower.step(replay_.inputs_of(tick)); });
            const bool is_due = tick % ticks_between_checks == 0 || tick + 1 == replay_.length();
            compare(is_due);
            if (is_due) {
                check_hash(tick);
                if (stop()) {
                    throw Error("the review was interrupted");
                }
            }
        }
    }

private:
    void for_both(FunctionRef<void(Follower&)> use) {
        recorded_ ? use(*recorded_) : void();
        edited_ ? use(*edited_) : void();
    }

    /// The moment before this tick that a state is of, if the replay went through it.
    std::optional<int> moment_of(const Game& game, int tick) const {
        const auto played = std::span(replay_.hashes).first(static_cast<std::size_t>(tick));
        const auto found = std::find(played.rbegin(), played.rend(), game.hash());
        return found != played.rend() ? std::optional(static_cast<int>(played.rend() - found)) : std::nullopt;
    }

    void find_rewinds() {
        for (const auto& [tick, event] : replay_.events) {
            const auto* jump = std::get_if<ReplayJump>(&event);
            if (jump != nullptr && tick > 0 && jump->cause <= JumpCause::rewind && kept_.size() < most_kept_moments) {
                const LoadedGame files = games_.game_of(replay_, tick);
                if (const auto moment = moment_of(*files.content->restore(replay_.setup, jump->state), tick)) {
                    kept_[rewinds_[jump] = *moment];
                }
            }
        }
    }

    /// Null if the edited game just plays on.
    std::unique_ptr<Game> edited_after(const ReplayJump& jump) {
        if (const auto rewind = rewinds_.find(&jump); rewind != rewinds_.end()) {
            const std::unique_ptr<Game>& past = kept_[rewind->second];
            return past ? past->clone() : nullptr;
        }
        if (jump.cause == JumpCause::edit || (jump.cause == JumpCause::saved && edited_->game() == nullptr)) {
            return nullptr;
        }
        std::unique_ptr<Game> game = edited_->restored(jump.state);
        Setup setup = replay_.setup;
        setup.saved = game->saved();
        if (jump.cause == JumpCause::saved) {
            game = edited_->game()->clone();
            game->set_saved(setup.saved);
        }
        return jump.cause == JumpCause::restart ? edited_->files().content->start(setup) : std::move(game);
    }

    void take_jump(const ReplayJump& jump, int tick) {
        bool goes_back = jump.cause <= JumpCause::restart;
        if (recorded_) {
            std::unique_ptr<Game> game = recorded_->restored(jump.state);
            // A player who has only looked back, or paused, goes on from the same state.
            goes_back = goes_back && moment_of(*game, tick) != tick && !recorded_->observer().level().is_finished();
            recorded_->jump(std::move(game), jump.cause, goes_back);
        }
        if (std::unique_ptr<Game> game = edited_ ? edited_after(jump) : nullptr) {
            edited_->jump(std::move(game), jump.cause, goes_back);
        }
    }

    void take(const ReplayEvent& event, int tick) {
        std::visit(
            Overloaded{
                [&](const GameVersion&) { recorded_ ? recorded_->use_files(games_.game_of(replay_, tick)) : void(); },
                // The game began at the last of those that come before the first tick.
                [&](const ReplayJump& jump) { tick > 0 ? take_jump(jump, tick) : void(); },
                [&](const FailedTick& failed) {
                    for_both([&](Follower& follower) { follower.try_tick(failed.inputs); });
                },
                [&](const PlayerNote& note) { for_both([&](Follower& follower) { follower.add_note(note.text); }); }},
            event);
    }

    void compare(bool with_probes) {
        if (recorded_ && edited_ && !has_changed_) {
            std::string what = difference_between(*edited_, *recorded_, replay_.setup.players, with_probes);
            has_changed_ = !what.empty();
            has_changed_ ? void(edited_->observer().add({Event::Kind::change, std::move(what)})) : void();
        }
    }

    void check_hash(int tick) {
        const Hash recorded = replay_.hashes[static_cast<std::size_t>(tick)];
        if (recorded_ && !diverged_at_ && recorded != 0 &&
            (recorded_->game() == nullptr || recorded_->game()->hash() != recorded)) {
            diverged_at_ = tick;
        }
    }

    Playthrough finish() {
        Playthrough playthrough = (edited_ ? edited_ : recorded_)->finish();
        if (edited_ && recorded_) {
            Playthrough before = recorded_->finish();
            playthrough.baseline = {before.finished, has_changed_ ? std::move(before.paths) : std::vector<Stretch>()};
        }
        playthrough.diverged_at = diverged_at_;
        return playthrough;
    }

    const Replay& replay_;
    GameCache& games_;
    const Questions no_questions_;
    std::optional<Follower> recorded_;
    std::optional<Follower> edited_;
    /// The moment that each rewind goes back to, and the edited game at those.
    std::map<const ReplayJump*, int> rewinds_;
    std::map<int, std::unique_ptr<Game>> kept_;
    bool has_changed_ = false;
    std::optional<int> diverged_at_;
};

} // namespace

Playthrough play_replay(const Replay& replay, GameCache& games, const Questions& questions, ReplayOutput tape,
                        const Interruption& stop) {
    return Rerun(replay, games, questions, std::move(tape)).play(stop);
}

} // namespace tickyard::review
