#include "core/disk.h"
#include "support/story_rig.h"
#include "tickyard/core/random.h"

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// What `check` says.
std::string checked(const Folder& files) {
    Diagnostics diagnostics;
    if (const LoadedGame game = loaded(files, diagnostics); game.content) {
        game.content->inspect(diagnostics);
    }
    return diagnostics.describe();
}

std::string checked(const std::string& steps, const std::string& more = "", const std::string& keys = "") {
    return checked(Folder{{"game.yaml", lever_room(steps, more, keys)}});
}

TEST(Story, NamesTheLineOfEachWrongStep) {
    for (const auto& [step, saying] : std::vector<std::pair<std::string, std::string>>{
             {"{tlak: [a]}", "did you mean 'talk'"},
             {"{wait: []}", "system: [wait]"},
             {"{talk: [Well, well, well]}", "quotes"},
             {"{talk: [Well, then]}", "quotes"},
             {"{set: [state, lever, dwon]}", "did you mean 'down'"},
             {"{set: [state, leaver, down]}", "did you mean 'lever'"},
             {"{set: [colour, lever]}", "no instruction 'colour'"},
             {"{system: [wait, soon]}", "seconds"},
             {"{system: [load, attic, top]}", "no room called 'attic'"},
             {"{system: [load, game, top]}", "no origin 'top'"},
             {"{system: [trigger, lever]}", "is no action"},
             {"{play: [sound, bell]}", "no sound called 'bell'"},
             {"{camera: [shake, 1]}", "camera: [shake, STRENGTH, SECONDS]"},
             {"{add: [n, 1]}", "no integer"},
             {"{dialog: [chat]}", "no dialog"},
             {"{goto: [moon]}", "'moon'"},
             {"{system: [lock]}", "never unlocked"},
             {"{system: [unlock]}", "no lock before it"}}) {
        EXPECT_THAT(checked(step), AllOf(HasSubstr("game.yaml:2: error"), HasSubstr(saying))) << step;
    }
}

TEST(Story, NamesTheLineOfEachWrongElement) {
    for (const auto& [element, saying] : std::vector<std::pair<std::string, std::string>>{
             {"{id: lever, type: integer}", "taken, at game.yaml:2"},
             {"{id: a, type: objet}", "did you mean 'object'"},
             {"{id: a, type: object}", "'coordinates' is missing"},
             {"{id: a, type: integer, value: 1, value: 2}", "here and at game.yaml:4"},
             {"{id: a, type: object, coordinates: [1, 1], view: [900, 100]}", "[900, 500]"},
             {"{id: a, type: dialog, lines: [{line: a, goto: b}]}", "has the id 'b'"},
             {"{id: a, type: dialog, lines: [{id: b, line: a, goto: b}]}", "endless loop"},
             {"{id: a, type: dialog, lines: [{line: a, if: {lever: sideways}}]}", "no state 'sideways'"},
             {"{id: a, type: code, answer: [2], buttons: [{value: 1, coordinates: [0, 0, 1, 1]}]}", "no button"},
             {"{id: a, type: window, skin: ../../secret}", "outside"},
             {"{id: a, type: action, effect: [{system: [wait, 1]}, {system: [trigger, a]}]}", "endless loop"},
             {"{id: a, type: integer, triggers: [{value: default, effect: [{add: [a, 1]}]}]}", "endless loop"},
             {"{id: a, type: origin, coordinates: [0, 0], action: [{system: [load, game, a]}]}", "endless loop"}}) {
        EXPECT_THAT(checked("", "  - " + element), AllOf(HasSubstr("game.yaml:4: error"), HasSubstr(saying)))
            << element;
    }
}

TEST(Story, WarnsOfWhatPlaysButIsNotWhatWasMeant) {
    EXPECT_THAT(checked("", "", "hints: [Look up, then down.]"), HasSubstr("the comma after 'Look up'"));
    EXPECT_THAT(checked("{talk: [a]}, {talk: [b]}"), HasSubstr("before it is seen"));
    EXPECT_THAT(checked("", "  - {id: a, type: origin, coordinates: [300, 100]}"), HasSubstr("[300, 500]"));
    EXPECT_THAT(checked("", "  - {id: a, type: animation, coordinates: [0, 0]}"), HasSubstr("never seen"));
    EXPECT_THAT(checked("{system: [trigger, a]}, {talk: [b]}", "  - {id: a, type: action, effect: []}"),
                HasSubstr("never runs"));
}

TEST(Story, WarnsOfWhatDoesNotFitItsPicture) {
    const auto with_picture = [](const std::string& element) {
        return checked(Folder{{"game.yaml", lever_room("", element)}, {"images/art.png", half_picture(8)}});
    };
    const auto sheet = [&](int columns) {
        return with_picture(
            fmt::format("  - {{id: a, type: scenery, coordinates: [0, 0], skin: art, grid: [{}, 2]}}", columns));
    };
    EXPECT_EQ(sheet(4), "");
    EXPECT_THAT(sheet(3), AllOf(HasSubstr("game.yaml:4: warning"), HasSubstr("8 x 8, which does not divide")));
    const auto keypad = [&](int x) {
        return with_picture(fmt::format(
            "  - {{id: a, type: code, skin: art, answer: [1], buttons: [{{value: 1, coordinates: [{}, 0, 2, 2]}}]}}",
            x));
    };
    EXPECT_THAT(keypad(6), Not(HasSubstr("outside")));
    EXPECT_THAT(keypad(7), HasSubstr("game.yaml:4: warning: this button is outside 'images/art.png'"));
    const auto cursor = [](int x) {
        return checked(Folder{
            {"game.yaml", fmt::format("kind: adventure\nload_room: [a]\ncursor: {{skin: art, hotspot: [{}, 8]}}", x)},
            {"rooms/a.yaml", "content: []"},
            {"images/art.png", half_picture(8)}});
    };
    EXPECT_THAT(cursor(8), Not(HasSubstr("game.yaml:3")));
    EXPECT_THAT(cursor(9), HasSubstr("game.yaml:3: warning: the hotspot is outside the cursor's image"));
}

