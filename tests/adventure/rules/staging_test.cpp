// Branches, cutscenes, background actions, Lua, and several characters.
#include "support/story_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

const std::string tally = "  - {id: n, type: integer}\n";
const std::string friend_bo = "  - {id: bo, type: character, coordinates: [1500, 900]}\n";

Folder stage(const std::string& steps, const std::string& more = tally, const std::string& keys = "") {
    return {{"game.yaml", lever_room(steps, more, keys)}, {"characters/bo.yaml", ""}};
}

Folder scripted(const std::string& steps, const std::string& lua) {
    Folder files = stage(steps, tally, "script: game.lua");
    files["game.lua"] = lua;
    return files;
}

/// Two rooms, with a lever in the first.
Folder house(const std::string& steps, const std::string& settings = "") {
    return {{"game.yaml", "kind: adventure\nload_room: [hall, start]\n" + settings},
            {"rooms/hall.yaml", lever_room(steps, friend_bo)},
            {"rooms/yard.yaml", "content: [{id: gate, type: origin, coordinates: [900, 900]}]"},
            {"characters/bo.yaml", "costumes: {wet: {}}"}};
}

LuaRig& pull(LuaRig& rig) {
    send(rig, "use lever");
    settle(rig);
    return rig;
}

TEST(Branches, RunOneSideAndThenGoOn) {
    LuaRig rig(stage("{if: {n: '< 5'}, then: [{set: [value, n, 5]}, {system: [wait, 0.1]}], else: [{add: [n, 10]}]}, "
                     "{add: [n, 1]}"));
    EXPECT_EQ(pull(rig)["integers.n"], 6);
    EXPECT_EQ(pull(rig)["integers.n"], 17);
}

TEST(Branches, ARandomStepRunsExactlyOneOfItsEntries) {
    LuaRig rig(stage("{random: [{add: [n, 1]}, [{add: [n, 50]}, {add: [n, 50]}]]}"));
    for (int pulls = 0; pulls < 40; ++pulls) {
        pull(rig);
    }
    const auto total = static_cast<int>(rig["integers.n"]);
    EXPECT_EQ(total / 100 + total % 100, 40);
    EXPECT_NEAR(total % 100, 20, 12);
}

TEST(Staging, ASlideAndAZoomTakeTheirTime) {
    LuaRig rig(stage("{move: [lever, 1100, 700, 1]}, {camera: [zoom, 2, 1]}, {system: [wait]}, {add: [n, 1]}"));
    send(rig, "use lever");
    EXPECT_NEAR(rig.play(30)["objects.lever.x"], 1000, 10);
    EXPECT_NEAR(rig["camera.zoom"], 1.6, 0.3);
    EXPECT_EQ(rig["integers.n"], 0);
    settle(rig);
    EXPECT_EQ(std::tuple(rig["objects.lever.x"], rig["camera.zoom"], rig["integers.n"]), std::tuple(1100, 2, 1));
}

TEST(Cutscenes, SkippedAtAnyTickEndAsIfWatched) {
    const Folder files = stage("{cutscene: [{goto: [bo, 300, 800]}, {talk: [Hello.]}, {move: [lever, 5, 5, 1]}, "
                               "{system: [wait]}, {random: [{add: [n, 1]}, {add: [n, 2]}, {add: [n, 3]}]}, "
                               "{set: [state, lever, inventory]}]}",
                               tally + friend_bo);
    const auto outcome = [](LuaRig& rig) {
        return rig.text("characters") + rig.text("objects") + rig.text("integers") + rig.text("inventory");
    };
    LuaRig watched(files);
    const std::string wanted = outcome(pull(watched));
    for (const int ticks : {0, 7, 100}) {
        LuaRig rig(files);
        send(rig, "use lever");
        EXPECT_EQ(send(rig.play(ticks), "walk 1 900").result, Outcome::Result::ignored);
        send(rig, "skip cutscene");
        EXPECT_LE(settle(rig), 1);
        EXPECT_EQ(outcome(rig), wanted) << ticks;
    }
}

