#include "core/disk.h"
#include "support/story_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;
using Result = Outcome::Result;

/// A game in which the lever has just been used.
struct Pulled : LuaRig {
    explicit Pulled(const std::string& steps, const std::string& more = "", const std::string& keys = "")
        : LuaRig(Folder{{"game.yaml", lever_room(steps, more, keys)}}) {
        send(*this, "use lever");
    }
};

const std::string counter = "  - {id: n, type: integer}\n";

TEST(Steps, StartTogetherAndAWaitLastsAsLongAsTheSlowest) {
    const std::vector<std::pair<std::string, int>> lengths{
        {"{talk: [Été]}", 90 + 3 * 3},
        {"{play: [animation, action, 2]}, {talk: [a]}", 120},
        {"{camera: [fadeout, 3]}, {camera: [shake, 5, 1]}", 180},
        {"{camera: [shake, 5, 1]}", 60},
        {"{system: [wait, 0.5]}", 30},
        {"{play: [animation, puff]}", 45},
        {"{play: [animation, flag]}, {play: [sound, bell]}", 0},
        {"{goto: [684, 900]}", 61},
    };
    for (const auto& [steps, ticks] : lengths) {
        Pulled rig(steps + ", {system: [wait]}, {set: [state, lever, down]}",
                   "  - {id: puff, type: animation, coordinates: [0, 0], duration: 0.75}\n"
                   "  - {id: flag, type: animation, coordinates: [0, 0], loop: yes}\n"
                   "  - {id: bell, type: sound, sound: coin}",
                   "scale: [1, 1]");
        EXPECT_EQ(settle(rig), ticks) << steps;
        EXPECT_EQ(rig.text("objects.lever.state"), "down");
    }
}

TEST(Steps, AClickAbandonsTheActionOnEveryTickBeforeTheLockAndNoneInIt) {
    for (int tick = 1; tick < 20; ++tick) {
        Pulled rig(
            "{system: [wait, 0.1]}, {system: [lock]}, {system: [lock]}, {system: [unlock]}, {system: [wait, 0.2]}, "
            "{set: [state, lever, down]}, {system: [unlock]}");
        rig.play(tick - 1);
        const bool locked = rig.text("locked") == "true";
        EXPECT_EQ(locked, tick > 6 && tick <= 18) << tick;
        EXPECT_EQ(send(rig, "walk 300 900").result, locked ? Result::ignored : Result::done);
        settle(rig);
        EXPECT_EQ(rig.text("objects.lever.state"), tick > 6 ? "down" : "up") << tick;
    }
}

TEST(Steps, AnAbandonedFadeDoesNotLeaveTheScreenBlack) {
    Pulled rig("{camera: [fadeout, 1]}, {system: [wait]}, {camera: [fadein, 1]}");
    EXPECT_NEAR(rig.play(30)["camera.dark"], 0.5, 0.01);
    send(rig, "walk 300 900");
    settle(rig);
    EXPECT_EQ(rig["camera.dark"], 0);
}

TEST(Steps, ATriggerIsAJumpToTheBodyOfTheActionsState) {
    Pulled rig(
        "{system: [trigger, tale]}, {add: [n, 100]}",
        counter + "  - {id: tale, type: action, states: [{id: a, effect: [{add: [n, 1]}, {set: [state, tale, a, b]}]}, "
                  "{id: b, effect: [{add: [n, 10]}, {set: [state, tale, a, a]}]}]}");
    send(rig, "use lever");
    send(rig, "use lever");
    EXPECT_EQ(rig["integers.n"], 21);
}

TEST(Steps, AnIntegerRunsTheTriggerForItsNewValueOrElseItsDefault) {
    Pulled rig("{add: [n, 2]}",
               "  - {id: n, type: integer, value: -2, triggers: [{value: default, effect: [{talk: [other]}]}, "
               "{value: 2, effect: [{talk: [two]}]}]}");
    for (const char* line : {"other", "two", "other"}) {
        EXPECT_EQ(rig.text("said"), line);
        send(rig, "use lever");
    }
}

TEST(Steps, AMovedThingTakesItsViewAlongAndAHiddenOneCannotBeUsed) {
    Pulled rig("{set: [coordinates, lever, 1400, 700, 2]}, {goto: []}, {system: [wait]}, {set: [hidden, lever]}");
    settle(rig);
    EXPECT_EQ(rig["player.x"], 1300);
    EXPECT_EQ(send(rig, "use lever").result, Result::refused);
}

TEST(Steps, OneMusicPlaysAtATimeAndSoundsAreInTheScene) {
    Pulled rig("{play: [music, a]}, {play: [sound, c]}, {play: [music, b]}, {system: [wait, 1]}, {stop: [sound, c]}",
               "  - {id: a, type: music, sound: hum}\n  - {id: b, type: music, sound: hum}\n  - {id: c, type: sound, "
               "sound: coin}");
    EXPECT_EQ(rig.scene().sounds.size(), 2);
    settle(rig);
    ASSERT_EQ(rig.scene().sounds.size(), 1);
    EXPECT_TRUE(rig.scene().sounds[0].loop);
    EXPECT_EQ(rig.text("sounds.1"), "b");
}

