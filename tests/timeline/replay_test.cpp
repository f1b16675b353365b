#include "support/clutter.h"
#include "support/counter_game.h"
#include "support/playtest.h"
#include "support/random_input.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

class Replays : public ::testing::Test {
protected:
    /// Two restless players; half-way, the game is put back to an earlier state.
    Hash record(const LoadedGame& game, int frames) {
        tickyard::Run run(game, tickyard::Setup{.players = 2}, jobs, diagnostics);
        run.record({[this](std::string_view more) { bytes += more; }});
        RandomInput first(1);
        RandomInput second(2);
        std::unique_ptr<Game> early;
        for (int frame = 0; frame < frames; ++frame) {
            if (frame == frames / 4) {
                early = run.game().clone();
            }
            if (frame == frames / 2) {
                run.jump_to(early->clone());
            }
            run.tick(std::array{first.next(), second.next()});
        }
        run.finish();
        return run.game().hash();
    }

    std::pair<int, Hash> replay(const LoadedGame& game, std::string_view file) {
        tickyard::Run run(game, parse_replay(file, "r.replay", diagnostics), jobs, diagnostics);
        while (!run.over()) {
            run.tick();
        }
        return {run.frames(), run.game().hash()};
    }

    JobPool jobs{1};
    Diagnostics diagnostics;
    std::string bytes;
};

TEST_F(Replays, RepeatAnyGameExactly) {
    for (const LoadedGame& game : {loaded("profile modern\n" + cluttered_room(1)), counter()}) {
        bytes.clear();
        const Hash hash = record(game, 1500);
        EXPECT_EQ(replay(game, bytes), std::pair(1500, hash));
        EXPECT_EQ(diagnostics.describe(), "");
    }
}

TEST_F(Replays, CutAnywhereWarnAndPlayUpToTheCut) {
    record(counter(), 130);
    int longest = 0;
    for (std::size_t size = 240; size < bytes.size(); size += 13) {
        diagnostics = {};
        const int frames = replay(counter(), bytes.substr(0, size)).first;
        EXPECT_GE(frames, longest);
        EXPECT_EQ(std::pair(diagnostics.errors(), diagnostics.warnings()), std::pair(0, 1)) << size;
        longest = frames;
    }
    EXPECT_EQ(longest, 130);
}

TEST_F(Replays, SayWhereAChangedGameFirstDiffers) {
    const std::string wall = "box at=0,5.3,0 size=9,0.1,3";
    const std::vector<double> free = Playtest(modern, forward, 100).numbers("y");
    const std::vector<double> walled = Playtest(modern + wall, forward, 100).numbers("y");
    tickyard::Run run(loaded(modern), tickyard::Setup{}, jobs, diagnostics);
    run.record({[this](std::string_view more) { bytes += more; }});
    while (run.frames() < 100) {
        run.tick(std::array{Input{.left = {0, 100}}});
    }
    run.finish();

    replay(loaded(modern + "# only a comment"), bytes);
    EXPECT_EQ(diagnostics.describe(), "");
    EXPECT_EQ(replay(loaded(modern + wall), bytes).first, 100);
    EXPECT_THAT(diagnostics.describe(), HasSubstr(fmt::format("first differs at tick {}\n",
                                                              std::ranges::mismatch(free, walled).in1 - free.begin())));
    EXPECT_THAT(diagnostics.describe(), HasSubstr("players.1.body.motion.position.y is"));
    EXPECT_THROW(replay(counter(), bytes), Error);
}

// These files were written by format version 1, and must never be regenerated: a new version adds files of its own.
TEST_F(Replays, FormatVersion1StillOpens) {
    const Replay old = parse_replay(read_file(TICKYARD_SOURCE "/tests/fixtures/version_1.replay"), "old", diagnostics);
    EXPECT_EQ(std::pair(old.length(), old.setup.players), std::pair(70, 2));
    EXPECT_EQ(old.inputs_of(5)[0], (Input{.left = {0, 100}, .commands = {"spawn ball"}}));
    EXPECT_TRUE(old.inputs_of(69)[1].buttons.has(Button::triangle));
    EXPECT_EQ(diagnostics.describe(), "");

    const std::unique_ptr<Game> game =
        restore(loaded(modern + "goal g at=0,2,0"), read_save(TICKYARD_SOURCE "/tests/fixtures/version_1.save"));
    EXPECT_EQ(game->probe("players.2.traversal"), Value("jump"));
    EXPECT_EQ(game->probe("prop_count"), Value(1));
    EXPECT_EQ(game->probe("goals.g"), Value(true));
}

} // namespace
} // namespace tickyard::testing
