// Whatever a script can reach is state. The rig plays each game under the sync test, which rolls back and loads saves.
#include "support/lua_rig.h"

#include "timeline/difference.h"

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(Variables, AnyValueSurvivesTheSyncTest) {
    LuaRig game(R"(local kept = { list = { 1, 2.0, "three", false }, [true] = 1, [-2.5] = "\0\255", [print] = print,
          v = Vector(1, 2, 3), turn = Orientation { yaw = 3 }, big = math.maxinteger, least = math.mininteger,
          far = math.huge, zero = -0.0, nan = 0 / 0, long = ("x"):rep(999), bound = Bind("posori.position") }
        kept[kept], kept[kept.long], kept.main = kept, 5, coroutine.running()
        function step()
          kept.v.x = kept[kept].v.x + 1
          state.x, state.types = kept.v.x, math.type(kept.list[1]) .. math.type(kept.list[2])
          state.rest = table.concat({ 1 / kept.zero, kept.nan, -kept.nan, kept[("x"):rep(999)], kept.least }, " ")
          assert(kept[print] == print and kept.main == coroutine.running())
        end)");
    EXPECT_EQ(game.play(3)["state.x"], 4);
    EXPECT_EQ(game.text("state.types"), "integerfloat");
    EXPECT_EQ(game.text("state.rest"), "-inf nan nan 5 -9223372036854775808");
}

TEST(Variables, TheLibrariesTablesAreStateToo) {
    LuaRig game(R"(function step()
          string.count = (string.count or 0) + 1
          getmetatable("").__mod = function(text, n) return text .. n end
          state.text = "n" % ("").count
        end)");
    EXPECT_EQ(game.play(9).text("state.text"), "n9");
}

TEST(Variables, IteratorsGoOnAfterASave) {
    LuaRig game(R"(local words, objects, letters = ("a b c d e"):gmatch("%a"), nil, coroutine.wrap(function()
          for key in pairs { z = 1, y = 1, x = 1, w = 1 } do coroutine.yield(key) end
        end)
        function init() for _ = 1, 4 do MakeObject {} end; objects = Each(); state.seen = "" end
        function step() state.seen = state.seen .. words() .. objects().id .. letters() end)");
    EXPECT_EQ(game.play(4).text("state.seen"), "a1wb2xc3yd4z");
}

TEST(Variables, AHandleCanBeKeptAndBeAKey) {
    LuaRig game(R"(local hero, body, place, hits = nil, nil, nil, {}
        Component("count", { step = function(self) hits[self] = (hits[self] or 0) + 1; state.own = hits[self] end })
        function init()
          hero = Object(MakeObject { name = "hero", posori = {}, count = {} })
          body, place = hero.posori, hero.posori.position
        end
        function step()
          body.position.x = body.position.x + 1
          place.y = 7
          hits[Object("hero")] = (hits[hero] or 0) + 1
          state.hits, state.hero = hits[hero], hero
          collectgarbage()
        end)");
    EXPECT_EQ(game.play(5)["objects.hero.posori.position.x"], 5);
    EXPECT_EQ(game["objects.hero.posori.position.y"], 0);
    EXPECT_EQ(std::tuple(game["state.hits"], game["state.own"], game["state.hero"]), std::tuple(5, 5, 1));
    EXPECT_THAT(game.ask("Destroy(hero); return Object(hero), hits[hero], hero.posori"), HasSubstr("destroyed"));
    EXPECT_THAT(lua_complaints("local q; function init() q = Query.contacts_of(MakeObject {}) end\n"
                               "function queries() Query.contacts_of(1); return q end"),
                HasSubstr("no query of this tick"));
}

TEST(Variables, ProbesFollowSharedTablesAndStopAtCycles) {
    LuaRig game(R"(function init()
          local a = { n = 1, f = print }
          a.me, state.list, state.first = a, { a, a }, a
          local web = {}
          for i = 1, 40 do web[i] = {} end
          for _, each in ipairs(web) do table.move(web, 1, 40, 1, each) end
          state.web = web
        end)");
    EXPECT_EQ(game.play(1)["state.list.2.me.me.n"], 1);
    const Value all = *game.run().game().probe("");
    EXPECT_EQ(*all.find("state.list.2"), Value(Value::Map{{"f", "function"}, {"me", "table"}, {"n", 1}}));
    EXPECT_EQ(*all.find("state.first"), *all.find("state.list.2"));
    EXPECT_THAT(game.run().game().summary(), HasSubstr("state = { first = { f = print, me = { f = print"));
}

