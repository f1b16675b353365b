#include "tickyard/core/jobs.h"

#include <gmock/gmock.h>

namespace tickyard {
namespace {

TEST(JobPool, RunsEachIndexOnceEvenWhenNested) {
    JobPool jobs(4);
    std::vector<int> counts(2500);
    for (int round = 0; round < 20; ++round) {
        jobs.for_each(50, [&](std::size_t outer) {
            jobs.for_each(50, [&](std::size_t inner) { ++counts[outer * 50 + inner]; });
        });
    }
    EXPECT_THAT(counts, ::testing::Each(20));
}

TEST(JobPool, PassesOnAnExceptionAndGoesOnWorking) {
    JobPool jobs(3);
    const auto fail = [](std::size_t index) {
        if (index == 40) {
            throw std::runtime_error("job");
        }
    };
    EXPECT_THROW(jobs.for_each(100, fail), std::runtime_error);
    EXPECT_NO_THROW(jobs.for_each(40, fail));
}

} // namespace
} // namespace tickyard