TEST(Background, ATimerAndAnActionOutlastClicks) {
    LuaRig rig(
        stage("{system: [background, patrol]}",
              tally + "  - {id: clock, type: timer, every: 0.5, if: {lever: up}, effect: [{add: [n, 1]}]}\n"
                      "  - {id: patrol, type: action, effect: [{system: [wait, 2.2]}, {set: [state, lever, down]}]}"));
    send(rig, "use lever");
    EXPECT_EQ(settle(rig), 0);
    for (int clicks = 0; clicks < 10; ++clicks) {
        EXPECT_EQ(send(rig.play(20), "walk 1500 900").result, Outcome::Result::done);
    }
    EXPECT_EQ(rig.text("objects.lever.state") + rig.text("integers.n"), "down4");
}

TEST(Background, ARegionNoticesEachCrossingAndGroundFollowsAState) {
    LuaRig rig(stage("{set: [state, lever, down]}",
                     tally + "  - {id: line, type: region, polygon: [[500, 0], [510, 0], [510, 1000], [500, 1000]], "
                             "enter: [{add: [n, 1]}], leave: [{add: [n, 10]}]}",
                     "blocked: [{polygon: [[1000, 0], [1100, 0], [1100, 1100], [1000, 1100]], if: {lever: up}}]"));
    send(rig, "walk 1500 900");
    EXPECT_NEAR(rig.play(250)["player.x"], 1000, 5);
    EXPECT_EQ(rig["integers.n"], 11);
    send(pull(rig), "walk 1500 900");
    EXPECT_EQ(rig.play(100)["player.x"], 1500);
}

TEST(Background, APatrolWaitsWhileThePlayerIsElsewhere) {
    Folder files = house("{system: [background, patrol]}, {system: [wait, 0.2]}, {system: [load, yard, gate]}");
    files["rooms/hall.yaml"] += tally +
                                "  - {id: patrol, type: action, effect: [{add: [n, 1]}, {goto: [bo, 1400, 900]}, "
                                "{system: [wait]}, {system: [trigger, patrol]}]}";
    LuaRig rig(files);
    const double laps = pull(rig).play(30)["integers.n"];
    EXPECT_EQ(rig.play(30)["integers.n"], laps);
    send(rig, "room hall");
    EXPECT_GT(rig.play(30)["integers.n"], laps);
}

TEST(StoryScripts, TheGameWaitsForThePlayerOnlyUntilAMiniGamesLastInput) {
    LuaRig rig(scripted("{lua: [pick]}", "function pick() repeat Wait(0) until Story.input().pressed.cross\n"
                                         "Wait(0.5); Story.set('n', 1) end"));
    Input press;
    press.buttons.set(Button::cross);
    pull(rig).run().tick(std::array{press});
    EXPECT_EQ(settle(rig), 30);
    EXPECT_EQ(rig["integers.n"], 1);
}

