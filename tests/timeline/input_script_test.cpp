#include "support/playtest.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

/// Runs to the script's end, or for so many frames.
struct Scripted {
    std::vector<Input> inputs;
    std::string report;

    explicit Scripted(const std::string& text, std::optional<int> frames = {}) {
        JobPool jobs(1);
        Diagnostics diagnostics;
        Run run(loaded(modern + "goal g at=0,0,0"), Setup{}, jobs, diagnostics);
        run.play_input_script(parse_input_script(SourceText("s.play", text, diagnostics), diagnostics));
        if (frames) {
            run.stop_after(*frames);
        }
        while (!run.over()) {
            inputs.push_back(run.tick().front());
        }
        run.finish();
        report = diagnostics.describe();
    }

    /// One letter a frame.
    std::string held(Button button) const {
        std::string letters;
        for (const Input& input : inputs) {
            letters += input.buttons.has(button) ? 'x' : '.';
        }
        return letters;
    }
};

TEST(InputScript, TimesItsLines) {
    EXPECT_EQ(Scripted("1 tap a\n+2 press cross\n5 release CROSS\nthen tap cross\nthen tap cross\n+0 tap b")
                  .held(Button::cross),
              ".x.xx.xx");
    EXPECT_EQ(Scripted("then tap y").held(Button::triangle), "x");
    EXPECT_EQ(Scripted("+2 tap y").held(Button::triangle), "..x");
    EXPECT_EQ(Scripted("0 press y\n1 tap y", 3).held(Button::triangle), "xxx");
}

TEST(InputScript, SticksPersistWhileLooksAndCommandsDoNot) {
    const Scripted run("0 stick right -5 +7\n0 look 1.5 -2\n0 send  do   this", 2);
    EXPECT_EQ(run.inputs[0], (Input{.right = {-5, 7}, .look = {150, -200}, .commands = {"do this"}}));
    EXPECT_EQ(run.inputs[1], (Input{.right = {-5, 7}}));
    EXPECT_THAT(run.report, HasSubstr("s.play:3: warning: 'do this' was refused"));
}

TEST(InputScript, SteersThroughEachPointWhereverTheCameraLooks) {
    for (const std::string& layout : {ground, modern}) {
        const Playtest run(layout, "0 look 70 0\n0 steer 10,0 10, 12 -5,12", 600);
        EXPECT_GT(run.highest("x"), 9);
        EXPECT_LT(std::hypot(run["x"] + 5, run["y"] - 12), 1);
        EXPECT_EQ(run["speed"], 0);
    }
    EXPECT_NEAR(Playtest(modern, "0 steer 50 0,99", 60)["speed"], 3, 0.01);
    EXPECT_EQ(Playtest(modern, "0 steer 0,99\n20 stick left 0 0", 60)["speed"], 0);
}

TEST(InputScript, ExpectationsThatHoldSayNothing) {
    for (const char* test :
         {"player.y == 0", "player.y == 0.1 +- 0.1", "player.y!=1", "player.health >= 900", "player.health<901",
          "player.grounded == true", "player.traversal != jump", "player.traversal has round", "goals has g",
          "players.1.z > -1", "player.traversal == \"ground\""}) {
        EXPECT_EQ(Scripted(fmt::format("3 expect {}", test)).report, "") << test;
    }
}

TEST(InputScript, AFailureShowsTheLineAndTheActualValue) {
    EXPECT_EQ(
        Scripted("\n3 expect player.health < 900").report,
        "s.play:2: error: on frame 3, player.health is 900.0; expected < 900\n  | 3 expect player.health < 900\n");
    EXPECT_THAT(Scripted("0 expect player.helth > 0").report, HasSubstr("did you mean 'health'"));
    EXPECT_THAT(Scripted("0 expect player.grounded != ture").report, HasSubstr("cannot be tested"));
    EXPECT_THAT(Scripted("5 expect player.y == 0", 5).report, HasSubstr("never reached"));
}

TEST(InputScript, EveryBadLineIsReported) {
    const std::vector<std::pair<std::string, std::string>> mistakes{{"4 tap a", "frames never decrease"},
                                                                    {"9 tapp a", "did you mean 'tap'"},
                                                                    {"9 tap trinagle", "did you mean 'triangle'"},
                                                                    {"9 stick left 0 101", "-100 to 100"},
                                                                    {"9 stick up 0 0", "no stick 'up'"},
                                                                    {"9 steer", "no point"},
                                                                    {"9 steer 1,2,3", "not a point"},
                                                                    {"9 p5 tap a", "1 to 4"},
                                                                    {"9 p2 tap a", "--players 2"},
                                                                    {"9 expect a = 1", "no comparison"},
                                                                    {"9 expect a ==", "incomplete"},
                                                                    {"tap a", "start with a frame"},
                                                                    {"seed 4", "top of the file"}};
    for (const auto& [line, hint] : mistakes) {
        EXPECT_THAT(Scripted("5 tap a\n" + line).report,
                    ::testing::AllOf(HasSubstr("s.play:2: error"), HasSubstr(hint)));
    }
}

TEST(InputScript, APlayFileStartsWithItsSetup) {
    const InputScript script = script_of("game my level.layout\nat 1, 2, 3\nplayers 2\nseed 9\n0 p2 tap a");
    EXPECT_EQ(script.game, "my level.layout");
    EXPECT_EQ(std::tuple(script.setup.at.value().z, script.setup.players, script.setup.seed), std::tuple(3, 2, 9));
}

TEST(Trace, TextStaysText) {
    EXPECT_EQ(csv_text("plain"), "plain");
    EXPECT_EQ(csv_text("=1+1"), "'=1+1");
    EXPECT_EQ(csv_text("a,\"b\"\n"), "\"a,\"\"b\"\"\n\"");
}

} // namespace
} // namespace tickyard::testing
