#include "games.h"

#include "core/disk.h"
#include "core/png.h"
#include "tickyard/core/random.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tickyard::bench {
namespace {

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

} // namespace

std::string scattered_layout(int shapes) {
    Random random{5};
    std::string text = "profile modern\nbox at=0,0,0 size=6,6,1\n";
    const float half = 3 * std::sqrt(static_cast<float>(shapes));
    for (int count = 1; count < shapes; ++count) {
        text += fmt::format("box at={:.2f},{:.2f},0 size={:.1f},{:.1f},{:.1f} yaw={}\n", random.between(-half, half),
                            random.between(5, 2 * half), random.between(1, 4), random.between(1, 4),
                            random.between(1, 4), random.whole(0, 90));
    }
    return text;
}

std::string_view swarm_lua() {
    return R"(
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
}

void write_adventure(const std::filesystem::path& folder, int rooms) {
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

} // namespace tickyard::bench
