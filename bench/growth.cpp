// Each kind of game at a usual size and at ten times that.
#include "games.h"
#include "race.h"
#include "window.h"

#include "core/disk.h"
#include "core/png.h"

#include <fmt/core.h>

#include <cmath>

namespace tickyard::bench {
namespace {

namespace fs = std::filesystem;

void write_course(const fs::path& folder, int shapes) {
    const float side = 12 * std::sqrt(static_cast<float>(shapes)) + 20;
    write_file(folder / "game.layout",
               scattered_layout(shapes) + fmt::format("box at=0,0,-1 size={0},{0},1\nspawn start at=0,0,1\n", side));
}

/// Rolling hills, as one mesh.
void write_hills(const fs::path& folder, int triangles) {
    const int cells = static_cast<int>(std::sqrt(triangles / 2.0));
    Image heights{cells + 1, cells + 1, {}};
    for (int y = 0; y <= cells; ++y) {
        for (int x = 0; x <= cells; ++x) {
            const auto grey = static_cast<std::uint8_t>(128 + 120 * std::sin(x / 23.0) * std::sin(y / 17.0));
            heights.pixels.insert(heights.pixels.end(), {grey, grey, grey, 255});
        }
    }
    write_file(folder / "hills.png", encode_png(heights));
    write_file(folder / "game.layout",
               fmt::format("profile modern\nterrain hills.png at=0,0,-6 size={0},{0},6\n", cells / 2));
}

void write_swarm(const fs::path& folder, int count) {
    write_file(folder / "game.lua", fmt::format("COUNT = {}\n{}", count, swarm_lua()));
}

/// Sand pours into a pond on a wooden floor, every 128 cells of its width.
void write_ponds(const fs::path& folder, int ponds) {
    std::string fill;
    std::string emit;
    for (int x = 0; x < 128 * ponds; x += 128) {
        fill += fmt::format("  - {{material: wood, rect: [{}, 400, 128, 112]}}\n", x);
        fill += fmt::format("  - {{material: water, rect: [{}, 380, 100, 100]}}\n", x + 14);
        emit += fmt::format("  - {{material: sand, at: [{}, 300]}}\n", x + 64);
    }
    write_file(folder / "game.yaml",
               fmt::format("kind: sand\nsize: [{}, 512]\nfill:\n{}emit:\n{}", 128 * ponds, fill, emit));
}

} // namespace

void print_growth() {
    const OpenDocuments workbench;
    print_window_heading();
    for (const auto& [things, usual, write] : {std::tuple("shapes", 500, &write_course),
                                               {"triangles", 50'000, write_hills},
                                               {"objects", 500, write_swarm},
                                               {"ponds", 6, write_ponds},
                                               {"rooms", 20, write_adventure}}) {
        for (const int count : {usual, 10 * usual}) {
            const std::string name = fmt::format("{} {}", count, things);
            write(workbench.folder() / name, count);
            print_window_row(name, workbench.folder() / name);
        }
    }
}

} // namespace tickyard::bench
