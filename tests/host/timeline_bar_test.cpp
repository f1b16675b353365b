#include "host/timeline_bar.h"

#include <gtest/gtest.h>

namespace tickyard::testing {
namespace {

std::string ending_shown(const PathComparison& comparison, bool flat) {
    Scene scene;
    draw_comparison(scene, comparison, flat);
    return scene.overlays.at(0).texts.back().text;
}

TEST(PathComparisons, SayHowFarApartThePathsEndOrThatTheEditTookThePlayerAway) {
    const std::vector<Vec3> played{{0, 0, 0}, {1, 0, 0}};
    EXPECT_EQ(ending_shown({played, played}, false), "they end together");
    EXPECT_EQ(ending_shown({played, {{3, 0, 0}}}, false), "they end 2.00 m apart");
    EXPECT_EQ(ending_shown({played, {{3, 0, 0}}}, true), "they end 2.0 px apart");
    EXPECT_EQ(ending_shown({played, {}}, false), "there is no player now");
}

} // namespace
} // namespace tickyard::testing
