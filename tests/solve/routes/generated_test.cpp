// Seeded levels whose answers are known. Each is a lane with a gap that is a little narrower or a little wider than the
// longest jump, a pit that is a little shallower or deeper than the highest, and up to nine coins.
#include "support/seeds.h"
#include "support/solve_rig.h"
#include "support/text_levels.h"
#include "tickyard/core/random.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

/// In metres, or in cells of 16 pixels.
struct Lane {
    float gap = 0;
    float pit_depth = 0;
    float pit_width = 2;
    float run_up = 10;
    std::vector<Vec2> coins;

    /// The pit begins at 6, and the gap after the run-up.
    float edge() const { return 6 + pit_width + run_up; }
};

struct LaneKind {
    const char* name;
    Folder (*build)(const Lane& lane);
    /// Runs along it, with or without the jump button.
    Input (*input)(bool jump);
    std::int64_t budget;
};

Folder course_lane(const Lane& lane) {
    std::string text = "profile modern kill_z=-9 fall_damage=no\nscript a.lua\nspawn start at=0,2,0\n";
    const auto slab = [&](float from, float to, float top, float x = 0, float width = 3) {
        text += fmt::format("box at={},{},-6 size={},{},{}\n", x, (from + to) / 2, width, to - from, 6 + top);
    };
    slab(0, 6, 0);
    slab(6, 6 + lane.pit_width, -lane.pit_depth);
    slab(6 + lane.pit_width, lane.edge(), 0);
    slab(lane.edge() + lane.gap, lane.edge() + lane.gap + 6, 0);
    slab(5, 7 + lane.pit_width, 0, -2, 1);
    slab(5, 7 + lane.pit_width, 0, 2, 1);
    text += fmt::format("goal end at=0,{},0 kind=exit\n", lane.edge() + lane.gap + 4);
    for (std::size_t coin = 0; coin < lane.coins.size(); ++coin) {
        text += fmt::format("object c{} template=coin at={},{},1\n", coin, lane.coins[coin].y - 1, lane.coins[coin].x);
    }
    return {{"game.layout", text}, {"a.lua", R"(
Component("coin", { on_player = function(self) state.coins = state.coins + 1 Destroy(self) end })
Template("coin", { coin = {}, collider = { sphere = 0.4 } })
function init() state.coins = 0 end)"}};
}

Folder flat_lane(const Lane& lane) {
    std::string text = "function populate()\n";
    const auto slab = [&](const char* kind, float from, float to, float top) {
        text += fmt::format("MakeObject {{ template = '{}', posori = {{ position = {{ {}, {} }} }}, collider = {{ box "
                            "= {{ {}, 96 }} }} }}\n",
                            kind, 8 * (from + to), 16 * (7 - top), 8 * (to - from));
    };
    const float end = lane.edge() + lane.gap + 6;
    slab("#", -1, 0, 6);
    slab("#", 0, 6, 0);
    slab("#", 6, 6 + lane.pit_width, -lane.pit_depth);
    slab("#", 6 + lane.pit_width, lane.edge(), 0);
    slab("^", lane.edge(), lane.edge() + lane.gap, -5);
    slab("#", lane.edge() + lane.gap, end, 0);
    slab("#", end, end + 1, 6);
    text += fmt::format("MakeObject {{ template = 'F', posori = {{ position = {{ {}, 8 }} }} }}\n", 16 * (end - 2));
    for (const Vec2 coin : lane.coins) {
        text += fmt::format("MakeObject {{ template = 'o', posori = {{ position = {{ {}, {} }} }} }}\n", 16 * coin.x,
                            8 - 16 * coin.y);
    }
    return {{"game.lua", text_level("  P", platformer_rules + text + "end")}};
}

const std::array<LaneKind, 2> lane_kinds{{
    {"course", course_lane,
     [](bool jump) {
         Input input{.left = {0, 100}};
         input.buttons.set(Button::l2);
         input.buttons.set(Button::triangle, jump);
         return input;
     },
     150'000},
    {"platformer", flat_lane,
     [](bool jump) { return Input{.left = {100, 0}, .actions = std::vector<std::string>(jump ? 1 : 0, "jump")}; },
     300'000},
}};

/// Whether a run with one jump, on any frame, gets to the end.
bool one_jump_finishes(const LaneKind& kind, const Lane& lane) {
    Diagnostics diagnostics;
    const std::unique_ptr<Game> runner = loaded(kind.build(lane), diagnostics).content->start({});
    JobPool jobs(1);
    const auto step = [&](Game& game, bool jump) {
        const Input input = kind.input(jump);
        Tick tick{jobs};
        game.step({&input, 1}, tick);
    };
    for (int frame = 0; frame < 170; ++frame, step(*runner, false)) {
        const std::unique_ptr<Game> jumper = runner->clone();
        for (int flight = 0; flight < 240 - frame + 30 && frame > 30; ++flight) {
            step(*jumper, true);
        }
        if (jumper->probe("finished") == Value(true)) {
            return true;
        }
    }
    return false;
}

/// The greatest value of one of a lane's measures with which it can be finished, to within a fiftieth.
float limit_of(const LaneKind& kind, Lane lane, float Lane::* measure, float high) {
    float low = 0;
    while (high - low > 0.02f) {
        lane.*measure = (low + high) / 2;
        (one_jump_finishes(kind, lane) ? low : high) = lane.*measure;
    }
    return low;
}

TEST(SolvingGeneratedLevels, MissesNothingAndRaisesNoFalseAlarm) {
    const int seeds = seed_count(4);
    for (const LaneKind& kind : lane_kinds) {
        const float longest = limit_of(kind, {}, &Lane::gap, 12);
        const float highest = limit_of(kind, {.gap = 0.01f, .pit_width = 10, .run_up = 1}, &Lane::pit_depth, 4.5f);
        ASSERT_GT(longest, 4);
        ASSERT_GT(highest, 1);
        std::map<std::string, int> counts;
        for (int seed = 0; seed < seeds; ++seed) {
            Random random{static_cast<std::uint64_t>(seed) + 1};
            const bool can_finish = seed % 2 == 0;
            const bool has_trap = seed / 2 % 2 == 0;
            // One tick more or less of running moves a take-off by up to 0.17.
            Lane lane{longest + random.between(0.2f, 1.2f) * (can_finish ? -1.0f : 1.0f)};
            // A jump into a corner finds a hold up to 0.15 higher than a straight one.
            lane.pit_depth = highest + (has_trap ? random.between(0.2f, 0.8f) : -random.between(0.1f, 0.8f));
            lane.pit_width = random.between(1.5f, 3);
            lane.run_up = random.between(8, 14);
            for (int coins = random.whole(0, 9); coins > 0; --coins) {
                const float along = random.between(1, lane.edge());
                lane.coins.push_back({along, random.between(0, 2)});
            }
            const solve::Report report = solved(kind.build(lane), {.budget = kind.budget}, 2);
            const bool reached = report.goals.at(0).reached;
            const bool trapped = !report.dead_ends.empty();
            ++counts[can_finish ? (reached ? "routes found" : "routes missed")
                                : (reached ? "false routes" : "rightly not found")];
            ++counts[has_trap ? (trapped ? "dead ends found" : "dead ends missed")
                              : (trapped ? "false dead ends" : "rightly clean")];
            if (has_trap && !trapped && report.undecided == 0) {
                ++counts["dead ends missed with nothing undecided"];
            }
            EXPECT_EQ(std::pair(reached, trapped), std::pair(can_finish, has_trap))
                << kind.name << ' ' << seed << ": gap " << lane.gap - longest << ", pit " << lane.pit_depth - highest;
        }
        for (const auto& [what, count] : counts) {
            fmt::print("{}: {} {}\n", kind.name, count, what);
        }
    }
}

} // namespace
} // namespace tickyard::testing
