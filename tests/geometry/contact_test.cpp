#include "geometry/contact.h"

#include "geometry/convex_cast.h"
#include "support/random_shapes.h"

#include <gtest/gtest.h>

namespace tickyard {
namespace {

using testing::random_direction;
using testing::random_shape;

Convex cube(Vec3 at, float yaw = 0) {
    return box_at({at, rotation_about(up, yaw)}, {1, 1, 1});
}

/// How far apart their shadows on one axis are.
float gap_along(Vec3 axis, const Convex& a, const Convex& b) {
    return dot(b.centre - a.centre, axis) - a.reach(axis) - b.reach(axis);
}

/// The widest gap on any axis, by search alone: their distance, or minus their depth.
float searched_gap(const Convex& a, const Convex& b, Random& random) {
    float widest = -infinity;
    for (int start = 0; start < 12; ++start) {
        Vec3 axis = random_direction(random);
        for (int step = 0; step < 150; ++step) {
            const Vec3 tried =
                normalised(axis + random_direction(random) * (80 / static_cast<float>(40 + step * step)));
            axis = gap_along(tried, a, b) > gap_along(axis, a, b) ? tried : axis;
        }
        widest = std::max(widest, gap_along(axis, a, b));
    }
    return widest;
}

TEST(Contact, TouchingIsNotOverlapping) {
    for (const Vec3 at : {Vec3{}, Vec3{0.1f, 0.2f, 0.3f}, Vec3{900.1f, -70.7f, 3}}) {
        const Convex capsule = capsule_at({at}, 1, 2);
        for (const Convex& a : {cube(at), cube(at, 90), sphere_at(at, 1), capsule}) {
            for (const Convex& b : {cube(at), sphere_at(at, 1), capsule}) {
                EXPECT_FALSE(contact(a, b.moved({2, 0, 0})));
                EXPECT_NEAR(contact(a, b.moved({1.99f, 0, 0})).value().depth, 0.01f, 2e-4f);
            }
        }
    }
}

TEST(Contact, TiesPartAlongZ) {
    for (const Convex& a : {cube({}), sphere_at({}, 1)}) {
        for (const Convex& b : {cube({}), sphere_at({}, 1)}) {
            EXPECT_EQ(contact(a, b).value().normal, up);
            EXPECT_EQ(contact(a, b).value().depth, 2);
        }
    }
    EXPECT_EQ(contact(cube({}), cube({1.5f, 1.5f, -1.5f})).value().normal, down);
    EXPECT_EQ(contact(cube({}), cube({1.6f, 1.5f, 1.5f})).value().normal, (Vec3{1, 0, 0}));
}

TEST(Contact, IsTheShortestWayApartForEveryPairOfShapes) {
    Random random{4};
    int overlapping = 0;
    for (int round = 0; round < 300; ++round) {
        const Convex a = random_shape(random, 1.2f);
        const Convex b = random_shape(random, 1.2f);
        const float searched = searched_gap(a, b, random);
        const std::optional<Contact> found = contact(a, b);
        if (!found) {
            EXPECT_GT(searched, -0.03f) << round;
            continue;
        }
        ++overlapping;
        EXPECT_NEAR(length(found->normal), 1, 1e-4f);
        EXPECT_NEAR(gap_along(found->normal, a, b), -found->depth, 1e-3f) << round;
        EXPECT_LE(found->depth, -searched + 1e-3f) << round;
    }
    EXPECT_GT(overlapping, 100);
}

TEST(ConvexRay, HitsAtExactlyItsLengthAndAtItsOriginFromInside) {
    const std::array shapes{cube({5, 0, 0}), sphere_at({5, 0, 0}, 1), capsule_at({{5, 0, 1}}, 1, 2)};
    for (const Convex& shape : shapes) {
        EXPECT_EQ(intersect({{}, {1, 0, 0}, 4}, shape).value().normal, (Vec3{-1, 0, 0}));
        EXPECT_FALSE(intersect({{}, {1, 0, 0}, 3.999f}, shape));
        EXPECT_FALSE(intersect({{5, 0, 0}, {}, 9}, shape));
        const Hit inside = intersect({{5.5f, 0, 0}, up, 9}, shape).value();
        EXPECT_EQ(inside.at, 0);
        EXPECT_EQ(inside.normal, down);
    }
}

TEST(ConvexCast, RaysAndSweepsStopWhereSmallStepsFirstOverlap) {
    Random random{5};
    int hits = 0;
    for (int round = 0; round < 400; ++round) {
        const Convex still = random_shape(random, 0.5f);
        const Vec3 from = random_direction(random) * 6;
        const Vec3 move = (random_direction(random) * 1.5f - from) * 2;
        const bool ray = round % 2 == 0;
        const Convex moving = ray ? sphere_at(from, 1e-3f) : random_shape(random, 0).moved(from);
        std::optional<Hit> hit =
            ray ? intersect({from, normalised(move), length(move)}, still) : sweep(moving, move, still);
        const float at = !hit ? 1 : (ray ? hit->at / length(move) : hit->at);
        for (int step = 0; step < 200; ++step) {
            const std::optional<Contact> early =
                contact(moving.moved(move * (at * static_cast<float>(step) / 200)), still);
            ASSERT_LT(early ? early->depth : 0, 2e-3f) << round;
        }
        if (hit) {
            ++hits;
            EXPECT_TRUE(contact(moving.moved(move * at - hit->normal * 3e-3f), still)) << round;
            EXPECT_LT(length(nearest_in(still, hit->point) - hit->point), 1e-3f) << round;
        }
    }
    EXPECT_GT(hits, 150);
}

TEST(ConvexCast, ABoxMeetsTrianglesAsItMeetsTheirShape) {
    Random random{6};
    for (int round = 0; round < 200; ++round) {
        const Convex still = box_at({{}, testing::random_turn(random)}, {1, 2, 0.5f});
        const Convex moving = box_at({random_direction(random) * 6, testing::random_turn(random)}, {0.4f, 0.3f, 1});
        const Vec3 move = (random_direction(random) * 2 - moving.centre) * 2;
        std::vector<Triangle> triangles;
        add_triangles(still, 0, 0, triangles);
        float first = 2;
        for (const Triangle& triangle : triangles) {
            first = std::min(first, sweep(moving, move, triangle).value_or(Hit{2}).at);
        }
        EXPECT_NEAR(first, sweep(moving, move, still).value_or(Hit{2}).at, 1e-4f) << round;
    }
}

TEST(ConvexCast, SlidingAlongARowMeetsNoSeam) {
    for (const Convex& moving : {cube({0.1f, 0, 2.1f}), sphere_at({0.1f, 0, 2.1f}, 1)}) {
        EXPECT_FALSE(sweep(moving, {9, 0, 0}, cube({4.1f, 0, 0.1f})));
        EXPECT_TRUE(sweep(moving, {9, 0, 0}, cube({4.1f, 0, 0.11f})));
        EXPECT_EQ(sweep(moving, {1, 0, -1}, cube({0.1f, 0, 0.1f})).value().normal, up);
    }
}

} // namespace
} // namespace tickyard
