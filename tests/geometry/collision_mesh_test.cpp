// The tree against brute force, on every instruction set that this machine has, scalar included.
#include "geometry/collision_mesh.h"

#include "support/clutter.h"
#include "support/playtest.h"

#include <hwy/targets.h>

namespace tickyard::testing {
namespace {

class EveryTarget : public ::testing::TestWithParam<std::int64_t> {
protected:
    void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

INSTANTIATE_TEST_SUITE_P(Mesh, EveryTarget, ::testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& each) { return std::string(hwy::TargetName(each.param)); });

/// Loose triangles with mixed flags, some of them twice so that there are ties, and some with no area.
CollisionMesh soup(Random& random, int count) {
    std::vector<Triangle> triangles;
    for (int i = 0; i < count; ++i) {
        const Vec3 a = random_point(random, 10);
        const Vec3 b = a + random_point(random, i % 50 == 0 ? 20 : 2);
        const Vec3 c = i % 31 == 30 ? b : a + random_point(random, 2);
        triangles.push_back(make_triangle(a, b, c, 0, static_cast<std::uint16_t>(random.whole(0, 3))));
        if (i % 7 == 0) {
            triangles.push_back(triangles.back());
        }
    }
    return CollisionMesh(triangles);
}

template <class Test>
std::optional<Hit> brute_force(const CollisionMesh& mesh, const Test& test) {
    std::optional<Hit> first;
    for (const Triangle& triangle : mesh.triangles()) {
        const std::optional<Hit> hit = test(triangle);
        if (hit && (!first || hit->at < first->at)) {
            first = hit;
        }
    }
    return first;
}

bool same_bits(const std::optional<Hit>& a, const std::optional<Hit>& b) {
    if (!a || !b) {
        return !a && !b;
    }
    return std::bit_cast<std::uint32_t>(a->at) == std::bit_cast<std::uint32_t>(b->at) && a->triangle == b->triangle &&
           a->normal == b->normal && a->point == b->point;
}

int check_rays(const CollisionMesh& mesh, Random& random, Vec3 centre, int count) {
    int hits = 0;
    for (int i = 0; i < count; ++i) {
        Ray ray{centre + random_point(random, 12), random_direction(random),
                i % 3 == 0 ? infinity : random.between(0, 20)};
        if (i % 5 == 0) {
            ray.direction = std::array{down, up, Vec3{1, 0, 0}, Vec3{0, -1, 0}}[static_cast<std::size_t>(i / 5 % 4)];
        }
        ray.ignore = i % 4 == 0 ? 1 : 0;
        ray.hit_backs = i % 6 == 0;
        const std::optional<Hit> wanted = brute_force(mesh, [&](const Triangle& triangle) {
            const std::optional<float> distance = intersect(ray, triangle);
            return distance ? std::optional(hit_of(ray, triangle, *distance)) : std::nullopt;
        });
        EXPECT_TRUE(same_bits(mesh.cast(ray), wanted)) << "ray " << i;
        EXPECT_EQ(mesh.blocks(ray), wanted.has_value()) << "ray " << i;
        hits += wanted ? 1 : 0;
    }
    return hits;
}

TEST_P(EveryTarget, RaysMatchBruteForceToTheBit) {
    Random random{1};
    for (const int count : {0, 1, 8, 9}) {
        check_rays(soup(random, count), random, {}, 100);
    }
    EXPECT_GT(check_rays(soup(random, 700), random, {}, 1500), 250);
    for (const Vec3 centre : {Vec3{}, Vec3{9000, -9000, 500}}) {
        EXPECT_GT(check_rays(load(cluttered_room(2, centre))->mesh(), random, centre, 600), 200);
    }
}

TEST_P(EveryTarget, RaysCastTogetherMatchRaysCastAlone) {
    Random random{2};
    const CollisionMesh mesh = soup(random, 700);
    int found = 0;
    for (int i = 0; i < 200; ++i) {
        const Vec3 origin = random_point(random, 12);
        std::array<Ray, 16> rays;
        for (Ray& ray : rays) {
            ray = {origin, random_direction(random), i % 20 == 0 ? infinity : random.between(0, 4)};
        }
        std::array<TreeHit, rays.size()> hits{};
        closest_hits(mesh.tree(), rays, hits);
        for (std::size_t index = 0; index < rays.size(); ++index) {
            const TreeHit alone = closest_hit(mesh.tree(), rays[index]);
            ASSERT_EQ(hits[index].triangle, alone.triangle) << "bundle " << i;
            ASSERT_EQ(hits[index].distance, alone.distance) << "bundle " << i;
            found += alone.triangle != TreeHit::none ? 1 : 0;
        }
    }
    EXPECT_GT(found, 100);
}

TEST_P(EveryTarget, SweepsAndOverlapsMatchBruteForceToTheBit) {
    Random random{3};
    const CollisionMesh mesh = soup(random, 400);
    int hits = 0;
    std::size_t overlaps = 0;
    for (int i = 0; i < 500; ++i) {
        const Vec3 a = random_point(random, 11);
        const Capsule capsule{a, i % 2 == 0 ? a : a + random_point(random, 1), random.between(0.05f, 1)};
        const Vec3 move = random_point(random, 6);
        const std::optional<Hit> wanted =
            brute_force(mesh, [&](const Triangle& triangle) { return sweep(capsule, move, triangle); });
        EXPECT_TRUE(same_bits(mesh.sweep(capsule, move), wanted)) << "sweep " << i;
        hits += wanted ? 1 : 0;

        std::vector<const Triangle*> touched;
        for (const Triangle& triangle : mesh.triangles()) {
            if (overlap(capsule, triangle)) {
                touched.push_back(&triangle);
            }
        }
        std::vector<const Triangle*> found;
        for (const Overlap& each : mesh.overlaps(capsule)) {
            found.push_back(each.triangle);
        }
        EXPECT_EQ(found, touched);
        overlaps += touched.size();
    }
    EXPECT_GT(hits, 100);
    EXPECT_GT(overlaps, 50);
}

TEST_P(EveryTarget, NoRaySlipsThroughAnEdge) {
    const auto ball = load("sphere at=0,0,-3 radius=3 segments=16");
    Random random{4};
    for (const Triangle& triangle : ball->mesh().triangles()) {
        for (const float along : {0.0f, random.between(0, 1)}) {
            const Vec3 origin = random_point(random, 1);
            const Vec3 way = normalised(mix(triangle.a, triangle.b, along) - origin);
            ASSERT_TRUE(ball->mesh().blocks({.origin = origin, .direction = way, .hit_backs = true}));
        }
    }
}

TEST_P(EveryTarget, OddRaysHaveAStatedAnswer) {
    const auto box = load("box at=0,0,0 size=2,2,2");
    const CollisionMesh& mesh = box->mesh();
    EXPECT_EQ(mesh.cast({{0, 0, 5}, down, 3})->at, 3);
    EXPECT_EQ(mesh.cast({{0, 0, 2}, down, 3})->at, 0);
    EXPECT_FALSE(mesh.cast({{0, 0, 1}, up}));
    EXPECT_FALSE(mesh.cast({{0, 0, 1}, {}}));
    EXPECT_FALSE(mesh.cast({{0, 0, 5}, {NAN, NAN, NAN}}));
}

TEST(Mesh, ManyTrianglesInOnePlaceStillMakeAShallowTree) {
    const CollisionMesh mesh(std::vector<Triangle>(20'000, make_triangle({0, 0, 0}, {1, 0, 0}, {0, 1, 0})));
    EXPECT_EQ(mesh.cast({{0.2f, 0.2f, 1}, down})->triangle, mesh.triangles().data());
}

} // namespace
} // namespace tickyard::testing
