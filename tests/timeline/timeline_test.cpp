#include "support/clutter.h"
#include "support/counter_game.h"
#include "support/playtest.h"
#include "support/random_input.h"
#include "support/scratch.h"
#include "timeline/test_writer.h"

#include <malloc.h>

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

/// A run with a timeline, and the hash of each moment as it was played.
struct Rig {
    JobPool jobs{1};
    Diagnostics diagnostics;
    Run run;
    Timeline timeline{run};
    std::vector<Hash> hashes{run.game().hash()};
    RandomInput player{7};

    template <class Start = Setup>
    explicit Rig(const LoadedGame& game, const Start& start = {}) : run(game, start, jobs, diagnostics) {}

    void play(int ticks, std::optional<Input> input = {}) {
        hashes.resize(static_cast<std::size_t>(timeline.cursor()));
        hashes.push_back(run.game().hash());
        for (int tick = 0; tick < ticks; ++tick) {
            timeline.tick(std::array{input ? *input : player.next()});
            hashes.push_back(run.game().hash());
        }
    }

    double operator[](std::string_view path) const { return run.game().probe(path).value().number(); }
};

const Input ahead{.left = {0, 100}};

std::string gap(double width) {
    return fmt::format("profile modern\nbox at=0,0,-1 size=9,20,1\nbox at=0,{},-1 size=9,40,1", 30 + width);
}

TEST(Timeline, EveryMomentComesBackAsItWasThroughRewindsAndLoads) {
    for (const LoadedGame& game : {loaded(cluttered_room(2)), counter()}) {
        Rig rig(game);
        std::string replay;
        rig.run.record({[&](std::string_view more) { replay += more; }});
        Random random{3};
        Save save = rig.run.save();
        for (int round = 0; round < 40; ++round) {
            if (round % 7 == 3) {
                save = rig.run.save();
            }
            if (round % 7 == 6) {
                rig.timeline.load(save);
            }
            if (round == 30) {
                rig.timeline.restart(game, {});
            }
            rig.play(random.whole(1, 120));
            for (int look = 0; look < 4; ++look) {
                const int moment =
                    random.whole(look == 3 ? std::max(rig.timeline.last() - 50, 0) : 0, rig.timeline.last());
                rig.timeline.seek(moment);
                ASSERT_EQ(rig.run.game().hash(), rig.hashes[static_cast<std::size_t>(moment)]) << round;
            }
        }
        rig.play(1);
        rig.run.finish();

        // The recording holds all that was seen, rewinds included, and can itself be scrubbed.
        Diagnostics diagnostics;
        Rig viewer(game, parse_replay(replay, "r", diagnostics));
        for (const int moment : {500, 100, 900, 899, viewer.timeline.last()}) {
            viewer.timeline.seek(moment);
        }
        EXPECT_EQ(viewer.timeline.cursor(), rig.run.frames());
        EXPECT_EQ(viewer.run.game().hash(), rig.run.game().hash());
        EXPECT_EQ(viewer.diagnostics.describe(), "");
    }
}

