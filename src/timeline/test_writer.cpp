#include "timeline/test_writer.h"

#include "sim/probe.h"
#include "timeline/input_script_writer.h"

#include "core/disk.h"
#include "core/transformed.h"
#include "sim/campaign.h"
#include <fmt/core.h>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

Value::Map values_to_expect(const Game& game) {
    if (game.inspectable() == nullptr) {
        return leaves_of(all_probes(game));
    }
    return transformed(game.inspectable()->probes_to_expect(),
                       [&](const std::string& path) { return std::pair(path, game.probe(path).value_or(Value())); });
}

/// Plays the history's input into a game. Whole values are expected whenever they change, and all of them at the end.
std::string event_lines(Game& game, const Timeline& timeline, int from) {
    const int players = timeline.run().setup().players;
    std::vector<Input> held(static_cast<std::size_t>(players));
    Value last = values_to_expect(game);
    std::string lines;
    for (int frame = 0; frame < timeline.cursor() - from; ++frame) {
        const std::vector<Input> inputs = timeline.history().inputs(from + frame);
        Tick scratch{timeline.run().jobs(), {}};
        game.step(inputs, scratch);
        lines += tick_lines(frame, held, inputs, scratch.outcomes);
        const Value::Map values = values_to_expect(game);
        for (const auto& [path, value] : values) {
            const bool changed =
                value.as<double>() == nullptr && (last.child(path) == nullptr || *last.child(path) != value);
            if (changed || from + frame + 1 == timeline.cursor()) {
                lines += expect_line(frame, path, value);
            }
        }
        last = values;
    }
    return lines;
}

/// The test's lines from the game's own start, if that leads to where the game is.
std::optional<std::string> from_the_start(const Timeline& timeline) {
    const Run& run = timeline.run();
    // A .play file cannot ask for the free camera, or for what an earlier run saved, but a save can.
    if (timeline.first() > 0 || timeline.cursor() == 0 || run.setup().fly || !run.setup().saved.is_null()) {
        return std::nullopt;
    }
    try {
        const std::unique_ptr<Game> game = run.content().start(run.setup());
        const std::string events = event_lines(*game, timeline, 0);
        return game->hash() == run.game().hash() ? std::optional(setup_lines(run.setup()) + "\n" + events)
                                                 : std::nullopt;
    } catch (const Error&) {
        return std::nullopt; // an edit has removed the place where it started
    }
}

std::string from_a_save(const Timeline& timeline, const fs::path& save_file) {
    const Run& run = timeline.run();
    const int from = timeline.history().last_break(timeline.cursor(), History::Break::reload);
    const History::Checkpoint start = timeline.history().at(from, run.jobs());
    const std::unique_ptr<Game> game = start.content == run.loaded().content
                                           ? start.game->clone()
                                           : resumed_in(run.content(), *start.game, run.setup());
    const Save save{run.loaded().identity, run.setup(), game->save()};
    const std::string events = event_lines(*game, timeline, from);
    if (events.empty() || game->hash() != run.game().hash()) {
        throw Error("No test was written: nothing has been played since the start, the last load or the last edit");
    }
    write_save(save_file, save);
    return fmt::format("load {}\n\n{}", quoted_path(save_file.filename()), events);
}

} // namespace

fs::path write_test(const Timeline& timeline, const fs::path& folder) {
    const LoadedGame& loaded = timeline.run().loaded();
    const auto path = [&](int number, std::string_view ending) {
        return folder / fmt::format("{}-{}.{}", loaded.identity.name, number, ending);
    };
    int number = 1;
    while (fs::exists(path(number, "play")) || fs::exists(path(number, "save"))) {
        ++number;
    }

    std::optional<std::string> body = from_the_start(timeline);
    if (!body) {
        body = from_a_save(timeline, path(number, "save"));
    }
    const fs::path game = resolved_path(loaded.file).lexically_proximate(resolved_path(folder / "."));
    write_file(path(number, "play"),
               fmt::format("# Written from play. Keep the expectations that matter, and delete the rest.\ngame {}\n{}",
                           quoted_path(game), *body));
    return path(number, "play");
}

} // namespace tickyard
