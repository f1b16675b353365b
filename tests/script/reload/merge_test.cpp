// Editing a game's Lua while it runs. Each edit is tried on the running game and on a save of it.
#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Edited {
public:
    explicit Edited(std::string lua, int ticks = 3) : lua_(std::move(lua)), game(Folder{{"game.lua", lua_}}) {
        game.play(ticks);
    }

    /// Replaces text, plays a tick, and returns what is said.
    std::string edit(std::initializer_list<std::pair<std::string, std::string>> changes) {
        for (const auto& [from, to] : changes) {
            EXPECT_THAT(lua_, HasSubstr(from));
            for (std::size_t at = lua_.find(from); at != std::string::npos; at = lua_.find(from, at + to.size())) {
                lua_.replace(at, from.size(), to);
            }
        }
        const Value saved = game.run().game().save();
        game.reload({{"game.lua", lua_}});
        EXPECT_EQ(game.run().content().restore({}, saved)->hash(), game.run().game().hash());
        game.run().test_sync();
        return game.complaints(1);
    }

    std::string seen() const { return game.text("state.seen"); }

private:
    std::string lua_;

public:
    LuaRig game;
};

TEST(Reload, APlayedValueStaysAndAnUnplayedOneTakesTheFiles) {
    Edited game(R"(local SPEED, distance = 1, 0
        Rules = { gravity = 9, lives = 3, way = Vector(1, 0), name = ("long"):rep(50), gone = 1 }
        function step()
          distance, Rules.lives, Rules.gone = distance + SPEED, Rules.lives - 1, nil
          state.seen = table.concat({ distance, Rules.gravity, Rules.lives, Rules.way.x, #Rules.name, Rules.gone or "-" }, " ")
        end)");
    EXPECT_EQ(
        game.edit(
            {{"= 1, 0", "= 10, 500"}, {"9, lives = 3", "20, lives = 99"}, {"(1, 0)", "(2, 0)"}, {"(50)", "(60)"}}),
        "");
    EXPECT_EQ(game.seen(), "13 20 -1 2.0 240 -");
    EXPECT_EQ(game.edit({{"= 10, ", "= 100, "}}), "");
    EXPECT_EQ(game.seen(), "113 20 -2 2.0 240 -");
}

TEST(Reload, InstancesClosuresAndTimersTakeNewCode) {
    Edited game(R"(local Bat = {}; Bat.__index = Bat
        function Bat:cry() return "eek" end
        local function idle() return "idle" end
        local function counter() local n = 0; return function() n = n + 1; return n end end
        local bat, count, mode, late
        function init()
          bat, count, mode = setmetatable({}, Bat), counter(), idle
          After(1, function() late = "never" end)
          After(4 / 60, function() late = "late" end)
        end
        function step() state.seen = table.concat({ bat:cry(), count(), mode(), tostring(mode == idle), late or "" }, " ") end)");
    EXPECT_EQ(game.edit({{"return \"eek\" end", "return self:call() end\nfunction Bat:call() return \"squeak\" end"},
                         {"local Bat", "local STRIDE = 10\nlocal Bat"},
                         {"n + 1", "n + STRIDE"},
                         {"\"idle\"", "\"resting\""},
                         {"  After(1,", "  After(9, function() print(bat) end)\nAfter(1,"},
                         {"\"late\"", "\"later\""}}),
              "");
    EXPECT_EQ(game.seen(), "squeak 13 resting true later");
}

TEST(Reload, AListThatPlayHasResizedIsKeptWhole) {
    Edited game(R"(local queue, names = { "a", "b", "c", "d", "e" }, { "x", "y" }
        function step() table.remove(queue, 1); names[1] = "z"; state.seen = table.concat(queue) .. table.concat(names) end)");
    game.edit({{"\"e\" }", R"("e", "f" })"}, {"\"y\" }", R"("Y", "w" })"}});
    EXPECT_EQ(game.seen(), "ezYw");
}

TEST(Reload, PointingAVariableAtAnotherTableDoesNotSwapTheTwo) {
    Edited game(R"(modes = { menu = { name = "menu", ticks = 0 }, play = { name = "play", ticks = 0 } }
        first = modes.menu
        function step() first.ticks = first.ticks + 1; state.seen = modes.menu.ticks .. " " .. modes.play.ticks end)");
    game.edit({{"= modes.menu\n", "= modes.play\n"}});
    EXPECT_EQ(game.seen(), "3 1");
}

TEST(Reload, AWaitingTaskFinishesItsCallInOldCode) {
    Edited game(R"(local GAIN, total = 1, 0
        local function gain() return GAIN end
        local function round()
          for _ = 1, 6 do total = total + gain(); state.seen = "old " .. total; Wait() end
        end
        function init() Task(function() while true do round() end end) end)");
    EXPECT_EQ(game.edit({{"local GAIN, total = 1", "\nlocal GAIN, total = 10"}}), "");
    EXPECT_THAT(game.edit({{"\"old \"", "\"new \""}, {"return GAIN", "return 10 * GAIN"}}),
                AllOf(HasSubstr("game.lua:4: warning"), HasSubstr("'round'"), HasSubstr("old code")));
    EXPECT_EQ(game.seen(), "old 114");
    EXPECT_EQ(game.game.play(1).text("state.seen"), "new 214");
}

TEST(Reload, AnErrorInOldCodeQuotesThatCodeAndSaysSo) {
    Edited game(R"(function init() Task(function() Wait(0.5)
        state.seen = nil + 1
        end) end)");
    game.edit({{"nil + 1", "2"}});
    EXPECT_THAT(game.game.complaints(60),
                AllOf(HasSubstr("state.seen = nil + 1"), HasSubstr("game.lua:2 is from before your edit")));
}

TEST(Reload, ARenamedLocalGlobalFieldOrClassKeepsItsValue) {
    Edited game(R"(local Gem, score = {}, 0
        Gem.__index = Gem
        function Gem.new() return setmetatable({ worth = 0 }, Gem) end
        world = { day = 0 }
        function init() gem = Gem.new() end
        function step()
          score, world.day, gem.worth = score + 1, world.day + 1, gem.worth + 1
          state.seen = score .. world.day .. gem.worth .. tostring(getmetatable(gem) == Gem)
        end)");
    EXPECT_EQ(
        game.edit({{"Gem", "Jewel"}, {"score", "points"}, {"world", "land"}, {"day", "night"}, {"worth", "value"}}),
        "");
    EXPECT_EQ(game.seen(), "444true");
}

TEST(Reload, WhatIsCommentedOutLosesNothing) {
    Edited game(R"(local score, bag = 0, { coins = {} }
        world = { day = 0 } --]]
        function step()
          score, world.day = score + 1, world.day + 1; table.insert(bag.coins, 1)
          state.seen = score .. #bag.coins .. world.day --]]
        end)");
    EXPECT_THAT(game.edit({{"local score", "--[[local score"}, {"score, world", "--[[score, world"}}),
                AllOf(HasSubstr("the local 'score'"), HasSubstr("the local 'bag'"), HasSubstr("kept aside")));
    game.edit({{"--[[", ""}});
    EXPECT_EQ(game.seen(), "444");
}

