#include "app/command_line.h"

#include "app/options.h"
#include "app/report.h"
#include "core/suggest.h"
#include "course/combat/move_table.h"
#include "objects/api/reference.h"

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

    OnlineOptions host_options;
    CLI::App* host_command = app.add_subcommand("host", "Start an online game");
    add_host_options(*host_command, host_options);
    OnlineOptions join_options;
    CLI::App* join_command = app.add_subcommand("join", "Join an online game");
    add_join_options(*join_command, join_options);
    RelayOptions relay_options;
    CLI::App* relay_command = app.add_subcommand("relay", "Serve as a meeting place for online games");
    add_relay_options(*relay_command, relay_options);

    std::vector<std::string> games;
    CLI::App* check_command =
        app.add_subcommand("check", "Load games without playing them, and report every error and warning");
    check_command->add_option("GAME", games, "Files, folders or examples' names")->required()->type_name("");
    bool json = false;
    check_command->add_flag("--json", json, "Print one line of JSON for each, with its maps' levels");

    std::string kind;
    std::string folder;
    CLI::App* new_command = app.add_subcommand("new", "Start a project, overwriting nothing");
    new_command->add_option("KIND", kind, "A 3D course, a Lua game of objects, a falling-sand level or an adventure")
        ->required()
        ->check(CLI::IsMember({"course", "objects", "sand", "adventure"}));
    new_command->add_option("DIR", folder, "Its folder")->required()->type_name("");

    TestOptions test_options;
    CLI::App* test_command = app.add_subcommand("test", "Run .play files");
    add_test_options(*test_command, test_options);

    SolveOptions solve_options;
    CLI::App* solve_command =
        app.add_subcommand("solve", "Search for a way to each goal, for dead ends and for breaches");
    add_solve_options(*solve_command, solve_options);

    ExportOptions export_options;
    CLI::App* export_command =
        app.add_subcommand("export", "Write a game as a web page, or a course as glTF or as its passability grid");
    add_export_options(*export_command, export_options);
    PlaygroundOptions playground_options;
    CLI::App* playground_command =
        app.add_subcommand("playground", "Write a web page of games with their text to edit");
    add_playground_options(*playground_command, playground_options);

    RefereeOptions referee_options;
    CLI::App* referee_command = app.add_subcommand("referee", "Check moves against a grid, from a file or as a server");
    add_referee_options(*referee_command, referee_options);

    const CLI::App* moves_command = app.add_subcommand("moves", "Print the default move table of melee, to edit");

    std::string game;
    std::string language;
    CLI::App* untranslated_command =
        app.add_subcommand("untranslated", "List an adventure's lines that lack a translation");
    untranslated_command->add_option("GAME", game, "A file, a folder or an example's name")->required()->type_name("");
    untranslated_command->add_option("--language", language, "Into this language alone")->type_name("CODE");

    std::string format;
    CLI::App* schema_command = app.add_subcommand("schema", "Print the JSON Schema of a YAML format, for an editor");
    schema_command->add_option("FORMAT", format)->required()->check(CLI::IsMember(schemas()));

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
        const std::string text = error.what();
        const std::size_t repeated = text.find(": At Most 1 required");
        report(Error(repeated == std::string::npos ? text : text.substr(0, repeated) + " may be given only once",
                     "--help lists the options"));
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
        if (host_command->parsed() || join_command->parsed()) {
            return play_online(host_command->parsed() ? host_options : join_options, library);
        }
        if (relay_command->parsed()) {
            return relay(relay_options);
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
        if (solve_command->parsed()) {
            return solve_game(solve_options, library);
        }
        if (export_command->parsed()) {
            return export_game(export_options, library);
        }
        if (playground_command->parsed()) {
            return export_playground(playground_options, library);
        }
        if (referee_command->parsed()) {
            return referee(referee_options);
        }
        if (untranslated_command->parsed()) {
            return list_untranslated(game, language, library);
        }
        if (schema_command->parsed()) {
            fmt::print("{}", schemas().at(format));
            return 0;
        }
        if (moves_command->parsed()) {
            fmt::print("{}", course::default_moves_text());
            return 0;
        }
        if (api_command->parsed()) {
            fmt::print("{}", (markdown ? objects::reference_of : objects::annotations_of)(whole_api()));
            return 0;
        }
        print_overview(app, library);
        return 0;
    } catch (const Error& error) {
        report(error);
    } catch (const std::bad_alloc&) {
        report(Error("out of memory"));
    }
    return 1;
}

} // namespace tickyard
