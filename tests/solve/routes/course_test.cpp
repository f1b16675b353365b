#include "solve/plan.h"
#include "support/solve_rig.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

/// Ends as soon as all goals are reached.
solve::Options until_reached(std::int64_t budget) {
    return {.budget = budget,
            .on_progress = [](const solve::Progress& progress) { return progress.reached < progress.goals; }};
}

Folder islands(const std::string& profile, float gap, float yaw = 0, const std::string& lua = "") {
    const auto at = [&](float along, float z) {
        const Vec3 point = direction_of(yaw) * along;
        return fmt::format("at={:.3f},{:.3f},{}", point.x, point.y, z);
    };
    Folder files{
        {"game.layout", fmt::format("profile {0} kill_z=-3\nspawn start {1} heading={2}\nbox {3} size=3,12,1 yaw={2}\n"
                                    "box {4} size=3,4,1 yaw={2}\ngoal far {5} radius=1.5 kind=exit\n{6}",
                                    profile, at(-11, 0), yaw, at(-6, -1), at(gap + 2, -1), at(gap + 3, 0),
                                    lua.empty() ? "" : "script a.lua\n")}};
    files["a.lua"] = lua;
    return files;
}

/// Whether a sprint with a jump on some frame gets there.
bool can_be_jumped(const Folder& files) {
    Diagnostics diagnostics;
    const std::unique_ptr<Game> runner = loaded(files, diagnostics).content->start({});
    JobPool jobs(1);
    const auto step = [&](Game& game, bool jump) {
        Input input{.left = {0, 100}};
        input.buttons.set(Button::l2);
        input.buttons.set(Button::triangle, jump);
        Tick tick{jobs};
        game.step({&input, 1}, tick);
    };
    for (int frame = 0; frame < 2 * runner->rate(); ++frame, step(*runner, false)) {
        const std::unique_ptr<Game> jumper = runner->clone();
        for (int flight = 0; flight < 2 * runner->rate() && frame >= runner->rate(); ++flight) {
            step(*jumper, true);
        }
        if (jumper->probe("finished") == Value(true)) {
            return true;
        }
    }
    return false;
}

TEST(Solving, AWideEmptyFloorDoesNotUseUpTheBudget) {
    const Folder files{{"game.layout", "profile modern\nbox at=0,0,-1 size=600,600,1\nbox at=0,8,0 size=3,3,1\n"
                                       "box at=0,14,0 size=3,3,2\nbox at=0,20,0 size=3,3,3\n"
                                       "goal top at=0,20,3 radius=0.5\ngoal far at=70,45,0\n"}};
    const solve::Report report = solved(files, until_reached(1'500'000));
    EXPECT_TRUE(report.goals.at(0).reached);
    EXPECT_TRUE(report.goals.at(1).reached);
}