TEST(Timeline, KeepsTheLastHourThoughItThinsOutItsClones) {
    Rig rig(counter());
    rig.play(50'000);
    EXPECT_NEAR(rig.timeline.last() - rig.timeline.first(), 36'000, 1500);
    for (const int moment : {rig.timeline.first(), 20'001, 49'999}) {
        rig.timeline.seek(moment);
        EXPECT_EQ(rig.run.game().hash(), rig.hashes[static_cast<std::size_t>(moment)]);
    }
}

TEST(Timeline, TenMinutesOfACourseTakeLittleMemory) {
    const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    Rig rig(loaded("profile modern\n" + cluttered_room(1)));
    const std::size_t before = in_use();
    rig.play(10 * 60 * 60);
    if (in_use() == before) {
        GTEST_SKIP() << "the sanitizer's allocator keeps no count";
    }
    std::printf("%.1f MB\n", static_cast<double>(in_use() - before) / 1e6);
    EXPECT_EQ(rig.timeline.first(), 0);
    EXPECT_LT(in_use() - before, 50'000'000);
}

TEST(Timeline, AReloadKeepsThePlayerAndThePastStaysAsItWasPlayed) {
    Rig rig(loaded(modern));
    rig.play(100, ahead);
    const Value before = rig.run.game().probe("").value();
    rig.timeline.reload(loaded(modern + "box at=0,2,0 size=9,1,3"));
    EXPECT_EQ(rig.run.game().probe(""), before);
    rig.play(10, ahead);
    rig.timeline.seek(80);
    EXPECT_NEAR(rig["player.y"], 7.6, 0.01);
    rig.timeline.seek(5);
    rig.play(100, ahead);
    EXPECT_NEAR(rig["player.y"], 1.2, 0.01);
}

TEST(Timeline, AnEditIsComparedWithWhatWasPlayed) {
    Rig rig(loaded(gap(6)));
    rig.play(100, ahead);
    Input jump = ahead;
    jump.buttons.set(Button::triangle);
    rig.play(70, jump);
    for (const auto& [width, cleared] : {std::pair{5.5, false}, {2.0, true}, {4.0, true}, {5.0, false}}) {
        rig.timeline.reload(loaded(gap(width)));
        const PathComparison paths = rig.timeline.compare_paths(2);
        ASSERT_EQ(paths.as_played.size(), 121);
        EXPECT_EQ(paths.as_played.front(), paths.as_edited.front());
        EXPECT_LT(paths.as_played.back().z, -1);
        EXPECT_EQ(paths.as_edited.back().z == 0, cleared) << width;
    }
    rig.timeline.reload(loaded(gap(6) + "\nbox at=0,0,-9 size=99,99,9"));
    EXPECT_EQ(rig["player.z"], 0);
    rig.timeline.reload(loaded(gap(6)));
    EXPECT_EQ(rig.run.game().hash(), rig.hashes.back());
}

/// Runs a written test as `tickyard test` would, and gives its last hash.
Hash hash_after(const std::filesystem::path& file, const LoadedGame& game) {
    const InputScript script = script_of(read_file(file));
    JobPool jobs(1);
    Diagnostics diagnostics;
    Run run = script.save.empty() ? Run(game, script.setup, jobs, diagnostics)
                                  : Run(game, read_save(file.parent_path() / script.save), jobs, diagnostics);
    run.play_input_script(script);
    while (!run.over()) {
        run.tick();
    }
    run.finish();
    EXPECT_EQ(diagnostics.errors(), 0) << diagnostics.describe();
    return run.game().hash();
}

TEST(TestWriter, WritesWhatWasPlayedWhateverCameBetween) {
    const Scratch scratch;
    Rig rig(loaded(cluttered_room(4)), tickyard::Setup{.at = Vec3{0.1f, 0, 0}});
    EXPECT_THROW(write_test(rig.timeline, scratch / ""), Error);
    rig.play(400);
    rig.timeline.seek(300);
    rig.play(100);
    const std::filesystem::path plain = write_test(rig.timeline, scratch / "");
    EXPECT_EQ(hash_after(plain, rig.run.loaded()), rig.run.game().hash());
    EXPECT_THAT(read_file(plain), ::testing::AllOf(HasSubstr("at 0.1,0,0\n"), HasSubstr("399 expect player.x == ")));

    rig.timeline.reload(loaded(cluttered_room(5)));
    rig.play(200);
    const std::filesystem::path edited = write_test(rig.timeline, scratch / "");
    EXPECT_EQ(edited.filename(), "test-2.play");
    EXPECT_THAT(read_file(edited), HasSubstr("load test-2.save"));
    EXPECT_EQ(hash_after(edited, rig.run.loaded()), rig.run.game().hash());

    Rig other(counter());
    other.play(50);
    EXPECT_EQ(hash_after(write_test(other.timeline, scratch / ""), counter()), other.run.game().hash());
}

} // namespace
} // namespace tickyard::testing
