#include "support/lua_rig.h"
#include "support/playtest.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

Folder course(const std::string& lua, const std::string& lines = "", const std::string& profile = "modern") {
    return {
        {"game.layout", "profile " + profile + "\nscript rules.lua\nbox at=0,0,-1 size=200,200,1 tag=floor\n" + lines},
        {"rules.lua", lua}};
}

/// A solid box whose velocity and turn are on its line.
const std::string platform = R"(
    Component("moving", { properties = { velocity = { 0, 0, 0 }, turn = 0 }, step = function(self, dt)
      self.posori = { position = self.posori.position + self.velocity * dt,
        orientation = { yaw = self.posori.orientation.yaw + self.turn * dt } } end })
    Template("slab", { moving = {}, collider = { box = { 3, 3, 1 }, offset = { 0, 0, -1 }, solid = true, tag = "slab" } }))";

class EachProfile : public ::testing::TestWithParam<std::pair<const char*, int>> {
protected:
    LuaRig rig(const std::string& lua, const std::string& lines, const std::string& script = "",
               const tickyard::Setup& setup = {}) const {
        return LuaRig(course(lua, lines, GetParam().first), script, setup, false);
    }
    int second() const { return GetParam().second; }
};

INSTANTIATE_TEST_SUITE_P(Scripts, EachProfile, ::testing::Values(std::pair("modern", 60), std::pair("classic", 30)),
                         [](const auto& each) { return each.param.first; });

TEST_P(EachProfile, APlayerPushesACrateUntilItIsStuck) {
    LuaRig game =
        rig(R"(Template("crate", { collider = { box = 0.5, solid = true }, locomotion = { pushable = true } }))",
            "object c template=crate at=0,2,0.5\nbox at=0,6.5,0 size=6,1,2", forward);
    EXPECT_NEAR(game.play(4 * second())["objects.c.posori.position.y"], 5.5, 0.02);
    EXPECT_NEAR(game["player.y"], 4.6, 0.15);
}

TEST_P(EachProfile, APlatformCarriesWhoeverStandsOnIt) {
    for (const Vec3 velocity : {Vec3{3, 0, 0}, Vec3{0, 0, 6}, Vec3{0, 0, -8}, Vec3{-20, 5, 2}}) {
        LuaRig game =
            rig(platform, fmt::format("spawn s at=1,0,20\nobject p template=slab at=0,0,20 moving.velocity={},{},{}",
                                      velocity.x, velocity.y, velocity.z));
        for (int tick = 0; tick < second(); ++tick) {
            ASSERT_EQ(game.play(1).text("player.grounded"), "true") << tick;
        }
        EXPECT_NEAR(game["player.x"], 1 + velocity.x, 0.02);
        EXPECT_NEAR(game["player.z"], 20 + velocity.z, 0.02);
        EXPECT_EQ(game.ask("Player(1).ground.tag, Player(1).ground.id"), "slab, 1");
    }
}

TEST_P(EachProfile, ATurningPlatformTurnsHim) {
    LuaRig game = rig(platform, "spawn s at=2,0,5\nobject p template=slab at=0,0,5 moving.turn=90");
    EXPECT_NEAR(game.play(second())["player.y"], 2, 0.02);
    EXPECT_NEAR(game["player.heading"], 90, 0.1);
}

TEST_P(EachProfile, APlatformDoesNotTakeHimThroughAWallOrAFloor) {
    LuaRig scraped =
        rig(platform,
            "spawn s at=0,0,2\nobject p template=slab at=0,0,2 moving.velocity=4,0,0\nbox at=3,0,2.05 size=0.2,9,3");
    EXPECT_LT(scraped.play(2 * second())["player.x"], 2.9);
    LuaRig sunk = rig(platform, "spawn s at=0,0,1\nobject p template=slab at=0,0,1 moving.velocity=0,0,-2");
    EXPECT_NEAR(sunk.play(2 * second())["player.z"], 0, 0.01);
}

