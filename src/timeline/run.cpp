#include "timeline/run.h"

#include "sim/smoke_test.h"

#include "sim/campaign.h"
#include <fmt/core.h>

namespace tickyard {
namespace {

bool is_idle(const Input& input) {
    return input == Input{.present = input.present, .pointer = input.pointer};
}

} // namespace

Run::Run(LoadedGame loaded, const Setup& setup, JobPool& jobs, Diagnostics& diagnostics)
    : loaded_(std::move(loaded)), setup_(setup), jobs_(jobs), diagnostics_(diagnostics), game_(content().start(setup)) {
}

Run::Run(LoadedGame loaded, const Save& save, JobPool& jobs, Diagnostics& diagnostics)
    : loaded_(std::move(loaded)), setup_(save.setup), jobs_(jobs), diagnostics_(diagnostics) {
    put(restore(loaded_, save));
}

Run::Run(LoadedGame loaded, Replay replay, JobPool& jobs, Diagnostics& diagnostics)
    : loaded_(std::move(loaded)), setup_(replay.setup), jobs_(jobs), diagnostics_(diagnostics) {
    replay_.emplace(std::move(replay), loaded_.identity, diagnostics_);
    if (const Value* state = replay_->jump()) {
        put(content().restore(setup_, *state));
    } else {
        game_ = content().start(setup_);
    }
}

void Run::play_input_script(InputScript script) {
    input_script_.emplace(std::move(script), setup_.players, content().info().actions, diagnostics_);
}

void Run::trace(const std::filesystem::path& file, std::vector<std::string> paths) {
    trace_.emplace(file, std::move(paths), *game_);
}

void Run::record(Recorder::Sink sink, bool of_test) {
    recorder_.emplace(std::move(sink), ReplayHeader{loaded_.identity, setup_, of_test});
}

void Run::record_each_version(std::function<Recorder::Sink(const Identity&)> open) {
    end_recording(version_recorder_);
    open_version_ = std::move(open);
}

void Run::choose_inputs(std::span<const Input> live) {
    if (!std::ranges::all_of(live, is_idle)) {
        replay_.reset();
    }
    if (input_script_) {
        inputs_ = input_script_->inputs(*game_);
        add_live(inputs_, live);
    } else {
        inputs_.assign(live.begin(), live.end());
        inputs_.resize(static_cast<std::size_t>(setup_.players));
    }
    if (!replaying()) {
        if (input_hook_) {
            input_hook_(*game_, inputs_);
        }
        return;
    }
    inputs_.assign(replay_->inputs().begin(), replay_->inputs().end());
    if (const Value* state = replay_->jump()) {
        put(content().restore(setup_, *state));
    }
}

void Run::pass_on(std::span<const Message> messages) {
    constexpr int most_warnings = 100;
    for (const Message& message : messages) {
        if (!message.warning) {
            fmt::print(stderr, "{}\n", describe(message.place, message.text));
        } else if (diagnostics_.warnings() < most_warnings) {
            warn_once(diagnostics_, message);
        }
    }
}

void Run::step_game() {
    std::unique_ptr<Game> before = survives_ ? game_->clone() : nullptr;
    last_.outcomes.clear();
    last_.sounds.clear();
    last_.messages.clear();
    last_.next_level.reset();
    last_.requests.clear();
    failure_.reset();
    try {
        const Profiler::Recording recording(profiler_.get());
        game_->step(inputs_, last_);
    } catch (const Error& error) {
        failure_ = error;
        displaced_ = jumped_from_ != nullptr;
        input_script_.reset();
        game_ = survives_ ? std::move(before) : std::move(game_);
    }
}

void Run::check_sync() {
    const std::optional<std::string> fault = sync_->check(frames_, inputs_, *game_, jobs_);
    if (!fault) {
        return;
    }
    const std::vector<Message> hidden = game_->hidden_state();
    std::string hint =
        hidden.empty() ? "all that a tick reads or writes must be in the state, and be cloned, saved and hashed" : "";
    for (const Message& each : hidden) {
        hint += fmt::format("{}{}: {}", hint.empty() ? "" : "\n", each.text, each.hint);
    }
    diagnostics_.error(hidden.empty() ? Place{display_path(loaded_.file)} : hidden.front().place,
                       "the sync test " + *fault, hint);
    out_of_sync_ = true;
}

const std::vector<Input>& Run::tick(std::span<const Input> live) {
    choose_inputs(live);
    begin_tick();
    step_game();
    end_tick();
    return inputs_;
}

void Run::follow(PlayedTick played) {
    if (input_script_) {
        input_script_->inputs(*game_); // only its expectations count
    }
    inputs_ = std::move(played.inputs);
    begin_tick();
    last_.outcomes = std::move(played.outcomes);
    last_.messages = std::move(played.messages);
    last_.requests = std::move(played.requests);
    failure_ = std::move(played.failure);
    if (played.after) {
        game_ = played.after->clone();
    }
    end_tick();
}

void Run::arrive(const Game& game, int frame) {
    put(game.clone());
    frames_ = frame;
    if (input_script_) {
        input_script_->skip_to(frame, game);
    }
}

void Run::begin_tick() {
    jumped_from_ = std::exchange(displaced_, false) ? game_->clone() : nullptr;
    if (open_version_ && !version_recorder_) {
        version_recorder_.emplace(open_version_(loaded_.identity), ReplayHeader{loaded_.identity, setup_});
    }
    for (std::optional<Recorder>* recorder : {&recorder_, &version_recorder_}) {
        if (*recorder && jumped_from_) {
            (*recorder)->jump(*game_);
        }
    }
    if (jumped_from_ && sync_) {
        test_sync();
    }
}

void Run::end_tick() {
    pass_on(last_.messages);
    pass_on(take_view_warnings(*game_));
    if (failure_) {
        return;
    }
    // Once, and early: most state that hides outside a game is put there as it starts.
    if (frames_ == 0) {
        pass_on(game_->hidden_state());
    }
    for (std::optional<Recorder>* recorder : {&recorder_, &version_recorder_}) {
        if (*recorder) {
            (*recorder)->add(inputs_, *game_);
        }
    }
    if (replaying()) {
        replay_->check(*game_, content());
    }
    if (input_script_) {
        input_script_->check(*game_, outcomes());
    }
    if (trace_) {
        trace_->add_row(frames_, *game_);
    }
    if (sync_) {
        check_sync();
    }
    ++frames_;
}

void Run::put(std::unique_ptr<Game> game) {
    game_ = std::move(game);
    displaced_ = true;
    failure_.reset();
}

void Run::jump_to(std::unique_ptr<Game> game) {
    replay_.reset();
    seek(std::move(game), 0);
}

void Run::seek(std::unique_ptr<Game> game, int tick) {
    input_script_.reset();
    if (replay_) {
        replay_->seek(tick);
    }
    put(std::move(game));
}

void Run::reload(LoadedGame loaded, const Game& old) {
    std::unique_ptr<Game> game = resumed_in(*loaded.content, old, setup_);
    if (const std::optional<std::string> level = unreachable_level(*loaded.content, old)) {
        diagnostics_.warning({display_path(loaded.file)},
                             fmt::format("the game no longer reaches the level {}, so it has started again", *level),
                             "to go back there, undo the edit and rewind");
    }
    end_recording(version_recorder_);
    if (recorder_) {
        warn_once(diagnostics_,
                  {{display_path(loaded.file)},
                   "the recording spans an edit, so part of it will differ from any one version of the files",
                   true,
                   "the replay that the window keeps starts again at each edit"});
    }
    put(std::move(game));
    loaded_ = std::move(loaded);
}

void Run::restart(LoadedGame loaded, const Setup& setup) {
    std::unique_ptr<Game> game = loaded.content->start(setup);
    if (recorder_ && loaded.file == loaded_.file && setup.fly == setup_.fly) {
        recorder_->jump(*game);
    } else if (recorder_) {
        end_recording(recorder_);
        diagnostics_.warning({display_path(loaded_.file)}, "the recording ended when another game was opened");
    }
    end_recording(version_recorder_);
    loaded_ = std::move(loaded);
    setup_ = setup;
    jump_to(std::move(game));
    displaced_ = false;
    if (sync_) {
        test_sync();
    }
}

void Run::seat(std::unique_ptr<Game> game, int players) {
    if (recorder_) {
        end_recording(recorder_);
        diagnostics_.warning({display_path(loaded_.file)}, "the recording ended when a player joined",
                             "start with --players to record them all");
    }
    end_recording(version_recorder_);
    setup_.players = players;
    jump_to(std::move(game));
}

void Run::flush(bool replays_too) {
    if (trace_) {
        trace_->flush();
    }
    for (std::optional<Recorder>* recorder : {&recorder_, &version_recorder_}) {
        if (*recorder && replays_too) {
            (*recorder)->flush();
        }
    }
}

void Run::end_recording(std::optional<Recorder>& recorder) {
    // If the game has been displaced since its last tick, it is no longer the state that the recording ends on.
    if (recorder) {
        // A replay that ends on the tick that failed shows the failure.
        if (failure_) {
            recorder->add_failed(inputs_);
        }
        recorder->finish(displaced_ || failure_ ? nullptr : game_.get());
    }
    recorder.reset();
}

std::string Run::replay_ending() {
    std::string bytes;
    if (version_recorder_) {
        std::optional<Recorder> rest = version_recorder_->fork([&](std::string_view more) { bytes += more; });
        end_recording(rest);
    }
    return bytes;
}

void Run::finish() {
    end_recording(recorder_);
    pass_on(take_view_warnings(*game_));
    if (failure_) {
        diagnostics_.error(*failure_, {display_path(loaded_.file)});
        return;
    }
    if (input_script_ && !out_of_sync_) {
        input_script_->finish();
    }
    if (trace_) {
        trace_->finish(*game_);
    }
}

} // namespace tickyard
