#include "app/commands.h"
#include "app/report.h"
#include "core/disk.h"
#include "core/png.h"
#include "core/text.h"
#include "course/play_game.h"
#include "export/gltf.h"
#include "geometry/grid_plan.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard {

int export_game(const ExportOptions& options, const Library& library) {
    Diagnostics diagnostics;
    const LoadedGame loaded = library.load(library.find(options.game, {}), diagnostics);
    if (report(diagnostics)) {
        return 1;
    }
    if (std::ranges::any_of(loaded.sources,
                            [&](const FileStamp& each) { return is_same_file(each.path, options.out); })) {
        throw Error(fmt::format("{} is one of the game's files, and would be overwritten", display_path(options.out)),
                    "give the output another name");
    }
    const std::unique_ptr<Game> game = loaded.content->start({.level = options.level});
    const course::Course* course = course::course_of(*game);
    if (course == nullptr) {
        throw Error(fmt::format("{} is not a course", display_path(loaded.file)), "only a .layout can be exported");
    }
    if (lower_case(options.out).ends_with(".glb")) {
        JobPool jobs;
        const std::string bytes = gltf_of(*course, jobs);
        write_file(options.out, bytes);
        fmt::print("{}: {}, {}\n", display_path(options.out), counted(std::ssize(course->layout().shapes), "shape"),
                   counted(std::ssize(bytes), "byte"));
        return 0;
    }
    const float cell = options.cell.value_or(course::usual_cell(options.encoding));
    const PassabilityGrid grid = course::bake_grid(course->layout(), course->mesh(), options.encoding, cell).grid;
    const std::string bytes = lower_case(options.out).ends_with(".png") ? encode_png(plan_of(grid)) : grid.file_bytes();
    write_file(options.out, bytes);
    fmt::print("{}: {} x {} cells of {} m, {}, {}\n", display_path(options.out), grid.frame().columns,
               grid.frame().rows, short_number(cell), name_of(options.encoding), counted(std::ssize(bytes), "byte"));
    return 0;
}

} // namespace tickyard
