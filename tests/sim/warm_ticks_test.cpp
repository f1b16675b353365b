// Rollback, rewind and search run ticks by the thousand, so a tick keeps off the heap.
#include "app/library.h"
#include "core/disk.h"
#include "sand/atoms/update.h"
#include "support/allocations.h"
#include "support/playtest.h"
#include "support/random_input.h"
#include "support/sand_rig.h"

#include <thread>

namespace tickyard::testing {
namespace {

LoadedGame warm_example(const std::string& name) {
    const Library library(TICKYARD_SOURCE "/examples");
    Diagnostics diagnostics;
    return library.load(library.find(name, TICKYARD_SOURCE "/examples"), diagnostics);
}

std::vector<Input> restless_play() {
    RandomInput player(4);
    std::vector<Input> inputs(900);
    for (Input& input : inputs) {
        input = player.next();
        input.commands.clear();
    }
    return inputs;
}

/// Each tick runs on a fresh clone, as it does in the window and online.
std::size_t allocations_of_play(const Game& start, std::span<const Input> inputs, Tick& tick) {
    std::size_t count = 0;
    std::unique_ptr<Game> game = start.clone();
    for (const Input& input : inputs) {
        tick.sounds.clear();
        const std::unique_ptr<Game> snapshot = std::exchange(game, game->clone());
        count += allocations_in([&] { game->step({&input, 1}, tick); });
    }
    EXPECT_NE(game->hash(), start.hash());
    return count;
}

/// What they allocate when played again, up to `repeats` times. Scripts may need several: Lua collects its garbage at
/// other moments in each, so the most blocks that it ever holds of a size can still rise by one.
std::size_t warm_allocations(const Game& start, std::span<const Input> inputs, int repeats = 1) {
    JobPool alone(1);
    Tick tick{alone};
    std::size_t count = allocations_of_play(start, inputs, tick);
    for (; count > 0 && repeats > 0; --repeats) {
        count = allocations_of_play(start, inputs, tick);
    }
    return count;
}

TEST(WarmTicks, OfACourseAllocateNothing) {
    const std::vector<std::pair<std::string, std::optional<std::string>>> starts{
        {"default", {}}, {"parkour", {}}, {"combat", "pair"}, {"combat", "brawl"}, {"combat", "maze"}};
    for (const auto& [example, spawn] : starts) {
        const LoadedGame game = warm_example(example);
        EXPECT_EQ(warm_allocations(*game.content->start({.spawn = spawn}), restless_play()), 0)
            << example << spawn.value_or("");
    }
}

TEST(WarmTicks, OfScriptsAllocateNothing) {
    for (const char* example : {"rooftops", "collector", "dungeon", "platformer"}) {
        const LoadedGame game = warm_example(example);
        EXPECT_EQ(warm_allocations(*game.content->start({}), restless_play(), 20), 0) << example;
    }
}

// It takes coins and a key, passes a moving lift, opens a door and reaches both goals.
TEST(WarmTicks, OfAWholeRunOfAScriptedCourseAllocateNothing) {
    const LoadedGame game = warm_example("rooftops");
    JobPool alone(1);
    Diagnostics diagnostics;
    tickyard::Run run(game, tickyard::Setup{}, alone, diagnostics);
    run.play_input_script(script_of(read_file(TICKYARD_SOURCE "/examples/rooftops/finish.play")));
    std::vector<Input> inputs;
    while (run.game().probe("finished") != Value(true)) {
        ASSERT_FALSE(run.over());
        inputs.push_back(run.tick().front());
    }
    EXPECT_EQ(warm_allocations(*game.content->start({}), inputs, 20), 0);
}

TEST(WarmTicks, OfTheAtomsAllocateNothing) {
    LuaRig rig = sand_rig(R"(
fill:
  - {material: metal, rect: [0, 110, 200, 10]}
  - {material: sand, rect: [10, 0, 60, 50]}
  - {material: water, rect: [60, 20, 70, 60]}
  - {material: oil, rect: [140, 60, 50, 30]}
  - {material: wood, rect: [150, 100, 30, 10]}
  - {material: fire, rect: [140, 92, 50, 6]}
)");
    const sand::World& world = world_of(rig);
    JobPool alone(1);
    std::vector<sand::Blast> blasts;
    std::array<std::size_t, 2> counts{};
    // A new thread has recycled nothing yet.
    std::jthread([&] {
        for (std::size_t& count : counts) {
            sand::World copy = world;
            for (int turn = 0; turn < 200; ++turn, ++copy.state.tick) {
                const sand::Atoms snapshot = copy.state.atoms;
                blasts.clear();
                count += allocations_in([&] {
                    update(copy.state.atoms, copy.materials(), copy.noise(), alone, blasts);
                    copy.state.atoms.take_removals();
                    copy.state.atoms.take_additions();
                });
            }
        }
    }).join();
    EXPECT_GT(counts[0], 0);
    EXPECT_EQ(counts[1], 0);
}

} // namespace
} // namespace tickyard::testing
