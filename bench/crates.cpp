// A wall of 300 wooden crates is blown up and burns. Each tick has a clone and a hash, as in a window.
#include "games.h"
#include "race.h"

#include "sand/sand.h"

#include <fmt/core.h>

namespace tickyard::bench {
namespace {

constexpr int ticks = 400;

std::string wall_of_crates() {
    std::string text = "kind: sand\nsize: [640, 338]\nfill:\n- {material: stone, rect: [0, 325, 640, 13]}\nthings:\n";
    for (int column = 0; column < 20; ++column) {
        for (int row = 0; row < 15; ++row) {
            text += fmt::format("- {{type: rigid, material: wood, rect: [{}, {}, 14, 14]}}\n", 170 + 15 * column,
                                311 - 14 * row);
        }
    }
    return text;
}

std::vector<Input> inputs_at(int frame) {
    static const std::map<int, std::string> blasts{
        {30, "explode 250 300 40"}, {32, "explode 390 300 40"}, {34, "explode 320 220 40"}};
    const auto blast = blasts.find(frame);
    return {blast != blasts.end() ? Input{.commands = {blast->second}} : Input{}};
}

} // namespace

Result crates() {
    MemoryFiles files(std::map<std::string, std::string>{{"crates.yaml", wall_of_crates()}});
    const auto content = load_with(sand::kind().load, files, "crates.yaml");
    JobPool alone(1);
    std::unique_ptr<Game> game;
    const auto play = [&] {
        std::unique_ptr<Game> before;
        for (int frame = 0; frame < ticks; ++frame) {
            before = game->clone();
            Tick tick{alone};
            game->step(inputs_at(frame), tick);
            keep(static_cast<float>(game->hash()));
        }
    };
    const Result result = race_with_lua_tables(ticks, play, [&] { game = content->start({}); });
    if (game->probe("atoms.ash.count")->number() == 0) {
        throw std::runtime_error("the crates did not burn");
    }
    return result;
}

} // namespace tickyard::bench
