// What a Lua game costs as it grows. There is no peer: the thing to see is how each figure changes with the count.
#include "race.h"

#include "core/png.h"
#include "host/window.h"
#include "objects/lua_game.h"
#include "render/renderer.h"

#include <fmt/core.h>

namespace tickyard::bench {
namespace {

/// Every object is moved by Lua on every tick, and asks for its contacts. The room grows with the count.
constexpr std::string_view swarm = R"(
Component("drift", { properties = { velocity = { 0, 0, 0 } }, step = function(self, dt)
  local body = self.posori
  body.position = body.position + self.velocity * dt
end })
Template("mote", { posori = {}, drift = {}, rendermesh = {}, collider = { box = 1 } })
local function point(size) return Vector(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) * size end
function init()
  for _ = 1, COUNT do
    local position = point(4.64 * COUNT ^ (1 / 3))
    MakeObject { template = "mote", posori = { position = position }, drift = { velocity = point(2) } }
  end
end
function queries()
  local all = Objects()
  for i = 1, #all do all[i] = Query.contacts_of(all[i]) end
  return all
end
function step(_, results) state.contacts = #results.contacts end
)";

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
    Diagnostics diagnostics;
    const std::shared_ptr<const Content> content = objects::load_lua_game(files, "game.lua", diagnostics);
    if (!content) {
        throw std::runtime_error(diagnostics.describe());
    }
    return content->start({});
}

double milliseconds(const std::function<void()>& work) {
    constexpr int times = 5;
    const auto several = [&] {
        for (int time = 0; time < times; ++time) {
            work();
        }
    };
    return 1000 / race(times, several, {}).ours;
}

} // namespace

void print_costs() {
    JobPool alone(1);
    const Window window = Window::offscreen();
    Renderer renderer(Quality::for_play());
    fmt::print("{:<8} {:>8} {:>9} {:>9} {:>9} {:>9} {:>9}\n", "game", "objects", "tick ms", "clone ms", "hash ms",
               "scene ms", "frame ms");
    for (const auto& [name, lua] : {std::pair("swarm", swarm), std::pair("sprites", sprites)}) {
        for (const int count : {1000, 10'000}) {
            const std::unique_ptr<Game> game = started(lua, count);
            const auto step = [&] {
                Tick tick{alone};
                game->step(std::vector<Input>(1), tick);
            };
            const auto view = [&] {
                Scene scene;
                game->view(scene, {});
                return scene;
            };
            const auto frame = [&] {
                renderer.draw(view(), {});
                glFinish();
            };
            const double tick = milliseconds(step);
            fmt::print("{:<8} {:>8} {:>9.2f} {:>9.3f} {:>9.2f} {:>9.2f} {:>9.2f}\n", name, count, tick,
                       milliseconds([&] { game->clone(); }),
                       milliseconds([&] { keep(static_cast<float>(game->hash() % 2)); }), milliseconds(view),
                       milliseconds(frame));
        }
    }
}

} // namespace tickyard::bench
