#include "app/options.h"

#include "core/point.h"
#include "core/text.h"
#include "core/transformed.h"
#include "net/feedback/replay_sender.h"
#include "net/online/local_input.h"

#include <fmt/format.h>

namespace tickyard {
namespace {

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
    const auto read = [=, name = name, &target](const std::string& text) {
        const std::optional<std::int64_t> number = parse_whole(text);
        if (!number || *number < low || *number > high) {
            throw CLI::ValidationError(
                fmt::format("{} takes a whole number from {} to {}, not '{}'", name, low, high, text));
        }
        target = static_cast<typename Target::value_type>(*number);
    };
    command.add_option_function<std::string>(name, read, help)->type_name("N");
}

CLI::Option* add_number(CLI::App& command, const std::string& name, std::optional<float>& target, double low,
                        double high, const std::string& help) {
    const auto read = [=, name = name, &target](const std::string& text) {
        const std::optional<double> number = parse_number(text);
        if (!number || *number < low || *number > high) {
            throw CLI::ValidationError(fmt::format("{} takes a number from {} to {}, not '{}'", name, low, high, text));
        }
        target = static_cast<float>(*number);
    };
    return command.add_option_function<std::string>(name, read, help);
}

CLI::Option* add_address(CLI::App& command, const std::string& name, std::optional<net::Address>& target,
                         const std::string& help) {
    const auto read = [&target](const std::string& text) { target = net::parse_address(text); };
    return command.add_option_function<std::string>(name, read, help)->type_name("[ADDRESS:]PORT");
}

/// Those that online play has too.
void add_run_options(CLI::App& command, PlayOptions& options) {
    const auto read_point = [&options](const std::string& text) {
        try {
            options.at = parse_point(text);
        } catch (const Error&) {
            throw CLI::ValidationError(fmt::format("--at takes X,Y,Z, not '{}'", text));
        }
    };
    command
        .add_option("GAME", options.game,
                    options.own ? "A .play file or a replay to watch"
                                : "A file, a game's folder, an example's name, a .play file or a replay")
        ->type_name("");
    command.add_flag("--headless", options.headless, "No window and no clock");
    add_whole(command, "--frames", options.frames, 0, 2'000'000'000, "Run this many ticks, then stop");
    command.add_option("--input-script", options.script, "Take input from an input script or a .play file")
        ->type_name("FILE");
    command.add_option("--screenshot", options.screenshot, "Save the last frame; needs no display")
        ->type_name("FILE.png")
        ->check(refuse_other_pictures);
    add_size_option(command, options.size, "Of the window and the screenshot (1280x720)");
    if (!options.own || !options.own->version) {
        CLI::Option* spawn = command.add_option("--spawn", options.spawn, "Start at this spawn")->type_name("NAME");
        command.add_option_function<std::string>("--at", read_point, "Start at this point, with heading 0")
            ->type_name("X,Y,Z")
            ->excludes(spawn);
        command.add_option("--language", options.language, "Show an adventure in this language")->type_name("CODE");
    }
    command.add_option("--level", options.level, "Start in this level, in a game that has several")->type_name("NAME");
    add_whole(command, "--players", options.players, 1, most_players, "How many play in all");
    add_whole(command, "--seed", options.seed, 0, std::numeric_limits<std::int64_t>::max(),
              "Of the game's random numbers (0 when headless or driven by a file)");
    command.add_flag("--json", options.json, "Print the frames, the hash and all probes as JSON");
    CLI::Option* trace =
        command.add_option("--trace", options.trace, "Write probes after each tick")->type_name("FILE.csv");
    command.add_option("--watch", options.watch, "The probes to trace (all)")
        ->option_text("PATH,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->needs(trace);

    command.add_option("--record", options.record, "Write a replay")->type_name("FILE");
    command.add_option("--save", options.save, "Save the state at the end")->type_name("FILE");
    CLI::Option* load = command.add_option("--load", options.load, "Start from a save")->type_name("FILE");
    command.add_flag("--any-game", options.any_game, "Load the save even if it seems to be of another game")
        ->needs(load);
    command.add_flag("--sync-test", options.sync_test,
                     "On every tick, also roll back and reload, and fail on any difference");
    command.add_flag("--profile", options.profile, "At the end, print where the ticks' time went");
}

void require_game(const PlayOptions& options) {
    if (options.game.empty() && options.script.empty() && !options.own) {
        throw CLI::RequiredError("GAME");
    }
}

void add_listen_options(CLI::App& command, ListenOptions& options, std::uint16_t usual_port) {
    const auto read_address = [&options](const std::string& text) {
        if (text.find(':') == std::string::npos && !parse_whole(text)) {
            options.host = text;
        } else {
            const net::Address address = net::parse_address(text);
            options = {address.host, address.port};
        }
    };
    command
        .add_option_function<std::string>("--listen", read_address,
                                          "Listen here, or with 0.0.0.0 for all (this machine alone)")
        ->type_name("ADDRESS");
    add_whole(command, "--port", options.port, 0, 65535,
              fmt::format("On this port, or with 0 on any free one ({})", usual_port));
}

void add_online_options(CLI::App& command, OnlineOptions& options) {
    add_run_options(command, options.play);
    command.get_option("--headless")->description("No window. It still keeps real time");
    const auto read_relay = [&options](const std::string& text) {
        options.relay = net::parse_web_address(text);
        options.relay_url = text;
    };
    command.add_option("--code", options.code, "What lets a player in. A host makes one up if it is given none")
        ->type_name("WORD")
        ->check([](const std::string& code) { return std::string(code.empty() ? "it cannot be empty" : ""); });
    command.add_option_function<std::string>("--relay", read_relay, "Meet through a relay, at ws://... or wss://...")
        ->type_name("URL");
    add_whole(command, "--local", options.local, 0, most_players, "How many play at this machine (1)");
    command.add_flag("--spectate", options.spectate, "Only watch: the same as --local 0")->excludes("--local");
    add_whole(command, "--input-delay", options.input_delay, 0, net::LocalInput::longest_delay,
              "Ticks by which this machine's input is held back, for fewer corrections (2)");
    add_number(command, "--lag", options.lag, 0, 2000, "To try a slow connection: delay all that is sent")
        ->type_name("MS");
    add_number(command, "--jitter", options.jitter, 0, 2000, "Vary that delay by up to this much")->type_name("MS");
    add_number(command, "--loss", options.loss, 0, 100, "Lose this much of what is sent")->type_name("PERCENT");
}

void add_shard(CLI::App& command, Shard& shard, const std::string& help) {
    const auto read = [&shard](const std::string& text) {
        const std::vector<std::string_view> parts = split(text, '/');
        const std::int64_t number = parse_whole(parts.front()).value_or(0);
        const std::int64_t count = parts.size() == 2 ? parse_whole(parts.back()).value_or(0) : 0;
        if (number < 1 || number > count || count > 1000000) {
            throw CLI::ValidationError("--shard takes I/N with I from 1 to N, as in 2/4");
        }
        shard = {static_cast<std::size_t>(number), static_cast<std::size_t>(count)};
    };
    command.add_option_function<std::string>("--shard", read, help)->type_name("I/N");
}

Expectation parse_condition(const std::string& option, const std::string& text) {
    try {
        return parse_expectation(text);
    } catch (const Error& error) {
        throw Error(fmt::format("{} '{}': {}", option, text, error.what()),
                    fmt::format("write {0} 'PATH OP VALUE', as in {0} 'player.z > 2'. OP is ==, !=, <, <=, >, >= or "
                                "has. Join several with and, or and not",
                                option));
    }
}

void add_condition(CLI::App& command, const std::string& name, std::optional<Expectation>& target, const char* help) {
    const auto read = [&target, option = name](const std::string& text) { target = parse_condition(option, text); };
    command.add_option_function<std::string>(name, read, help)->type_name("'PATH OP VALUE'");
}

void add_page_relay(CLI::App& command, std::string& relay) {
    const auto read = [&relay](const std::string& url) {
        net::parse_web_address(url);
        relay = url;
    };
    command.add_option_function<std::string>("--relay", read, "The relay that a page offers for online play")
        ->type_name("URL");
}

} // namespace

void add_size_option(CLI::App& command, Size& size, const std::string& help) {
    const auto read = [&size](const std::string& text) { size = parse_size(text); };
    command.add_option_function<std::string>("--size", read, help)->type_name("WxH");
}

void add_play_options(CLI::App& command, PlayOptions& options) {
    add_run_options(command, options);
    CLI::Option* replay =
        command.add_option("--replay", options.replay, "Play a replay, and say where the game first differs from it")
            ->type_name("FILE")
            ->excludes("--load");
    command.add_flag("--bridge", options.bridge, "Take requests as JSON lines on standard input, with no window")
        ->excludes("--input-script")
        ->excludes(replay);
    add_address(command, "--referee", options.referee, "Report to this referee, and obey its corrections")
        ->excludes(replay);
    if (!options.own) {
        command.add_option("--review", options.review, "Draw the paths of the replays there over the level")
            ->type_name("PATH")
            ->excludes("--headless");
    }
    command.callback([&options] {
        if (options.replay.empty() && options.load.empty() && !options.bridge && is_replay_file(options.game)) {
            options.replay = options.own ? std::exchange(options.game, {}) : options.game;
        } else if (options.game.empty() && options.script.empty() && !options.own) {
            options.game = options.replay;
        }
        require_game(options);
    });
}

void add_host_options(CLI::App& command, OnlineOptions& options) {
    options.hosting = true;
    add_online_options(command, options);
    add_listen_options(command, options.listen, OnlineOptions::usual_port);
    add_whole(command, "--start-with", options.start_with, 0, most_players,
              "Begin once so many players are in; the rest can join later (all)");
    command.callback([&options] {
        require_game(options.play);
        if (options.local > options.play.players.value_or(most_players)) {
            throw CLI::ValidationError("--local is more than --players, which counts everyone");
        }
    });
}

void add_join_options(CLI::App& command, OnlineOptions& options) {
    CLI::Option* address =
        command.add_option("ADDRESS", "The host's ADDRESS:PORT. Leave it out with --relay")->type_name("");
    add_online_options(command, options);
    command.callback([&options, address] {
        const auto first = address->as<std::string>();
        if (options.relay) {
            options.has_spare_address = !options.play.game.empty();
            options.play.game = options.has_spare_address ? options.play.game : first;
        } else if (options.play.game.empty() && first.find(':') == std::string::npos) {
            throw CLI::ValidationError(
                options.play.own ? "join takes the host's ADDRESS:PORT, or --relay URL"
                                 : "join takes the host's ADDRESS:PORT and the GAME, or the GAME and --relay URL");
        } else {
            options.host = net::parse_address(first);
        }
        require_game(options.play);
    });
}

void add_relay_options(CLI::App& command, RelayOptions& options) {
    add_listen_options(command, options.listen, RelayOptions::usual_port);
    add_whole(command, "--rooms", options.rooms, 1, 10'000, "The most games at once (100)");
    add_whole(command, "--rate", options.kilobytes, 1, 1'000'000,
              "The most kilobytes a second that it reads from one connection (512)");
    add_number(command, "--seconds", options.seconds, 0, 1e9, "Stop after this long")->type_name("N");
    command.add_flag("--json", options.json, "Print the totals as JSON");
}

void add_test_options(CLI::App& command, TestOptions& options) {
    command.add_option("PATH", options.paths, ".play files, folders to search for them, or examples' names")
        ->required()
        ->type_name("");
    command.add_option("--junit", options.junit, "Write the results as JUnit XML")->type_name("FILE");
    add_shard(command, options.shard, "Run only the I-th of every N tests");
    add_whole(command, "--jobs", options.jobs, 1, 256, "How many to run at once (one a core)");
    command.add_option("--out", options.out, "Where failures leave a replay and a screenshot (test-failures)")
        ->type_name("DIR");
    command.add_flag("--sync-test", options.sync_test, "Also run each rolled back, reloaded and replayed");
}

void add_solve_options(CLI::App& command, SolveOptions& options) {
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
    if (options.game.empty()) {
        command.add_option("GAME", options.game, "A file, a folder or an example's name")->required()->type_name("");
    }
    command.add_option("--out", options.out, "Where its input scripts and its plan go (solved)")->type_name("DIR");
    add_whole(command, "--budget", options.budget, 1, most, "How many ticks to search for");
    add_condition(command, "--until", options.until, "Search for input that makes this true");
    add_condition(command, "--never", options.never, "Fail if any input makes this true");
    add_condition(command, "--while", options.as_long_as, "Keep to play in which this stays true");
    command.add_option("--maximise", options.maximise, "Search for input that makes this number greatest")
        ->type_name("PATH");
    command.add_option("--against", options.against, "Say what has changed since this report of --json")
        ->type_name("OLD.json");
    command.add_flag("--json", options.json, "Print the report as JSON");
    add_whole(command, "--jobs", options.jobs, 1, 1024, "How many threads (one a core)");
    command.add_option("--spawn", options.spawn, "Start at this spawn or origin")->type_name("NAME");
    command.add_option("--level", options.level, "Start in this level or room")->type_name("NAME");
    add_whole(command, "--seed", options.seed, 0, most, "Of the game's random numbers (0)");
}

void add_review_options(CLI::App& command, ReviewOptions& options) {
    const auto read_conditions = [&options](const std::vector<std::string>& texts) {
        options.questions.conditions =
            transformed(texts, [](const std::string& text) { return parse_condition("--when", text); });
    };
    command.add_option("PATH", options.paths, "Replays, folders to search for them, or the folders of shards to merge")
        ->required()
        ->type_name("");
    command.add_option("--out", options.out, "Where the report goes (review)")->type_name("DIR");
    command.add_flag("--json", options.json, "Print the results as JSON");
    command.add_option("--watch", options.questions.probes, "Chart these probes")
        ->option_text("PATH,...")
        ->delimiter(',')
        ->allow_extra_args(false);
    command
        .add_option_function<std::vector<std::string>>("--when", read_conditions,
                                                       "Mark each moment at which this becomes true")
        ->option_text("'PATH OP VALUE'")
        ->allow_extra_args(false);
    if (options.against.empty()) {
        command.add_option("--against", options.against, "Give the same input to this game, and say what changes")
            ->type_name("GAME");
    }
    add_shard(command, options.shard, "Play only the I-th of every N replays, for a later merge");
    add_whole(command, "--jobs", options.jobs, 1, 256, "How many to play at once (one a core)");
}

void add_collect_options(CLI::App& command, CollectOptions& options) {
    command.add_option("DIR", options.folder, "The folder of the exported page. Replays go into DIR/replays")
        ->required()
        ->type_name("");
    command.add_option("--page", options.page, "Serve this page (DIR/index.html, or the only page in DIR)")
        ->type_name("FILE");
    add_listen_options(command, options.listen, CollectOptions::usual_port);
    add_whole(command, "--replay-size", options.replay_megabytes, 1, 60, "The most megabytes in one replay (50)");
    add_whole(command, "--disk", options.disk_megabytes, 1, 10'000'000, "The most megabytes in all (2000)");
    add_whole(command, "--rate", options.kilobytes, 10, 1'000'000,
              "The most kilobytes a second that it reads from one connection (2000)");
    add_whole(command, "--arrivals", options.arrivals, 1, 100'000, "The most new replays in a minute (60)");
    add_number(command, "--seconds", options.seconds, 0, 1e9, "Stop after this long")->type_name("N");
}

void add_export_options(CLI::App& command, ExportOptions& options) {
    const auto refuse_other_endings = [](const std::string& file) {
        return std::string(
            kind_of_export(file)
                ? ""
                : "the name should end in .html, .exe, .x86_64, .glb, .grid or .replay, or in .png for a plan");
    };
    const auto read_encoding = [&options](const std::string& text) {
        const std::optional<GridEncoding> encoding = enum_named<GridEncoding>(text);
        if (!encoding) {
            throw CLI::ValidationError(fmt::format("--encoding takes mesh, links, inner or bits, not '{}'", text));
        }
        options.encoding = *encoding;
    };
    command.add_option("GAME", options.game, "A file, a folder or an example's name")->required()->type_name("");
    command
        .add_option(
            "OUT", options.out,
            "A .html page, a .exe for Windows, a .x86_64 for Linux, a .glb, a .grid, a .png plan of the grid, or "
            "for a replay a .replay that stands alone")
        ->required()
        ->type_name("")
        ->check(refuse_other_endings);
    command.add_option_function<std::string>("--encoding", read_encoding, "What the grid holds (mesh)")
        ->type_name("mesh|links|inner|bits");
    add_number(command, "--cell", options.cell, 0.05, 1000, "A cell's side (2, or 0.7 for bits)")->type_name("METRES");
    command.add_option("--level", options.level, "This level, for a model or a grid")->type_name("NAME");
    add_page_relay(command, options.relay);
    const auto read_collector = [&options](const std::string& url) {
        if (net::parse_collector_address(url).address.host == "0.0.0.0") {
            throw Error("0.0.0.0 is no address that a tester can reach",
                        "give --feedback the name or the address of the collector's machine");
        }
        options.feedback = url;
    };
    command
        .add_option_function<std::string>("--feedback", read_collector,
                                          "Ask testers to send their play to 'tickyard collect' at this address")
        ->type_name("URL");
    command.add_flag("--release", options.release,
                     "For players: no rewind, timeline, debug menu, console or quick saves");
    command.callback([&command, &options] {
        const bool page = kind_of_export(options.out) == OutputKind::page;
        const bool playable = page || kind_of_export(options.out) == OutputKind::program;
        for (const auto& [name, applies] : {std::pair("--encoding", !playable),
                                            {"--cell", !playable},
                                            {"--level", !playable},
                                            {"--relay", page},
                                            {"--feedback", playable},
                                            {"--release", playable}}) {
            if (command.count(name) > 0 && !applies) {
                throw CLI::ValidationError(fmt::format("{} does nothing for {}", name, options.out));
            }
        }
    });
}

void add_playground_options(CLI::App& command, PlaygroundOptions& options) {
    command.add_option("OUT", options.out, "A .html page")
        ->required()
        ->type_name("")
        ->check([](const std::string& file) {
            return std::string(kind_of_export(file) == OutputKind::page ? "" : "the name should end in .html");
        });
    command.add_option("GAME", options.games, "Files, folders or examples' names (all the examples)")->type_name("");
    add_page_relay(command, options.relay);
}

void add_referee_options(CLI::App& command, RefereeOptions& options) {
    command.add_option("GRID", options.grid, "A file that export wrote")->required()->type_name("");
    CLI::Option* moves =
        command.add_option("--moves", options.moves, "Check these 'X Y' lines; the first is the start")
            ->type_name("FILE");
    CLI::Option* listen =
        add_address(command, "--listen", options.listen, "Serve clients over UDP, on loopback unless given an address")
            ->excludes(moves);
    add_number(command, "--max-speed", options.max_speed, 0.01, 1e6, "Refuse faster moves (15)")
        ->type_name("M/S")
        ->needs(listen);
    add_number(command, "--seconds", options.seconds, 0, 1e9, "Stop listening after this long")
        ->type_name("N")
        ->needs(listen);
    command.add_option("--plan", options.plan, "Draw the grid from above")
        ->type_name("FILE.png")
        ->check(refuse_other_pictures);
    command.add_flag("--json", options.json, "Print the totals as JSON");
    command.callback([&options] {
        if (!options.grid.empty() && options.moves.empty() && options.plan.empty() && !options.listen) {
            throw CLI::ValidationError("give --moves FILE, --listen PORT or --plan FILE.png");
        }
    });
}

} // namespace tickyard