TEST(StoryScripts, ReadSetRunAndWait) {
    LuaRig rig(scripted("{lua: [tale, 7, word]}, {system: [wait]}, {add: [n, 100]}", R"(
        function tale(number, word)
          Story.set("n", Story.get("n") + number)
          Story.run("goto", 600, 900)
          Story.wait()
          state.seen = table.concat({ word, Story.room(), Story.get("lever"), Story.get("n"), Story.position("player").x }, " ")
        end)"));
    EXPECT_EQ(pull(rig).text("state.seen"), "word game up 7 600.0");
    EXPECT_EQ(rig["integers.n"], 107);
    EXPECT_THAT(rig.ask("Story.set('lever', 'dwon')"), HasSubstr("did you mean 'down'"));
    EXPECT_THAT(rig.ask("Story.get('levr')"), HasSubstr("did you mean 'lever'"));
    EXPECT_THAT(complaints_of(scripted("{lua: [nope]}", "")), HasSubstr("game.yaml:2: error"));
}

TEST(StoryScripts, AClickAbandonsATaskThatIsNotLocked) {
    LuaRig rig(scripted("{lua: [slow]}", "function slow() Wait(1); Story.set('n', 1) end"));
    send(rig, "use lever");
    send(rig.play(5), "walk 300 900");
    EXPECT_EQ(rig.play(90)["integers.n"], 0);
}

TEST(SeveralCharacters, EachHasItsOwnPlaceAndInventory) {
    LuaRig rig(house("{set: [state, lever, inventory]}, {system: [load, yard, gate]}", "player: [player, bo]"));
    pull(rig);
    EXPECT_EQ(rig.text("room") + rig.text("inventory"), R"(yard["lever"])");
    send(rig, "switch bo");
    settle(rig);
    EXPECT_EQ(rig.text("room") + rig.text("inventory") + rig.text("player.x"), "hall[]1500.0");
    send(rig, "switch player");
    EXPECT_EQ(rig.text("room") + rig.text("inventory"), R"(yard["lever"])");
}

TEST(SeveralCharacters, AFollowerComesAlongInItsCostume) {
    LuaRig rig(house("{follow: [bo]}, {set: [state, bo, wet]}, {system: [load, yard, gate]}"));
    send(pull(rig), "walk 100 900");
    rig.play(240);
    EXPECT_EQ(rig.text("characters.bo.room") + rig.text("characters.bo.costume"), "yardwet");
    EXPECT_NEAR(rig["characters.bo.x"], 100, 300);
}

TEST(SeveralCharacters, AWalkerTakesItsRowOfASheetForEachWay) {
    Folder files = stage("");
    files["images/hero.png"] = half_picture(40);
    files["characters/player.yaml"] =
        "{skin: hero, grid: [2, 4], walk: {down: {row: 1}, right: {row: 2}, left: {row: 3}, up: {row: 4}}}";
    LuaRig rig(files);
    for (const auto& [to, row] : {std::pair("1900 900", 1), {"0 900", 2}, {"200 500", 3}, {"200 999", 0}}) {
        send(rig, std::string("walk ") + to);
        const Scene scene = rig.play(10).scene();
        const auto figure = std::ranges::find(scene.sprites, Vec2{20, 10}, &Panel::source_size);
        ASSERT_NE(figure, scene.sprites.end()) << to;
        EXPECT_EQ(figure->source.y, 10 * row) << to;
    }
}

TEST(OwnVerbs, AreCommandsInPlaceOfTheUsualOnes) {
    Folder files = house("", "verbs: [use, kick]\nactions: {kick: [Ouch.]}");
    LuaRig rig(files);
    send(rig, "kick lever");
    EXPECT_EQ(rig.text("said"), "Ouch.");
    EXPECT_EQ(send(rig, "take lever").result, Outcome::Result::refused);
}

TEST(Keypads, EachStateHasItsOwnAnswer) {
    LuaRig rig(stage("{set: [visible, pad]}",
                     tally + "  - {id: pad, type: code, states: [{id: a, answer: [1]}, {id: b, answer: [2]}], buttons: "
                             "[{value: 1, coordinates: [0, 0, 9, 9]}, {value: 2, coordinates: [9, 0, 9, 9]}], "
                             "failure_sound: hit, on_failure: [{add: [n, 1]}], on_success: [{set: [state, pad, b]}]}"));
    for (const char* code : {"code 2", "code 1", "code 1"}) {
        send(pull(rig), code);
        settle(rig);
    }
    EXPECT_EQ(rig.text("objects.pad.state") + rig.text("integers.n"), "b2");
    EXPECT_THAT(rig.text("sounds"), HasSubstr("pad_failure_sound"));
}

} // namespace
} // namespace tickyard::testing
