#include "app/commands.h"
#include "app/report.h"
#include "core/disk.h"
#include "core/find_files.h"
#include "core/os/os.h"
#include "core/outputs.h"
#include "core/platform.h"
#include "core/png.h"
#include "core/seal.h"
#include "core/text.h"
#include "core/transformed.h"
#include "course/world.h"
#include "export/game_program.h"
#include "export/gltf.h"
#include "export/web_page.h"
#include "geometry/grid_plan.h"
#include "host/folders.h"
#include "objects/api/reference.h"
#include "tickyard/core/fields.h"
#include "timeline/replay_files.h"

#include <fmt/core.h>

#include <cstdlib>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

fs::path runtime_folder() {
    const char* chosen = std::getenv("TICKYARD_RUNTIME");
    return chosen != nullptr ? chosen : program_folder() / "runtime";
}

/// The Tickyard that a program with this ending is a copy of.
fs::path engine_for(const std::string& ending) {
    const bool for_windows = ending == ".exe";
    if (in_browser) {
        throw Error("a page cannot export a program", "download the project as a zip, and export that on a desktop");
    }
    if (on_x86_64 && (for_windows ? on_windows : on_linux)) {
        return os::program_file();
    }
    fs::path engine = runtime_folder() / ("engine" + ending);
    if (std::error_code ignored; !fs::exists(engine, ignored)) {
        throw Error(fmt::format("a program for {} is made from {}, which is not there",
                                for_windows ? "Windows" : "Linux", display_path(engine)),
                    fmt::format("Tickyard's zip and tarball have it, and in its source folder './dev {}' builds it",
                                for_windows ? "windows" : "package"));
    }
    return engine;
}

int write_program(const GamePack& pack, const fs::path& out) {
    const std::string ending = lower_case(out.extension().string());
    const fs::path engine = engine_for(ending);
    const std::string bytes = program_of(pack, read_file(engine), display_path(engine));
    write_sealed(out, OutputKind::program, bytes);
    std::error_code ignored; // some disks keep no such thing
    fs::permissions(out, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec, fs::perm_options::add,
                    ignored);
    fmt::print("{}: {}, {}, {:.1f} MB\n", display_path(out), pack.identity.title,
               counted(std::ssize(pack.files), "file"), static_cast<double>(bytes.size()) / 1e6);
    if (on_windows && ending != ".exe") {
        fmt::print("Windows cannot mark it as a program. On Linux, first run: chmod +x {}\n",
                   shell_word(out.filename().string()));
    }
    return 0;
}

int write_page(const WebPage& page, const std::string& out) {
    const std::string html = html_of(page, web_runtime());
    write_sealed(out, OutputKind::page, html);
    std::int64_t files = 0;
    for (const GamePack& game : page.games) {
        files += std::ssize(game.files);
    }
    fmt::print("{}: {}, {}, {:.1f} MB\n", display_path(out), page.title, counted(files, "file"),
               static_cast<double>(html.size()) / 1e6);
    return 0;
}

/// Those beside a main file that is called `game`, whose folder is therefore its own. An example brings all that it
/// has.
void add_tests(GamePack& pack, const LoadedGame& loaded, bool is_example) {
    if (loaded.file.stem() != "game") {
        return;
    }
    const std::vector<std::string_view> endings =
        is_example ? std::vector<std::string_view>{".play", ".save", ".layout", ".lua", ".yaml", ".txt"}
                   : std::vector<std::string_view>{".play"};
    for (const std::string_view ending : endings) {
        for (const fs::path& file : find_files({loaded.folder / "."}, ending)) {
            pack.files.emplace(loaded.inner_path(file).generic_string(), read_file(file));
        }
    }
}

/// See `WebPage::reference`.
std::map<std::string, std::string> playground_reference() {
    std::map<std::string, std::string> files{{"api.lua", objects::annotations_of(whole_api())}};
    for (const auto& [name, text] : schemas()) {
        files[fmt::format("schemas/{}.json", name)] = text;
    }
    for (const fs::path& file : find_files({program_folder() / "docs"}, ".md")) {
        files["docs/" + file.filename().string()] = read_file(file);
    }
    return files;
}

int export_replay(const ExportOptions& options) {
    if (!is_replay_file(options.game)) {
        throw Error(fmt::format("{} is no replay", options.game), "'tickyard play GAME --record FILE' records one");
    }
    Outputs().check(options.out, OutputKind::replay);
    Diagnostics diagnostics;
    const Replay replay = open_replay(options.game, diagnostics);
    report(diagnostics);
    const std::string bytes = made_whole(read_file(options.game), replay.name,
                                         [&](const std::string& digest) { return replay.file(digest); });
    write_file(options.out, bytes);
    fmt::print("{}: {}, {:.1f} MB\n", display_path(options.out), counted(replay.length(), "tick"),
               static_cast<double>(bytes.size()) / 1e6);
    return 0;
}

} // namespace

