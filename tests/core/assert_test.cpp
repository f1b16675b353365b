#include "core/assert.h"

#include "geometry/box_tree.h"

#include <gmock/gmock.h>

namespace tickyard {
namespace {

TEST(AssertDeathTest, OneInTheEngineFiresInTheTests) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    BoxTree empty;
    EXPECT_DEATH(empty.set(1, {}), "box_tree.cpp:[0-9]+: assertion failed: item <= items_.size");
}

TEST(Assert, TheConditionIsEvaluatedOnlyWhileAssertsAreOn) {
    int evaluations = 0;
    for (const bool enabled : {false, true}) {
        asserts_enabled = enabled;
        TICKYARD_ASSERT(++evaluations > 0);
        EXPECT_EQ(evaluations, enabled ? 1 : 0);
    }
}

} // namespace
} // namespace tickyard
