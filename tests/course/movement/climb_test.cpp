#include "support/playtest.h"

namespace tickyard::testing {
namespace {

class Climbs : public ::testing::TestWithParam<std::string> {
protected:
    static int scale() { return GetParam() == "modern" ? 2 : 1; }

    /// Presses on the first frame, standing `gap` metres from a face.
    static Playtest from(double gap, double depth, double height, const std::string& more = "climb=yes",
                         const std::string& stick = "0 50") {
        return {fmt::format("profile {}\n{}box at=0,{},0 size=20,{},{} {}\n", GetParam(), ground, gap + depth / 2,
                            depth, height, more),
                fmt::format("0 stick left {}\n0 tap triangle\n1 stick left 0 0", stick), 80 * scale()};
    }

    static std::string kind(const Playtest& run) {
        const std::string first = run.words("traversal").front();
        return first == "jump" || first == "ground" ? "none" : first;
    }
};

INSTANTIATE_TEST_SUITE_P(Profiles, Climbs, ::testing::Values("classic", "modern"),
                         [](const auto& each) { return each.param; });

TEST_P(Climbs, HeightChoosesTheClimb) {
    const std::vector<std::tuple<double, std::string, std::string>> heights{{0.68, "none", "none"},
                                                                            {0.71, "short_fence", "short_wall"},
                                                                            {1.69, "short_fence", "short_wall"},
                                                                            {1.71, "fence", "wall"},
                                                                            {2.49, "fence", "wall"},
                                                                            {2.51, "none", "wall"},
                                                                            {2.9, "none", "wall"},
                                                                            {2.92, "none", "none"},
                                                                            {3.0, "none", "none"},
                                                                            {5, "none", "none"}};
    for (const auto& [height, thin, thick] : heights) {
        EXPECT_EQ(kind(from(0.6, 0.1, height)), thin) << height;
        EXPECT_EQ(kind(from(0.6, 3, height)), thick) << height;
    }
}

TEST_P(Climbs, EachHasItsReachLengthAndEnd) {
    const std::vector<std::tuple<std::string, double, double, double, int>> climbs{{"fence", 0.1, 2, 1.23, 39},
                                                                                   {"short_fence", 0.1, 1, 0.81, 39},
                                                                                   {"wall", 3, 2, 1.18, 65},
                                                                                   {"short_wall", 3, 1, 0.93, 40}};
    for (const auto& [name, depth, height, reach, ticks] : climbs) {
        EXPECT_EQ(kind(from(reach + 0.02, depth, height)), "none") << name;
        const Playtest run = from(reach - 0.02, depth, height);
        EXPECT_EQ(run.frames_of(name), ticks * scale());
        EXPECT_NEAR(run.highest("z"), depth > 1 ? height : 0, 1e-4) << name;
        EXPECT_NEAR(run["y"] - (reach - 0.02), 0.55, 0.15) << name;
    }
}

TEST_P(Climbs, ARunReachesFurther) {
    const std::string layout = fmt::format("profile {}\n{}box at=0,20,0 size=9,0.1,2 material=30", GetParam(), ground);
    const std::vector<double> ys = Playtest(layout, forward, 150 * scale()).numbers("y");
    const auto within = std::ranges::find_if(ys, [](double y) { return y >= 19.95 - 4.5; }) - ys.begin();
    EXPECT_EQ(Playtest(layout, forward + fmt::format("{} tap triangle", within - 1), 150 * scale()).frames_of("fence"),
              0);
    EXPECT_GT(Playtest(layout, forward + fmt::format("{} tap triangle", within), 150 * scale())["y"], 25);
}

TEST_P(Climbs, NeedAClimbableFaceThatFacesHim) {
    for (const char* mark : {"material=30", "flags=4", "flags=0x80"}) {
        EXPECT_EQ(kind(from(0.6, 3, 2, mark)), "wall");
    }
    EXPECT_EQ(kind(from(0.6, 3, 2, "")), "none");
    EXPECT_EQ(kind(from(0.6, 3, 2, "climb=yes", "34 36")), "wall");
    EXPECT_EQ(kind(from(0.6, 3, 2, "climb=yes", "37 33")), "none");
}

TEST_P(Climbs, AreRefusedFromInsideAStackOfSolids) {
    EXPECT_EQ(kind(from(0.6, 3, 2, "climb=yes repeat=3 step=0,0,2")), "none");
}

TEST(ModernClimbs, NeedRoomOnTop) {
    const std::string wall = modern + "box at=0,2,0 size=9,3,2 climb=yes\nbox at=0,2,3.4 size=9,3,0.2";
    EXPECT_EQ(Playtest(wall, "0 stick left 0 50\n0 tap triangle", 30).frames_of("wall"), 0);
}

TEST(ModernClimbs, NeedAClearWayAndGroundToRunOn) {
    const auto climbs = [](const std::string& shapes) {
        return Playtest("profile modern\nbox at=0,15,-9 size=9,2,11 climb=yes\n" + shapes, forward + "100 tap triangle",
                        110)
                   .frames_of("wall") > 0;
    };
    EXPECT_TRUE(climbs(ground));
    EXPECT_FALSE(climbs("box at=0,0,-1 size=9,20,1"));
    EXPECT_FALSE(climbs(ground + "box at=0,12,0.9 size=9,0.5,0.6"));
    EXPECT_FALSE(climbs(ground + "box at=0,12,2.4 size=30,30,0.2"));
}

TEST_P(Climbs, EndOnAThinWallAndNotBehindIt) {
    EXPECT_NEAR(from(0.6, 0.41, 1.5)["z"], 1.5, 1e-4);
}

} // namespace
} // namespace tickyard::testing
