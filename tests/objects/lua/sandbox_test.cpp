#include "support/lua_rig.h"

#include "tickyard/core/maths.h"

#include <fmt/core.h>
#include <stock_lua.h>

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string in_step(const std::string& code) {
    return lua_complaints("function step()\n" + code + "\nend");
}

TEST(Sandbox, KeysGoInOrder) {
    const std::string table = "local t, out = { 'x', 'y', b = 1, a = 1, [true] = 1, [-1] = 1, [2.5] = 1 }, ''\n";
    EXPECT_EQ(evaluated(table + "for k in pairs(t) do out = out .. tostring(k) .. ' '; t.b = nil end return out"),
              "-1 1 2 2.5 a true ");
    EXPECT_EQ(evaluated(table + "for k in next, t do out = out .. tostring(k) .. ' '; t[k] = nil end return out"),
              "-1 1 2 2.5 a b true ");
    EXPECT_EQ(evaluated(table + "local a, b = {}, {}; t = { [b] = 1, [print] = 2, [a] = 3, [true] = 4 }\n"
                                "for _, v in pairs(t) do out = out .. v end return out"),
              "4213");
}

TEST(Sandbox, NextKeepsItsOrderWhileALargeTableChanges) {
    // It would pass its budget if each call went through the table, and take minutes if that were not counted.
    EXPECT_EQ(evaluated(R"(local t, last, count = {}, "", 0
        for i = 1, 30000 do t[("k%05d"):format(i * 7919 % 30011)] = true end
        while next(t) do
          local key = next(t)
          assert(key > last)
          t[key], last, count = nil, key, count + 1
          if #key == 6 then t[key .. "+"] = true end
        end
        return count)"),
              "60000");
}

TEST(Sandbox, AnswersAsStockLuaDoes) {
    for (const std::string code : {
             "return #{x=1,2,3} .. 4^1.5 .. 100 * 25^1.5 .. 10^-5 .. 10^23 .. (-8)^3",
             "return tostring({}) ~= tostring({}) and ('%p'):format(print) == ('%p'):format(print)",
             "return load('return x', 'x', 't', { x = 3 })() .. select(2, load('x ='))",
             "local parts = { 'return ', 4, '2' }; return load(function() return table.remove(parts, 1) end)()",
             "s = '' for a, b in ('k=v, =x,'):gmatch('(%w*)=?(%w*)') do s = s .. a .. '|' .. b .. ';' end return s",
             "local s = ''; for a in ('a^b ^c'):gmatch('^.', 3) do s = s .. a end return s",
             "return select(2, pcall(load('local t = {}; return #t.enemies', '=x')))",
             "return select(2, pcall(load('local n; return n ^ 2', '=x')))",
             "return select(2, xpcall(load('local up; return (function() return up.x end)()', '=x'), tostring))",
             "return select(2, pcall(table.insert, {}, 5, 1))",
         }) {
        EXPECT_EQ(evaluated(code), StockLua().run(code)) << code;
    }
}

TEST(Sandbox, ALengthDependsOnlyOnWhatATableHolds) {
    EXPECT_EQ(evaluated("local a, b = { 1, nil, 3, 4 }, {}; b[4] = 4; b[3] = 3; b[1] = 1\n"
                        "return #a == #b, rawlen(a) == #b, select('#', table.unpack(a)) == #b, #'abc', "
                        "#setmetatable({}, { __len = function() return 7 end })"),
              "true, true, true, 3, 7");
    EXPECT_EQ(evaluated("local t = { 1, 2, 3 }; table.insert(t, 1, 0); table.insert(t, 4); return table.remove(t, 2), "
                        "table.remove(t), t, table.remove({})"),
              "1, 4, { 0, 2, 3 }, nil");
}

TEST(Sandbox, MathsIsOurOwn) {
    EXPECT_EQ(evaluated("('%a %a %a'):format(1.7^2.3, math.sin(1e3), math.exp(0.3))"),
              fmt::format("{:a} {:a} {:a}", portable::pow(1.7, 2.3), portable::sin(1e3), portable::exp(0.3)));
    EXPECT_EQ(evaluated("math.log(1000, 10), math.log(8, 2)"), "3.0, 3.0");
    EXPECT_THAT(in_step("local _ = #nil"), AllOf(HasSubstr("game.lua:2"), HasSubstr("length of a nil")));
}

TEST(Sandbox, SortIsStableAndShowsNoAddresses) {
    EXPECT_EQ(
        evaluated(
            "local t = {}; for i = 1, 300 do t[i] = { math.random(5), i } end; table.sort(t, function(a, b) return "
            "a[1] < b[1] end)\n"
            "for i = 2, 300 do assert(t[i - 1][1] * 1000 + t[i - 1][2] < t[i][1] * 1000 + t[i][2]) end return #t"),
        "300");
    EXPECT_THAT(
        evaluated("tostring({}), ('%5s|%%|%p'):format(coroutine.create(print), {}), 0/0, ('%f'):format(-(0/0))"),
        ::testing::MatchesRegex("table: 0x000000.., thread: 0x000000..\\|%\\|0x000000.., nan, nan"));
}