TEST(Story, FollowsLocksAndLoopsThroughTriggers) {
    EXPECT_EQ(checked("{system: [lock]}, {system: [trigger, a]}",
                      "  - {id: a, type: action, states: [{id: first, effect: [{set: [state, a, last]}, {system: "
                      "[trigger, a]}]}, "
                      "{id: last, effect: [{system: [unlock]}]}]}"),
              "");
    EXPECT_THAT(checked("{system: [lock]}, {system: [trigger, a]}, {system: [unlock]}",
                        "  - {id: a, type: action, effect: []}"),
                HasSubstr("never unlocked"));
}

TEST(Story, ALoopThatOnlyPlayShowsIsAnErrorAndNoHang) {
    LuaRig rig(
        Folder{{"game.yaml",
                lever_room("{dialog: [a]}", "  - {id: a, type: dialog, lines: [{id: b, if: {lever: up}, goto: b}]}")}},
        "0 send use lever");
    EXPECT_THAT(rig.complaints(1), AllOf(HasSubstr("game.yaml:4"), HasSubstr("endless loop")));
}

TEST(Story, ReadsPicturesOnlyForTheRoomInView) {
    Folder files{{"game.yaml", "kind: adventure\nload_room: [a]"}};
    for (const std::string room : {"a", "b", "c"}) {
        files["rooms/" + room + ".yaml"] = "content: [{id: " + room + "_box, type: object, coordinates: [9, 9]}]";
        files["images/" + room + ".png"] = files["images/" + room + "_box.png"] = half_picture(8);
    }
    LuaRig rig(files);
    const AssetCache& assets = world_in(rig).story->assets;
    EXPECT_EQ(assets.pictures_in_memory(), 0);
    for (const char* command : {"room b", "room c", "room a"}) {
        send(rig, command);
        rig.scene();
        EXPECT_EQ(assets.pictures_in_memory(), 2);
    }
}

TEST(Story, WithADamagedPictureStillPlaysAndCheckSaysWhich) {
    const Folder files{{"game.yaml", lever_room("")}, {"images/lever.png", half_picture(8).substr(0, 40)}};
    EXPECT_FALSE(LuaRig(files).scene().sprites.empty());
    EXPECT_THAT(checked(files), HasSubstr("cannot use 'images/lever.png'"));
}

TEST(Story, WithWordsSwappedAtRandomLoadsOrSaysWhereAndPlaysAnyCommands) {
    const std::string whole = read_file(TICKYARD_SOURCE "/src/app/starters/adventure/rooms/yard.yaml");
    const std::string shed = read_file(TICKYARD_SOURCE "/src/app/starters/adventure/rooms/shed.yaml");
    const std::array words{"apple", "gardener", "door", "chat", "key",    "player",
                           "none",  "[]",       "end",  "1e9",  "object", "start"};
    const std::array verbs{"take", "use", "give", "talk", "goto", "look", "choose 1", "skip", "hint"};
    const auto any = [](Random& random, const auto& list) { return std::string(list[random.next() % list.size()]); };
    Random random{4};
    int played = 0;
    for (int round = 0; round < 150; ++round) {
        std::string text = whole;
        constexpr const char* letters = "abcdefghijklmnopqrstuvwxyz_0123456789";
        const std::size_t start = text.find_last_not_of(letters, random.next() % text.size()) + 1;
        text.replace(start, text.find_first_not_of(letters, start) - start, any(random, words));
        Diagnostics diagnostics;
        const LoadedGame game = loaded(
            {{"game.yaml", "kind: adventure\nload_room: [yard]"}, {"rooms/yard.yaml", text}, {"rooms/shed.yaml", shed}},
            diagnostics);
        if (!game.content) {
            EXPECT_GT(diagnostics.errors(), 0);
            EXPECT_TRUE(std::ranges::all_of(diagnostics.all(), [](const Diagnostic& each) {
                return each.place.line > 0;
            })) << diagnostics.describe();
            continue;
        }
        ++played;
        const std::unique_ptr<Game> playing = game.content->start({});
        JobPool jobs(1);
        for (int step = 0; step < 200; ++step) {
            Tick tick{jobs};
            std::string command = any(random, verbs);
            command += command == "choose 1" ? "" : " " + any(random, words);
            command += step % 3 == 0 ? " " + any(random, words) : "";
            playing->step(std::array{Input{.commands = {command}}}, tick);
        }
        EXPECT_EQ(game.content->restore({}, playing->save())->hash(), playing->hash());
    }
    EXPECT_GT(played, 20);
}

} // namespace
} // namespace tickyard::testing
