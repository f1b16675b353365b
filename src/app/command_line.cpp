#include "app/command_line.h"

#include "app/commands.h"
#include "app/report.h"
#include "core/point.h"
#include "core/suggest.h"
#include "core/text.h"
#include "course/script/course_api.h"
#include "objects/api/reference.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace tickyard {
namespace {

constexpr int bad_command_line = 2;

/// `--sandbox [NAME]` becomes `fly NAME`, and `--play-level sandbox[:NAME]` becomes `play NAME`.
void respell(std::vector<std::string>& arguments) {
    for (auto at = arguments.begin(); at != arguments.end(); ++at) {
        const std::size_t equals = at->find('=');
        const std::string option = at->substr(0, equals);
        if (option != "--sandbox" && option != "--play-level") {
            continue;
        }
        const bool follows = equals == std::string::npos && at + 1 != arguments.end() && !at[1].starts_with('-');
        std::string name = follows ? at[1] : (equals == std::string::npos ? "" : at->substr(equals + 1));
        if (option == "--play-level") {
            if (name != "sandbox" && !name.starts_with("sandbox:")) {
                throw CLI::ValidationError("--play-level takes sandbox or sandbox:NAME");
            }
            name.erase(0, std::string_view("sandbox:").size());
        }
        arguments.erase(at, at + (follows ? 2 : 1));
        arguments.insert(arguments.begin(), {option == "--sandbox" ? "fly" : "play", name.empty() ? "default" : name});
        return;
    }
}

Size parse_size(const std::string& text) {
    const std::string lower = lower_case(text);
    const std::vector<std::string_view> parts = split(lower, 'x');
    const auto side = [&](std::size_t index) {
        const std::int64_t pixels = parts.size() == 2 ? parse_whole(parts[index]).value_or(0) : 0;
        if (pixels < 1 || pixels > 8192) {
            throw CLI::ValidationError("--size takes WIDTHxHEIGHT, each from 1 to 8192, as in 1920x1080");
        }
        return static_cast<int>(pixels);
    };
    return {side(0), side(1)};
}

std::string refuse_other_pictures(const std::string& file) {
    const std::string ending = lower_case(std::filesystem::path(file).extension().string());
    return ending.empty() || ending == ".png" ? "" : "it writes a PNG, so the name should end in .png";
}

/// An option whose value is a whole number in a range.
template <class Target>
void add_whole(CLI::App& command, const std::string& name, Target& target, std::int64_t low, std::int64_t high,
               const std::string& help) {
    const auto read = [=, &target](const std::string& text) {
        const std::optional<std::int64_t> number = parse_whole(text);
        if (!number || *number < low || *number > high) {
            throw CLI::ValidationError(
                fmt::format("{} takes a whole number from {} to {}, not '{}'", name, low, high, text));
        }
        target = static_cast<typename Target::value_type>(*number);
    };
    command.add_option_function<std::string>(name, read, help)->type_name("N");
}

void add_play_options(CLI::App& command, PlayOptions& options) {
    const auto read_point = [&options](const std::string& text) {
        try {
            options.at = parse_point(text);
        } catch (const Error&) {
            throw CLI::ValidationError(fmt::format("--at takes X,Y,Z, not '{}'", text));
        }
    };
    command
        .add_option("GAME", options.game,
                    "A file, a folder with a game.layout or game.lua, an example's name, or a .play file")
        ->type_name("");
    command.add_flag("--headless", options.headless, "No window and no clock");
    add_whole(command, "--frames", options.frames, 0, 2'000'000'000, "Run this many ticks, then stop");
    CLI::Option* script =
        command.add_option("--input-script", options.script, "Take input from a script or a .play file")
            ->type_name("FILE");
    command.add_option("--screenshot", options.screenshot, "Save the last frame; needs no display")
        ->type_name("FILE.png")
        ->check(refuse_other_pictures);
    command
        .add_option_function<std::string>(
            "--size", [&options](const std::string& text) { options.size = parse_size(text); },
            "Of the window and the screenshot (1280x720)")
        ->type_name("WxH");
    CLI::Option* spawn = command.add_option("--spawn", options.spawn, "Start at this spawn")->type_name("NAME");
    command.add_option_function<std::string>("--at", read_point, "Start at this point, with heading 0")
        ->type_name("X,Y,Z")
        ->excludes(spawn);
    command.add_option("--level", options.level, "Start in this level, in a game that has several")->type_name("NAME");
    add_whole(command, "--players", options.players, 1, most_players, "How many play (1)");
    add_whole(command, "--seed", options.seed, 0, std::numeric_limits<std::int64_t>::max(),
              "Of the game's random numbers (0 when headless)");
    command.add_flag("--json", options.json, "Print the frames, the hash and all probes as JSON");
    CLI::Option* trace =
        command.add_option("--trace", options.trace, "Write probes after each tick")->type_name("FILE.csv");
    command.add_option("--watch", options.watch, "The probes to trace (all)")
        ->option_text("PATH,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->needs(trace);

    command.add_option("--record", options.record, "Write a replay")->type_name("FILE");
    CLI::Option* replay =
        command.add_option("--replay", options.replay, "Play a replay, and say where the game first differs from it")
            ->type_name("FILE");
    command.add_option("--save", options.save, "Save the state at the end")->type_name("FILE");
    CLI::Option* load =
        command.add_option("--load", options.load, "Start from a save")->type_name("FILE")->excludes(replay);
    command.add_flag("--any-game", options.any_game, "Load the save even if it seems to be of another game")
        ->needs(load);
    command.add_flag("--sync-test", options.sync_test,
                     "On every tick, also roll back and reload, and fail on any difference");
    command.add_flag("--bridge", options.bridge, "Take requests as JSON lines on standard input, with no window")
        ->excludes(script)
        ->excludes(replay);
    command.callback([&options] {
        if (options.game.empty() && options.script.empty()) {
            throw CLI::RequiredError("GAME");
        }
    });
}

void add_test_options(CLI::App& command, TestOptions& options) {
    const auto read_shard = [&options](const std::string& text) {
        const std::vector<std::string_view> parts = split(text, '/');
        const std::int64_t shard = parse_whole(parts.front()).value_or(0);
        const std::int64_t shards = parts.size() == 2 ? parse_whole(parts.back()).value_or(0) : 0;
        if (shard < 1 || shard > shards || shards > 1000000) {
            throw CLI::ValidationError("--shard takes I/N with I from 1 to N, as in 2/4");
        }
        options.shard = static_cast<int>(shard);
        options.shards = static_cast<int>(shards);
    };
    command.add_option("PATH", options.paths, ".play files, folders to search for them, or examples' names")
        ->required()
        ->type_name("");
    command.add_option("--junit", options.junit, "Write the results as JUnit XML")->type_name("FILE");
    command.add_option_function<std::string>("--shard", read_shard, "Run only the I-th of every N tests")
        ->type_name("I/N");
    add_whole(command, "--jobs", options.jobs, 1, 256, "How many to run at once (one a core)");
    command.add_option("--out", options.out, "Where failures leave a replay and a screenshot (test-failures)")
        ->type_name("DIR");
    command.add_flag("--sync-test", options.sync_test, "Also run each rolled back, reloaded and replayed");
}

/// Names the first word that nothing took, with the nearest one that something would have.
void refuse_leftovers(const CLI::App& app) {
    const std::vector<std::string> leftovers = app.remaining(true);
    if (leftovers.empty()) {
        return;
    }
    const std::string& word = leftovers.front();
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    std::vector<std::string> known;
    if (word.starts_with('-')) {
        for (const CLI::Option* option : std::as_const(chosen.empty() ? app : *chosen.front()).get_options()) {
            if (option->nonpositional()) {
                known.push_back(option->get_name());
            }
        }
        throw Error(fmt::format("unknown option '{}'", word), suggest(word, known));
    }
    if (!chosen.empty()) {
        throw Error(fmt::format("'{}' is not expected here", word), "put quotes round a path that has spaces");
    }
    for (const CLI::App* command : app.get_subcommands({})) {
        known.push_back(command->get_name());
    }
    throw Error(fmt::format("unknown command '{}'", word),
                word.find('.') != std::string::npos ? "to play it: tickyard play " + word : suggest(word, known));
}

void print_overview(const CLI::App& app, const Library& library) {
    fmt::print("{}Examples:\n", app.help());
    for (const auto& [name, file] : library.examples()) {
        fmt::print("  tickyard play {}\n", name);
    }
}

} // namespace

int run_command_line(std::vector<std::string> arguments) {
    CLI::App app("Write a level as text and play it at once.", "tickyard");
    app.set_version_flag("--version", "tickyard " TICKYARD_VERSION);
    app.allow_extras()->fallthrough()->require_subcommand(0, 1);
    std::string assets;
    app.add_option("--assets", assets, "Look for examples in this folder")->type_name("DIR");

    PlayOptions play_options;
    CLI::App* play_command = app.add_subcommand("play", "Play a game");
    CLI::App* fly_command = app.add_subcommand("fly", "Fly a free camera round a course");
    add_play_options(*play_command, play_options);
    add_play_options(*fly_command, play_options);

    std::vector<std::string> games;
    CLI::App* check_command =
        app.add_subcommand("check", "Load games without playing them, and report every error and warning");
    check_command->add_option("GAME", games, "Files, folders or examples' names")->required()->type_name("");
    bool json = false;
    check_command->add_flag("--json", json, "Print one line of JSON for each, with its maps' levels");

    std::string kind;
    std::string folder;
    CLI::App* new_command = app.add_subcommand("new", "Start a project, overwriting nothing");
    new_command->add_option("KIND", kind, "A 3D course, or a Lua game of objects")
        ->required()
        ->check(CLI::IsMember({"course", "objects"}));
    new_command->add_option("DIR", folder, "Its folder")->required()->type_name("");

    TestOptions test_options;
    CLI::App* test_command = app.add_subcommand("test", "Run .play files");
    add_test_options(*test_command, test_options);

    bool markdown = false;
    CLI::App* api_command = app.add_subcommand("api", "Print the Lua API as annotations for an editor");
    api_command->add_flag("--markdown", markdown, "Print it as the manual's reference instead");

    try {
        respell(arguments);
        std::ranges::reverse(arguments); // CLI11 takes them from the back
        app.parse(arguments);
        refuse_leftovers(app);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::Error& error) {
        report(Error(error.what(), "--help lists the options"));
        return bad_command_line;
    } catch (const Error& error) {
        report(error);
        return bad_command_line;
    }

    try {
        const Library library(assets);
        play_options.fly = fly_command->parsed();
        if (play_command->parsed() || fly_command->parsed()) {
            return play(play_options, library);
        }
        if (check_command->parsed()) {
            return check(games, json, library);
        }
        if (new_command->parsed()) {
            return make_project(kind, typed_path(folder));
        }
        if (test_command->parsed()) {
            return test(test_options, library);
        }
        if (api_command->parsed()) {
            fmt::print("{}", (markdown ? objects::reference_of : objects::annotations_of)(course::course_api()));
            return 0;
        }
        print_overview(app, library);
        return 0;
    } catch (const Error& error) {
        report(error);
    } catch (const std::bad_alloc&) {
        report(Error("out of memory"));
    } catch (const std::exception& error) {
        report(Error(error.what()));
    }
    return 1;
}

} // namespace tickyard
