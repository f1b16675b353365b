#include "support/lua_rig.h"

#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string in_step(const std::string& code) {
    return lua_complaints("function step()\n" + code + "\nend");
}

TEST(State, AnyPlainDataSurvivesTheSyncTest) {
    LuaRig game(R"(local game = state
        state.first = 1
        function init()
          state = { first = game.first, list = { 1, 2.0, "three", false },
            [true] = 1, [-2.5] = "\0\255", [7] = { ["$vector"] = 1 }, v = Vector(1, 2, 3),
                    turn = Orientation { yaw = 3 }, big = math.maxinteger, far = math.huge, zero = -0.0, empty = {} }
        end
        function step() game.v.x = game.v.x + 1; state.types = math.type(state.list[1]) .. math.type(state.list[2]) end)");
    EXPECT_EQ(game.play(3)["state.v.x"], 4);
    EXPECT_EQ(game["state.first"], 1);
    EXPECT_EQ(game.text("state.types"), "integerfloat");
}

TEST(State, WhatIsNotPlainIsNamedByItsPath) {
    EXPECT_THAT(in_step("state.a = { { f = print } }"),
                AllOf(HasSubstr("game.lua:2"), HasSubstr("state.a.1.f is a function")));
    EXPECT_THAT(in_step("state.a = {}; state.b = { c = state.a }"),
                HasSubstr("state.b.c is the same table as state.a"));
    EXPECT_THAT(in_step("state.me = state"), HasSubstr("state.me is the same table as state"));
    EXPECT_THAT(in_step("state.n = 0 / 0"), HasSubstr("state.n is not a number"));
    EXPECT_THAT(in_step("state.t = { [{}] = 1 }"), HasSubstr("state.t has a key"));
    EXPECT_THAT(in_step("state.t = setmetatable({}, {})"), HasSubstr("state.t has a metatable"));
    EXPECT_THAT(in_step("state.o = Object(MakeObject {})"), HasSubstr("keep its .id"));
    EXPECT_THAT(in_step("for _ = 1, 99 do state.t = { state.t } end"), HasSubstr("tables deep"));
}

TEST(State, TheSyncTestNamesTheProbeAndTheLocalThatHidesState) {
    EXPECT_THAT(LuaRig("\nlocal n = 0\nfunction step() n = n + 1; state.n = n end").complaints(9),
                AllOf(HasSubstr("game.lua:2: error"), HasSubstr("the probe state.n"), HasSubstr("local 'n'")));
    EXPECT_THAT(LuaRig("seen = { {} }\nfunction step() state.n = #seen[1]; table.insert(seen[1], 1) end").complaints(9),
                HasSubstr("global 'seen'"));
    // This one rolls back perfectly, and goes wrong only in a new Lua state.
    EXPECT_THAT(LuaRig("local hero\nfunction init() hero = MakeObject { generic = {} } end\nfunction step() "
                       "Object(hero).generic.a = 1 end")
                    .complaints(9),
                AllOf(HasSubstr("from a save"), HasSubstr("local 'hero'")));
}

TEST(State, CopiesStepApartOnManyThreads) {
    LuaRig game("function step() state.n = (state.n or 0) + math.random(9); Object(MakeObject { generic = {} "
                "}).generic.n = state.n end");
    const Hash before = game.play(2).run().game().hash();
    JobPool jobs(4);
    std::vector<Hash> hashes(8);
    jobs.for_each(hashes.size(), [&](std::size_t index) {
        const std::unique_ptr<Game> copy = game.run().game().clone();
        for (int count = 0; count < 10; ++count) {
            Tick tick{jobs};
            copy->step(std::vector<Input>(1), tick);
        }
        hashes[index] = copy->hash();
    });
    EXPECT_EQ(game.run().game().hash(), before);
    EXPECT_THAT(hashes, ::testing::Each(game.play(10).run().game().hash()));
}

