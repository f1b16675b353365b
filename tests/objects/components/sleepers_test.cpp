// Each rig runs under the sync test, which repeats every tick with no caches, and so with nothing asleep.
#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

constexpr const char* crate_on_a_floor = R"(function init()
    MakeObject { name = "floor", posori = { position = { 100, 100 } }, collider = { box = { 50, 5 }, solid = true } }
    MakeObject { name = "crate", posori = { position = { 100, 90 } }, collider = { box = 5 },
                 locomotion = { gravity = 500 } }
    MakeObject { name = "far", posori = { position = { 300, 0 } }, collider = { box = 5, solid = true },
                 locomotion = { velocity = { 1, 0 } }, generic = { push = { 0, 0, 0 } } } end)";

TEST(Sleepers, OneWakesOnTheVeryTickThatAnythingItDependsOnChanges) {
    for (const char* change :
         {"Destroy('floor')", "Object('floor').collider.solid = false", "Teleport('floor', { 100, 140 })",
          "Tween('floor', 'posori.position.x', 130, 0.1)", "Object('floor').collider.box = { 50, 7 }",
          "Object('crate').locomotion.velocity.x = 30", "Object('crate').locomotion.gravity = -500",
          "Object('crate').locomotion.mask = 2", "Object('floor').collider.tag = 'ice'",
          "Object('far').posori.position = { 93, 90 }",
          "MakeObject { posori = { position = { 108, 90 } }, collider = { box = 5, solid = true } }"}) {
        LuaRig game = flat_rig(crate_on_a_floor);
        const std::string resting = game.play(5).text("objects.crate");
        EXPECT_EQ(game.play(5).text("objects.crate"), resting);
        game.ask(change);
        EXPECT_NE(game.text("objects.crate"), resting) << change;
        game.play(3);
    }
}

TEST(Sleepers, OneWithABoundPropertyFollowsIt) {
    LuaRig game = flat_rig(crate_on_a_floor);
    game.ask("Object('far').generic.pull = 500; Object('crate').locomotion.gravity = Bind('far', 'generic.pull')");
    game.play(5).ask("Object('far').generic.pull = -500");
    EXPECT_LT(game["objects.crate.posori.position.y"], 90);
}

TEST(Sleepers, OneFallsWhenTheSandUnderItGoes) {
    LuaRig game(Folder{{"game.yaml", "kind: sand\nsize: [200, 200]\nscript: a.lua\n"
                                     "fill: [{material: stone, rect: [0, 100, 200, 4]}]\n"},
                       {"a.lua", R"(function init() MakeObject { name = "crate", posori = { position = { 150, 95 } },
                                      collider = { box = 5 }, locomotion = { gravity = 500 } } end)"}});
    EXPECT_EQ(game.play(10)["objects.crate.posori.position.y"], 95);
    send(game, "explode 150 102 20");
    EXPECT_GT(game.play(20)["objects.crate.posori.position.y"], 105);
}

} // namespace
} // namespace tickyard::testing
