#pragma once

#include "core/function_ref.h"
#include "sim/profiler.h"
#include "timeline/input_script_runner.h"
#include "timeline/played_tick.h"
#include "timeline/recorder.h"
#include "timeline/replay_player.h"
#include "timeline/save.h"
#include "timeline/sync_test.h"
#include "timeline/trace.h"

namespace tickyard {

/// A game being played, with or without a window: where its input comes from, and who watches its ticks.
class Run {
public:
    /// At the start that the setup gives.
    Run(LoadedGame loaded, const Setup& setup, JobPool& jobs, Diagnostics& diagnostics);
    Run(LoadedGame loaded, const Save& save, JobPool& jobs, Diagnostics& diagnostics);
    /// The replay gives the setup and the input.
    Run(LoadedGame loaded, Replay replay, JobPool& jobs, Diagnostics& diagnostics);

    /// For a replay that was started in its own first version: it then goes through each edit that it carries.
    void follow_versions(const Loader& loader) { replay_->follow_versions(loader); }

    /// During a replay only the input script's expectations count.
    void play_input_script(InputScript script);
    void trace(const std::filesystem::path& file, std::vector<std::string> paths);
    void record(ReplayOutput output, bool of_test = false);
    /// Also keeps a replay of each game that is opened. `open` is called before its first tick. An empty function ends
    /// this.
    void record_each_game(std::function<ReplayOutput(const Identity&)> open);
    /// Pins what a player has written to this moment of the recordings.
    void add_note(std::string_view text);
    void test_sync() { sync_.emplace(loaded_.content, setup_, *game_); }
    /// A tick that fails leaves the game as it was, so that the run can go on. It costs a clone a tick.
    void survive_failures() { survives_ = true; }
    /// Sees the game before each tick that is not replayed, and may add to its input. What it adds is recorded.
    using InputHook = std::function<void(const Game&, std::span<Input>)>;
    void set_input_hook(InputHook hook) { input_hook_ = std::move(hook); }
    /// Null unless its ticks are being timed.
    Profiler* profiler() const { return profiler_.get(); }
    void set_profiling(bool on) {
        profiler_ = on ? (profiler_ ? std::move(profiler_) : std::make_unique<Profiler>()) : nullptr;
    }
    void stop_after(int frames) { frame_limit_ = frames; }

    const LoadedGame& loaded() const { return loaded_; }
    const Content& content() const { return *loaded_.content; }
    const Setup& setup() const { return setup_; }
    const Game& game() const { return *game_; }
    JobPool& jobs() const { return jobs_; }
    Diagnostics& diagnostics() const { return diagnostics_; }
    Save save() const { return {loaded_.identity, setup_, game_->save()}; }

    /// How many ticks have run. Rewinding does not take any back.
    int frames() const { return frames_; }

    bool has_frame_limit() const { return frame_limit_.has_value(); }

    bool is_out_of_sync() const { return out_of_sync_; }

    /// Whether it has had all its frames, or has failed its sync test.
    bool stopped() const { return out_of_sync_ || (frame_limit_ && frames_ >= *frame_limit_); }

    /// Whether a run with no window has nothing left to do.
    bool over() const {
        return stopped() || failure_ ||
               (!frame_limit_ && !replaying() && !(input_script_ && !input_script_->done(*game_)));
    }

    bool has_input_script() const { return input_script_.has_value(); }
    bool replaying() const { return replay_ && !replay_->done(); }
    int replay_length() const { return replay_ ? replay_->length() : 0; }
    /// Whether a replay decides which version of the files each moment is played in.
    bool follows_versions() const { return replay_ && replay_->follows_versions(); }
    /// What a replay's player wrote at this moment.
    std::string replayed_notes() const { return replay_ ? replay_->notes() : ""; }

    /// One tick. `live` is what the devices say, if there are any. It adds to an input script, and any of it at all
    /// takes over from a replay. Returns the input that the game got.
    const std::vector<Input>& tick(std::span<const Input> live = {});

    /// In place of `tick`, takes one that was run elsewhere, from this run's game. It makes no sound.
    void follow(PlayedTick played);

    /// Continues from a game that was run elsewhere, as if this run had played up to that frame.
    void arrive(const Game& game, int frame);

    const std::vector<Input>& inputs() const { return inputs_; }

    /// What became of the last tick's commands, and what else came of it.
    const std::vector<Outcome>& outcomes() const { return last_.outcomes; }
    const std::vector<Sound>& sounds() const { return last_.sounds; }
    const std::vector<Message>& messages() const { return last_.messages; }
    const std::vector<WindowRequest>& requests() const { return last_.requests; }

    /// Why the last tick failed, if it did and the game has been put nowhere else since. Such a tick does not count.
    const std::optional<Error>& failure() const { return failure_; }

    /// If the last tick did not follow from the one before, the game that it did follow from. Before the first tick,
    /// null.
    const Game* jumped_from() const { return jumped_from_.get(); }

    /// Whether a load, a seek or a reload has put the game somewhere that its setup and ticks did not.
    bool displaced() const { return displaced_.has_value(); }

    /// Goes on from another state. An input script ends here, and so does a replay.
    void jump_to(std::unique_ptr<Game> game, JumpCause cause = JumpCause::load);

    /// The same for the state before an earlier or later tick of this run, which a replay can go on from.
    void seek(std::unique_ptr<Game> game, int tick);

    /// Goes on in a new version of the same game, from `old`: this run's game, or what that was before other edits.
    void reload(LoadedGame loaded, const Game& old);

    /// Starts another game, or this one afresh. Input scripts and replays end here, and so does a recording of another
    /// game or with another seed.
    void restart(LoadedGame loaded, const Setup& setup);

    /// Goes on from a game with room for so many players. A recording has a fixed number, and so ends here.
    void seat(std::unique_ptr<Game> game, int players);

    /// Writes out what is buffered, so that files can be followed while the game goes on. Replays are written in
    /// blocks of a few seconds unless `replays_too`.
    void flush(bool replays_too);

    /// What would be added to this game's replay if it were closed now.
    std::string replay_ending();

    /// Closes recordings, and reports what can only be known at the end.
    void finish();

private:
    void put(std::unique_ptr<Game> game, JumpCause cause);
    void take_replayed_version();
    void for_each_recorder(FunctionRef<void(Recorder&)> use);
    /// Tells the recorders of whatever has happened since the last tick.
    void record_changes();
    void choose_inputs(std::span<const Input> live);
    void begin_tick();
    void step_game();
    void end_tick();
    void pass_on(std::span<const Message> messages);
    void check_sync();
    void end_recording(std::optional<Recorder>& recorder);

    LoadedGame loaded_;
    Setup setup_;
    JobPool& jobs_;
    Diagnostics& diagnostics_;
    std::unique_ptr<Game> game_;
    std::unique_ptr<Game> jumped_from_;
    /// Why the game is not where its last tick left it.
    std::optional<JumpCause> displaced_;
    int frames_ = 0;
    std::optional<int> frame_limit_;
    std::vector<Input> inputs_;
    Tick last_{jobs_};
    bool survives_ = false;
    std::optional<Error> failure_;

    InputHook input_hook_;
    std::optional<InputScriptRunner> input_script_;
    std::optional<ReplayPlayer> replay_;
    std::optional<Trace> trace_;
    std::optional<Recorder> recorder_;
    std::function<ReplayOutput(const Identity&)> open_game_;
    std::optional<Recorder> game_recorder_;
    std::optional<SyncTest> sync_;
    std::unique_ptr<Profiler> profiler_;
    bool out_of_sync_ = false;
};

} // namespace tickyard
