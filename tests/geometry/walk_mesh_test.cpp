#include "core/disk.h"
#include "support/grid_trial.h"
#include "support/playtest.h"

namespace tickyard::testing {
namespace {

const std::string yard = "profile modern\nbox at=0,0,-1 size=40,40,1\n";

PassabilityGrid mesh_grid(const std::string& layout) {
    return load(layout)->grid(GridEncoding::mesh).grid;
}

/// How many of the moves are refused.
int refusals(const PassabilityGrid& grid, GridWalker walker, const std::vector<Vec2>& moves) {
    return static_cast<int>(std::ranges::count_if(moves, [&](Vec2 to) { return grid.move(walker, to).has_value(); }));
}

TEST(WalkMesh, OnEveryExampleNoWallIsCrossedAndUnderOnePerCentOfHonestMovesAreCorrected) {
    for (const std::string name : {"default", "parkour", "rooftops", "combat"}) {
        DiskFiles files(TICKYARD_SOURCE "/examples/" + name);
        Diagnostics diagnostics;
        const auto course =
            std::dynamic_pointer_cast<const course::Course>(course::load_course(files, "game.layout", diagnostics));
        for (const Reports reports : {Reports::x_and_y, Reports::with_height, Reports::with_height_and_jumps}) {
            const GridErrors errors = errors_of(course->grid(GridEncoding::mesh).grid, *course, 100, reports);
            EXPECT_GT(errors.crossing, 100) << name;
            EXPECT_EQ(errors.let_through, 0) << name;
            EXPECT_LT(errors.corrected * 100, errors.honest) << name;
        }
        // The trial can tell: it catches the encoding that is known to be loose.
        EXPECT_GT(errors_of(course->grid(GridEncoding::links).grid, *course, 40, Reports::x_and_y).let_through, 0);
    }
}

TEST(WalkMesh, AWallIsNotCreptThroughInMovesOfAnySize) {
    const PassabilityGrid grid = mesh_grid(yard + "box at=10,0,0 size=0.01,6,1 yaw=20");
    for (const float move : {1e-4f, 0.003f, 0.05f, 0.125f, 0.7f, 3.0f}) {
        GridWalker walker = grid.place({9.6f, 0});
        for (int moves = 0; moves < 8000 && !grid.move(walker, walker.at + Vec2{move, 0}); ++moves) {
        }
        EXPECT_LT(walker.at.x, 10) << move;
    }
}

TEST(WalkMesh, ADoorIsOpenAndACrackIsNot) {
    for (const float gap : {0.05f, 0.28f, 0.32f, 0.62f, 1.2f}) {
        const PassabilityGrid grid =
            mesh_grid(yard + fmt::format("box at={},3,0 size=8,0.2,3 repeat=2 step={},0,0", -4 - gap / 2, 8 + gap));
        EXPECT_EQ(grid.check({0, 0}, {0, 6}).has_value(), gap < 0.3f) << gap;
    }
}

TEST(WalkMesh, EachStoreyHasItsOwnWalls) {
    // A ramp leads north onto a deck. A wall crosses under it at y = 4, and another stands on it at y = 8.
    const PassabilityGrid grid = mesh_grid(yard + "ramp at=0,-4,0 width=3 height=3 length=8\n"
                                                  "box at=0,6,2.8 size=8,12,0.2\n"
                                                  "box at=0,4,0 size=20,0.2,2.8\n"
                                                  "box at=0,8,3 size=8,0.2,1\n"
                                                  "spawn start at=0,-12,0\nspawn loft at=2,11,3");
    EXPECT_EQ(refusals(grid, grid.place({0, -10}), {{0, 2}, {0, 6}}), 0);
    EXPECT_EQ(refusals(grid, grid.place({0, -10}), {{0, 2}, {0, 6}, {0, 10}}), 1);
    EXPECT_EQ(refusals(grid, grid.place({3, -10}), {{3, 2}, {3, 6}, {3, 6}}), 2);
    EXPECT_EQ(refusals(grid, grid.place({0, 6}), {{0, 10}}), 0);
    EXPECT_EQ(refusals(grid, grid.place({0, 6}, 3), {{0, 10}}), 1);
    for (const auto& [from, to] : {std::pair(3.0f, 0.0f), {0.0f, 3.0f}, {3.0f, 100.0f}}) {
        GridWalker walker = grid.place({0, 6}, from);
        EXPECT_TRUE(grid.move(walker, {0, 6.1f}, to)) << from << " " << to;
        EXPECT_EQ(walker.z, from);
    }
    EXPECT_EQ(grid.place({2, 10}).z, 3) << "beside a spawn";
    EXPECT_EQ(grid.place({2, 10}, 0).z, 0);
}

TEST(WalkMesh, AReportedJumpClearsWhatARealOneWouldAndNoMore) {
    for (const float fence : {0.5f, 1.1f, 1.5f, 3.0f}) {
        const PassabilityGrid grid = mesh_grid(yard + fmt::format("box at=0,3,0 size=20,0.1,{}", fence));
        GridWalker walker = grid.place({0, 1});
        EXPECT_EQ(grid.move(walker, {0, 2.5f}, fence) || grid.move(walker, {0, 3.5f}, fence), fence > 1.2f) << fence;
    }
}

TEST(WalkMesh, OneWhoIsRefusedInTheAirComesDown) {
    const PassabilityGrid grid = mesh_grid(yard + "box at=0,1,0 size=9,0.2,9");
    GridWalker walker = grid.place({0, 0}, 5);
    for (int tries = 0; tries < 3; ++tries) {
        EXPECT_EQ(grid.move(walker, {0, 2}, walker.z), (Vec2{0, 0}));
    }
    EXPECT_EQ(walker.z, 0);
}

TEST(WalkMesh, NobodyFliesOrWalksUnderTheWorld) {
    const PassabilityGrid grid = mesh_grid(yard + "box at=0,15,0 size=40,0.2,1");
    GridWalker flier = grid.place({0, -19});
    EXPECT_FALSE(grid.move(flier, {0, -18}, 1.1f));
    EXPECT_TRUE(grid.move(flier, {0, -36}, 1.1f));
    EXPECT_EQ(refusals(grid, grid.place({0, 0}), {{38, 0}, {0, 18}}), 1);
}

} // namespace
} // namespace tickyard::testing
