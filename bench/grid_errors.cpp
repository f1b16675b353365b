// How often each encoding of the grid is wrong, on the shipped courses. It times nothing, and is the same on every run.
#include "games.h"
#include "race.h"

#include "core/disk.h"
#include "course/world.h"
#include "support/grid_trial.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::bench {

void print_grid_errors() {
    fmt::print("{:<9} {:<8} {:>5} {:<8} {:>8} {:>12} {:>9} {:>14}\n", "course", "encoding", "cell", "reports", "honest",
               "corrected %", "crossing", "let through %");
    for (const std::string name : {"default", "parkour", "rooftops", "combat"}) {
        DiskFiles files(TICKYARD_SOURCE "/examples/" + name);
        const std::shared_ptr<const course::Course> course = load_with(course::load_course, files, "game.layout");
        for (const auto& [encoding, cell] : {std::pair(GridEncoding::mesh, 2.0f),
                                             {GridEncoding::links, 2.0f},
                                             {GridEncoding::inner, 2.0f},
                                             {GridEncoding::bits, 0.7f},
                                             {GridEncoding::links, 0.5f}}) {
            const PassabilityGrid grid = bake_grid(*course, encoding, cell).grid;
            for (const auto& [reports, what] : {std::pair(testing::Reports::x_and_y, "x y"),
                                                {testing::Reports::with_height, "x y z"},
                                                {testing::Reports::with_height_and_jumps, "jumping"}}) {
                if (reports != testing::Reports::x_and_y && encoding != GridEncoding::mesh) {
                    continue;
                }
                const testing::GridErrors errors = testing::errors_of(grid, *course, 800, reports);
                fmt::print("{:<9} {:<8} {:>5} {:<8} {:>8} {:>12.3f} {:>9} {:>14.3f}\n", name, name_of(encoding), cell,
                           what, errors.honest, 100.0 * errors.corrected / errors.honest, errors.crossing,
                           100.0 * errors.let_through / errors.crossing);
            }
        }
    }
}

} // namespace tickyard::bench