TEST(Variables, ARestartBeginsThemAfreshAndKeepsSaved) {
    LuaRig game(R"(local ticks, best = 0, nil
        function init() saved.runs = saved.runs or { n = 0 }; best = saved.runs end
        function step()
          ticks = ticks + 1
          state.ticks = ticks
          if ticks == 3 then best.n = best.n + 1; Restart() end
        end)");
    EXPECT_EQ(game.play(8)["state.ticks"], 2);
    EXPECT_EQ(game["saved.runs.n"], 2);

    const std::unique_ptr<Game> later = game.run().game().clone();
    later->set_saved(Value::Map{{"runs", Value::Map{{"n", 10}}}});
    game.run().jump_to(later->clone());
    EXPECT_EQ(game.play(1)["saved.runs.n"], 11);
    EXPECT_THAT(lua_complaints("function step() saved.f = { print } end"), HasSubstr("saved.f.1 is a function"));
}

TEST(Variables, WhatDrawWritesIsUndoneAndNamedOnce) {
    LuaRig game(R"(local hud = { frames = { 0 }, same = 1 }
        function init() MakeObject { name = "a" } end
        function step() state.frames = hud.frames[1] end
        function draw()
          hud.same = 1; tostring({}); Object("a")
          if Time() > 0.04 then hud.frames[1] = hud.frames[1] + 1; leaked = {} end
        end)");
    game.play(1).scene();
    game.play(2).scene();
    game.scene();
    EXPECT_THAT(game.complaints(1), AllOf(HasSubstr("game.lua:4: warning"), HasSubstr("draw changed leaked")));
    game.scene();
    EXPECT_EQ(game.play(1)["state.frames"], 0);
}

TEST(Variables, WeakEntriesGoAtACollectionAndNoSooner) {
    LuaRig game(R"(local key = {}
        local values, keys = setmetatable({}, { __mode = "v" }), setmetatable({}, { __mode = "k" })
        local function count(t) local n = 0; for _ in pairs(t) do n = n + 1 end; return n end
        function init()
          for i = 1, 200 do values[i] = {} end
          values.text, values.kept = ("x"):rep(999), key
          local chained, lost = {}, {}
          keys[chained], keys[key], keys[lost] = { 1 }, chained, { lost }
          for _ = 1, 1e5 do local _ = {} end
        end
        function step() state.counts = count(values) .. " " .. count(keys) end)");
    EXPECT_EQ(game.play(2).text("state.counts"), "202 3");
    game.ask("collectgarbage()");
    EXPECT_EQ(game.play(1).text("state.counts"), "2 2");
}

