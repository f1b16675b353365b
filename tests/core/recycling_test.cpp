#include "core/recycling.h"

#include "support/allocations.h"
#include "tickyard/core/random.h"

#include <gmock/gmock.h>

#include <cstring>
#include <thread>

namespace tickyard::testing {
namespace {

TEST(Recycling, BlocksAreAlignedAndNeverOverlap) {
    Random random{1};
    std::vector<RecycledVector<std::uint8_t>> blocks(64);
    for (int turn = 0; turn < 4000; ++turn) {
        const auto which = static_cast<std::uint8_t>(random.whole(0, 63));
        RecycledVector<std::uint8_t>& block = blocks[which];
        ASSERT_TRUE(block.empty() || (block.front() == which && block.back() == which));
        block = RecycledVector<std::uint8_t>(random.whole(1, 2 << random.whole(0, 13)), which);
        ASSERT_EQ(reinterpret_cast<std::uintptr_t>(block.data()) % alignof(std::max_align_t), 0);
    }
}

TEST(Recycling, WideTypesGetTheirAlignmentInAnyNumber) {
    struct alignas(64) Wide {
        char first;
    };
    for (std::size_t count = 1; count < 200; ++count) {
        // This leaves a plain block of the same size on a shelf.
        recycle(take_recycled(count * sizeof(Wide)), count * sizeof(Wide));
        const RecycledVector<Wide> wides(count);
        ASSERT_EQ(reinterpret_cast<std::uintptr_t>(wides.data()) % alignof(Wide), 0) << count;
    }
}

TEST(Recycling, OnlyTheFirstUseOfASizeAllocates) {
    std::thread([] {
        for (const std::size_t bytes : {1, 65, 2048, 2049, 8400, 1'000'000}) {
            const auto use = [bytes] { recycle(std::memset(take_recycled(bytes), 1, bytes), bytes); };
            EXPECT_GT(allocations_in(use), 0) << bytes;
            EXPECT_EQ(allocations_in(use), 0) << bytes;
        }
    }).join();
}

TEST(Recycling, KeepsALimitedAmount) {
    constexpr std::size_t megabyte = 1 << 20;
    std::array<void*, 64> blocks{};
    const auto use = [&] {
        std::ranges::generate(blocks, [] { return take_recycled(megabyte); });
        std::ranges::for_each(blocks, [](void* block) { recycle(block, megabyte); });
        recycle(take_recycled(100 * megabyte), 100 * megabyte);
    };
    use();
    EXPECT_GT(allocations_in(use), blocks.size() / 2);
}

TEST(Recycling, ABlockOutlivesTheThreadThatTookIt) {
    RecycledVector<int> numbers;
    std::thread([&] { numbers.assign(100, 7); }).join();
    EXPECT_THAT(numbers, ::testing::Each(7));
}

} // namespace
} // namespace tickyard::testing
