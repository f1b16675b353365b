// What an adventure costs as it grows: generated games of rooms of 1,000 lines, each with its own pictures.
#include "race.h"

#include "adventure/adventure_content.h"
#include "core/disk.h"
#include "core/png.h"

#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

namespace tickyard::bench {
namespace {

namespace fs = std::filesystem;

constexpr int objects_a_room = 47;

std::string room_text(int room, int rooms) {
    std::string text =
        fmt::format("name: Room {0}\nbackground: room{0}\nwalkable: [[0, 600], [1920, 600], [1920, 990], [0, 990]]\n"
                    "content:\n  - {{id: start, type: origin, coordinates: [200, 900]}}\n",
                    room);
    for (int object = 0; object < objects_a_room; ++object) {
        text += fmt::format(R"(  - id: thing{0}_{1}
    type: object
    name: thing {1} of room {0}
    coordinates: [{2}, 700, 1]
    view: [{2}, 800]
    states: [{{id: here, skin: thing{0}}}, {{id: inventory}}]
    actions:
      - id: look
        effect:
          - look: []
          - talk: [That is thing {1}. It belongs in room {0}.]
      - id: take
        state: here
        effect: [{{goto: []}}, {{system: [wait]}}, {{set: [state, thing{0}_{1}, inventory]}}]
      - id: use
        effect:
          - system: [lock]
          - camera: [fadeout, 0.3]
          - system: [wait]
          - system: [load, room{3}, start]
          - system: [unlock]
)",
                            room, object, 40 * object + 20, (room + 1) % rooms);
    }
    while (std::ranges::count(text, '\n') < 1000) {
        text += fmt::format("  - {{id: count{}_{}, type: integer}}\n", room, text.size());
    }
    return text;
}

void write_game(const fs::path& folder, int rooms) {
    const auto picture = [](int width, int height) {
        return encode_png({width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height, 200)});
    };
    const std::string background = picture(1920, 1000);
    const std::string thing = picture(100, 100);
    write_file(folder / "game.yaml", "kind: adventure\nload_room: [room0, start]\n");
    for (int room = 0; room < rooms; ++room) {
        write_file(folder / fmt::format("rooms/room{}.yaml", room), room_text(room, rooms));
        write_file(folder / fmt::format("images/room{}.png", room), background);
        write_file(folder / fmt::format("images/thing{}.png", room), thing);
    }
}

std::shared_ptr<const Content> load(const fs::path& folder) {
    DiskFiles files(folder);
    Diagnostics diagnostics;
    std::shared_ptr<const Content> content = adventure::load_adventure(files, "game.yaml", diagnostics);
    if (!diagnostics.all().empty()) {
        throw std::runtime_error(diagnostics.describe());
    }
    return content;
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
               megabytes_in_use() - before, adventure::story_of(*content)->gallery.pictures_in_memory());
}

} // namespace

void print_rooms() {
    const fs::path folder = fs::temp_directory_path() / fmt::format("tickyard-rooms-{}", getpid());
    write_game(folder / "small", 20);
    write_game(folder / "large", 200);
    const Result loads = race(1, [&] { load(folder / "small"); }, {{"", [&] { load(folder / "large"); }}});
    fmt::print("{:>5} {:>9} {:>11} {:>24} {:>9}\n", "rooms", "load, ms", "loaded, MB", "after seeing each, MB",
               "pictures");
    print_memory(folder / "small", 20, 1 / loads.ours);
    print_memory(folder / "large", 200, 1 / loads.peer);
    fs::remove_all(folder);
}

} // namespace tickyard::bench
