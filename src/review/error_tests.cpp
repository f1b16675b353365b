#include "review/error_tests.h"

#include "core/stored_file.h"
#include "core/text.h"
#include "timeline/input_script_writer.h"
#include "timeline/recorder.h"
#include "timeline/save.h"

#include <fmt/core.h>

namespace tickyard::review {
namespace {

namespace fs = std::filesystem;

fs::path with_ending(const fs::path& stem, const char* ending) {
    return fs::path(stem) += ending;
}

/// Null if the error came from drawing.
const FailedTick* failure_at(const Replay& tape, int tick) {
    for (auto [event, end] = tape.events.equal_range(tick); event != end; ++event) {
        if (const auto* failed = std::get_if<FailedTick>(&event->second)) {
            return failed;
        }
    }
    return nullptr;
}

/// Leaves out what came after the error, such as the rewind that got the tester out of it.
void cut_at_error(Replay& tape, int tick) {
    auto [event, end] = tape.events.equal_range(tick);
    const auto failed =
        std::find_if(event, end, [](const auto& each) { return std::holds_alternative<FailedTick>(each.second); });
    tape.events.erase(failed != end ? std::next(failed) : (tick > 0 ? event : end), tape.events.end());
}

/// Plays the ticks into the game and the recorder.
std::string lines_of(Game& game, std::span<const std::vector<Input>> ticks, Recorder& recorder) {
    const bool can_finish = game.probe("finished").has_value();
    std::vector<Input> held(ticks.empty() ? 0 : ticks.front().size());
    JobPool alone(1);
    std::string lines;
    for (std::size_t frame = 0; frame < ticks.size(); ++frame) {
        Tick tick{alone};
        try {
            game.step(ticks[frame], tick);
            recorder.add(ticks[frame], game);
        } catch (const Error&) {
            recorder.add_failed(ticks[frame]);
            ticks = ticks.first(frame + 1);
        }
        lines += tick_lines(static_cast<int>(frame), held, ticks[frame], tick.outcomes);
    }
    recorder.finish(nullptr);
    const std::size_t last = std::max<std::size_t>(ticks.size(), 1) - 1;
    return lines +
           fmt::format(
               "# The error comes on this frame. To get through it is to pass, so this line is always true.\n{} {}\n",
               last, can_finish ? "expect finished == true or finished == false" : "connect");
}

} // namespace

fs::path write_error_test(const fs::path& playthrough, const Event& error, const fs::path& stem, GameCache& games,
                          Outputs& outputs) {
    Replay tape = open_tape(playthrough);
    cut_at_error(tape, error.tick);
    const int from = last_jump(tape, error.tick);
    std::vector<std::vector<Input>> ticks;
    for (int tick = from; tick < std::min(error.tick, tape.length()); ++tick) {
        ticks.emplace_back(tape.inputs_of(tick).begin(), tape.inputs_of(tick).end());
    }
    if (const FailedTick* failed = failure_at(tape, error.tick)) {
        ticks.push_back(failed->inputs);
    }
    const LoadedGame loaded = games.game_of(tape, from);
    const std::unique_ptr<Game> game = game_at(tape, loaded, from);
    const fs::path folder = stem.parent_path();
    const auto claim = [&](const char* ending) {
        return outputs.claim_like(with_ending(stem, ending), [](const fs::path& /*file*/) { return false; });
    };

    std::string replay;
    Recorder recorder({[&](std::string_view bytes) { replay += bytes; }}, {loaded.identity, tape.setup, true});
    recorder.use_files(loaded);
    std::string start = setup_lines(tape.setup);
    if (tape.jump_before(from) != nullptr || !tape.setup.saved.is_null() || tape.setup.fly) {
        const fs::path save = claim(".save");
        write_save(save, {loaded.identity, tape.setup, game->save()});
        recorder.jump(*game, JumpCause::load);
        start = fmt::format("load {}\n", quoted_path(save.filename()));
    }
    const std::string lines = lines_of(*game, ticks, recorder);
    const fs::path replay_file = claim(".replay");
    write_file(replay_file, replay);

    const LoadedGame& edited = games.stand_in();
    const fs::path game_file = !edited.content ? replay_file.filename()
                               : edited.files  ? resolved_path(edited.file).lexically_proximate(resolved_path(folder))
                                               : edited.file;
    return outputs.write_like(
        with_ending(stem, ".play"),
        fmt::format("# Written by tickyard review. To keep it as a test, rename it and name your own game below.\n"
                    "# {}\n# {}\ngame {}\n{}\n{}",
                    blank_seal, printable(split(error.text, '\n').front(), 300), quoted_path(game_file), start, lines));
}

void remove_error_test(const fs::path& stem, const Outputs& outputs) {
    const fs::path test = with_ending(stem, ".play");
    std::error_code ignored;
    if (!fs::exists(test, ignored)) {
        return; // it may have been renamed, and still need the other two
    }
    outputs.remove_if_ours(test);
    if (const fs::path replay = with_ending(stem, ".replay");
        !fs::exists(test, ignored) && read_replay_header(replay).value_or(ReplayHeader{}).of_test) {
        fs::remove(replay, ignored);
        if (const fs::path save = with_ending(stem, ".save"); fs::exists(save, ignored) && is_stored_as(save, "save")) {
            fs::remove(save, ignored);
        }
    }
}

} // namespace tickyard::review