TEST(Reload, RowsAndKeysAreKnownByWhatTheyHold) {
    Edited game(
        R"(local shop = { { name = "sword", price = 5 }, { name = "shield", price = 7 }, { name = "hat", price = 1 } }
        local coins = {}
        for x = 1, 3 do coins[{ x = x }] = { seen = 0 } end
        function init()
          shop[1].owned, chosen = true, shop[2]
          for coin, notes in pairs(coins) do notes.seen = coin.x; coins[coin] = coin.x ~= 2 and notes or nil end
        end
        function step()
          local sum = 0
          for coin, notes in pairs(coins) do sum = sum + coin.x * 10 + notes.seen end
          state.seen = sum .. chosen.name .. chosen.price
          for _, item in ipairs(shop) do state.seen = state.seen .. " " .. item.name .. (item.owned and "!" or "") end
        end)");
    game.edit({{"shop = { ", "shop = { { name = \"potion\", price = 2 }, "},
               {"price = 7", "price = 8"},
               {"x = 1, 3", "x = 0, 3"}});
    EXPECT_EQ(game.seen(), "44shield8 potion sword! shield hat");
    game.edit({{"{ name = \"sword\", price = 5 }, ", ""}});
    EXPECT_EQ(game.seen(), "44shield8 potion shield hat");
}