TEST_P(EachProfile, AMovingSolidPushesHimAndARisingOneLiftsHim) {
    LuaRig pushed = rig(platform, "object p template=slab at=-5,0,2 moving.velocity=5,0,0");
    EXPECT_GT(pushed.play(second())["player.x"], 3.2);
    LuaRig lifted = rig(platform, "object p template=slab at=0,0,-0.5 moving.velocity=0,0,3");
    EXPECT_NEAR(lifted.play(second())["player.z"], 2.5, 0.03);
}

TEST_P(EachProfile, ADriveCollidesAndLeavesNoSpeedBehind) {
    LuaRig game =
        rig("function step() if Time() < 0.5 then Player(1):drive { 0, Time() < 0.25 and 900 or -8, 0 } end end",
            "box at=0,10,0 size=8,0.1,3");
    const double wall = game.play(second() / 5)["player.y"];
    EXPECT_NEAR(wall, 9.55, 0.12);
    EXPECT_NEAR(game.play(second())["player.y"], wall - 2, 0.3);
    EXPECT_EQ(game["player.speed"], 0);
}

TEST_P(EachProfile, AnUpwardVelocityLaunchesHimAndEventsFollow) {
    LuaRig game = rig(R"(function init() state.log = ""; Player(1).velocity.z = 17 end
        function on_land(player, speed) state.log = state.log .. "land" .. player.number; state.speed = speed end
        function on_hit(_, damage, cause) state.log = state.log .. " " .. cause; state.damage = damage end
        function on_goal(_, name) state.log = state.log .. name .. " " end)",
                      "goal high at=0,0,5");
    EXPECT_EQ(game.play(3 * second()).text("state.log"), "high land1 fall");
    EXPECT_NEAR(game["state.speed"], 17, 1.2);
    EXPECT_NEAR(game["state.damage"], 900 - game["player.health"], 0.01);
}

TEST(CourseScripts, TheLevelAnswersAsZeroWithItsTag) {
    LuaRig game(
        course("", "box at=0,5,0 size=2,2,2 tag=lava material=9 area=3\nobject o at=0,3.8,1 collider.sphere=0.5"));
    EXPECT_EQ(game.ask("local hit = World.ray { origin = { 0, 0, 1.8 }, direction = { 0, 1, 0 } }; return hit.id, "
                       "hit.distance, hit.tag, hit.material, hit.area"),
              "0, 4.0, lava, 9, 3");
    EXPECT_EQ(game.ask("World.ray { origin = { 0, 5, 1 }, direction = { 1, 0, 0 } }.distance"), "0.0");
    EXPECT_EQ(game.ask("World.overlap { position = { 0, 4, 1 }, box = 0.2 }, World.overlap { position = { 0, 5, 1 }, "
                       "sphere = 0.1 }"),
              "{ 0, 1 }, { 0 }");
    EXPECT_EQ(game.ask("World.sweep { origin = { 9, 5, 1 }, direction = { -1, 0, 0 }, box = 0.5 }.distance"), "7.5");
    EXPECT_EQ(game.ask("World.overlap { position = { 0, 0, 1 }, sphere = 0.1 }, World.overlap { position = { 0, 0, 1 "
                       "}, sphere = 0.1, players = true }"),
              "{}, { -1 }");
}

TEST(CourseScripts, APlayerTouchesWhatStopsHim) {
    LuaRig game(
        course(
            "function queries() return { Query.contacts_of(Player(1)) } end\n"
            "function step(_, results) for _, c in ipairs(results.contacts) do state.pair = c.a .. ' ' .. c.b end end",
            "object door at=0,2,0 collider.box=3,0.5,3 collider.solid=yes"),
        forward);
    EXPECT_NEAR(game.play(30)["player.y"], 1.2, 0.01);
    EXPECT_EQ(game.text("state.pair"), "-1 1");
}

