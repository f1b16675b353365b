#include "app/tickyard.h"

#include "app/command_line.h"
#include "app/options.h"
#include "app/shell.h"
#include "core/os/os.h"
#include "core/platform.h"
#include "course/combat/move_table.h"
#include "host/window.h"
#include "objects/api/reference.h"

#include <fmt/format.h>

namespace tickyard {
namespace {

/// `--sandbox [NAME]` becomes `fly NAME`, and `--play-level sandbox[:NAME]` becomes `play NAME`.
void respell(std::vector<std::string>& arguments) {
    // As when a game is dropped on the program's icon.
    if (!os::has_standard_error() && arguments.size() == 1 &&
        std::filesystem::path(arguments[0]).has_root_directory()) {
        arguments.insert(arguments.begin(), "play");
    }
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

int print(std::string_view text) {
    fmt::print("{}", text);
    return 0;
}

class Tickyard {
public:
    Tickyard() {
        line_.app().add_option("--assets", assets_, "Look for examples in this folder")->type_name("DIR");
        add_size_option(line_.app(), size_, "Of the window that lists the games (1280x720)");
        add_making();
        line_.add_playing([this]() -> const Loader& { return library(); }, std::nullopt);
        line_.add("fly", "Fly a free camera round a course", add_play_options,
                  [this](const PlayOptions& options) { return play(options, library()); }, {.fly = true});
        add_exporting();
        add_printing();
    }

    int run(std::vector<std::string> arguments) {
        return line_.run(std::move(arguments), respell, [this] {
            if constexpr (!in_browser) {
                return has_display() ? launch(size_, library()) : print_overview();
            }
            return print_overview();
        });
    }

private:
    const Library& library() { return library_ ? *library_ : library_.emplace(assets_); }

    int print_overview() {
        fmt::print("{}Examples:\n", line_.app().help());
        for (const auto& [name, file] : library().examples()) {
            fmt::print("  tickyard play {}\n", name);
        }
        return 0;
    }

    void add_making() {
        CLI::App& start = line_.add("new", "Start a project, overwriting nothing",
                                    [this] { return make_project(choice_, typed_path(path_)); });
        start.add_option("KIND", choice_, "A 3D course, a Lua game of objects, a falling-sand level or an adventure")
            ->required()
            ->check(CLI::IsMember({"course", "objects", "sand", "adventure"}));
        start.add_option("DIR", path_, "Its folder")->required()->type_name("");

        CLI::App& checking = line_.add("check", "Load games, and report every error and warning",
                                       [this] { return check(words_, flag_, library()); });
        checking.add_option("GAME", words_, "Files, folders or examples' names")->required()->type_name("");
        checking.add_flag("--json", flag_, "Print one line of JSON for each, with its maps' levels");
    }

    void add_exporting() {
        line_.add("export", "Write a game as a web page or a program, or a course as glTF or as its passability grid",
                  add_export_options, [this](const ExportOptions& options) { return export_game(options, library()); });
        if constexpr (!in_browser) {
            add_serving();
        }
    }

    /// A page has no use for these.
    void add_serving() {
        line_.add("playground", "Write a web page in which whole games can be made", add_playground_options,
                  [this](const PlaygroundOptions& options) { return export_playground(options, library()); });
        line_.add("collect", "Serve an exported page, and keep the replays that testers send", add_collect_options,
                  collect);
        line_.add("referee", "Check moves against a grid, from a file or as a server", add_referee_options, referee);
    }

    void add_printing() {
        CLI::App& untranslated = line_.add("untranslated", "List an adventure's lines that lack a translation",
                                           [this] { return list_untranslated(path_, choice_, library()); });
        untranslated.add_option("GAME", path_, "A file, a folder or an example's name")->required()->type_name("");
        untranslated.add_option("--language", choice_, "Into this language alone")->type_name("CODE");

        line_.add("moves", "Print the default move table of melee, to edit", [] { return print(built_in_moves()); });
        line_.add("commands", "Print the commands that each kind of game takes from input scripts and the debug menu",
                  [] { return print(objects::command_reference(kinds())); });
        line_
            .add("schema", "Print the JSON Schema of a YAML format, for an editor",
                 [this] { return print(schemas().at(choice_)); })
            .add_option("FORMAT", choice_, "Which format")
            ->required()
            ->check(CLI::IsMember(schemas()));
        line_
            .add("api", "Print the Lua API as annotations for an editor",
                 [this] { return print((flag_ ? objects::reference_of : objects::annotations_of)(whole_api())); })
            .add_flag("--markdown", flag_, "Print it as the manual's reference instead");

        // The build and the shells' completion scripts ask for these, so the help leaves them out.
        line_.add("man", "", [this] { return print(man_page_of(line_.app())); }).group("");
        line_.add("complete", "", [this] { return print(completions_of(line_.app(), path_, library())); })
            .group("")
            ->add_option("--line", path_);
    }

    CommandLine line_{"tickyard", "Write a level as text and play it at once.", "tickyard " TICKYARD_VERSION};
    std::optional<Library> library_;
    std::string assets_;
    Size size_;
    // The small commands share these, since only one runs.
    std::string choice_;
    std::string path_;
    std::vector<std::string> words_;
    bool flag_ = false;
};

} // namespace

int run_tickyard(std::vector<std::string> arguments) {
    return Tickyard().run(std::move(arguments));
}

} // namespace tickyard
