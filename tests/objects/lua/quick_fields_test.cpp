// The short cut must do just what the metamethods do, and leave them every case that it is not sure of.
#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* one_of_everything = R"(
    Component("bat", { properties = { hp = 3, label = 7, colour = 1, home = { 1, 2, 3 } },
                       step = function(self) me = self end })
    function init()
      o = Object(MakeObject { posori = {}, bat = {}, label = {}, sprite = {}, collider = { box = 1 }, locomotion = {},
                              generic = { n = 1, at = Vector(1, 2), bag = { 1 } } })
    end)";

TEST(QuickFields, ReadsAndWritesKeepEachValuesKind) {
    LuaRig game(one_of_everything);
    game.play(1);
    EXPECT_EQ(game.ask("me.hp = 2.0; o.generic.n = 5; o.sprite.frame = 2.0; "
                       "return math.type(me.hp), math.type(o.generic.n), math.type(o.sprite.frame), o.generic.none"),
              "float, integer, integer, nil");
    EXPECT_EQ(game.ask("me.label, me.color, o.label.size, me.sprite.flip, o.light"), "7, 1, nil, false, nil");
    EXPECT_EQ(game.ask("me.home.g = 9; o.generic.at.x = 4; return o.bat.home.y, o.generic.at.x"), "9.0, 4.0");
    EXPECT_EQ(game.ask("o.collider.sphere = 2; return o.collider.box"), "nil");
    EXPECT_EQ(game.ask("local bag = o.generic.bag; bag[2] = 2; o.generic.bag = 6; return o.generic.bag"), "6");
    EXPECT_EQ(game.ask("o.generic.bag"), "6");
    EXPECT_EQ(game.ask("o.label.text = 12; return o.label.text == '12'"), "true");
    // One that has outlasted its tick is the script's own.
    game.ask("kept = o.posori.position");
    EXPECT_EQ(game.ask("kept.x = 8; return kept.x, o.posori.position.x"), "8.0, 0.0");
    EXPECT_EQ(game.ask("kept.x"), "8.0");
}

TEST(QuickFields, WhatDoesNotFitIsStillAnError) {
    LuaRig game(one_of_everything);
    game.play(1);
    for (const auto& [code, error] : std::initializer_list<std::pair<const char*, const char*>>{
             {"o.posori.position.x = 0/0", "must be from"},
             {"o.posori.position.x = 1e10", "must be from"},
             {"o.locomotion.slope = 81", "must be from 0 to 80"},
             {"o.sprite.frame = 1.5", "a whole number"},
             {"o.sprite.flip = 1", "true or false"},
             {"o.locomotion.grounded = true", "can only be read"},
             {"me.hp = 0/0", "NaN"},
             {"o.generic.n = 0/0", "NaN"},
             {"return o.posori.hp", "has no property 'hp'"},
             {"return o.posori.sprite", "has no property 'sprite'"},
             {"local p = o.posori; Destroy(o); return p.position", "has been destroyed"}}) {
        EXPECT_THAT(game.ask(code), HasSubstr(error)) << code;
    }
}

} // namespace
} // namespace tickyard::testing