TEST(Steps, TheCameraFollowsInAWideRoomAndStopsAtItsEnd) {
    Pulled rig("{camera: [target, 9000]}", "", "width: 4000");
    settle(rig);
    EXPECT_EQ(rig["camera.x"], 4000 - 960);
    send(rig, "walk 2000 900");
    settle(rig);
    EXPECT_NEAR(rig["camera.x"], 2000, 221);
}

TEST(Actions, TheFirstThatMatchesRunsAndStateMeansTheTarget) {
    Pulled rig("", counter + R"(  - id: key
    type: object
    states: [inventory]
    actions:
      - {id: [use, give], target: lever, state: down, effect: [{talk: [down]}]}
      - {id: use, target: lever, if: {n: ">= 2", lever: not down}, effect: [{talk: [rich]}]}
      - {id: use, target: lever, effect: [{goto: []}, {talk: [plain]}]}
      - {id: use, effect: [{talk: [alone]}]})");
    for (const auto& [before, command, line] :
         std::vector<std::array<std::string, 3>>{{"set n 1", "use key", "alone"},
                                                 {"set n 1", "use key lever", "plain"},
                                                 {"set n 2", "use key lever", "rich"},
                                                 {"set n 2", "give key lever", "I had better keep it."},
                                                 {"set lever down", "give key lever", "down"}}) {
        send(rig, before);
        send(rig, command);
        EXPECT_EQ(rig.text("said"), line);
    }
}

TEST(Actions, OneWhoIsSpokenToTurnsRoundUnlessHisStepsSayOtherwise) {
    const auto looks_right = [](const std::string& keys, const std::string& steps, const std::string& command) {
        const std::string ann = fmt::format("  - {{id: ann, type: character, coordinates: [600, 900], {} actions: "
                                            "[{{id: [talk, look], effect: [{}]}}]}}",
                                            keys, steps);
        LuaRig rig(Folder{{"game.yaml", lever_room("", ann)}, {"characters/ann.yaml", "colour: gold"}});
        send(rig, command);
        settle(rig);
        return rig.text("characters.ann.looking_right") == "true";
    };
    EXPECT_FALSE(looks_right("looking_right: yes,", "{goto: []}", "talk ann"));
    EXPECT_TRUE(looks_right("looking_right: no, view: [800, 900],", "{goto: []}", "talk ann"));
    EXPECT_TRUE(looks_right("looking_right: yes,", "{look: [ann, lever]}", "talk ann"));
    EXPECT_TRUE(looks_right("looking_right: yes,", "{goto: []}", "look ann"));
}

TEST(Commands, ThatCannotApplySayWhatCouldAndChangeNothing) {
    Pulled rig("{goto: []}, {system: [wait]}, {set: [state, lever, down]}");
    for (const auto& [command, reason] :
         std::vector<std::pair<std::string, std::string>>{{"take moon", "Here: lever. Carried: nothing"},
                                                          {"use lever lever", "not carried"},
                                                          {"choose 1", "no choice"},
                                                          {"code 1", "no keypad"},
                                                          {"close", "no window"},
                                                          {"walk 1e99 0", "walk X Y"},
                                                          {"tkae lever", "'take'"},
                                                          {"", "no command"},
                                                          {"set lever sideways", "states"},
                                                          {"room attic", "room ID"}}) {
        EXPECT_THAT(send(rig, command).reason, HasSubstr(reason));
    }
    settle(rig);
    EXPECT_EQ(rig.text("objects.lever.state"), "down");
}

const std::string chat = counter + R"(  - {id: bye, type: action, effect: [{set: [state, lever, down]}]}
  - id: chat
    type: dialog
    end: bye
    lines:
      - {line: Hello}
      - {line: Unsaid, if: {n: 5}}
      - id: top
        choices:
          - {line: Once, once: yes, effect: [{add: [n, 1]}], goto: top}
          - {line: Later, if: {n: 1}, goto: end}
          - {line: Always, goto: top}
)";

TEST(Dialogs, OfferWhatHoldsAndLeaveThroughTheirEnd) {
    Pulled rig("{system: [lock]}, {dialog: [chat]}, {system: [wait]}, {add: [n, 10]}, {system: [unlock]}", chat);
    EXPECT_EQ(send(rig, "walk 0 0").result, Result::ignored);
    EXPECT_EQ(send(rig, "skip").result, Result::done);
    EXPECT_EQ(settle(rig), 0);
    EXPECT_EQ(rig.text("said"), "Hello");
    EXPECT_THAT(send(rig, "use lever").reason, HasSubstr("choose 1 (Once), choose 2 (Always)"));
    send(rig, "choose 1");
    settle(rig);
    EXPECT_THAT(send(rig, "choose 3").reason, HasSubstr("choose 1 (Later), choose 2 (Always)"));
    send(rig, "choose 1");
    settle(rig);
    EXPECT_EQ(rig.text("objects.lever.state"), "down");
    EXPECT_EQ(rig["integers.n"], 11);
    EXPECT_EQ(rig.text("locked"), "false");
}

