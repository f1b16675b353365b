#include "geometry/box_tree.h"

#include "support/clutter.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace tickyard::testing {
namespace {

std::vector<BoxTree::Pair> touching_by_brute_force(std::span<const Bounds> boxes) {
    std::vector<BoxTree::Pair> pairs;
    for (std::uint32_t first = 0; first < boxes.size(); ++first) {
        for (std::uint32_t second = first + 1; second < boxes.size(); ++second) {
            const Vec3 gap = max(boxes[first].low - boxes[second].high, boxes[second].low - boxes[first].high);
            if (std::max({gap.x, gap.y, gap.z}) <= 0) {
                pairs.push_back({first, second});
            }
        }
    }
    return pairs;
}

std::vector<BoxTree::Pair> pairs_in_order(const BoxTree& tree) {
    std::vector<BoxTree::Pair> pairs;
    const auto found = tree.pairs(1'000'000).value();
    pairs.reserve(found.size());
    for (const auto& [first, second] : found) {
        pairs.push_back({std::min(first, second), std::max(first, second)});
    }
    std::ranges::sort(pairs);
    return pairs;
}

TEST(BoxTree, FindsEachTouchingPairOnceOnEveryInstructionSet) {
    Random random{1};
    for (const std::size_t count : {0, 1, 8, 9, 65, 600}) {
        // One box far away bunches the others up on the curve.
        for (const float outlier : {0.0f, 1e4f}) {
            std::vector<Bounds> boxes;
            while (boxes.size() < count) {
                const Vec3 centre = boxes.empty() ? up * outlier : random_point(random, 6);
                boxes.push_back(Bounds{centre, centre}.grown(random.between(0, 2)));
            }
            BoxTree tree;
            tree.build(boxes);
            const std::vector<BoxTree::Pair> wanted = touching_by_brute_force(boxes);
            EXPECT_TRUE(count < 65 || !wanted.empty());
            for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(target);
                EXPECT_EQ(pairs_in_order(tree), wanted) << count << " boxes on " << hwy::TargetName(target);
            }
            hwy::SetSupportedTargetsForTest(0);
        }
    }
}

} // namespace
} // namespace tickyard::testing
