#include "fuzz/random_lua.h"

#include "tickyard/core/random.h"

#include <span>
#include <vector>

namespace tickyard::testing {
namespace {

constexpr std::string_view program_start = R"(
local seed, sum, made = 1, 0, 0
local function r(n) seed = (seed * 1103515245 + 12345) % 2147483648; return seed // 65536 % n + 1 end
local function mix(n) sum = (sum * 31 + math.floor(n)) % 1000003; return sum % 97 end
local function pause(n) return coroutine.isyieldable() and coroutine.yield(n) or 1 end
local serials = setmetatable({}, { __mode = "k" })
local function named(object) made = made + 1; serials[object] = made; return object end
local tables, closures, threads = { named {}, named { 1, 2, x = 3 }, named {} }, {}, {}
total, Class = 0, {}
for i = 1, 9 do tables[1][named { i % 3 }] = named {} end
Class.__index = Class
function Class:get(n) return mix(n) end
local function tab() return tables[r(#tables)] end
local function value()
  local pick = r(12)
  if pick <= 4 then return r(300) - 20 end
  return ({ r(9) + 0.5, "k" .. r(200), ("long"):rep(30 + r(4)), r(2) == 1, tab(), print, closures[r(6)] or 0, 2^40 * r(9) })[pick - 4]
end
local function weigh(v)
  if type(v) == "number" then return math.floor(v * 2) % 9973 end
  if type(v) == "string" then return #v + v:byte(-1) end
  return serials[v] or (v and 5 or 7)
end
local function digest(t)
  local n = getmetatable(t) and 1 or 0
  for k, v in pairs(t) do n = (n + weigh(k) * 131 * weigh(v)) % 1000003 end
  return n
end
local meta = {}
for _, name in ipairs { "__add", "__unm", "__len", "__concat", "__band", "__call" } do
  meta[name] = function() return pause(2) end
end
for _, name in ipairs { "__lt", "__eq" } do meta[name] = function() return pause(3) % 2 == 0 end end
function meta.__index(_, key) pause(4); return key == "method" and Class.get or 5 end
function meta.__newindex(_, _, v) mix(pause(v)) end
function meta.__close(_, e) mix(pause(6) + (e and 1 or 0)) end
function meta.__pairs() pause(7); return ipairs { 3, 4 } end
local magic, other = setmetatable({}, meta), setmetatable({}, meta)
local function counter(to) return function(_, n) if n < to then return n + 1, pause(n) end end, nil, 0, magic end
local bodies = {}
local function spawn()
  local body = bodies[r(#bodies)]
  threads[r(8)] = r(2) == 1 and coroutine.create(body) or coroutine.wrap(body)
end
)";

constexpr std::string_view program_end = R"(
function step()
  spawn()
  for place = 1, 8 do
    local thread, ok, n = threads[place], nil, nil
    if type(thread) == "thread" and r(12) == 1 then
      ok = coroutine.close(thread)
    elseif type(thread) == "thread" then
      ok, n = coroutine.resume(thread, r(50), r(50), r(50))
    elseif thread then
      ok, n = pcall(thread, r(50), r(50))
    end
    mix(ok and (n or 1) or 2)
  end
  pcall(bodies[1], 1, 2, 3)
  for place = 1, 6 do mix(closures[place] and closures[place](place) or 0) end
  for _, t in ipairs(tables) do mix(digest(t)) end
  if r(5) == 1 then collectgarbage() end
  state.digest = sum + total
end
)";

// In these, E is an expression, B a block, V a variable that is in scope, and N a new one.

constexpr std::array<std::string_view, 27> expressions{"pause(E)",
                                                       "mix(E)",
                                                       "(E + E)",
                                                       "(E - V)",
                                                       "magic.x",
                                                       "magic[E]",
                                                       "magic[1]",
                                                       "(magic + E)",
                                                       "(2 + magic)",
                                                       "(magic & V)",
                                                       "(-magic)",
                                                       "#magic",
                                                       "magic(E)",
                                                       "magic:method(E)",
                                                       "(magic < other and E or E)",
                                                       "(magic <= other and E or 2)",
                                                       "(magic > 3 and 1 or E)",
                                                       "(magic == other and E or 3)",
                                                       "#('a' .. V .. magic)",
                                                       "((magic .. magic .. V) + 0)",
                                                       "#{ E, E, x = E, pause(E) }",
                                                       "select('#', E, pause(E))",
                                                       "digest(tab())",
                                                       "(function(...) return pause(select(2, ...)) end)(E, E)",
                                                       "select(2, pcall(pause, E))",
                                                       "total",
                                                       "load('return ... + 1')(E)"};

constexpr std::array<std::string_view, 14> simple_statements{
    "V = E % 1000",
    "V, V = E % 1000, magic.y",
    "local N = E",
    "local N <close> = magic; local N = E",
    "magic[E] = E",
    "total = (total + E) % 1000",
    "tab()[value()] = value()",
    "tab()[value()] = nil",
    "tables[r(#tables + 1) % 7 + 1 > #tables and #tables + 1 or r(#tables)] = named { E, link = tab() }",
    "setmetatable(tab(), r(2) == 1 and Class or nil)",
    "do local t = tab(); for i = 1, r(400) do t[r(3) == 1 and 'k' .. i or i] = value() end end",
    "do local t, gone = tab(), r(3); for k in pairs(t) do if weigh(k) % 3 < gone then t[k] = nil end end end",
    "closures[r(6)] = named(function(n) V = (V + n) % 1000; return V + V end)",
    "if r(9) == 1 then error({}) end"};

constexpr std::array<std::string_view, 14> compound_statements{
    "for N = 1, r(3) do B end",
    "for N = 0.5, 1.5 do B end",
    "for _, N in ipairs { E, E } do B end",
    "for _, N in counter(2) do B if r(3) == 1 then break end end",
    "for _, N in pairs(magic) do B end",
    "for word in ('ab c'):gmatch('%a+') do mix(#word) B end",
    "for _, N in utf8.codes('né') do B end",
    "if E % 2 == 0 then do B end else B end",
    "repeat B until r(2) == 1",
    "for _ = 1, 2 do if r(2) == 1 then goto skip end B ::skip:: end",
    "mix(pcall(function(...) B return ... end, E) and 1 or 2)",
    "mix(select(2, xpcall(function() B error({}) end, function() return 8 end)))",
    "mix((function(N, ...) B return E, ... end)(E, E, E))",
    "mix((function(N) B return pause(E) end)(E))"};

class LuaWriter {
public:
    explicit LuaWriter(std::uint64_t seed) : random_{seed} {}

    std::string program() {
        std::string text(program_start);
        for (int body = 0; body < 4; ++body) {
            names_ = {"a", "b"};
            text += "bodies[#bodies + 1] = function(a, b, ...)\n" + block(0, 6) + "end\n";
        }
        return text + std::string(program_end);
    }

private:
    std::size_t below(std::size_t count) { return random_.next() % count; }

    std::string expression(int depth) {
        if (depth > 2 || below(4) == 0) {
            return below(2) == 0 ? std::to_string(below(200)) : names_[below(names_.size())];
        }
        return filled(expressions[below(expressions.size())], depth + 1, 0);
    }

    std::string block(int depth, std::size_t statements) {
        const std::size_t outer = names_.size();
        std::string text;
        for (; statements > 0; --statements) {
            const bool compound = depth < 3 && below(3) == 0;
            const std::span<const std::string_view> forms = compound ? compound_statements : simple_statements;
            const std::size_t before = names_.size();
            text += filled(forms[below(forms.size())], 0, depth + 1) + ";\n";
            names_.resize(compound ? before : names_.size());
        }
        names_.resize(outer);
        return text;
    }

    /// A new variable is in scope in the form's blocks, and after the form.
    std::string filled(std::string_view form, int depth, int block_depth) {
        std::string text;
        std::string declared;
        const std::size_t outer = names_.size();
        for (const char letter : form) {
            if (letter == 'E') {
                text += expression(depth);
            } else if (letter == 'V') {
                text += names_[below(names_.size())];
            } else if (letter == 'N') {
                text += declared = "v" + std::to_string(++count_);
            } else if (letter == 'B') {
                names_.insert(names_.end(), declared.empty() ? 0 : 1, declared);
                text += block(block_depth, 1 + below(3));
                names_.resize(outer);
            } else {
                text += letter;
            }
        }
        names_.insert(names_.end(), declared.empty() ? 0 : 1, declared);
        return text;
    }

    Random random_;
    std::vector<std::string> names_;
    int count_ = 0;
};

} // namespace

std::string random_lua(std::uint64_t seed) {
    return LuaWriter(seed).program();
}

} // namespace tickyard::testing
