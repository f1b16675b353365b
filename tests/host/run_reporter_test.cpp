#include "host/run_reporter.h"

#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(RunReporter, ShowsOneNoticeForAllTheWarningsOfAnEdit) {
    LuaRig rig("local a, b, c = 0, 0, 0\nfunction step() a, b, c = a + 1, b + 1, c + 1 end");
    rig.play(3);
    rig.reload({{"game.lua", "function step() end"}});
    Timeline timeline(rig.run());
    const Playback playback(timeline, [] { return std::vector<Input>(1); }, [] {});
    Notices notices;
    RunReporter reporter(rig.run(), notices);
    rig.complaints(1);
    reporter.after_tick({});
    reporter.after_frame(playback);

    std::string shown;
    for (const Text& line : notices.overlay({1280, 720}).texts) {
        shown += line.text + ' ';
    }
    EXPECT_THAT(shown, AllOf(HasSubstr("'a'"), ::testing::Not(HasSubstr("'b'")), HasSubstr("(2 more")));
    ASSERT_EQ(reporter.transcript().entries().size(), 3);
    EXPECT_THAT(reporter.transcript().entries().back().text, HasSubstr("the local 'c'"));
}

} // namespace
} // namespace tickyard::testing