TEST(Solving, FindsEveryGapThatAPerfectJumpClearsWithAFifthOfAMetreToSpare) {
    for (const char* profile : {"modern", "classic", "modern jump=2 gravity=14 coyote=0"}) {
        float widest = 4;
        for (const float stride : {1.0f, 0.1f}) {
            while (can_be_jumped(islands(profile, widest + stride))) {
                widest += stride;
            }
        }
        EXPECT_GT(widest, 6);
        for (const float spare : {0.2f, 0.45f, 0.9f, 2.0f, 4.0f}) {
            for (const float yaw : {0.0f, 23.0f}) {
                const Folder files = islands(profile, widest - spare, yaw);
                const solve::Report report = solved(files, until_reached(400'000));
                ASSERT_TRUE(report.goals.at(0).reached) << profile << ", " << widest - spare << " m at " << yaw;
                EXPECT_EQ(Replayed(files, report.goals[0]).text("goals.far"), "true");
            }
        }
    }
}

TEST(Solving, GivesTheClosestApproachToWhatItDoesNotFindAndShowsTheFall) {
    const Folder files = islands("modern", 14);
    const solve::Report report = solved(files, {.budget = 60'000});
    EXPECT_FALSE(report.goals.at(0).reached || report.exhaustive || report.passed());
    Replayed closest(files, report.goals[0]);
    EXPECT_GT(closest["player.y"], 7);
    EXPECT_NEAR(report.goals[0].distance.value(),
                std::hypot(closest["player.x"], 17 - closest["player.y"], closest["player.z"]) - 1.5, 0.01);
    EXPECT_TRUE(report.dead_ends.empty());
    EXPECT_EQ(Replayed(files, report.fall.value())["player.respawns"], 1);
    EXPECT_GT(length(report.fall->at.value() - Vec3{0, -11, 0}), 1) << "it is at the edge, not the spawn";
}

TEST(Solving, AJumpsWindowIsTheFramesInWhichThePressWorks) {
    const Folder files = islands("modern", 6);
    const solve::Route route = solved(files, {.budget = 40'000}).goals.at(0).route.value();
    ASSERT_EQ(route.jumps.size(), 1);
    int frames = 0;
    for (int frame = 0; frame < 120; ++frame) {
        LuaRig rig(files, fmt::format("0 stick left 0 100\n0 press l2\n{} press triangle", frame), {}, false);
        frames += rig.play(frame + 60)["player.y"] > 5.7 && rig["player.z"] > -0.1 ? 1 : 0;
    }
    EXPECT_NEAR(route.jumps[0].window, frames, 1);
}

constexpr const char* dash = R"(
function step(inputs, _, dt)
  if Player(1).grounded then state.spare = true end
  state.dash = (state.dash or -1) - dt
  if inputs[1].pressed.square and state.spare then state.dash, state.spare = 0.25, false end
  if state.dash > 0 then Player(1):drive(Player(1).forward * 20) end
end
)";

TEST(Solving, ClearsAGapThatOnlyADashClearsOnceItIsDeclared) {
    const solve::Report untold = solved(islands("modern", 10, 0, dash), {.budget = 15'000});
    EXPECT_FALSE(untold.goals.at(0).reached);
    ASSERT_EQ(untold.warnings.size(), 1);
    EXPECT_THAT(untold.warnings[0].text, HasSubstr("reads square"));
    EXPECT_EQ(untold.warnings[0].place.line, 5);

    const Folder files = islands("modern", 10, 0, std::string(dash) + "SolverMove('dash', '0 tap square')");
    const solve::Report told = solved(files, until_reached(100'000));
    EXPECT_TRUE(told.warnings.empty());
    EXPECT_EQ(Replayed(files, told.goals.at(0)).text("finished"), "true");
    EXPECT_EQ(told.goals[0].route->jumps.back().move, "jump and dash");
    for (const std::string bad : {"0 tap sqare", "0 send teleport 0 9 0", "0 expect time > 0", "0 p2 tap square"}) {
        EXPECT_THROW(solved(islands("modern", 10, 0, "SolverMove('dash', '" + bad + "')")), Error) << bad;
    }
}

/// Walls 8 m high round a floor whose top is at 0.
std::string walled(float width, float depth) {
    return fmt::format("box at=0,0,-1 size={0},{1},1\nbox at={2},0,0 size=1,{1},8 repeat=2 step={3},0,0\nbox "
                       "at=0,{4},0 size={0},1,8 repeat=2 step=0,{5},0\n",
                       width + 2, depth + 2, -width / 2 - 0.5f, width + 1, -depth / 2 - 0.5f, depth + 1);
}

TEST(Solving, FollowsUpAWastedKeyBeyondItsUsualBudgetAndListsARoutesRespawns) {
    const Folder files{{"game.layout", R"(profile modern kill_z=-8
script a.lua
box at=0,0,-1 size=5,5,1
box at=7,0,-1 size=3,3,1
box at=0,6,-1 size=2,2,1
box at=0,12,-1 size=5,5,1
box at=0,14.7,-1 size=30,0.4,9
box at=0,0,-6 size=0.1,0.1,0.1
object key template=pickup at=7,0,1 pickup.keys=1
object c1 template=pickup at=0,6,1
object c2 template=pickup at=-2,-2,1
object c3 template=pickup at=2,13,1
object c4 template=pickup at=-2,11,1
object c5 template=pickup at=8,1,1
object c6 template=pickup at=2,-2,1
object chest at=-2,2,0.4 collider.box=0.4 collider.solid=yes
object door at=0,14,1 collider.box=0.4 collider.solid=yes
)"},
                       {"a.lua", R"(
Component("pickup", { properties = { keys = 0 },
  on_player = function(self) state.keys = state.keys + self.keys state.taken = state.taken + 1 Destroy(self) end })
Template("pickup", { pickup = {}, collider = { sphere = 0.4 } })
function init() state.keys, state.taken = 0, 0 end
local function opens(name)
  local lock = Object(name)
  if not lock or state.keys == 0 or Player(1).position:distance(lock.posori.position) > 1.5 then return false end
  state.keys = state.keys - 1
  Destroy(lock)
  return true
end
function step() opens("chest") if opens("door") and state.taken > 0 then Finish() end end)"}};
    const solve::Report report = solved(files, {}, 2);
    ASSERT_FALSE(report.dead_ends.empty());
    EXPECT_THAT(report.dead_ends.front().detail, HasSubstr("chest gone"));
    Replayed route(files, report.goals.at(0));
    EXPECT_EQ(route.run().game().probe("player.respawns"), Value(report.goals.at(0).route.value().respawns.size()));
}

TEST(Solving, FetchesAKeyWaitsForADoorAndRidesALift) {
    const Folder files{
        {"game.layout",
         "profile modern\nscript a.lua\nspawn start at=0,-4,0\n" + walled(4, 24) +
             "object key template=key at=1,-11,1\nobject door template=door at=0,0,0\n"
             "object lift template=lift at=0,6.5,0\nbox at=0,10,0 size=4,4,4\ngoal top at=0,11,4 kind=exit"},
        {"a.lua", R"(
Template("key", { collider = { sphere = 0.5 } })
Template("door", { collider = { box = { 2, 0.1, 2 }, offset = { 0, 0, 2 }, solid = true } })
Template("lift", { collider = { box = { 1.4, 1.4, 0.1 }, solid = true } })
function step(_, _, dt)
  state.ticks = (state.ticks or 0) + 1
  local key, door = Object("key"), Object("door").posori.position
  if key and Player(1).position:distance(key.posori.position) < 1.3 then Destroy(key) state.key = true end
  if state.key and Player(1).position:distance(door) < 2 then state.open = true end
  if state.open then door.z = math.max(door.z - 2 * dt, -4.1) end
  Object("lift").posori.position.z = math.clamp(2 - 3 * math.cos(Time()), 0, 3.9)
end)"}};
    const solve::Report report = solved(files, until_reached(400'000));
    ASSERT_TRUE(report.goals.at(0).reached);
    EXPECT_EQ(Replayed(files, report.goals[0]).text("state.open"), "true");
}

Folder corridor(const std::string& step) {
    return {{"game.layout", "profile modern\nscript a.lua\nspawn start at=0,-3,0\n" + walled(2, 8) +
                                "object plate template=plate at=0.5,-1,0\nobject door template=door at=0,1,0\n"
                                "goal out at=0,3,0 radius=0.5 kind=exit"},
            {"a.lua", R"(
Template("plate", { collider = { sphere = 0.4 } })
Template("door", { collider = { box = { 1, 0.1, 3 }, offset = { 0, 0, 3 }, solid = true } })
function step(_, _, dt)
  local plate = Object("plate")
  local on_plate = plate and Player(1).position:distance(plate.posori.position) < 0.8
)" + step + "\nend"}};
}

TEST(Solving, StandsOnASlowPlateBeforeItGivesUp) {
    const Folder files = corridor(R"(
  state.stood = on_plate and (state.stood or 0) + dt or 0.0
  if state.stood > 20 and Object("door") then Destroy(Object("door")) end)");
    const solve::Report report = solved(files, until_reached(400'000));
    ASSERT_TRUE(report.goals.at(0).reached);
    EXPECT_GT(report.goals[0].route->ticks, 20 * report.rate);
}

TEST(Solving, ADeadEndNamesWhatHasChanged) {
    const Folder files = corridor(R"(
  if on_plate then Destroy(plate) state.jammed = true end
  Object("door").posori.position.z = state.jammed and 0 or -7)");
    const solve::Report report = solved(files, {.budget = 400'000});
    EXPECT_THAT(report.dead_ends.at(0).detail, HasSubstr("with state.jammed = true, plate gone"));
}

/// It begins as he steps away from the spawn.
Folder flooded(const std::string& harm) {
    return {{"game.layout",
             "profile modern\nscript a.lua\nspawn start at=0,-1.5,0\n" + walled(6, 8) + "goal out at=0,90,0 kind=exit"},
            {"a.lua", R"(function step()
  local player = Player(1)
  state.flood = state.flood or player.position.y > -1
  if state.flood then )" + harm +
                          " end end"}};
}

TEST(Solving, ACornerWhereAScriptKillsHimIsNoDeadEndButADeadlySpawnIsALoop) {
    const Folder files = flooded("player:hurt(5)");
    const solve::Report report = solved(files, {.budget = 300'000});
    EXPECT_TRUE(report.dead_ends.empty());
    EXPECT_EQ(report.undecided, 0);
    EXPECT_THAT(report.respawn_loop.value().detail, HasSubstr("state.flood = true"));
    EXPECT_EQ(Replayed(files, *report.respawn_loop)["player.respawns"], 4);
}

TEST(Solving, ASpawnThatHeCanRunFromIsNoLoop) {
    const solve::Report report =
        solved(flooded("player.health = player.health - (player.position.y < -0.5 and 5 or 0)"), {.budget = 300'000});
    EXPECT_TRUE(report.fall);
    EXPECT_FALSE(report.respawn_loop);
}

Folder pit(float depth, const std::string& more = "") {
    return {{"game.layout", fmt::format("profile modern\nspawn start at=0,-4,{0}\n{1}box at=0,-1.5,0 size=4,9,{0}\n{2}",
                                        depth, walled(4, 12), more)}};
}

TEST(Solving, APitIsADeadEndOnlyIfItIsDeeperThanAJump) {
    for (const std::string exit : {"", "goal out at=0,-5.5,{} radius=0.5 kind=exit"}) {
        for (const float depth : {1.1f, 1.4f, 3.0f}) {
            const Folder files = pit(depth, fmt::format(fmt::runtime(exit), depth));
            const solve::Report report = solved(files, {.budget = 1'000'000});
            ASSERT_EQ(report.dead_ends.size(), depth > 1.2f ? 1 : 0) << depth;
            EXPECT_EQ(report.undecided, 0);
            for (const solve::Finding& dead_end : report.dead_ends) {
                EXPECT_NEAR(Replayed(files, dead_end)["player.z"], 0, 0.01);
                EXPECT_EQ(std::ranges::count(report.plans.at(0).ground, solve::FloorCell::Status::trap,
                                             &solve::FloorCell::status),
                          12);
            }
        }
    }
}

TEST(Solving, FindsTheSameOnAnyNumberOfThreads) {
    const Folder files = pit(2, "forbid hole at=0,4,0 size=2,2,1\ngoal corner at=1.5,-5.5,2");
    const auto scripts = [&](int threads) {
        const solve::Report report = solved(files, {.budget = 30'000}, threads);
        return fmt::format("{} {} {} {}", report.ticks, report.places, report.goals.at(0).route->play_lines,
                           report.breaches.at(0).route->play_lines);
    };
    EXPECT_EQ(scripts(1), scripts(3));
    EXPECT_EQ(solved(files, {.budget = 30'000}).breaches.at(0).place.line, 7);
}

TEST(Solving, LooksForConditionsInACourse) {
    const Folder files = pit(2);
    const solve::Report report = solved(
        files,
        {.budget = 30'000, .until = parse_expectation("player.z > 3"), .never = parse_expectation("player.z > 3.5")});
    EXPECT_GT(Replayed(files, report.goals.at(0))["player.z"], 3);
    EXPECT_TRUE(report.passed());
    EXPECT_THROW(solved(files, {.until = parse_expectation("player.height > 3")}), Error);
}

TEST(Solving, WarnsOfAGoalThatIsReachedThroughAWall) {
    const auto warnings = [](float y) {
        return solved({{"game.layout", fmt::format("profile modern\nspawn s at=0,-3,0\nbox at=0,0,-1 size=8,8,1\n"
                                                   "box at=0,0,0 size=8,0.2,4\ngoal vault at=0,{},0 kind=exit",
                                                   y)}},
                      {.budget = 5'000})
            .warnings;
    };
    EXPECT_THAT(warnings(0.5f).at(0).text, HasSubstr("through a wall"));
    EXPECT_TRUE(warnings(-0.5f).empty());
}

TEST(Solving, KeepsToPlayInWhichAConditionHolds) {
    const Folder files{
        {"game.layout", "profile modern\nscript a.lua\nbox at=0,8,-1 size=16,20,1\ngoal end at=0,16,0 kind=exit"},
        {"a.lua", "function init() state.seen = false end\n"
                  "function step() state.seen = state.seen or Player(1).position:distance { 0, 8, 0 } < 4 end"}};
    EXPECT_EQ(Replayed(files, solved(files, {.budget = 30'000}).goals.at(0)).text("state.seen"), "true");
    const solve::Report unseen =
        solved(files, {.budget = 30'000, .as_long_as = parse_expectation("state.seen == false")});
    EXPECT_EQ(Replayed(files, unseen.goals.at(0)).text("state.seen"), "false");
}

TEST(Solving, SolidObjectsAreSearchedAsTheSameBoxesAre) {
    const auto search = [](bool objects) {
        std::string text = "profile modern kill_z=-4\nscript a.lua\ngoal top at=9,13,2 kind=exit\n";
        for (const Vec3 at : {Vec3{0, 0, -1}, {5, 2, -0.3f}, {6, 8, 0.4f}, {9, 13, 1}}) {
            text += fmt::format(fmt::runtime(objects ? "object at{3} at={0},{1},{2} collider.box=1,1,0.5 "
                                                       "collider.offset=0,0,0.5 collider.solid=yes\n"
                                                     : "box at={0},{1},{2} size=2,2,1\n"),
                                at.x, at.y, at.z, at.x);
        }
        return solved({{"game.layout", text}, {"a.lua", "function step() end"}}, until_reached(60'000));
    };
    const solve::Report boxes = search(false);
    const solve::Report objects = search(true);
    ASSERT_TRUE(boxes.goals.at(0).reached && objects.goals.at(0).reached);
    EXPECT_LT(objects.goals[0].found_after, 2 * boxes.goals[0].found_after);
    EXPECT_EQ(objects.plans.at(0).ground.size(), boxes.plans.at(0).ground.size());
}

TEST(Solving, APlanHasAStoreyForEachFloorThatHidesAnother) {
    const auto storeys = [](const std::string& more) {
        return solve::storeys_of(
            solved({{"game.layout", "box at=0,0,-1 size=12,12,1\n" + more}}, {.budget = 100}).plans.at(0));
    };
    EXPECT_EQ(storeys("box at=4,4,0 size=2,2,5").size(), 1);
    EXPECT_THAT(
        storeys("box at=0,0,3 size=6,6,0.2 repeat=2 step=0,0,3"),
        ::testing::ElementsAre(-infinity, ::testing::FloatNear(3.1f, 0.01f), ::testing::FloatNear(6.1f, 0.01f)));
}

constexpr const char* lock = R"(
function init() state.tumblers = 0 end
function step(inputs)
  local wanted = ({ "cross", "square", "circle" })[state.tumblers % 3 + 1]
  if inputs[1].pressed[wanted] and inputs[1].left.x < 0 then state.tumblers = state.tumblers + 1 end
  if inputs[1].pressed.triangle then state.tumblers = 0 end
  assert(state.tumblers < 9 or not inputs[1].held.r1, "jammed")
end
Game { controls = { cross = "", square = "", circle = "", triangle = "", r1 = "" } }
)";

TEST(Solving, SearchesAnyGameAndShortensTheWayToAnError) {
    const Folder files{{"game.lua", lock}};
    const solve::Report report = solved(files, {.budget = 200'000,
                                                .until = parse_expectation("state.tumblers >= 30"),
                                                .never = parse_expectation("state.tumblers == 4")});
    EXPECT_EQ(Replayed(files, report.goals.at(0))["state.tumblers"], 30);
    EXPECT_EQ(Replayed(files, report.breaches.at(0))["state.tumblers"], 4);
    ASSERT_EQ(report.errors.size(), 1);
    EXPECT_EQ(report.errors[0].place.line, 7);
    EXPECT_LT(report.errors[0].route->ticks, 30);
    EXPECT_THAT(LuaRig(files, report.errors[0].route->play_lines).complaints(30), HasSubstr("jammed"));
}

TEST(Solving, EndsWhenEveryTickFailsOrAScriptLoopsForEver) {
    EXPECT_EQ(solved({{"game.lua", "function step() error('boom') end"}}, {.budget = 2'000}).errors.size(), 1);
    const Folder files{{"game.lua", "function step()\n while true do end\nend"}};
    const solve::Report report = solved(files, {.budget = 100'000});
    EXPECT_EQ(report.errors.at(0).place.line, 2);
    EXPECT_EQ(report.errors[0].route->ticks, 1);
}

TEST(Solving, ReportsAnErrorInDrawAndGoesOn) {
    const Folder files{{"game.lua", R"(
function step() state.ticks = (state.ticks or 0) + 1 if state.ticks == 30 then Finish() end end
function draw() assert(state.ticks ~= 7, "smudge") end)"}};
    const solve::Report report = solved(files, {.budget = 5'000});
    EXPECT_TRUE(report.goals.at(0).reached);
    EXPECT_EQ(report.errors.at(0).place.line, 3);
    EXPECT_EQ(report.errors[0].route->ticks, 7);
}

TEST(Solving, AScriptsErrorInACourseComesWithAScript) {
    const Folder files = islands("modern", 2, 0, "function step()\n assert(Player(1).position.y < 3, 'too far')\nend");
    const solve::Report report = solved(files, {.budget = 8'000});
    EXPECT_THAT(LuaRig(files, report.errors.at(0).route->play_lines, {}, false).complaints(600), HasSubstr("too far"));
}

TEST(Solving, AJumpThatAvoidsATrapIsNoWayOutOnceItHasSprung) {
    const Folder files{{"game.layout", "profile modern\nscript a.lua\nroom at=0,0,0 size=10,10,6\n"
                                       "goal end at=0,4,0 kind=exit\nobject leak template=leak at=3,-3,1\n"},
                       {"a.lua", R"(
Component("leak", { on_player = function() state.air = 0.4 end })
Template("leak", { leak = {}, collider = { sphere = 0.6 } })
function init() state.air = 0.9 end
function on_goal() return state.air > 0.5 end)"}};
    EXPECT_EQ(solved(files, {}, 2).dead_ends.size(), 1U);
}

} // namespace
} // namespace tickyard::testing
