#include "timeline/history.h"

#include "support/lua_rig.h"

#include <malloc.h>

namespace tickyard::testing {
namespace {

TEST(History, KeepsToItsBytesAndStillGivesEveryMomentThatItClaims) {
    constexpr std::size_t most_bytes = 4 << 20;
    Diagnostics diagnostics;
    const LoadedGame files =
        loaded({{"game.lua",
                 "function step() state.n = (state.n or 0) + 1 state.big = string.rep('x', 1 << 17) .. state.n end"}},
               diagnostics);
    const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    const std::unique_ptr<Game> game = files.content->start({});
    JobPool jobs(1);
    History history({game->clone(), files.content}, 1, History::Break::none, most_bytes);
    const std::size_t before = in_use();
    for (int done = 0; done < 2400; ++done) {
        Tick tick{jobs};
        const std::array inputs{Input{}};
        game->step(inputs, tick);
        history.add_tick(inputs, *game);
        ASSERT_LE(history.bytes(), most_bytes);
    }
    EXPECT_GT(history.bytes(), most_bytes / 4);
    EXPECT_LT(in_use(), before + 3 * most_bytes);
    EXPECT_LT(history.first(), 2000);
    for (const int moment : {history.first() + 1, 2399}) {
        EXPECT_EQ(history.at(moment, jobs).game->probe("state.n"), Value(moment));
    }
}

} // namespace
} // namespace tickyard::testing