TEST(Variables, GarbageDoesNotPileUp) {
    LuaRig game(Folder{{"game.lua", R"(function step()
          last = {}
          for i = 1, 100 do last[i] = { last, ("x"):rep(200) .. Time(), Object(MakeObject {}) }; Destroy(last[i][3]) end
          state.most = math.max(state.most or 0, collectgarbage("count"))
        end)"}},
                "", {}, false);
    EXPECT_LT(game.play(600)["state.most"], 150);
}

TEST(Variables, HistoryGrowsByWhatChanges) {
    LuaRig game(Folder{{"game.lua", R"(local list, map, text = {}, {}, ("x"):rep(1e6)
          for i = 1, 1e5 do list[i], map["k" .. i] = i, { i } end
          function step() list[#list + 1], list[777], map.k5, map[Time()], state.text = 1, Time(), nil, 1, text end)"}},
                "", {}, false);
    const std::unique_ptr<Game> before = game.play(2).run().game().clone();
    EXPECT_LT(game.play(1).run().game().inspectable()->unshared_bytes(*before), 40'000);
}

TEST(Variables, ADifferenceIsNamedByTheShortestPath) {
    LuaRig game(R"(local boss = { parts = { { health = 3 } } }
        local function counter() local n = 0; return function() n = n + 1 end end
        tick = counter()
        walk = coroutine.wrap(function() for place = 1, 9 do coroutine.yield(boss) end end)
        walk())");
    const auto difference_after = [&](const std::string& code) {
        const std::unique_ptr<Game> before = game.run().game().clone();
        game.ask(code);
        return first_difference_in_variables(game.run().game(), *before).value_or("");
    };
    EXPECT_EQ(difference_after("boss.parts[1].health = 2.5"), "boss.parts.1.health is 2.5, not 3");
    EXPECT_EQ(difference_after("tick()"), "tick.n is 1, not 0");
    EXPECT_EQ(difference_after("boss.name = 'Rex'"), "boss.name is \"Rex\", not missing");
    EXPECT_EQ(difference_after("walk()"), "walk.place is 2, not 1");
    EXPECT_EQ(difference_after("return 1"), "");
}

TEST(Variables, TheInspectorListsThemAndEditsThroughTheConsole) {
    LuaRig game("local boss = { parts = { { health = 3 } } }\nfunction step() state.health = boss.parts[1].health end");
    const std::vector<DebugPage> pages = game.run().game().inspectable()->debug_pages(0);
    DebugItem item = std::ranges::find(pages, "Variables", &DebugPage::title)->items.at(0);
    for (const char* name : {"boss", "parts", "1", "health"}) {
        const std::vector<DebugItem> children = item.children();
        ASSERT_EQ(std::ranges::count(children, name, &DebugItem::label), 1) << name;
        item = *std::ranges::find(children, name, &DebugItem::label);
    }
    EXPECT_EQ(item.text, "3");
    send(game, item.command + "9");
    EXPECT_EQ(game["state.health"], 9);
}

TEST(Variables, TheMemoryLimitIsMetOnTheSameTickAfterALoad) {
    const Folder files{{"game.lua", R"(local hoard, big = {}, ("x"):rep(1 << 20)
        function step() for _ = 1, 30 do hoard[#hoard + 1] = big .. #hoard end; state.n = #hoard end)"}};
    LuaRig game(files, "", {}, false);
    const Value saved = game.play(2).run().game().save();
    EXPECT_THAT(game.complaints(20), HasSubstr("256 MB"));
    const double straight = game["state.n"];
    game.run().jump_to(game.run().content().restore({}, saved));
    EXPECT_THAT(game.complaints(20), HasSubstr("256 MB"));
    EXPECT_EQ(game["state.n"], straight);
    EXPECT_GE(straight, 210);
}

TEST(Variables, CopiesStepApartOnManyThreads) {
    LuaRig game(
        "local n = 0; function step() n = n + math.random(9); Object(MakeObject { generic = {} }).generic.n = n end");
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

TEST(Globals, SlipsAreWarnedOfAndHabitsAreNot) {
    const auto warnings = [](const char* lua) {
        Diagnostics diagnostics;
        loaded({{"game.lua", lua}, {"lib.lua", "return jit and ngx or {}"}}, diagnostics);
        return diagnostics.describe();
    };
    EXPECT_THAT(warnings("local score = 0\nfunction step() scroe = score + 1 end"),
                AllOf(HasSubstr("game.lua:2: warning: nothing reads the global 'scroe'"), HasSubstr("'score'?")));
    EXPECT_THAT(
        warnings("game_over = false\nfunction step() if game_ovr then Finish() end end"),
        AllOf(HasSubstr("game.lua:2: warning: nothing assigns the global 'game_ovr'"), HasSubstr("'game_over'?")));
    EXPECT_THAT(warnings("local scroe = 0\nfunction step() score = score + 1 end"),
                HasSubstr("game.lua:1: warning: nothing uses the local 'scroe'"));
    EXPECT_THAT(warnings("Object = require 'lib'"),
                HasSubstr("game.lua:1: warning: this replaces the engine's own 'Object'"));
    EXPECT_EQ(warnings("local Object = require 'lib'; function init() lives, _G.level = 3, 1 end\n"
                       "function step() lives = lives + level; state.f = loadstring or load end"),
              "");
}

} // namespace
} // namespace tickyard::testing
