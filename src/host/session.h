#pragma once

#include "core/function_ref.h"
#include "host/baker.h"
#include "host/file_watcher.h"
#include "host/game_data.h"
#include "host/persistent_data.h"
#include "host/playback.h"
#include "host/replay_shelf.h"
#include "host/transcript.h"

#include <future>

namespace tickyard {

/// Everything that the window does with a run, apart from showing it: time, saves, reloading and changing game. What
/// goes wrong in any of that becomes a notice.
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
    const std::filesystem::path& replay_file() const { return shelf_.latest(); }

    const std::filesystem::path& data_folder() const { return data_folder_; }
    const GameData& game_data() const { return game_data_; }

    Transcript& transcript() { return transcript_; }

    /// Why the files on disk do not load; no errors if they do.
    const Diagnostics& load_errors() const { return load_errors_; }

    /// The sounds that ticks have made since the last call.
    std::vector<Sound> take_sounds() { return std::exchange(sounds_, {}); }

    /// After an edit made while paused, until time moves.
    const std::optional<PathComparison>& comparison() const { return comparison_; }

    /// Counts the times that the game's files have been replaced.
    int loads() const { return loads_; }

    /// Counts the times that the game has been loaded from a save or started afresh.
    int fresh_starts() const { return fresh_starts_; }

    bool is_baking() const { return !baker_.is_done(); }

    /// Whether it began as a replay or a script, or is another machine's game.
    bool watching() const { return watching_; }

    /// Once a frame. While it is `held`, the game stands still and all else goes on.
    void update(double seconds, bool rewind, bool held = false);

    /// While the window edits the files the game is paused, and reloads on another thread. At the end it catches up.
    void set_editing(bool editing);

    /// Goes on with the same game from other files. Throws an Error if they do not load.
    void move_to(const std::filesystem::path& file);

    /// Whether time can be turned, and the state replaced. If not, it says why.
    bool owns_time();

    /// Each returns whether it could.
    bool save(const std::filesystem::path& file);
    bool load(const std::filesystem::path& file);

    void quick_save();
    void quick_load();
    void save_as_test();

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
    struct Reload {
        LoadedGame loaded;
        Diagnostics diagnostics;
        std::filesystem::path changed;
    };

    bool attempt(FunctionRef<void()> action);
    void before_tick();
    void take_in_saved();
    void on_tick();
    void report_failure();
    void reload();
    void take_reload(Reload reload);
    void start(LoadedGame loaded, Setup setup);
    void sync_saved();
    void use_data_of(const LoadedGame& loaded);
    void adopt();
    std::filesystem::path quick_save_file() const { return game_data_.quick_save(run_.setup().fly); }

    Run& run_;
    const Loader& loader_;
    std::filesystem::path data_folder_;
    /// The game that was last put on the launcher's list.
    std::filesystem::path remembered_;
    Notices notices_;
    Transcript transcript_;
    std::vector<Sound> sounds_;
    std::string failure_shown_;
    ReplayShelf shelf_;
    Timeline timeline_;
    Playback playback_;
    FileWatcher watcher_;
    Diagnostics load_errors_;
    std::optional<PathComparison> comparison_;
    GameData game_data_;
    PersistentData persistent_;
    /// The game's `saved` before the tick that is being run.
    Value saved_before_;
    double seconds_since_saved_ = 0;
    /// Its `saved` is then not the user's.
    bool watching_ = false;
    int compared_at_ = 0;
    int loads_ = 0;
    int fresh_starts_ = 0;
    /// The count of loads at the last tick.
    int ticked_at_ = 0;
    /// The count of loads when the game was last said to be slow.
    int overload_told_at_ = 0;
    std::size_t diagnostics_shown_ = 0;
    bool editing_ = false;
    std::future<Reload> reloading_;
    Baker baker_;
};

} // namespace tickyard