fs::path web_runtime() {
    fs::path folder = runtime_folder();
    constexpr const char* remedy = "in Tickyard's source folder, './dev web' builds it and './dev install' installs it";
    if (std::error_code ignored; !fs::exists(folder / "runtime.wasm", ignored)) {
        throw Error(fmt::format("a page needs the web runtime, which is not in {}", display_path(folder)), remedy);
    }
    if (const std::string version = read_file(folder / "version"); version != TICKYARD_VERSION) {
        throw Error(fmt::format("the web runtime in {} is of Tickyard {}, and this is " TICKYARD_VERSION,
                                display_path(folder), printable(version)),
                    remedy);
    }
    return folder;
}

std::optional<OutputKind> kind_of_export(const std::string& file) {
    static const std::map<std::string, OutputKind> kinds{
        {".html", OutputKind::page},      {".htm", OutputKind::page},     {".exe", OutputKind::program},
        {".x86_64", OutputKind::program}, {".glb", OutputKind::model},    {".grid", OutputKind::grid},
        {".png", OutputKind::picture},    {".replay", OutputKind::replay}};
    const auto found = kinds.find(lower_case(fs::path(file).extension().string()));
    return found != kinds.end() ? std::optional(found->second) : std::nullopt;
}

int export_playground(const PlaygroundOptions& options, const Loader& loader) {
    Outputs().check(options.out, OutputKind::page);
    const std::vector<fs::path> files =
        options.games.empty()
            ? transformed(loader.examples(), [](const auto& example) { return example.second; })
            : transformed(options.games, [&](const std::string& game) { return loader.find(game, {}); });
    WebPage page{.kind = WebPage::Kind::playground,
                 .title = "Tickyard playground",
                 .relay = options.relay,
                 .reference = playground_reference()};
    Diagnostics diagnostics;
    for (const fs::path& file : files) {
        const LoadedGame loaded = loader.load(file, diagnostics);
        GamePack game = pack_of(loaded, false);
        add_tests(game, loaded, options.games.empty());
        const std::string& name = game.identity.name;
        if (std::ranges::any_of(page.games, [&](const GamePack& other) { return other.identity.name == name; })) {
            diagnostics.error({display_path(file)}, fmt::format("another of the games is called '{}' too", name));
        }
        page.games.push_back(std::move(game));
    }
    if (page.games.empty()) {
        throw Error("there are no examples to put in it", "name some games after the page");
    }
    return report(diagnostics) ? 1 : write_page(page, options.out);
}

int export_game(const ExportOptions& options, const Loader& loader) {
    if (kind_of_export(options.out) == OutputKind::replay) {
        return export_replay(options);
    }
    Diagnostics diagnostics;
    const LoadedGame loaded = loader.load(loader.find(options.game, {}), diagnostics);
    if (report(diagnostics)) {
        return 1;
    }
    const OutputKind kind = kind_of_export(options.out).value();
    Outputs outputs;
    outputs.protect(loaded.sources);
    outputs.check(options.out, kind);
    if (kind == OutputKind::page || kind == OutputKind::program) {
        // It is about to go to people who cannot mend it.
        loaded.content->inspect(diagnostics);
        if (report(diagnostics)) {
            return 1;
        }
        GamePack pack = pack_of(loaded, options.release);
        pack.feedback = options.feedback;
        return kind == OutputKind::program
                   ? write_program(pack, options.out)
                   : write_page({.title = loaded.identity.title, .relay = options.relay, .games = {pack}}, options.out);
    }
    const std::unique_ptr<Game> game = loaded.content->start({.level = options.level});
    const course::Course* course = course::course_of(*game);
    if (course == nullptr) {
        throw Error(fmt::format("{} is not a course", display_path(loaded.file)),
                    "only a .layout has a model and a grid; any game can be exported as .html, .exe or .x86_64");
    }
    if (kind == OutputKind::model) {
        JobPool jobs;
        const std::string bytes = gltf_of(*course, jobs);
        write_sealed(options.out, kind, bytes);
        fmt::print("{}: {}, {}\n", display_path(options.out), counted(std::ssize(course->layout().shapes), "shape"),
                   counted(std::ssize(bytes), "byte"));
        return 0;
    }
    const float cell = options.cell.value_or(course::usual_cell(options.encoding));
    const PassabilityGrid grid = course::bake_grid(*course, options.encoding, cell).grid;
    const std::string bytes =
        kind == OutputKind::picture ? sealed(encode_png(plan_of(grid)), name_of(kind)) : grid.file_bytes();
    write_file(options.out, bytes);
    fmt::print("{}: {} x {} cells of {} m, {}, {}\n", display_path(options.out), grid.frame().columns,
               grid.frame().rows, short_number(cell), name_of(options.encoding), counted(std::ssize(bytes), "byte"));
    return 0;
}

} // namespace tickyard
