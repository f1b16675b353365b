#include "sim/profiler.h"

#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::IsSupersetOf;

std::vector<std::string> row_names(const std::vector<Profiler::Row>& rows) {
    std::vector<std::string> names(rows.size());
    std::ranges::transform(rows, names.begin(), &Profiler::Row::name);
    return names;
}

// Each does enough to be above the thousandth below which a row is left out.
constexpr const char* busy_everywhere = R"(local function think() for i = 1, 20000 do state.n = i end end
    Component("bat", { step = function() for i = 1, 20000 do state.n = i end end })
    local function patrol() while true do for i = 1, 20000 do state.n = i end pcall(error) Wait() end end
    function init() for _ = 1, 2 do MakeObject { bat = {}, ear = {}, collider = { box = 1 } } end Task(patrol) end
    function step() think() state.ticks = (state.ticks or 0) + 1 end
    Component("ear", { on_touch = function() for i = 1, 20000 do state.n = i end end }))";

TEST(Profiler, NamesSystemsAndFunctionsAndChangesNothing) {
    LuaRig timed(Folder{{"game.lua", busy_everywhere}}, "", {}, false);
    timed.run().set_profiling(true);
    timed.play(40);
    EXPECT_EQ(timed.run().game().hash(), LuaRig(busy_everywhere).play(40).run().game().hash());

    const Profiler& profiler = *timed.run().profiler();
    EXPECT_GE(profiler.slowest().seconds, profiler.mean_seconds());
    EXPECT_THAT(row_names(profiler.systems()), IsSupersetOf({"step", "bat.step", "ear.on_touch", "timers and tasks"}));
    EXPECT_THAT(row_names(profiler.functions()),
                IsSupersetOf({"think (game.lua:1)", "ear.on_touch (game.lua:6)", "bat.step (game.lua:2)",
                              "timers and tasks (game.lua:3)"}));
}

} // namespace
} // namespace tickyard::testing
