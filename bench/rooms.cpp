// What an adventure costs as it grows: generated games of rooms of 1,000 lines, each with its own pictures.
#include "games.h"
#include "race.h"
#include "window.h"

#include "adventure/adventure.h"

#include <fmt/core.h>
#include <malloc.h>

namespace tickyard::bench {
namespace {

namespace fs = std::filesystem;

std::shared_ptr<const Content> load(const fs::path& folder) {
    DiskFiles files(folder);
    return load_with(adventure::kind().load, files, "game.yaml");
}

double megabytes_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

void print_memory(const fs::path& folder, int rooms, double seconds) {
    const double before = megabytes_in_use();
    const std::shared_ptr<const Content> content = load(folder);
    const double loaded = megabytes_in_use();
    const std::unique_ptr<Game> game = content->start({});
    JobPool alone(1);
    for (int room = 0; room < rooms; ++room) {
        Tick tick{alone};
        game->step(std::array{Input{.commands = {fmt::format("room room{}", room)}}}, tick);
        Scene scene;
        game->view(scene, {});
    }
    fmt::print("{:>5} {:>9.0f} {:>11.1f} {:>24.1f} {:>9}\n", rooms, 1000 * seconds, loaded - before,
               megabytes_in_use() - before, adventure::story_of(*content)->assets.pictures_in_memory());
}

} // namespace

void print_rooms() {
    const OpenDocuments workbench;
    const fs::path& folder = workbench.folder();
    write_adventure(folder / "small", 20);
    write_adventure(folder / "large", 200);
    const Result loads = race(1, [&] { load(folder / "small"); }, {{"", [&] { load(folder / "large"); }}});
    fmt::print("{:>5} {:>9} {:>11} {:>24} {:>9}\n", "rooms", "load, ms", "loaded, MB", "after seeing each, MB",
               "pictures");
    print_memory(folder / "small", 20, 1 / loads.ours);
    print_memory(folder / "large", 200, 1 / loads.peer);
}

} // namespace tickyard::bench
