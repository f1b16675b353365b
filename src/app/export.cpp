#include "app/commands.h"
#include "app/report.h"
#include "core/disk.h"
#include "core/outputs.h"
#include "core/png.h"
#include "core/seal.h"
#include "core/text.h"
#include "course/play_game.h"
#include "export/gltf.h"
#include "export/web_page.h"
#include "geometry/grid_plan.h"
#include "host/folders.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

#include <cstdlib>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

fs::path web_runtime() {
    const char* chosen = std::getenv("TICKYARD_RUNTIME");
    fs::path folder = chosen != nullptr ? chosen : program_folder() / "runtime";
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

OutputKind kind_of_export(const std::string& file) {
    if (is_page(file)) {
        return OutputKind::page;
    }
    if (lower_case(file).ends_with(".glb")) {
        return OutputKind::model;
    }
    return lower_case(file).ends_with(".png") ? OutputKind::picture : OutputKind::grid;
}

int write_page(const WebPage& page, const std::string& out) {
    const std::string html = html_of(page, web_runtime());
    write_sealed(out, OutputKind::page, html);
    std::int64_t files = 0;
    for (const PageGame& game : page.games) {
        files += std::ssize(game.files);
    }
    fmt::print("{}: {}, {}, {:.1f} MB\n", display_path(out), page.title, counted(files, "file"),
               static_cast<double>(html.size()) / 1e6);
    return 0;
}

} // namespace

bool is_page(const std::string& file) {
    const std::string ending = lower_case(fs::path(file).extension().string());
    return ending == ".html" || ending == ".htm";
}

int export_playground(const PlaygroundOptions& options, const Loader& loader) {
    Outputs().check(options.out, OutputKind::page);
    std::vector<fs::path> files;
    std::ranges::transform(options.games, std::back_inserter(files),
                           [&](const std::string& game) { return loader.find(game, {}); });
    if (files.empty()) {
        for (const auto& [name, file] : loader.examples()) {
            files.push_back(file);
        }
    }
    WebPage page{.playground = true, .title = "Tickyard playground", .relay = options.relay};
    Diagnostics diagnostics;
    for (const fs::path& file : files) {
        PageGame game = page_game(loader.load(file, diagnostics));
        const std::string& name = game.loaded.identity.name;
        if (std::ranges::any_of(page.games,
                                [&](const PageGame& other) { return other.loaded.identity.name == name; })) {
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
    Diagnostics diagnostics;
    const LoadedGame loaded = loader.load(loader.find(options.game, {}), diagnostics);
    if (report(diagnostics)) {
        return 1;
    }
    const OutputKind kind = kind_of_export(options.out);
    Outputs outputs;
    outputs.protect(loaded.sources);
    outputs.check(options.out, kind);
    if (kind == OutputKind::page) {
        // It is about to go to people who cannot mend it.
        loaded.content->inspect(diagnostics);
        if (report(diagnostics)) {
            return 1;
        }
        return write_page({.title = loaded.identity.title, .relay = options.relay, .games = {page_game(loaded)}},
                          options.out);
    }
    const std::unique_ptr<Game> game = loaded.content->start({.level = options.level});
    const course::Course* course = course::course_of(*game);
    if (course == nullptr) {
        throw Error(fmt::format("{} is not a course", display_path(loaded.file)),
                    "only a .layout has a model and a grid; any game can be exported as .html");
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
