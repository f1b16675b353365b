#pragma once

#include "core/function_ref.h"
#include "host/feedback.h"
#include "host/game_data.h"
#include "host/playback.h"
#include "host/reloader.h"
#include "host/replay_folder.h"
#include "host/run_reporter.h"
#include "host/saved_sync.h"
#include "host/view_preparer.h"

namespace tickyard {

/// Decides which game the window plays: it starts, restarts, loads and reloads it. Time is Playback's job, watching
/// files is Reloader's, `saved` is SavedSync's and messages are RunReporter's.
class Session {
public:
    Session(Run& run, const Loader& loader, const std::filesystem::path& data_folder, Playback::Source source,
            net::OnlineRun* online = nullptr);
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    const Run& run() const { return run_; }
    const Loader& loader() const { return loader_; }
    const Timeline& timeline() const { return timeline_; }
    Playback& playback() { return playback_; }
    const Playback& playback() const { return playback_; }
    OnlinePlayback* online() const { return playback_.online(); }
    const Game& game() const { return playback_.game(); }

    /// Each local player's place in the game.
    std::vector<int> seats() const;

    /// Whether its files lie among those that came with the program.
    bool is_example() const;

    /// Whether it is for players, who get none of an author's tools.
    bool is_release() const { return run_.loaded().edition == Edition::release; }

    Notices& notices() { return notices_; }
    const std::filesystem::path& replay_file() const { return replays_.latest(); }

    Feedback& feedback() { return feedback_; }

    /// A game that came in a replay gets a temporary folder in place of the user's, so that it can change nothing.
    std::filesystem::path data_folder() const { return data_folder_of(run_.loaded()); }
    const GameData& game_data() const { return game_data_; }

    Transcript& transcript() { return reporter_.transcript(); }

    /// Why the files on disk do not load; no errors if they do.
    const Diagnostics& load_errors() const { return load_errors_; }

    /// Those of the last reload that worked. Nothing before the first.
    const std::optional<Diagnostics>& reload_warnings() const { return reload_warnings_; }

    /// Whether the edits since the last fresh start have changed something that a reload leaves as it was, such as a
    /// spawn or what `init` makes. It starts the game twice to find out.
    bool needs_restart() const;

    /// The sounds that ticks have made since the last call.
    std::vector<Sound> take_sounds() { return reporter_.take_sounds(); }

    /// What they have asked of this window. A replay asks nothing.
    std::vector<WindowRequest> take_requests() { return reporter_.take_requests(); }

    /// After an edit made while paused, until time moves.
    const std::optional<PathComparison>& comparison() const { return comparison_; }

    /// Counts the times that the game's files have been replaced.
    int loads() const { return loads_; }

    /// Counts the times that the game has been loaded from a save or started afresh.
    int fresh_starts() const { return fresh_starts_; }

    bool is_baking() const { return !view_preparer_.is_done(); }

    /// Whether it began as a replay or a script, or is another machine's game.
    bool watching() const { return watching_; }

    /// Once a frame. While it is `held`, the game stands still and all else goes on.
    void update(double seconds, bool rewind, bool held = false);

    /// The game's own, as its players should be told of them.
    std::vector<Control> controls() const;

    /// While the window edits the files the game is paused, and reloads on another thread. At the end it catches up.
    void set_editing(bool editing);

    /// Goes on with the same game from other files. Throws an Error if they do not load.
    void move_to(const std::filesystem::path& file);

    /// Whether time can be turned, and the state replaced. If not, it says why.
    bool owns_time();

    /// Whatever goes wrong in it becomes a notice, or an error over the picture. Returns whether it went well.
    bool attempt(FunctionRef<void()> action);

    /// Returns whether it could.
    bool load(const std::filesystem::path& file);

    /// Whether `add_player` can.
    bool has_room() const;
    void add_player();

    /// Starts a game afresh, with as many players as this one has.
    void open(const std::filesystem::path& file, bool fly);

    /// Starts this game afresh.
    void restart();

    /// Starts it afresh with nothing saved, and plays the lines of a script.
    void watch(const std::string& script, const Setup& setup);

    /// The same as `restart`, and then plays again all that has been played.
    void rerun();

private:
    /// `attempt`, for what only a game that owns its time can do.
    bool attempt_offline(FunctionRef<void()> action) { return owns_time() && attempt(action); }
    std::filesystem::path data_folder_of(const LoadedGame& game) const;
    ReplayOutput open_replay(const Identity& game);
    void before_tick();
    void on_tick();
    void take_reload(std::optional<Reloader::Result> reload);
    void start(LoadedGame loaded, Setup setup);
    void note_start();
    void write_saved();
    void adopt();

    Run& run_;
    const Loader& loader_;
    std::filesystem::path data_folder_;
    /// The game that was last put on the launcher's list.
    std::filesystem::path remembered_;
    Notices notices_;
    RunReporter reporter_;
    ReplayFolder replays_;
    Feedback feedback_;
    Timeline timeline_;
    Playback playback_;
    Reloader reloader_;
    Diagnostics load_errors_;
    std::optional<Diagnostics> reload_warnings_;
    /// The files as they were at the last fresh start. Only a page asks, so only a page keeps them.
    std::shared_ptr<const Content> started_with_;
    std::optional<PathComparison> comparison_;
    GameData game_data_;
    SavedSync saved_;
    /// Its `saved` is then not the user's.
    bool watching_ = false;
    std::shared_ptr<const Content> adopted_;
    int compared_at_ = 0;
    int loads_ = 0;
    int fresh_starts_ = 0;
    bool editing_ = false;
    ViewPreparer view_preparer_;
};

} // namespace tickyard