TEST(Sandbox, HasNoWayOut) {
    EXPECT_EQ(
        evaluated("next(os), io.open, debug.sethook, loadfile, dofile, package.loadlib, string.dump, (load '\\27Lua')"),
        "nil, nil, nil, nil, nil, nil, nil, nil");
    EXPECT_THAT(in_step("math.randomseed(os.time())"), HasSubstr("needs no seed"));
    for (const std::string code : {"setmetatable({}, { __gc = print })", "require 'absent'", "state = 1"}) {
        EXPECT_THAT(in_step(code), HasSubstr("game.lua:2: error")) << code;
    }
    EXPECT_EQ(LuaRig(Folder{{"game.lua", "package.path = 'lib/?.lua'; function step() state.n = require('a')() end"},
                            {"lib/a.lua", "local n = 0; return function() n = n + 1; return n end"}})
                  .play(3)["state.n"],
              3);
    EXPECT_EQ(LuaRig(Folder{{"game.lua", "function step() state.n = require('levels.' .. 2) end"},
                            {"levels/2.lua", "return 7"}})
                  .play(1)["state.n"],
              7);
    EXPECT_THAT(lua_complaints("require '../other'"), HasSubstr("outside the game's folder"));
    EXPECT_THAT(complaints_of({{"game.lua", "require 'a'"}, {"a.lua", "require 'a'"}}), HasSubstr("requires itself"));
    EXPECT_EQ(LuaRig(Folder{{"game.lua", "state.n = require('lib.a').n + require('lib/a.lua').n"},
                            {"lib/a.lua", "return { n = 2 }"}})
                  .play(1)["state.n"],
              4);
}

TEST(Sandbox, NothingOutlastsTheBudget) {
    const std::string spin = "function() while true do string.rep('x', 40):find('.-y') end end";
    for (const std::string& code : std::vector<std::string>{
             "while true do end", "while true do pcall(" + spin + ") end",
             "while true do xpcall(" + spin + ", " + spin + ") end",
             "while true do coroutine.resume(coroutine.create(" + spin + ")) end",
             "local _ <close> = setmetatable({}, { __close = " + spin + " }); (" + spin + ")()",
             "coroutine.wrap(function() local _ <close> = setmetatable({}, { __close = " + spin + " }); (" + spin +
                 ")() end)()",
             "pcall(string.find, ('a'):rep(40), ('a*'):rep(20) .. 'b')", "table.move({}, 1, 1e15, 2)",
             "::again:: goto again", "local function f() return f() end f()", "repeat until false",
             "while true do load('return') end"}) {
        EXPECT_THAT(in_step(code), AllOf(HasSubstr("game.lua:2: error"), HasSubstr("budget"))) << code;
    }
    for (const std::string code :
         {"pcall(string.rep, 'x', 1e10)", "local s = 'x'; while true do pcall(function() s = s .. s end) end"}) {
        EXPECT_THAT(in_step(code), AllOf(HasSubstr("game.lua:2: error"), HasSubstr("256 MB"))) << code;
    }
    EXPECT_THAT(in_step("local function deep() return 1 + deep() end deep()"),
                AllOf(HasSubstr("game.lua:2: error"), HasSubstr("stack overflow")));
}

TEST(Sandbox, TheBudgetCountsWhatRunsAndNotWhatIsSkipped) {
    std::string skipped;
    for (int line = 0; line < 200; ++line) {
        skipped += "n = n * n + 1\n";
    }
    const std::string function =
        "local function f(n) if n < 0 then " + skipped + " end if n > 0 then return n end " + skipped + " end ";
    EXPECT_EQ(in_step(function + "for i = 1, 4e6 do f(i) end"), "");
    EXPECT_THAT(in_step(function + "for i = 1, 9e6 do f(i) end"), HasSubstr("budget"));
}

TEST(Sandbox, OrdinaryPatternsAndCoroutinesStillWork) {
    EXPECT_EQ(evaluated("('k = (a(b))c'):match('^(%w+)%s*=%s*(%b())()')"), "k, (a(b)), 11");
    EXPECT_EQ(
        evaluated("(('THE (quick) fox '):rep(9999):gsub('%f[%a][%l]+', '')):sub(1, 7), ('a.b'):find('.', 1, true)"),
        "THE () , 2, 2");
    EXPECT_EQ(evaluated("local sum = 0; for n in coroutine.wrap(function() for i = 1, 3 do pcall(coroutine.yield, i) "
                        "end end) do sum = sum + n end\n"
                        "return sum, xpcall(error, function(e) return e .. '!' end, 'no', 0)"),
              "6, false, no!");
}

TEST(Sandbox, ReadsFilesAsPeopleSaveThem) {
    EXPECT_THAT(lua_complaints("\xef\xbb\xbf#!/bin/lua\r\n-- caf\xe9\r\rerror('here')"),
                HasSubstr("game.lua:4: error: here"));
    EXPECT_THAT(lua_complaints(std::string("\xff\xfe\n\0x\0", 6)), HasSubstr("game.lua:2: error"));
    EXPECT_THAT(lua_complaints(std::string("\x1bLua\0", 5)), HasSubstr("not a text file"));
}

TEST(Failure, SaysWhichKindOfGameHasWhatIsMissing) {
    LuaRig game("", "0 send lua Checkpoint({1,1})");
    EXPECT_THAT(game.complaints(1), AllOf(HasSubstr("only a course has"), ::testing::Not(HasSubstr("decimals"))));
}

TEST(Failure, LeavesTheGameAsItWasAndAnEditCarriesOn) {
    LuaRig game("function step() state.n = (state.n or 0) + 1; MakeObject {}; assert(state.n < 3) end");
    EXPECT_THAT(game.complaints(9), HasSubstr("assertion failed"));
    EXPECT_EQ(game["object_count"], 2);
    game.reload({{"game.lua", "function step() state.n = state.n + 10 end"}});
    EXPECT_EQ(game.play(1)["state.n"], 12);
    EXPECT_THAT(game.ask("state.n = 0; MakeObject {}; error('boom')"), HasSubstr("boom"));
    EXPECT_EQ(game["state.n"], 22);
    EXPECT_EQ(game["object_count"], 2);
}

} // namespace
} // namespace tickyard::testing
