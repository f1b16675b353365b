#include "timeline/timeline.h"
#include "sim/campaign.h"

namespace tickyard {
namespace {

void add_position(std::vector<Vec3>& path, const Game& game) {
    const Inspectable* inspectable = game.inspectable();
    if (const std::optional<Vec3> position = inspectable != nullptr ? inspectable->position(0) : std::nullopt) {
        path.push_back(*position);
    }
}

} // namespace

Timeline::Timeline(Run& run)
    : run_(run), history_(now(), run.setup().players, run.displaced() ? History::Break::load : History::Break::none) {
    run.survive_failures();
}

const std::vector<Input>& Timeline::tick(std::span<const Input> live) {
    const std::optional<Hash> displaced_to = run_.displaced() ? std::optional(run_.game().hash()) : std::nullopt;
    run_.tick(live);
    note_tick(displaced_to);
    return run_.inputs();
}

void Timeline::note_followed() {
    note_tick(std::nullopt);
}

void Timeline::note_tick(std::optional<Hash> displaced_to) {
    if (run_.failure()) {
        return;
    }
    unplayed_.clear();
    history_.forget_after(cursor_);
    if (const Game* origin = run_.jumped_from()) {
        // If that is not where we put it, a replay has repeated a jump of its own.
        const History::Break why = displaced_to == origin->hash() ? pending_ : History::Break::load;
        if (why != History::Break::none) {
            history_.add_break({origin->clone(), run_.loaded().content, run_.loaded().bytes}, why);
        }
    }
    pending_ = History::Break::none;
    history_.add_tick(run_.inputs(), run_.game());
    ++cursor_;
}

void Timeline::seek(int moment) {
    moment = std::clamp(moment, first(), last());
    const int known = std::min(moment, history_.last());
    if (known != cursor_) {
        History::Checkpoint past = history_.at(known, run_.jobs());
        const bool edited = past.content != run_.loaded().content && !run_.follows_versions();
        run_.seek(edited ? resumed_in(run_.content(), *past.game, run_.setup()) : std::move(past.game), known);
        pending_ = edited ? History::Break::reload : History::Break::none;
        cursor_ = known;
    }
    while (cursor_ < moment && run_.replaying() && !run_.over()) {
        tick({});
    }
    ++revision_;
}

void Timeline::load(const Save& save) {
    if (save.setup.players != run_.setup().players) {
        seat(*restore(run_.loaded(), save), std::max(save.setup.players, run_.setup().players));
        return;
    }
    run_.jump_to(restore(run_.loaded(), {save.identity, run_.setup(), save.state}));
    pending_ = History::Break::load;
    ++revision_;
}

void Timeline::reload(LoadedGame loaded) {
    // Edits with no tick between them do not add up: a half-typed number that buried the player leaves no mark.
    const History::Checkpoint played = pending_ == History::Break::reload ? history_.at(cursor_, run_.jobs()) : now();
    run_.reload(std::move(loaded), *played.game);
    pending_ = std::max(pending_, History::Break::reload);
}

void Timeline::set_saved(const Value& saved) {
    const Value own = run_.game().saved();
    if (own == saved) {
        return;
    }
    std::unique_ptr<Game> game = run_.game().clone();
    game->set_saved(saved);
    if (game->saved() != own) {
        run_.jump_to(std::move(game), JumpCause::saved);
        pending_ = std::max(pending_, History::Break::reload);
    }
}

void Timeline::restart(LoadedGame loaded, const Setup& setup) {
    run_.restart(std::move(loaded), setup);
    forget_past(History::Break::none);
}

void Timeline::add_player() {
    seat(run_.game(), run_.setup().players + 1);
}

void Timeline::seat(const Game& game, int players) {
    Setup setup = run_.setup();
    setup.players = players;
    run_.seat(run_.content().resume(game, setup), players);
    forget_past(History::Break::load);
}

void Timeline::forget_past(History::Break why) {
    history_ = History(now(), run_.setup().players, why);
    cursor_ = 0;
    unplayed_.clear();
    pending_ = History::Break::none;
    ++revision_;
}

void Timeline::rerun() {
    if (first() > 0 || just_loaded() || history_.has_break(cursor_, History::Break::load)) {
        throw Error("This play does not go back to the start: it came from a save, or is too long. F2 starts again");
    }
    std::vector<std::vector<Input>> inputs;
    inputs.reserve(static_cast<std::size_t>(cursor_));
    for (int moment = 0; moment < cursor_; ++moment) {
        inputs.push_back(history_.inputs(moment));
    }
    if (cursor_ == history_.last()) {
        inputs.insert(inputs.end(), unplayed_.begin(), unplayed_.end());
    }
    restart(run_.loaded(), Setup(run_.setup()));
    while (cursor_ < std::ssize(inputs) && !run_.stopped() && !run_.failure()) {
        tick(inputs[static_cast<std::size_t>(cursor_)]);
    }
    unplayed_.assign(inputs.begin() + cursor_, inputs.end());
}

PathComparison Timeline::compare_paths(int seconds) const {
    if (just_loaded()) {
        return {};
    }
    const int from =
        std::max(cursor_ - seconds * run_.game().rate(), history_.last_break(cursor_, History::Break::load));
    PathComparison paths;
    history_.visit(from, cursor_, run_.jobs(), [&](const Game& game) { add_position(paths.as_played, game); });

    const std::unique_ptr<Game> game = resumed_in(run_.content(), *history_.at(from, run_.jobs()).game, run_.setup());
    add_position(paths.as_edited, *game);
    for (int moment = from; moment < cursor_; ++moment) {
        Tick scratch{run_.jobs(), {}};
        try {
            game->step(history_.inputs(moment), scratch);
        } catch (const Error&) {
            break; // new rules need not suit an old state
        }
        add_position(paths.as_edited, *game);
    }
    return paths;
}

} // namespace tickyard
