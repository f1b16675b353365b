#pragma once

#include "timeline/history.h"
#include "timeline/run.h"

namespace tickyard {

/// Player 1's way through the last few seconds of input.
struct PathComparison {
    std::vector<Vec3> as_played;
    /// With the same input, in the files as they are now.
    std::vector<Vec3> as_edited;
};

/// A run that can go back. Its cursor is the moment that the game is at; a tick anywhere but at the end forgets what
/// came after.
class Timeline {
public:
    explicit Timeline(Run& run);

    Run& run() const { return run_; }
    const History& history() const { return history_; }

    int cursor() const { return cursor_; }
    int first() const { return history_.first(); }
    /// In a replay this includes what has not been played yet.
    int last() const { return std::max(history_.last(), run_.replay_length()); }

    /// Changes whenever the past up to the cursor does, other than by a tick.
    int revision() const { return revision_; }

    /// Whether the state was loaded, and has had no tick since: the history then says nothing of it.
    bool just_loaded() const { return pending_ == History::Break::load; }

    const std::vector<Input>& tick(std::span<const Input> live);

    /// Adds the tick that the run has just followed.
    void note_followed();

    /// To the nearest moment that there is. The past is as it was played, and is then shown in the present files.
    void seek(int moment);

    /// Throws an Error, and changes nothing, if the game does not take it.
    void load(const Save& save);

    void reload(LoadedGame loaded);

    /// Replaces the game's `saved` table, if it differs. Replays and the history treat that as they do an edit.
    void set_saved(const Value& saved);

    /// Whether there has been neither a tick nor a load since the game began.
    bool is_unplayed() const {
        return history_.last() == 0 && !just_loaded() && !history_.has_break(0, History::Break::load);
    }

    /// Adds a player. The history was played without them, and so is forgotten.
    void add_player();

    /// Starts a game with no past.
    void restart(LoadedGame loaded, const Setup& setup);

    /// Starts afresh in the present files, and plays the same input up to the cursor. If a tick fails on the way, the
    /// rest of the input waits for the next try. Throws an Error if the play did not begin at the start.
    void rerun();

    PathComparison compare_paths(int seconds) const;

private:
    void note_tick(std::optional<Hash> displaced_to);
    void seat(const Game& game, int players);
    void forget_past(History::Break why);
    History::Checkpoint now() const { return {run_.game().clone(), run_.loaded().content, run_.loaded().bytes}; }

    Run& run_;
    History history_;
    int cursor_ = 0;
    int revision_ = 0;
    std::vector<std::vector<Input>> unplayed_;
    /// How the game differs from what the history has at the cursor.
    History::Break pending_ = History::Break::none;
};

} // namespace tickyard