TEST(Reload, AHandlerIsKnownByTheTextBeforeIt) {
    Edited game(R"(local handlers, health = {}, 100
        local function on(name, work) handlers[name] = work end
        function init()
          on("hit", function() health = health - 1 end)
        end
        function step() handlers.hit(); state.seen = health end)");
    EXPECT_EQ(game.edit({{"on(\"hit", "on(\"heal\", function() health = health + 50 end)\non(\"hit"}, {"- 1", "- 2"}}),
              "");
    EXPECT_EQ(game.seen(), "95");
    EXPECT_THAT(
        game.edit({{"on(\"hit\", function() health = health - 2", "on(\"rest\", function() health = health + 9"}}),
        HasSubstr("no longer has"));
    EXPECT_EQ(game.seen(), "93");
}

TEST(Reload, LocalsOfOneNameKeepTheirOwnValues) {
    Edited game(R"(local n = 0; local function a() n = n + 1; return n end
        local n = 0; local function b() n = n + 10; return n end
        function step() state.seen = a() .. " " .. b() end)");
    game.edit(
        {{"local n = 0; local function a", "local n = 0; function c() return n end\nlocal n = 0; local function a"}});
    EXPECT_EQ(game.seen(), "4 40");
}

TEST(Reload, AClosureThatCannotTakeNewCodeSaysSoAndGoesOn) {
    Edited game(R"(local function make(name) local size = 2; return function() return name end end
        function init() a, b = make("a"), function() return "b" end end
        function step() state.seen = a() .. b() end)");
    EXPECT_THAT(game.edit({{"return name", "return name .. size"}, {"function() return \"b\" end", "nil"}}),
                AllOf(HasSubstr("did not keep 'size'"), HasSubstr("no longer has")));
    EXPECT_EQ(game.seen(), "ab");
    game.edit({{"name .. size", "name:upper()"}, {"), nil", "), function() return \"B\" end"}});
    EXPECT_EQ(game.seen(), "AB");
}

TEST(Reload, ModulesAndRenamedScriptsKeepTheirLocals) {
    const std::string counter = "local n = 0; return { add = function() n = n + 1; return n end }";
    const std::string script =
        "local lib, own = require 'lib', 0; function step() own = own + 1; state.seen = lib.add() .. own end";
    const auto folder = [&](const std::string& name, const std::string& lib, const std::string& more) {
        return Folder{
            {"game.layout", "box at=0,0,-1 size=9,9,1\nscript " + name}, {name, script + more}, {"lib.lua", lib}};
    };
    LuaRig game(folder("a.lua", counter, ""));
    const Hash hash = game.play(2).run().game().hash();
    game.reload(folder("b.lua", counter, ""));
    EXPECT_EQ(game.run().game().hash(), hash);
    game.reload(folder("c.lua", "local n = 0; return { add = function() n = n + 5; return n end }", "\nspare = {}"));
    EXPECT_EQ(game.play(1).text("state.seen"), "73");
}

TEST(Reload, AHookAndACallbackCanBeAddedAndRemoved) {
    Edited game(R"(Component("a", { step = function() state.seen = "hook" end })
        function init() kept = Object(MakeObject { a = {} }).a end
        function step() state.steps = (state.steps or 0) + 1 end)");
    game.edit({{"step = function() state.seen = \"hook\" end", ""},
               {"function step()", "function queries() state.seen = 1 end\nfunction spare()"}});
    EXPECT_EQ(std::pair(game.seen(), game.game["state.steps"]), std::pair(std::string("1"), 3.0));
}

} // namespace
} // namespace tickyard::testing
