// The exact answers against ones found by sampling, which share no code with them.
#include "geometry/capsule.h"

#include "support/clutter.h"

#include <gtest/gtest.h>

namespace tickyard::testing {
namespace {

/// The least of a convex function of 0..1.
template <class Function>
float least_of(const Function& function) {
    float low = 0;
    float high = 1;
    for (int i = 0; i < 22; ++i) {
        const float left = mix(low, high, 0.4f);
        const float right = mix(low, high, 0.6f);
        (function(left) < function(right) ? high = right : low = left);
    }
    return function(low);
}

float searched_distance(Vec3 a, Vec3 b, const Triangle& triangle) {
    return least_of([&](float s) {
        return least_of([&](float t) {
            const Vec3 point = mix(mix(triangle.a, triangle.b, t), triangle.c, s);
            return length(point - nearest_on_segment(point, a, b));
        });
    });
}

Triangle random_triangle(Random& random) {
    const std::array corners{random_point(random, 2), random_point(random, 2), random_point(random, 2)};
    return make_triangle(corners[0], corners[1], corners[2], 0, two_sided_flag);
}

TEST(Capsule, OverlapsAreAsDeepAsASearchFinds) {
    Random random{1};
    int overlapping = 0;
    for (int i = 0; i < 300; ++i) {
        const Triangle triangle = random_triangle(random);
        const Capsule capsule{random_point(random, 2), random_point(random, 2), random.between(0.1f, 1.5f)};
        const float distance = searched_distance(capsule.a, capsule.b, triangle);
        const std::optional<Overlap> found = overlap(capsule, triangle);
        if (distance < 0.002f) {
            ASSERT_GE(found.value().depth, capsule.radius - 0.002f);
        } else {
            ASSERT_NEAR(found ? found->depth : 0, std::max(capsule.radius - distance, 0.0f), 0.002f) << i;
            overlapping += found ? 1 : 0;
        }
    }
    EXPECT_GT(overlapping, 60);
}

TEST(Capsule, SweepsStopAtTheFirstTouch) {
    Random random{2};
    int hits = 0;
    for (int i = 0; i < 200; ++i) {
        const Triangle triangle = random_triangle(random);
        const Vec3 a = random_direction(random) * 6;
        const Capsule capsule{a, i % 2 == 0 ? a : a + random_point(random, 1), random.between(0.1f, 0.7f)};
        const Vec3 move = (random_point(random, 1.5f) - a) * 1.5f;
        const auto gap = [&](float at) {
            return searched_distance(capsule.a + move * at, capsule.b + move * at, triangle) - capsule.radius;
        };
        const std::optional<Hit> hit = sweep(capsule, move, triangle);
        const float end = hit ? hit->at : 1;
        for (int step = 0; step <= 12; ++step) {
            ASSERT_GT(gap(end * static_cast<float>(step) / 12), -0.002f) << i;
        }
        if (hit) {
            ASSERT_NEAR(gap(end), 0, 0.002f) << i;
            ++hits;
        }
    }
    EXPECT_GT(hits, 50);
}

TEST(Capsule, TouchingBlocksOnlyAMoveThatGoesDeeper) {
    const Triangle floor = make_triangle({-9, -9, 0}, {9, -9, 0}, {0, 9, 0});
    const Capsule resting = sphere({0, 0, 0.5f}, 0.5f);
    EXPECT_FALSE(overlap(resting, floor));
    EXPECT_FALSE(sweep(resting, {1, 0, 0}, floor));
    EXPECT_FALSE(sweep(resting, up, floor));
    EXPECT_EQ(sweep(resting, down, floor).value().at, 0);
    EXPECT_FALSE(sweep(sphere({0, 0, -1}, 0.5f), up * 3, floor));
}

} // namespace
} // namespace tickyard::testing
