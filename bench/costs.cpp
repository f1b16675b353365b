// What a Lua game costs as it grows. There is no peer: the thing to see is how each figure changes with the count.
#include "games.h"
#include "race.h"

#include "core/png.h"
#include "host/window.h"
#include "objects/objects.h"
#include "render/renderer.h"

#include <fmt/core.h>

namespace tickyard::bench {
namespace {

/// How often each part is done in one round.
constexpr int times = 8;

/// Every sprite is in sight, and is moved by its `locomotion`.
constexpr std::string_view sprites = R"(
Game { pixels = { 640, 360 } }
function init()
  for _ = 1, COUNT do
    MakeObject { posori = { position = { math.random(640), math.random(360) } }, sprite = { image = "dot.png" },
                 locomotion = { velocity = { math.random(-9, 9), math.random(-9, 9) } } }
  end
end
)";

std::unique_ptr<Game> started(std::string_view lua, int count) {
    MemoryFiles files({{"game.lua", fmt::format("COUNT = {}\n{}", count, lua)},
                       {"dot.png", encode_png({8, 8, std::vector<std::uint8_t>(256, 200)})}});
    return load_with(objects::kind().load, files, "game.lua")->start({});
}

} // namespace

void print_costs() {
    JobPool alone(1);
    const Window window = Window::offscreen();
    Renderer renderer(Quality::for_play());
    const auto view = [](const Game& game) {
        Scene scene;
        game.view(scene, {});
        return scene;
    };
    const std::vector<std::pair<const char*, std::function<void(Game&)>>> parts{
        {"tick",
         [&](Game& game) {
             Tick tick{alone};
             game.step(std::vector<Input>(1), tick);
         }},
        {"clone", [](const Game& game) { game.clone(); }},
        {"hash", [](const Game& game) { keep(static_cast<float>(game.hash() % 2)); }},
        {"scene", view},
        {"frame", [&](const Game& game) {
             renderer.draw(view(game), {});
             glFinish();
         }}};

    fmt::print("{:<8} {:<6} {:>9} {:>10} {:>7}\n", "game", "part", "1,000 ms", "10,000 ms", "growth");
    for (const auto& [name, lua] : {std::pair("swarm", swarm_lua()), std::pair("sprites", sprites)}) {
        const std::unique_ptr<Game> small = started(lua, 1000);
        const std::unique_ptr<Game> large = started(lua, 10'000);
        for (const auto& part : parts) {
            const auto on = [&part](Game& game) { return repeated(times, [&part, &game] { part.second(game); }); };
            // They take turns, so the growth holds even when the machine's speed does not.
            const Result result = race(times, on(*small), {{"", on(*large)}});
            fmt::print("{:<8} {:<6} {:>9.3f} {:>10.3f} {:>7.1f}\n", name, part.first, 1000 / result.ours,
                       1000 / result.peer, result.ours / result.peer);
        }
    }
}

} // namespace tickyard::bench
