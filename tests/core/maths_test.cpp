#include "tickyard/core/maths.h"

#include "tickyard/core/hash.h"
#include "tickyard/core/random.h"

#include <gtest/gtest.h>

namespace tickyard {
namespace {

TEST(Maths, AgreesWithTheCLibrary) {
    Random random{1};
    for (int i = 0; i < 20'000; ++i) {
        const double x = random.between(-100, 100) * 1.0000001;
        const double y = random.between(-20, 20);
        ASSERT_NEAR(portable::sin(x), std::sin(x), 1e-15);
        ASSERT_NEAR(portable::cos(x), std::cos(x), 1e-15);
        ASSERT_NEAR(portable::atan2(y, x), std::atan2(y, x), 2e-15);
        ASSERT_NEAR(portable::exp(x) / std::exp(x), 1, 2e-15);
        ASSERT_NEAR(portable::log(std::abs(x)), std::log(std::abs(x)), 2e-15);
        ASSERT_NEAR(portable::pow(std::abs(x), y) / std::pow(std::abs(x), y), 1, 3e-16);
    }
}

TEST(Maths, APowerIsExactWhereItCanBe) {
    for (int root = 1; root <= 40; ++root) {
        double power = 1;
        for (int halves = 0; halves < 10; ++halves, power *= root) {
            ASSERT_EQ(portable::pow(root * root, halves / 2.0), power) << root << " " << halves;
        }
    }
    for (const double base : {0.0, -0.0, 1.0, -1.0, -2.0, 0.5, HUGE_VAL, -HUGE_VAL}) {
        for (const double exponent : {0.0, 3.0, -3.0, 1e300, -1e300, HUGE_VAL, -HUGE_VAL}) {
            EXPECT_EQ(std::bit_cast<std::uint64_t>(portable::pow(base, exponent)),
                      std::bit_cast<std::uint64_t>(std::pow(base, exponent)))
                << base << " " << exponent;
        }
    }
}

TEST(Maths, HasAnAnswerAtTheEdges) {
    EXPECT_EQ(portable::pow(-2, 3), -8);
    EXPECT_EQ(portable::pow(2, -2), 0.25);
    EXPECT_EQ(portable::pow(0, 0), 1);
    EXPECT_TRUE(std::isnan(portable::pow(-2, 0.5)));
    EXPECT_EQ(portable::log(0), -HUGE_VAL);
    EXPECT_EQ(portable::exp(1000), HUGE_VAL);
    EXPECT_EQ(portable::atan2(0, 0), 0);
    EXPECT_TRUE(std::isnan(portable::sin(HUGE_VAL)));
    EXPECT_LE(std::abs(portable::sin(1e300)), 1);
}

TEST(Maths, GivesTheSameBitsEverywhere) {
    Hasher hasher;
    for (int i = -500; i <= 500; ++i) {
        const double x = i * 0.037;
        for (const double result : {portable::sin(x), portable::cos(x), portable::atan2(x, 1.5), portable::exp(x),
                                    portable::log(20 + x), portable::pow(1.7, x)}) {
            hasher.add(result);
        }
    }
    EXPECT_EQ(hasher.result(), 0xe47f9fde3bb41832ULL);
}

TEST(Maths, RightAnglesAreExact) {
    EXPECT_EQ(direction_of(0), (Vec3{0, 1, 0}));
    EXPECT_EQ(direction_of(90), (Vec3{-1, 0, 0}));
    EXPECT_EQ(direction_of(-180), (Vec3{0, -1, 0}));
    EXPECT_EQ(direction_of(630), (Vec3{1, 0, 0}));
    EXPECT_EQ(heading_of({0, -1, 0}), 180);
}

TEST(Maths, TurnsTheShortWay) {
    EXPECT_EQ(turn_towards(170, -170, 5), 175);
    EXPECT_EQ(turn_towards(170, -170, 15), -175);
    EXPECT_EQ(turn_towards(170, -170, 90), -170);
}

} // namespace
} // namespace tickyard
