#include "support/lua_rig.h"
#include "support/playtest.h"

namespace tickyard::testing {
namespace {

constexpr const char* everything = R"(
Template("spark", { posori = {} })
Component("walk", { properties = { gone = 0 }, step = function(self, dt) self.gone = self.gone + dt end })
local function make(name, extra)
  MakeObject { name = name, posori = {}, locomotion = { velocity = { 60, 0 } }, walk = {}, sprite = {}, unscaled = extra,
               animation = { frames = { 1, 2 } }, spawner = { template = "spark", every = 0.25 } }
  Tween(name, "sprite.opacity", 0, 10, "linear")
end
local function count(name)
  state[name] = { rung = 0, glide = 0 }
  Tween(state[name], "glide", 10, 10, "linear")
  Task(function() while true do Wait(0.25); state[name].rung = state[name].rung + 1 end end)
end
function init()
  TimeScale(SCALE)
  make("slow"); make("free", {})
  count("slow"); Unscaled(count, "free")
  state.steps, state.dt = 0, 0
end
function step(_, _, dt)
  state.steps, state.dt, state.time, state.real = state.steps + 1, state.dt + dt, Time(), UnscaledTime()
end)";

TEST(TimeScale, ScalesEverythingButWhatIsExempt) {
    for (const double scale : {0.0, 0.125, 0.5, 1.0, 2.5}) {
        SCOPED_TRACE(scale);
        LuaRig rig = flat_rig(fmt::format("SCALE = {}\n{}", scale, everything));
        rig.play(120);
        EXPECT_EQ(rig["state.steps"], 120);
        EXPECT_NEAR(rig["state.dt"], 2 * scale, 1e-6);
        EXPECT_NEAR(rig["state.time"], 2 * scale, 1e-6);
        EXPECT_EQ(rig["state.real"], 2);
        for (const auto& [name, seconds] : {std::pair<std::string, double>("slow", 2 * scale), {"free", 2}}) {
            const std::string object = "objects." + name;
            EXPECT_NEAR(rig[object + ".posori.position.x"], 60 * seconds, 1e-3);
            EXPECT_NEAR(rig[object + ".walk.gone"], seconds, 1e-6);
            EXPECT_NEAR(rig[object + ".animation.time"], seconds, 1e-6);
            EXPECT_NEAR(rig[object + ".sprite.opacity"], 1 - seconds / 10, 1e-4);
            EXPECT_EQ(rig[object + ".spawner.spawned"], 4 * seconds);
            EXPECT_NEAR(rig["state." + name + ".glide"], seconds, 1e-6);
            EXPECT_EQ(rig["state." + name + ".rung"], 4 * seconds);
        }
    }
}

TEST(TimeScale, AnUnscaledTaskCanStartTimeAgain) {
    LuaRig rig = flat_rig(R"(
        function init()
          After(0.5, function() state.rang = UnscaledTime() end)
          Unscaled(function() TimeScale(0); Wait(1); TimeScale(1) end)
          Cancel(Unscaled(function() Wait(0.1); error("cancelled") end))
        end)");
    EXPECT_EQ(rig.play(100)["state.rang"], 1.5);
}

TEST(TimeScale, AnErrorThatIsCaughtInUnscaledDoesNotExemptLaterTimers) {
    LuaRig rig = flat_rig("function init() TimeScale(0); pcall(Unscaled, error); After(0, function() state.rang = true "
                          "end); state.rang = false end");
    EXPECT_EQ(rig.play(5).text("state.rang"), "false");
}

TEST(TimeScale, AContactStopsHurtingWhileTimeIsStopped) {
    LuaRig rig = flat_rig(R"(
        Component("spike", { on_touch = function() state.hurt = state.hurt + 1 end })
        function init()
          state.hurt = 0
          MakeObject { posori = {}, collider = { sphere = 4 }, spike = {} }
          MakeObject { posori = {}, collider = { sphere = 4 } }
        end
        function step(inputs) TimeScale(inputs[1].held.cross and 0 or 1) end)",
                          "9 press cross\n29 release cross");
    EXPECT_EQ(rig.play(30)["state.hurt"], 10);
    EXPECT_EQ(rig.play(5)["state.hurt"], 15);
}

LuaRig course_at(double scale, const std::string& script) {
    return LuaRig({{"game.layout", modern + "script game.lua\n"},
                   {"game.lua", fmt::format("function init() TimeScale({}) end", scale)}},
                  script);
}

TEST(TimeScale, ACourseSlowsBySkippingTicks) {
    const double full = course_at(1, forward).play(30)["player.y"];
    EXPECT_GT(full, 1);
    EXPECT_EQ(course_at(0.25, forward).play(120)["player.y"], full);
    EXPECT_EQ(course_at(0, forward).play(30)["player.y"], 0);
    EXPECT_EQ(course_at(0, forward).play(30)["time"], 0);
    EXPECT_THAT(complaints_of(
                    {{"game.layout", modern + "script game.lua\n"}, {"game.lua", "function init() TimeScale(2) end"}}),
                ::testing::HasSubstr("cannot speed it up"));
}

TEST(TimeScale, ACourseInSlowMotionLosesNoPress) {
    for (int frame = 20; frame < 24; ++frame) {
        EXPECT_GT(course_at(0.25, fmt::format("{} tap triangle", frame)).play(40)["player.z"], 0.1) << frame;
    }
}

TEST(TimeScale, SandStandsStill) {
    const auto fallen = [](int scale) {
        LuaRig rig({{"game.yaml",
                     "kind: sand\nsize: [64, 64]\nscript: game.lua\nfill: [{material: sand, rect: [30, 0, 2, 2]}]\n"},
                    {"game.lua", fmt::format("function init() TimeScale({}) end", scale)}});
        return rig.play(20).ask("Atoms.at { 30, 0 }");
    };
    EXPECT_EQ(fallen(0), "sand");
    EXPECT_EQ(fallen(1), "nil");
}

} // namespace
} // namespace tickyard::testing