TEST(Keypads, OpenOnlyToTheAnswerAsText) {
    Pulled rig("{set: [visible, pad]}",
               "  - {id: pad, type: code, answer: [010, 8], on_success: [{set: [state, lever, down]}], buttons: "
               "[{value: 010, coordinates: [0, 0, 9, 9]}, {value: 8, coordinates: [9, 0, 9, 9]}]}");
    EXPECT_EQ(send(rig, "code 10 8").result, Result::refused);
    for (const char* command : {"code 8 010", "code 8", "code 8", "code 010"}) {
        send(rig, command);
        EXPECT_EQ(rig.text("window"), "pad");
    }
    send(rig, "code 8");
    EXPECT_EQ(rig.text("window"), "");
    EXPECT_EQ(rig.text("objects.lever.state"), "down");
}

Folder two_rooms(const std::string& hall) {
    return {{"game.yaml", "kind: adventure\nload_room: [hall, start]\nactions: {take: [One, Two]}"},
            {"rooms/hall.yaml", hall},
            {"rooms/loft.yaml", "content: [{id: top, type: origin, coordinates: [50, 600], action: [{talk: [Up]}]}]"}};
}

TEST(Rooms, KeepTheirStatesAndRunTheOriginsAction) {
    LuaRig rig(
        two_rooms(lever_room("{set: [state, lever, down]}, {camera: [fadeout, 0]}, {system: [load, loft, top]}")));
    for (const char* reply : {"One", "Two", "One"}) {
        send(rig, "take lever");
        EXPECT_EQ(rig.text("said"), reply);
    }
    send(rig, "use lever");
    settle(rig);
    EXPECT_EQ(rig.text("room"), "loft");
    EXPECT_EQ(rig.text("said"), "Up");
    EXPECT_EQ(rig["player.x"], 50);
    EXPECT_EQ(rig["camera.dark"], 0);
    EXPECT_EQ(send(rig, "use lever").result, Result::refused);
    EXPECT_EQ(rig.text("objects.lever.state"), "down");
}

TEST(Reloading, KeepsThePlaceTheStatesAndAnOpenChoiceWhateverIsAddedBeforeThem) {
    const std::string steps = "{set: [state, lever, inventory]}, {goto: [700, 800]}, {dialog: [chat]}";
    LuaRig rig(two_rooms(lever_room(steps, chat)));
    send(rig, "use lever");
    settle(rig);
    send(rig, "choose 1");
    settle(rig);
    std::string hall = lever_room(steps, chat);
    hall.replace(hall.find("[up, down"), 3, "[new, up");
    hall.insert(hall.find("      - {line: Hello}"), "      - {line: First}\n");
    Folder files = two_rooms(hall);
    files["rooms/attic.yaml"] = "content: [{id: hat, type: object, states: [inventory]}]";
    rig.reload(files);
    EXPECT_EQ(rig["player.x"], 700);
    EXPECT_EQ(rig.run().game().probe("inventory"), Value(Value::List{"lever", "hat"}));
    EXPECT_EQ(rig.text("choices.1"), "Later");
}

TEST(Reloading, DropsWhatHasGoneAtAnyTickOfAnAction) {
    const std::string more = chat +
                             "  - {id: ann, type: character, coordinates: [500, 800]}\n  - {id: map, type: window}\n"
                             "  - {id: bell, type: sound, sound: coin}";
    const std::string steps =
        "{goto: [ann, 600, 900]}, {talk: [ann, Hi]}, {play: [sound, bell]}, {set: [visible, map]}, "
        "{system: [wait]}, {add: [n, 1]}, {dialog: [chat]}, {system: [wait]}, {set: [state, lever, down]}";
    for (int tick = 0; tick < 240; tick += 16) {
        for (const bool room_goes : {false, true}) {
            Folder files = two_rooms(lever_room(steps, more));
            files["characters/ann.yaml"] = "name: Ann";
            LuaRig rig(files);
            send(rig, "use lever");
            rig.play(tick);
            files["rooms/hall.yaml"] = lever_room("");
            if (room_goes) {
                files.erase("rooms/hall.yaml");
                files["game.yaml"] = "kind: adventure\nload_room: [loft, top]";
            }
            rig.reload(files);
            EXPECT_THAT(rig.complaints(1), ::testing::Not(::testing::HasSubstr("error")));
            EXPECT_LT(settle(rig), 200);
            EXPECT_EQ(rig.text("room"), room_goes ? "loft" : "hall");
            EXPECT_EQ(rig.text("objects.lever.state"), room_goes ? "missing" : "down");
        }
    }
}

TEST(AdventureSaves, FormatVersion1StillOpensAndGoesOn) {
    const std::unique_ptr<Game> old = fixture_played_on("room.yaml", "version_1_adventure.save", 400);
    EXPECT_EQ(old->probe("inventory"), Value(Value::List{"key"}));
    EXPECT_EQ(old->probe("integers.tries"), Value(3));
    EXPECT_EQ(old->probe("player.x"), Value(1500.0));
    EXPECT_EQ(old->probe("choices"), Value(Value::List{"Stay", "Go"}));
}

} // namespace
} // namespace tickyard::testing