TEST(Sandbox, KeysGoInOrder) {
    const std::string table = "local t, out = { 'x', 'y', b = 1, a = 1, [true] = 1, [-1] = 1, [2.5] = 1 }, ''\n";
    EXPECT_EQ(evaluated(table + "for k in pairs(t) do out = out .. tostring(k) .. ' '; t.b = nil end return out"),
              "-1 1 2 2.5 a true ");
    EXPECT_EQ(evaluated(table + "for k in next, t do out = out .. tostring(k) .. ' '; t[k] = nil end return out"),
              "-1 1 2 2.5 a b true ");
    EXPECT_THAT(in_step("for _ in pairs { [{}] = 1 } do end"), AllOf(HasSubstr("game.lua:2"), HasSubstr("no order")));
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

TEST(Sandbox, RewrittenOperatorsKeepTheirMeaning) {
    EXPECT_EQ(evaluated("-2^2, 2^-1, 2^3^2, (2^3)^2, 2^#'abc', -#'ab' + 1, 2 * 3^2, '3'^2, '#^' .. [[#^]], #'a'..#'bc' "
                        "--[[ ^ ]] -- #"),
              "-4.0, 0.5, 512.0, 64.0, 8.0, -1, 18.0, 9.0, #^#^, 12");
    EXPECT_EQ(evaluated("('%a %a %a'):format(1.7^2.3, math.sin(1e3), math.exp(0.3))"),
              fmt::format("{:a} {:a} {:a}", portable::pow(1.7, 2.3), portable::sin(1e3), portable::exp(0.3)));
    EXPECT_EQ(evaluated("math.log(1000, 10), math.log(8, 2)"), "3.0, 3.0");
    EXPECT_THAT(in_step("local _ = #nil"), AllOf(HasSubstr("game.lua:2"), HasSubstr("length of a nil")));
}

TEST(Sandbox, ANumberMayBeginWithAPlusAndSumsKeepTheirMeaning) {
    EXPECT_EQ(evaluated("+1, (+.5), 2^+2, 3-+1, 2*+3, 1e+1, 1.+1, (1)+1, 1 +1, #'+1'+1, [[2]]+1, nil or +4, '=+1'"),
              "1, 0.5, 4.0, 2, 6, 10.0, 2.0, 2, 2, 3, 3, 4, =+1");
    EXPECT_THAT(in_step("state.a +1"), HasSubstr("near '+'"));
    EXPECT_THAT(in_step("state.a =+ 1"), HasSubstr("write a = a + 1"));
    EXPECT_THAT(in_step("state.a = +1,5"), HasSubstr("decimals"));
}

TEST(Sandbox, SortIsStableAndShowsNoAddresses) {
    EXPECT_EQ(
        evaluated(
            "local t = {}; for i = 1, 300 do t[i] = { math.random(5), i } end; table.sort(t, function(a, b) return "
            "a[1] < b[1] end)\n"
            "for i = 2, 300 do assert(t[i - 1][1] * 1000 + t[i - 1][2] < t[i][1] * 1000 + t[i][2]) end return #t"),
        "300");
    EXPECT_EQ(
        evaluated("tostring({}), tostring(print), ('%5s|%%|%s'):format({}, coroutine.create(print)), tostring(0/0)"),
        "table, function, table|%|thread, nan");
    EXPECT_THAT(in_step("string.format('%p', {})"), HasSubstr("no %p"));
}

TEST(Sandbox, HasNoWayOut) {
    EXPECT_EQ(evaluated("os, io, debug, load, loadfile, dofile, package, collectgarbage, string.dump"),
              "nil, nil, nil, nil, nil, nil, nil, nil, nil");
    for (const std::string code :
         {"x = 1", "rawset(_G, 'x', 1)", "print = nil", "setmetatable(_G, {})", "setmetatable({}, { __gc = print })",
          "local mt = {}; setmetatable({}, mt); mt.__mode = 'k'", "require 'late'"}) {
        EXPECT_THAT(in_step(code), HasSubstr("game.lua:2: error")) << code;
    }
    EXPECT_THAT(lua_complaints("require '../other'"), HasSubstr("outside the game's folder"));
    EXPECT_THAT(complaints_of({{"game.lua", "require 'a'"}, {"a.lua", "require 'a'"}}), HasSubstr("requires itself"));
    EXPECT_EQ(LuaRig(Folder{{"game.lua", "state.n = require('lib.a').n + require('lib/a.lua').n"},
                            {"lib/a.lua", "return { n = 2 }"}})
                  .play(1)["state.n"],
              4);
}

TEST(Sandbox, NothingOutlastsTheBudget) {
    const std::string spin = "function() while true do string.rep('x', 9999) end end";
    for (const std::string& code : std::vector<std::string>{
             "while true do end", "while true do pcall(" + spin + ") end",
             "while true do xpcall(" + spin + ", " + spin + ") end",
             "while true do coroutine.resume(coroutine.create(" + spin + ")) end",
             "local _ <close> = setmetatable({}, { __close = " + spin + " }); (" + spin + ")()",
             "coroutine.wrap(function() local _ <close> = setmetatable({}, { __close = " + spin + " }); (" + spin +
                 ")() end)()",
             "pcall(string.find, ('a'):rep(40), ('a*'):rep(20) .. 'b')", "table.move({}, 1, 1e15, 2)"}) {
        EXPECT_THAT(in_step(code), AllOf(HasSubstr("game.lua:2: error"), HasSubstr("budget"))) << code;
    }
    for (const std::string code :
         {"pcall(string.rep, 'x', 1e10)", "local s = 'x'; while true do pcall(function() s = s .. s end) end"}) {
        EXPECT_THAT(in_step(code), AllOf(HasSubstr("game.lua:2: error"), HasSubstr("256 MB"))) << code;
    }
    EXPECT_THAT(in_step("local function deep() return 1 + deep() end deep()"),
                AllOf(HasSubstr("game.lua:2: error"), HasSubstr("stack overflow")));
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
