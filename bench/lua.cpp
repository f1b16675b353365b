// Ordinary Lua, beside the same code in stock Lua. Each of our ticks has a clone and a hash, as in a window.
#include "our_lua.h"

#include <fmt/core.h>
#include <stock_lua.h>

namespace tickyard::bench {
namespace {

constexpr int ticks_a_round = 200;

// Each has `init`, `step`, and a `digest` by which the two sides are compared.

constexpr const char* moving_tables = R"(
function init()
  state.b = {}
  for i = 1, 5000 do state.b[i] = { x = i % 640, y = i % 360, vx = i % 7 - 3, vy = i % 5 - 2, hp = 3 } end
end
function step(_, _, dt)
  for _, b in ipairs(state.b) do
    b.x = b.x + b.vx * 60 * dt; b.y = b.y + b.vy * 60 * dt
    if b.x < 0 or b.x > 640 then b.vx = -b.vx end
    if b.y < 0 or b.y > 360 then b.vy = -b.vy end
  end
end
function digest() return state.b[77].x + state.b[4999].y end)";

constexpr const char* idle_grid = R"(
function init()
  state.n = 0
  state.grid = {}
  for y = 1, 316 do local row = {} for x = 1, 316 do row[x] = (x * y) % 5 end state.grid[y] = row end
end
function step() state.n = state.n + 1; state.grid[state.n % 316 + 1][7] = state.n end)";

constexpr const char* instances = R"(
local Bat, bats = {}, {}
Bat.__index = Bat
function Bat:fly(dt) self.x = self.x + self.speed() * dt end
function init()
  for i = 1, 5000 do
    local beats = 0
    bats[i] = setmetatable({ x = i, speed = function() beats = beats + 1; return beats % 7 end }, Bat)
  end
end
function step(_, _, dt) for _, bat in ipairs(bats) do bat:fly(dt) end end
function digest() return bats[77].x end)";

constexpr const char* short_lived = R"(
local sparks, made = {}, 0
function step()
  for _ = 1, 1000 do
    made = made + 1
    sparks[made % 5000 + 1] = { x = made * 0.5, y = 0.5, age = 0 }
  end
end
function digest() return sparks[77].x end)";

constexpr const char* coroutines = R"(
local walkers, total = {}, 0
function init()
  for i = 1, 1000 do
    walkers[i] = coroutine.wrap(function()
      while true do for x = 1, 10 + i % 7 do coroutine.yield(x) end end
    end)
  end
end
function step() for _, walk in ipairs(walkers) do total = total + walk() end end
function digest() return total end)";

Peer stock_peer(StockLua& stock, const std::string& code) {
    stock.run("state = {}\n" + code + "\nif init then init() end");
    return {"stock Lua 5.4",
            [&] { stock.run(fmt::format("for _ = 1, {} do step(nil, nil, 1 / 60) end", ticks_a_round)); }};
}

Result race_with_stock(const std::string& code) {
    OurLua ours(code);
    StockLua stock;
    const Result result = race(ticks_a_round, repeated(ticks_a_round, [&] { ours.tick(); }), {stock_peer(stock, code)});
    if (ours.digest() != stock.run("return digest()")) {
        throw std::runtime_error("stock Lua has another result");
    }
    return result;
}

/// These have no like in stock Lua, so its tick of the moving tables is their unit.
Result race_with_stock_tables(const std::function<void()>& tick) {
    return race_with_lua_tables(ticks_a_round, repeated(ticks_a_round, tick), [] {});
}

} // namespace

Result race_with_lua_tables(int ticks, const std::function<void()>& ours, const std::function<void()>& prepare) {
    StockLua stock;
    Result result = race(ticks, ours, {stock_peer(stock, moving_tables)}, prepare);
    result.peer *= static_cast<double>(ticks_a_round) / ticks;
    result.peer_name += " on lua_tables";
    return result;
}

Result lua_tables() {
    return race_with_stock(moving_tables);
}

Result lua_classes() {
    return race_with_stock(instances);
}

Result lua_garbage() {
    return race_with_stock(short_lived);
}

Result lua_coroutines() {
    return race_with_stock(coroutines);
}

Result lua_idle_grid() {
    OurLua ours(idle_grid);
    return race_with_stock_tables([&] { ours.tick(); });
}

Result lua_restore() {
    OurLua ours(moving_tables);
    return race_with_stock_tables([&] {
        ours.tick();
        ours.game = std::move(ours.before);
    });
}

} // namespace tickyard::bench
