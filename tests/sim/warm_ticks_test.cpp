// Rollback, rewind and search run ticks by the thousand, so a tick keeps off the heap.
#include "app/library.h"
#include "sand/atoms/update.h"
#include "support/allocations.h"
#include "support/random_input.h"
#include "support/sand_rig.h"

namespace tickyard::testing {
namespace {

/// The most that `ticks` of a restless player allocate once they have been played a first time. Each runs on a fresh
/// clone, as it does in the window and online.
std::size_t warm_allocations(const Game& start, int ticks) {
    JobPool alone(1);
    Tick tick{alone};
    std::size_t count = 0;
    for (int pass = 0; pass < 2; ++pass) {
        count = 0;
        std::unique_ptr<Game> game = start.clone();
        RandomInput player(4);
        for (int turn = 0; turn < ticks; ++turn) {
            std::array inputs{player.next()};
            inputs[0].commands.clear();
            tick.sounds.clear();
            const std::unique_ptr<Game> snapshot = std::exchange(game, game->clone());
            count += allocations_in([&] { game->step(inputs, tick); });
        }
        EXPECT_NE(game->hash(), start.hash());
    }
    return count;
}

TEST(WarmTicks, OfACourseAllocateNothing) {
    const Library library(TICKYARD_SOURCE "/examples");
    const std::vector<std::pair<std::string, std::optional<std::string>>> starts{
        {"default", {}}, {"parkour", {}}, {"combat", "pair"}, {"combat", "brawl"}, {"combat", "maze"}};
    for (const auto& [example, spawn] : starts) {
        Diagnostics diagnostics;
        const LoadedGame game = library.load(library.find(example, TICKYARD_SOURCE "/examples"), diagnostics);
        EXPECT_EQ(warm_allocations(*game.content->start({.spawn = spawn}), 900), 0) << example << spawn.value_or("");
    }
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
    for (std::size_t& count : counts) {
        sand::World copy = world;
        for (int turn = 0; turn < 200; ++turn, ++copy.state.tick) {
            const sand::Atoms snapshot = copy.state.atoms;
            blasts.clear();
            count += allocations_in([&] {
                update(copy.state.atoms, copy.materials(), copy.noise(), alone, blasts);
                copy.state.atoms.take_losses();
                copy.state.atoms.take_gains();
            });
        }
    }
    EXPECT_GT(counts[0], 0);
    EXPECT_EQ(counts[1], 0);
}

} // namespace
} // namespace tickyard::testing
