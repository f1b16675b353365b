// Thousands of objects, written as authors write them. Most have stock Lua's tick of `lua_tables` as their unit.
#include "our_lua.h"

#include <fmt/core.h>

namespace tickyard::bench {
namespace {

/// Long enough for every chaser to search again, and for a new flow field.
constexpr int ticks_a_round = 60;

// Each has a `digest`, which gives true if the work was really done.

constexpr const char* flying = R"(
Game { pixels = { 640, 360 } }
Component("fly", { properties = { vx = 0, vy = 0 }, step = function(b, dt)
  local p = b.posori.position
  p.x = p.x + b.vx * 60 * dt; p.y = p.y + b.vy * 60 * dt
  if p.x < 0 or p.x > 640 then b.vx = -b.vx end
  if p.y < 0 or p.y > 360 then b.vy = -b.vy end
end })
function init()
  for i = 1, 5000 do
    MakeObject { posori = { position = { i % 640, i % 360 } }, sprite = { size = 2 }, fly = { vx = i % 7 - 3, vy = i % 5 - 2 } }
  end
end
function digest() return Object(5000).posori.position.x ~= 5000 % 640 end)";

constexpr const char* bouncing = R"(
Game { pixels = { 1280, 720 } }
function init()
  local n = 0
  for x = 0, 79 do for y = 0, 44 do
    if x == 0 or y == 0 or x == 79 or y == 44 or (x * 7 + y * 13) % 23 == 0 then
      MakeObject { posori = { position = { x * 16 + 8, y * 16 + 8 } }, collider = { box = 8, solid = true } }
    end
  end end
  for x = 1, 78 do for y = 1, 43 do
    if (x * 7 + y * 13) % 23 ~= 0 and n < 3000 then
      n = n + 1
      MakeObject { posori = { position = { x * 16 + 8, y * 16 + 8 } }, collider = { box = 3 },
                   locomotion = { bounce = 1, velocity = { (n % 7 - 3) * 30 + 5, (n % 5 - 2) * 40 + 5 } } }
    end
  end end
end
function digest()
  for each in Each("locomotion") do
    local p = each.posori.position
    if p.x < 16 or p.x > 1264 or p.y < 16 or p.y > 704 or each.locomotion.velocity:length() < 7 then return false end
  end
  return true
end)";

constexpr const char* walled_off = R"(
Game { pixels = { 320, 180 } }
function init()
  MakeObject { name = "player", posori = { position = { 160, 90 } } }
  for _, w in ipairs { { 160, 60, 32, 2 }, { 160, 120, 32, 2 }, { 130, 90, 2, 32 }, { 190, 90, 2, 32 } } do
    MakeObject { posori = { position = { w[1], w[2] } }, collider = { box = { w[3], w[4] }, solid = true } }
  end
  for i = 1, 50 do
    MakeObject { posori = { position = { 110 + i * 2, 170 } }, collider = { sphere = 5 }, locomotion = { goal = "player", speed = 30 } }
  end
end
function digest()
  for each in Each("locomotion") do
    local distance = each.posori.position:distance { 160, 90 }
    if distance < 36 or distance > 42 then return false end
  end
  return true
end)";

constexpr const char* chasing = R"(
Game { pixels = { 1280, 720 } }
function init()
  MakeObject { name = "player", posori = { position = { 640, 360 } } }
  for x = 1, 19 do for y = 1, 10 do
    MakeObject { posori = { position = { x * 64, y * 64 + 8 } }, collider = { box = 8, solid = true }, sprite = {} }
  end end
  for i = 0, 2999 do
    MakeObject { posori = { position = { i % 20 * 64 + 20 + i // 20 % 3 * 12, i // 60 * 14 + 10 } }, collider = { sphere = 4 },
                 sprite = {}, locomotion = { goal = "player", speed = 40, spacing = 8 } }
  end
end
function step() Object("player").posori.position = { 640 + 300 * math.sin(Time()), 360 } end
function digest() return #World.overlap { position = { 640, 360 }, box = { 400, 200 } } > 2000 end)";

/// 50,000 walls, and 2,000 crates that stand on some of them. One solid keeps moving, and a ray is cast on each tick.
constexpr const char* resting = R"(
Game { pixels = { 1280, 720 } }
function init()
  for i = 0, 49999 do
    local x, y = i % 250 * 32, i // 250 * 64
    MakeObject { posori = { position = { x, y } }, collider = { box = 8, solid = true }, sprite = {} }
    if i % 25 == 0 then
      MakeObject { posori = { position = { x, y - 12 } }, collider = { box = 4 }, locomotion = { gravity = 500 } }
    end
  end
  MakeObject { name = "lift", posori = { position = { -50, 0 } }, collider = { box = 8, solid = true } }
end
function step()
  Object("lift").posori.position.y = 20 * math.sin(Time())
  state.hit = World.ray { origin = { 32, 30 }, direction = { 0, 1 } }.distance
end
function digest() return state.hit == 26 and Object(2).locomotion.grounded end)";

/// Each of `COUNT` timers sets itself again, for a time of its own, and cancels and sets a second one.
constexpr const char* timers = R"(
local rung, spare = 0, {}
local function ring(i)
  rung = rung + 1
  Cancel(spare[i]); spare[i] = After(9 + i % 13, ring, i)
  After(0.2 + i % 97 / 100, ring, i)
end
function init() for i = 1, COUNT do After(i % 60 / 60, ring, i) end end
function digest() return rung > 8 * COUNT end)";

/// Each of `COUNT` objects starts another tween when its last has ended.
constexpr const char* tweens = R"(
Game { pixels = { 640, 360 } }
local begun = 0
local function glide(id)
  begun = begun + 1
  Tween(id, "posori.position", { math.random(640), math.random(360) }, 0.2 + id % 97 / 100)
  After(0.25 + id % 97 / 100, glide, id)
end
function init() for _ = 1, COUNT do glide(MakeObject { posori = {} }) end end
function digest() return begun > 8 * COUNT end)";

void check(OurLua& game) {
    if (game.digest() != "true") {
        throw std::runtime_error("the game did not do what it should");
    }
}

Result in_units(const std::string& code) {
    OurLua game(code);
    const Result result = race_with_lua_tables(ticks_a_round, repeated(ticks_a_round, [&] { game.tick(); }), [] {});
    check(game);
    return result;
}

/// An operation is a tick of one of them, so a ratio of 1 means that the cost grows just as the count does.
Result against_a_tenth(std::string_view code) {
    constexpr int count = 20'000;
    OurLua many(fmt::format("COUNT = {}\n{}", count, code));
    OurLua few(fmt::format("COUNT = {}\n{}", count / 10, code));
    const Result result = race(count * ticks_a_round, repeated(ticks_a_round, [&] { many.tick(); }),
                               {{"ours, with a tenth as many", repeated(10 * ticks_a_round, [&] { few.tick(); })}});
    check(many);
    check(few);
    return result;
}

} // namespace

Result stepped_objects() {
    return in_units(flying);
}

Result movers() {
    return in_units(bouncing);
}

Result unreachable_goal() {
    return in_units(walled_off);
}

Result horde() {
    return in_units(chasing);
}

Result at_rest() {
    return in_units(resting);
}

Result many_timers() {
    return against_a_tenth(timers);
}

Result many_tweens() {
    return against_a_tenth(tweens);
}

} // namespace tickyard::bench
