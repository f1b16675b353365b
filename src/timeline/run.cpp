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
    put(restore(loaded_, save), JumpCause::load);
}

Run::Run(LoadedGame loaded, Replay replay, JobPool& jobs, Diagnostics& diagnostics)
    : loaded_(std::move(loaded)), setup_(replay.setup), jobs_(jobs), diagnostics_(diagnostics) {
    replay_.emplace(std::move(replay), loaded_.identity, diagnostics_);
    if (const ReplayJump* jump = replay_->jump()) {
        put(content().restore(setup_, jump->state), jump->cause);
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

void Run::record(ReplayOutput output, bool of_test) {
    recorder_.emplace(std::move(output), ReplayHeader{loaded_.identity, setup_, of_test});
    recorder_->use_files(loaded_);
}

void Run::record_each_game(std::function<ReplayOutput(const Identity&)> open) {
    end_recording(game_recorder_);
    open_game_ = std::move(open);
}

void Run::for_each_recorder(FunctionRef<void(Recorder&)> use) {
    for (std::optional<Recorder>* recorder : {&recorder_, &game_recorder_}) {
        if (*recorder) {
            use(**recorder);
        }
    }
}

void Run::record_changes() {
    if (open_game_ && !game_recorder_) {
        game_recorder_.emplace(open_game_(loaded_.identity), ReplayHeader{loaded_.identity, setup_});
    }
    for_each_recorder([&](Recorder& recorder) {
        recorder.use_files(loaded_);
        if (displaced_) {
            recorder.jump(*game_, *displaced_);
        }
    });
}

void Run::add_note(std::string_view text) {
    if (!failure_) {
        record_changes();
    }
    for_each_recorder([&](Recorder& recorder) { recorder.add_note(text); });
}

void Run::take_replayed_version() {
    if (std::optional<LoadedGame> version = replay_->take_version()) {
        loaded_ = std::move(*version);
    }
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
    if (const ReplayJump* jump = replay_->jump()) {
        take_replayed_version();
        put(content().restore(setup_, jump->state), jump->cause);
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
    last_.marks.clear();
    failure_.reset();
    try {
        const Profiler::Recording recording(profiler_.get());
        game_->step(inputs_, last_);
    } catch (const Error& error) {
        failure_ = error;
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
    put(game.clone(), JumpCause::load);
    frames_ = frame;
    if (input_script_) {
        input_script_->skip_to(frame, game);
    }
}

void Run::begin_tick() {
    jumped_from_ = displaced_ ? game_->clone() : nullptr;
    record_changes();
    if (jumped_from_ && sync_) {
        test_sync();
    }
}

void Run::end_tick() {
    pass_on(last_.messages);
    pass_on(take_view_warnings(*game_));
    if (failure_) {
        for_each_recorder([&](Recorder& recorder) { recorder.add_failed(inputs_); });
        return;
    }
    displaced_.reset();
    // Once, and early: most state that hides outside a game is put there as it starts.
    if (frames_ == 0) {
        pass_on(game_->hidden_state());
    }
    for_each_recorder([&](Recorder& recorder) { recorder.add(inputs_, *game_); });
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

void Run::put(std::unique_ptr<Game> game, JumpCause cause) {
    game_ = std::move(game);
    displaced_ = std::min(displaced_.value_or(cause), cause);
    failure_.reset();
}

void Run::jump_to(std::unique_ptr<Game> game, JumpCause cause) {
    replay_.reset();
    input_script_.reset();
    put(std::move(game), cause);
}

void Run::seek(std::unique_ptr<Game> game, int tick) {
    input_script_.reset();
    if (replay_) {
        replay_->seek(tick);
        take_replayed_version();
    }
    put(std::move(game), JumpCause::rewind);
}

void Run::reload(LoadedGame loaded, const Game& old) {
    std::unique_ptr<Game> game = resumed_in(*loaded.content, old, setup_);
    if (const std::optional<std::string> level = unreachable_level(*loaded.content, old)) {
        diagnostics_.warning({display_path(loaded.file)},
                             fmt::format("the game no longer reaches the level {}, so it has started again", *level),
                             "to go back there, undo the edit and rewind");
    }
    put(std::move(game), JumpCause::edit);
    loaded_ = std::move(loaded);
}

void Run::restart(LoadedGame loaded, const Setup& setup) {
    std::unique_ptr<Game> game = loaded.content->start(setup);
    if (loaded.file != loaded_.file || loaded.identity.kind != loaded_.identity.kind || setup.fly != setup_.fly ||
        setup.seed != setup_.seed || setup.players != setup_.players) {
        if (recorder_) {
            diagnostics_.warning({display_path(loaded_.file)}, "the recording ended when another game was opened");
        }
        end_recording(recorder_);
        end_recording(game_recorder_);
    }
    loaded_ = std::move(loaded);
    setup_ = setup;
    jump_to(std::move(game));
    displaced_.reset();
    for_each_recorder([&](Recorder& recorder) {
        recorder.use_files(loaded_);
        recorder.jump(*game_, JumpCause::restart);
    });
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
    end_recording(game_recorder_);
    setup_.players = players;
    jump_to(std::move(game));
}

void Run::flush(bool replays_too) {
    if (trace_) {
        trace_->flush();
    }
    if (replays_too) {
        for_each_recorder([](Recorder& recorder) { recorder.flush(); });
    }
}

void Run::end_recording(std::optional<Recorder>& recorder) {
    // If the game has been displaced since its last tick, it is no longer the state that the recording ends on.
    if (recorder) {
        recorder->finish(displaced_ || failure_ ? nullptr : game_.get());
    }
    recorder.reset();
}

std::string Run::replay_ending() {
    std::string bytes;
    if (game_recorder_) {
        std::optional<Recorder> rest = game_recorder_->fork([&](std::string_view more) { bytes += more; });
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