TEST(CourseScripts, ACheckpointLastsUntilARestart) {
    LuaRig game(course("function on_respawn() state.back = true end", "object flag at=5,6,0 heading=90"),
                "3 send restart");
    game.ask("Checkpoint('flag'); Player(1):respawn()");
    EXPECT_EQ(game.play(1)["player.y"], 6);
    EXPECT_EQ(game["player.heading"], 90);
    EXPECT_EQ(game.text("state.back"), "true");
    EXPECT_EQ(game.play(2)["player.y"], 0);
    EXPECT_EQ(game.text("state.back"), "missing");
}

TEST(CourseScripts, AConsumedPressStaysHiddenWhileItIsHeld) {
    LuaRig game(
        course(
            "function step(inputs) if Time() < 0.1 and inputs[1].pressed.triangle then Player(1):consume('y') end end"),
        "1 press triangle\n12 release triangle\n14 press triangle");
    EXPECT_EQ(game.play(12)["player.z"], 0);
    EXPECT_GT(game.play(8)["player.z"], 0.3);
}

TEST(CourseScripts, TuningIsLiveAndOnePlayersOwn) {
    LuaRig game(course("function init() Player(2).tuning.run = 2.5 end"), forward + "0 p2 stick left 0 100",
                {.players = 2});
    EXPECT_EQ(game.play(20)["players.1.speed"], 6);
    EXPECT_EQ(game["players.2.speed"], 2.5);
    EXPECT_EQ(game.ask("Player(2).tuning.run = nil; return Player(2).tuning.run, Player(3)"), "6.0, nil");
    EXPECT_THAT(game.ask("Player(1).tuning.gravty = 1"), HasSubstr("did you mean 'gravity'"));
    EXPECT_THAT(game.ask("Player(1).tuning.gravity = -1"), HasSubstr("gravity"));
}

TEST(CourseScripts, TheStickFollowsAScriptedCamera) {
    LuaRig game(
        course(
            "function init() MakeObject { posori = {}, camera = { follow = Player(1), offset = { -9, 0, 3 } } } end"),
        forward);
    EXPECT_GT(game.play(30)["player.x"], 2);
    EXPECT_NEAR(game["camera.heading"], -90, 0.01);
}

TEST(CourseScripts, EachScriptHasItsOwnStep) {
    Folder files = course("function init() state.log = '' end function step() state.log = state.log .. 'a' end",
                          "script more.lua");
    files["more.lua"] = "function step() state.log = state.log .. 'b' end";
    EXPECT_EQ(LuaRig(files).play(2).text("state.log"), "abab");
}

TEST(CourseScripts, ObjectLinesTakeValuesAndReportEveryMistake) {
    LuaRig game(course("", "object a at=0.1,0,0 label.text=\"1, 2\" generic.to=1,2,3 generic.n=4 generic.on=yes "
                           "generic.word=hi posori.parent=b\nobject b at=0,9,0"));
    EXPECT_EQ(game.text("objects.a.generic"), R"({"n":4,"on":true,"to":{"x":1.0,"y":2.0,"z":3.0},"word":"hi"})");
    EXPECT_EQ(game.ask("Object('a').label.text, Object('a').world_position"), "1, 2, Vector(0.1, 9, 0)");
    EXPECT_THAT(
        complaints_of(course(
            "Template('coin', {})",
            "object a template=coni at=0,0,0\nobject b at=0,0,0 light.rnage=3\nobject c at=0,0,0 light.range=far")),
        AllOf(HasSubstr("game.layout:4: error"), HasSubstr("'coin'"), HasSubstr("game.layout:5: error"),
              HasSubstr("'range'"), HasSubstr("game.layout:6: error")));
    EXPECT_THAT(complaints_of(course("", "script gone.lua")), HasSubstr("game.layout:4: error: there is no file"));
}

TEST(CourseScripts, ClocksKeepTheirSecondsWhenTheRateChanges) {
    LuaRig game(course("function ring() state.at = Time() end function init() After(0.5, 'ring') end"),
                "15 send tune rate=120");
    EXPECT_NEAR(game.play(75)["time"], 0.75, 0.02);
    EXPECT_NEAR(game["state.at"], 0.5, 0.01);
}

} // namespace
} // namespace tickyard::testing
