#include "support/clutter.h"
#include "support/counter_game.h"
#include "support/playtest.h"
#include "support/random_input.h"
#include "timeline/difference.h"

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string sync_report(const LoadedGame& game, int frames) {
    JobPool jobs(1);
    Diagnostics diagnostics;
    Run run(game, Setup{}, jobs, diagnostics);
    run.test_sync();
    run.stop_after(frames);
    for (RandomInput player(1); !run.over();) {
        run.tick(std::array{player.next()});
    }
    return diagnostics.describe();
}

TEST(SyncTest, PassesASoundGame) {
    EXPECT_EQ(sync_report(counter(), 100), "");
    for (const std::string profile : {"classic", "modern"}) {
        EXPECT_EQ(sync_report(loaded("profile " + profile + "\n" + cluttered_room(3)), 600), "");
    }
}

TEST(SyncTest, NamesTheTickAndFieldOfEachKindOfFlaw) {
    EXPECT_THAT(sync_report(counter(Flaw::reads_a_global), 100),
                AllOf(HasSubstr("at tick 20, rolled back"), HasSubstr("the probe score is")));
    EXPECT_THAT(sync_report(counter(Flaw::clones_share_memory), 100),
                AllOf(HasSubstr("at tick 20, rolled back"), HasSubstr("the probe score is")));
    EXPECT_THAT(sync_report(counter(Flaw::unsaved_field), 100),
                AllOf(HasSubstr("at tick 21, loaded"), HasSubstr("the probe score is")));
    EXPECT_THAT(sync_report(counter(Flaw::unsaved_probe), 100),
                AllOf(HasSubstr("at tick 20, loaded"), HasSubstr("the probe bonus is 0, not 1")));
    EXPECT_THAT(sync_report(counter(Flaw::hashes_too_much), 100),
                AllOf(HasSubstr("at tick 20, loaded"), HasSubstr("the hash does")));
    EXPECT_EQ(sync_report(counter(Flaw::reads_a_global), CounterGame::bad_tick), "");
}

TEST(Difference, FindsTheFirstFieldToTheBit) {
    const auto tree = [](Value::List list) { return Value(Value::Map{{"a", 1}, {"b", std::move(list)}}); };
    EXPECT_FALSE(first_difference(tree({1, 0.0}), tree({1, 0.0})));
    EXPECT_EQ(first_difference(tree({1, -0.0}), tree({1, 0.0})), "b.2 is -0.0, not 0.0");
    EXPECT_EQ(first_difference(tree({1, 2, 3}), tree({1, 2})), "b.3 is 3, not missing");
}

} // namespace
} // namespace tickyard::testing
