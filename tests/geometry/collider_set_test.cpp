#include "geometry/collider_set.h"

#include "support/random_shapes.h"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <map>

namespace tickyard {
namespace {

using ::testing::ElementsAre;
using testing::random_point;
using testing::random_shape;

using Pairs = std::vector<std::pair<ColliderId, ColliderId>>;

TEST(ColliderSet, OfTwoWithOneIdTheFirstIsKeptAndTheIdIsReportedOnce) {
    ColliderSet set;
    const std::vector<Collider> colliders{{7, sphere_at({}, 1)},
                                          {3, sphere_at({0, 9, 0}, 1)},
                                          {7, sphere_at({5, 0, 0}, 1)},
                                          {7, sphere_at({5, 0, 0}, 2)}};
    EXPECT_THAT(set.assign(colliders), ElementsAre(7));
    EXPECT_THAT(set.overlaps(sphere_at({}, 0.1f)), ElementsAre(7));
    EXPECT_THAT(set.overlaps(sphere_at({5, 0, 0}, 0.1f)), ElementsAre());
}

/// Asks the set, and asks each collider in turn.
void compare(const ColliderSet& set, const std::map<ColliderId, Collider>& all, Random& random, float reach) {
    const std::array<ColliderId, 2> excluded{random.whole(1, 20), random.whole(1, 20)};
    const ColliderFilter filter{static_cast<std::uint64_t>(random.whole(1, 3)), excluded};
    const Convex shape = random_shape(random, reach);
    const Vec3 move = random_point(random, reach);
    const Ray ray{shape.centre, normalised(move), length(move)};
    const int one_in = random.whole(0, 1) == 0 ? 1 : 20;

    std::vector<ColliderId> overlapping;
    std::pair<float, ColliderId> first_ray{infinity, 0};
    std::pair<float, ColliderId> first_sweep{infinity, 0};
    std::vector<ContactOwner> owners;
    Pairs touching;
    for (const auto& [id, each] : all) {
        if (id % one_in == 0) {
            owners.push_back({id, filter.mask});
        }
        for (auto other = all.upper_bound(id); other != all.end(); ++other) {
            const bool asked = (id % one_in == 0 && (other->second.layers & filter.mask) != 0) ||
                               (other->first % one_in == 0 && (each.layers & filter.mask) != 0);
            if (asked && contact(each.shape, other->second.shape)) {
                touching.emplace_back(id, other->first);
            }
        }
        if (!filter.sees(each)) {
            continue;
        }
        if (contact(shape, each.shape)) {
            overlapping.push_back(id);
        }
        if (const std::optional<Hit> hit = intersect(ray, each.shape)) {
            first_ray = std::min(first_ray, {hit->at, id});
        }
        if (const std::optional<Hit> hit = sweep(shape, move, each.shape)) {
            first_sweep = std::min(first_sweep, {hit->at, id});
        }
    }

    EXPECT_EQ(set.overlaps(shape, filter), overlapping);
    EXPECT_EQ(set.cast(ray, filter).value_or(ColliderHit{}).id, first_ray.second);
    EXPECT_EQ(set.sweep(shape, move, filter).value_or(ColliderHit{}).id, first_sweep.second);
    Pairs found;
    for (const ColliderContact& each : set.contacts(owners)) {
        found.emplace_back(each.a, each.b);
    }
    EXPECT_EQ(found, touching);
}

TEST(ColliderSet, AnswersAsBruteForceDoesThroughAnyChangesOnEveryInstructionSet) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        Random random{9};
        for (const int count : {0, 1, 8, 63, 200}) {
            const float reach = 2 + static_cast<float>(count) / 40;
            const auto made = [&](ColliderId id) {
                return Collider{id, random_shape(random, reach), static_cast<std::uint64_t>(random.whole(1, 3))};
            };
            std::map<ColliderId, Collider> all;
            std::vector<Collider> first;
            for (ColliderId id = count; id > 0; --id) {
                first.push_back(all[2 * id] = made(2 * id));
            }
            ColliderSet set;
            set.assign(first);
            for (int round = 0, next = 2 * count; round < 8; ++round) {
                compare(set, all, random, reach);
                const ColliderId gone = random.whole(1, next + 1);
                set.remove(gone);
                all.erase(gone);
                for (const ColliderId id : {random.whole(1, next + 1), next + 1, next + 2}) {
                    set.put(all[id] = made(id));
                }
                next += 2;
            }
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(ColliderSet, AnswersAsBruteForceDoesWhileThingsStartAndStopMoving) {
    constexpr float reach = 8;
    Random random{4};
    std::map<ColliderId, Collider> all;
    ColliderSet set;
    for (int tick = 0; tick < 300; ++tick) {
        // Bursts of changes, with long enough between them for all to be taken for still.
        for (int change = tick % 100 < 8 ? 40 : random.whole(0, 1); change > 0; --change) {
            if (const ColliderId id = random.whole(-4, 150 + tick); random.whole(1, 4) == 1) {
                set.remove(id);
                all.erase(id);
            } else if (id != 0) {
                set.put(all[id] = {id, random_shape(random, reach), static_cast<std::uint64_t>(random.whole(1, 3))});
            }
        }
        set.tidy();
        if (tick % 5 == 0) {
            compare(set, all, random, reach);
        }
    }
}

} // namespace
} // namespace tickyard
