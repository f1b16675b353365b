#include "core/disk.h"
#include "geometry/grid_plan.h"
#include "support/playtest.h"
#include "tickyard/core/random.h"

namespace tickyard::testing {
namespace {

using enum GridEncoding;

const std::string field = "box at=0,0,-1 size=40,40,1\n";

PassabilityGrid baked(const std::string& layout, GridEncoding encoding, float cell = 2) {
    const auto course = load(layout);
    return bake_grid(*course, encoding, cell).grid;
}

TEST(Grid, ASpawnInTheCellOfAWallDoesNotStartOnTopOfIt) {
    const PassabilityGrid grid = baked(field + "box at=0,3,0 size=20,0.4,3\nspawn s at=1,2.2,0", links);
    EXPECT_EQ(grid.check({1, 2.2f}, {1, 8}), (Vec2{1, 3}));
    EXPECT_EQ(grid.check({1, 2.2f}, {1, -8}), std::nullopt);
}

TEST(Grid, AWallStopsAMoveAtTheCentreOfTheLastGoodCell) {
    for (const auto& [encoding, x] : {std::pair(links, 9.0f), {inner, 9.0f}, {bits, 7.0f}}) {
        const PassabilityGrid grid = baked(field + "box at=10,0,0 size=0.2,20,3", encoding);
        EXPECT_EQ(grid.check({1.3f, 0.2f}, {15, 1.7f}), (Vec2{x, 1}));
        EXPECT_EQ(grid.check({15, 1}, {1, 1}), (Vec2{20 - x, 1}));
        EXPECT_EQ(grid.check({1, 15}, {19, 13}), std::nullopt);
    }
}

TEST(Grid, StepsAndSlopesAreThoseOfTheProfile) {
    for (const GridEncoding encoding : {links, inner, bits, mesh}) {
        const auto passes = [&](const std::string& profile, const std::string& shape) {
            return !baked("profile " + profile + "\n" + field + shape, encoding).check({1, -9}, {1, 0.5f});
        };
        for (const float height : {0.1f, 0.24f, 0.28f, 0.32f, 1.0f}) {
            const std::string ledge = fmt::format("box at=0,0,0 size=20,8,{}", height);
            EXPECT_EQ(passes("classic", ledge), height <= 0.25f) << height;
            EXPECT_EQ(passes("modern", ledge), height <= 0.3f) << height;
        }
        for (const int angle : {20, 44, 47, 49, 51, 70}) {
            const std::string ramp = fmt::format("ramp at=0,0,0 width=20 height=12 angle={}", angle);
            const auto climbs = [&](const std::string& profile) {
                return !baked("profile " + profile + "\nbox at=0,0,-1 size=60,60,1\n" + ramp, encoding)
                            .check({1, -25}, {1, -0.5f});
            };
            EXPECT_EQ(climbs("classic"), angle <= 49) << angle;
            EXPECT_EQ(climbs("modern"), angle <= 45) << angle;
        }
        EXPECT_TRUE(passes("classic", "stairs at=0,0,0 width=20 steps=20 rise=0.2 run=0.3"));
        EXPECT_TRUE(passes("modern", "box at=0,-4,2.2 size=20,3,1")) << "under a bridge";
        EXPECT_FALSE(passes("modern", "box at=0,-4,1 size=20,0.1,0.05")) << "a rail";
        EXPECT_TRUE(passes("modern", "box at=0,-4,0 size=20,1,3 solid=no"));
    }
}

TEST(Grid, LinksAreOneWayDownADropEvenWithCentresOnItsEdge) {
    for (const int size : {8, 10}) {
        const PassabilityGrid grid = baked(field + fmt::format("box at=0,0,0 size={0},{0},2", size), links);
        EXPECT_EQ(grid.check({1, 1}, {13, 1}), std::nullopt);
        EXPECT_EQ(grid.check({13, 1}, {1, 1}), (Vec2{static_cast<float>(size - 3), 1}));
        EXPECT_EQ(grid.check({-3.9f, 3.9f}, {3.9f, -3.9f}), std::nullopt);
    }
}

TEST(Grid, OnlyLinksSeeAPostOnACornerAndOnlyInnerAWallBesideACentre) {
    const std::string post = field + "box at=2,2,0 size=0.5,0.5,2";
    EXPECT_EQ(baked(post, links).check({1, 1}, {3, 3}), (Vec2{1, 1}));
    EXPECT_EQ(baked(post, links).check({1, 1}, {3, 1}), std::nullopt);
    EXPECT_EQ(baked(post, inner).check({1, 1}, {3, 3}), std::nullopt);
    const std::string wall = field + "box at=9.3,0,0 size=0.1,20,3";
    EXPECT_EQ(baked(wall, links).check({9, 1}, {9.9f, 1}), std::nullopt);
    EXPECT_EQ(baked(wall, inner).check({9, 1}, {9.9f, 1}), (Vec2{9, 1}));
}

TEST(Grid, NoWalkLeavesAClosedRoomWhateverItsMovesAre) {
    const std::string room =
        field + "box at=0,-8,0 size=17,0.1,3 repeat=2 step=0,16,0\nbox at=-8,0,0 size=0.1,17,3 repeat=2 step=16,0,0\n";
    for (const GridEncoding encoding : {links, inner, bits, mesh}) {
        const PassabilityGrid grid = baked(room, encoding);
        Random random{1};
        Vec2 at{1, 1};
        for (int move = 0; move < 20'000; ++move) {
            // Whole numbers fall on edges and corners.
            const auto coordinate = [&] {
                return move % 3 == 0 ? static_cast<float>(random.whole(-12, 12)) : random.between(-12, 12);
            };
            const Vec2 to{coordinate(), coordinate()};
            at = grid.check(at, to).value_or(to);
            ASSERT_LE(std::max(std::abs(at.x), std::abs(at.y)), 8) << move;
        }
        for (const float wild : {std::nanf(""), infinity, -infinity, 3e38f, -1e9f}) {
            EXPECT_TRUE(grid.covers(grid.check({1, 1}, {wild, 1}).value()));
            EXPECT_TRUE(grid.covers(grid.check({wild, wild}, {1, 1}).value()));
        }
    }
}

TEST(Grid, AFileComesBackWholeOrIsRefused) {
    const std::string whole = baked(field + "box at=3,3,0 size=1,1,2", mesh).file_bytes();
    EXPECT_EQ(PassabilityGrid::parse(whole, "a.grid").file_bytes(), whole);
    EXPECT_THROW(PassabilityGrid::parse(whole.substr(0, whole.size() - 1), "a.grid"), Error);
    const std::string bytes = baked(field + "cylinder at=3,3,0 radius=2 height=2", bits, 0.7f).file_bytes();
    EXPECT_EQ(PassabilityGrid::parse(bytes, "a.grid").file_bytes(), bytes);
    for (std::size_t place = 0; place < bytes.size(); place += 7) {
        std::string changed = bytes;
        changed[place] = static_cast<char>(changed[place] ^ 4);
        EXPECT_THROW(PassabilityGrid::parse(changed, "a.grid"), Error) << place;
        EXPECT_THROW(PassabilityGrid::parse(bytes.substr(0, place), "a.grid"), Error) << place;
    }
    EXPECT_THROW(PassabilityGrid(links, {.columns = 2, .rows = 2}, {1, 2, 3}, {}), Error);
}

TEST(Grid, Version1StillOpens) {
    const PassabilityGrid grid = PassabilityGrid::load(TICKYARD_SOURCE "/tests/fixtures/version_1.grid");
    EXPECT_EQ(grid.check({-18, 15}, {-17.5f, 21}), (Vec2{-17, 17}));
    EXPECT_EQ(grid.check({0, 0}, {0, 20}), std::nullopt);
    EXPECT_EQ(grid.spawns().size(), 8U);
}

TEST(Grid, ThePlanHasNorthAtTheTop) {
    const Image plan = plan_of(baked(field + "box at=11,11,0 size=1,1,2", bits));
    const auto green_at = [&](int column, int row) {
        const int pixel = (row * 24 + 12) * plan.width + column * 24 + 12;
        return plan.pixels[4 * static_cast<std::size_t>(pixel) + 1];
    };
    EXPECT_EQ(plan.width, 20 * 24);
    EXPECT_LT(green_at(15, 4), 100);
    EXPECT_GT(green_at(15, 15), 200);
}

} // namespace
} // namespace tickyard::testing
