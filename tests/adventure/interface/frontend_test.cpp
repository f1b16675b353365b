#include "adventure/interface/sheet.h"
#include "host/window_host.h"
#include "support/story_rig.h"
#include "ui/font.h"

namespace tickyard::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;

/// A player at the interface.
class Desk : public LuaRig {
public:
    explicit Desk(const Folder& files) : LuaRig(files), interface_(run().content().info().make_interface()) {}

    DeviceState device_state;

    /// Holds it for a tick and lets go. Returns the commands that came of it.
    std::string give(const Input& input) {
        std::string sent;
        for (Input each : {input, Input{.pointer = input.pointer}}) {
            interface_->take(run().game(), 0, device_state, each);
            device_state.digits.clear();
            sent += each.commands.empty() ? "" : each.commands.front();
            run().tick(std::array{each});
        }
        return sent;
    }

    std::string press(Button button, std::optional<Pointer> pointer = {}) {
        Input input{.pointer = pointer};
        input.buttons.set(button);
        return give(input);
    }

    std::string click(Vec2 at, Button button = Button::r2) { return press(button, Pointer::at(at)); }

    Scene picture() {
        Scene seen = scene();
        interface_->draw(seen, run().game(), 0, device_state);
        return seen;
    }

    std::vector<Text> texts() {
        const Scene seen = picture();
        std::vector<Text> all;
        for (const Overlay& overlay : seen.overlays) {
            all.insert(all.end(), overlay.texts.begin(), overlay.texts.end());
        }
        return all;
    }

    std::vector<std::string> words() {
        std::vector<std::string> all;
        std::ranges::transform(texts(), std::back_inserter(all), &Text::text);
        return all;
    }

    std::string click_on(const std::string& text) {
        const std::vector<Text> all = texts();
        const auto found = std::ranges::find(all, text, &Text::text);
        return found != all.end() ? click(found->at.offset) : "no " + text;
    }

private:
    std::unique_ptr<Interface> interface_;
};

std::vector<std::string> order_in(LuaRig& rig) {
    std::vector<std::string> ids;
    for (const adventure::Drawable& drawable : drawables_of(world_in(rig))) {
        ids.push_back(drawable.element->id);
    }
    return ids;
}

TEST(Picking, IsByOpaquePixelsUnlessTheBoxCounts) {
    Desk desk(
        {{"game.yaml",
          lever_room("", "  - {id: box, type: object, skin: lever, box_collision: yes, coordinates: [1300, 700]}")},
         {"images/lever.png", half_picture(100)}});
    EXPECT_EQ(desk.click({901, 650}), "goto lever");
    EXPECT_EQ(desk.click({898, 650}), "walk 898 650");
    EXPECT_EQ(desk.click({1260, 650}), "goto box");
    EXPECT_EQ(desk.click({1260, 650}, Button::l2), "look box");
}

TEST(Depth, GoesByFeetOrByTheRoomsZAndScalesThePlayer) {
    LuaRig plain(Folder{{"game.yaml", lever_room("")}});
    EXPECT_THAT(order_in(plain), ElementsAre("lever", "player"));
    const float tall = drawables_of(world_in(plain)).back().box.size.y;
    send(plain, "walk 200 500");
    settle(plain);
    EXPECT_THAT(order_in(plain), ElementsAre("player", "lever"));
    EXPECT_NEAR(drawables_of(world_in(plain)).front().box.size.y / tall, 0.7 / (0.7 + 0.3 * 0.8), 0.01);

    LuaRig ranked(Folder{{"game.yaml", lever_room("", "  - {id: post, type: scenery, coordinates: [0, 0, 90]}",
                                                  "back_z: 0\nfront_z: 100")}});
    EXPECT_THAT(order_in(ranked), ElementsAre("lever", "player", "post"));
    send(ranked, "walk 200 990");
    settle(ranked);
    EXPECT_EQ(order_in(ranked).back(), "player");
}

const std::string pockets =
    "  - {id: pin, type: object, states: [inventory], actions: [{id: use, target: cork, effect: []}]}\n"
    "  - {id: cork, type: object, states: [inventory]}";

TEST(Sentences, AreMadeOfAVerbAndOneOrTwoThings) {
    Desk desk({{"game.yaml", lever_room("", pockets)}});
    EXPECT_EQ(desk.click_on("Use"), "");
    EXPECT_EQ(desk.click({900, 650}), "use lever");
    EXPECT_EQ(desk.click_on("cork"), "");
    desk.give({.pointer = Pointer::at({900, 650})});
    EXPECT_THAT(desk.words(), Contains("Use cork with lever"));
    EXPECT_EQ(desk.click_on("pin"), "use cork pin");
    desk.click_on("Give");
    desk.click_on("pin");
    EXPECT_EQ(desk.click({900, 650}), "give pin lever");
    EXPECT_EQ(desk.click({900, 650}), "skip");
}

TEST(Sentences, HideThePlaceholdersNameThatTheyWouldCover) {
    Desk desk({{"game.yaml", lever_room("")}});
    const auto is_named = [&](Vec2 pointer) {
        desk.give({.pointer = Pointer::at(pointer)});
        return std::ranges::any_of(desk.picture().labels,
                                   [](const Label& label) { return label.overlay.texts.at(0).text == "lever"; });
    };
    EXPECT_TRUE(is_named({1500, 300}));
    EXPECT_FALSE(is_named({900, 650}));
}

TEST(Sentences, ForgetAThingThatIsNoLongerCarried) {
    Desk desk({{"game.yaml", lever_room("", pockets)}});
    EXPECT_EQ(desk.click_on("pin"), "");
    send(desk, "set pin none");
    EXPECT_EQ(desk.click({900, 650}), "goto lever");
}

TEST(Inventory, TurnsPagesToEveryThing) {
    std::string things;
    for (int count = 1; count <= 20; ++count) {
        things += fmt::format("  - {{id: t{}, type: object, states: [inventory]}}\n", count);
    }
    Desk desk({{"game.yaml", lever_room("", things)}});
    desk.click_on("1/3 ›");
    desk.click_on("2/3 ›");
    desk.click_on("t20");
    EXPECT_EQ(desk.click({900, 650}), "use t20 lever");
}

TEST(Pads, ReachEveryThingEvenWhereTheyCoincide) {
    Desk desk({{"game.yaml", lever_room("", "  - {id: twin, type: object, coordinates: [900, 700]}\n"
                                            "  - {id: far, type: object, coordinates: [1700, 200]}")}});
    desk.device_state.device = Device::pad;
    desk.press(Button::pad_right);
    std::vector<std::string> sent;
    for (int count = 0; count < 3; ++count) {
        sent.push_back(desk.press(Button::triangle));
        desk.press(Button::pad_left);
    }
    EXPECT_THAT(sent, ElementsAre("look far", "look twin", "look lever"));
    desk.press(Button::l1);
    EXPECT_EQ(desk.press(Button::cross), "move lever");
}

TEST(Choices, AreMadeByDigitsOrByThePad) {
    Desk desk({{"game.yaml",
                lever_room("{dialog: [d]}",
                           "  - {id: d, type: dialog, lines: [{id: a, choices: [{line: A}, {line: B}], goto: a}]}")}});
    send(desk, "use lever");
    desk.device_state.digits = "2";
    EXPECT_EQ(desk.give({}), "choose 2");
    settle(desk);
    desk.press(Button::pad_down);
    EXPECT_EQ(desk.press(Button::cross), "choose 1");
}

TEST(Speech, WrapsInTheSpeakersColourAndStaysOnTheScreen) {
    for (const int words : {1, 30, 400}) {
        for (const char* place : {"0, 10", "1920, 1000", "9000, 500"}) {
            std::string line;
            for (int count = 0; count < words; ++count) {
                line += "Wörter ";
            }
            Desk desk(
                {{"game.yaml", lever_room("{talk: [ann, " + line + "]}",
                                          fmt::format("  - {{id: ann, type: character, coordinates: [{}]}}", place))},
                 {"characters/ann.yaml", "color: [1, 1, 0]"}});
            send(desk, "use lever");
            std::ptrdiff_t shown = 0;
            for (const Text& text : desk.texts()) {
                if (text.colour.b == 0) {
                    shown += std::ranges::count(text.text, 'W');
                    EXPECT_LT(std::abs(text.at.offset.x - 960) + text_width(text.text, text.size) / 2, 960);
                    EXPECT_LT(std::abs(text.at.offset.y - 500) + text.size / 2, 500);
                }
            }
            EXPECT_EQ(shown, words);
        }
    }
}

TEST(Languages, ChangeWhatIsShownAndNotTheState) {
    Desk desk({{"game.yaml", lever_room("{talk: [No]}")},
               {"locale.yaml", "languages: {en: English, fr: Français}\nNo: {fr: Non}\nTake: {fr: Saisir}"}});
    desk.device_state.language = "fr_CA";
    desk.click_on("Utiliser");
    desk.click({900, 650});
    EXPECT_THAT(desk.words(), ::testing::IsSupersetOf({"Non", "lever", "Saisir", "Donner"}));
    EXPECT_EQ(desk.text("said"), "No");
}

TEST(Languages, SettingsOfFormatVersion1StillOpen) {
    EXPECT_EQ(read_settings(TICKYARD_SOURCE "/tests/fixtures/version_1.settings").language, "fr");
}

TEST(Cutscenes, HaveASkipButton) {
    Desk desk({{"game.yaml", lever_room("{cutscene: [{system: [wait, 9]}, {set: [state, lever, down]}]}")}});
    send(desk, "use lever");
    EXPECT_EQ(desk.click_on("Skip  »"), "skip cutscene");
    EXPECT_EQ(desk.text("objects.lever.state"), "down");
}

TEST(MiniGames, HaveTheDPadAndTheClicksToThemselves) {
    Desk desk({{"game.yaml", lever_room("{lua: [count]}", "", "script: game.lua")},
               {"game.lua", "function count() state.n = 0; while true do Wait(0); local input = Story.input()\n"
                            "state.n = state.n + (input.nudge and 10 or 0) + (input.pressed.r2 and 1 or 0) end end"}});
    send(desk, "use lever");
    desk.play(2);
    EXPECT_EQ(desk.click({900, 680}), "");
    for (const Button button : {Button::pad_right, Button::pad_down, Button::cross}) {
        desk.press(button);
    }
    EXPECT_EQ(desk["state.n"], 22);
}

TEST(Dialogs, ChoicesKeepClearOfBothSpeakers) {
    for (const int y : {560, 990}) {
        Desk desk({{"game.yaml",
                    fmt::format("content:\n"
                                "  - {{id: start, type: origin, coordinates: [300, {0}], action: [{{dialog: [d]}}]}}\n"
                                "  - {{id: bo, type: character, coordinates: [700, {0}]}}\n"
                                "  - {{id: d, type: dialog, lines: [{{character: bo, line: Well}}, "
                                "{{choices: [{{line: One}}, {{line: Two}}, {{line: Three}}, {{line: Four}}]}}]}}",
                                y)},
                   {"characters/bo.yaml", ""}});
        settle(desk);
        int seen = 0;
        for (const Text& text : desk.texts()) {
            for (const adventure::Drawable& figure : drawables_of(world_in(desk))) {
                if (text.text.ends_with("One") || text.text.ends_with("Four")) {
                    ++seen;
                    EXPECT_FALSE(figure.box.holds({figure.box.centre().x, text.at.offset.y}) &&
                                 text.at.offset.x < figure.box.corner.x + figure.box.size.x)
                        << y;
                }
            }
        }
        EXPECT_EQ(seen, 4);
    }
}

TEST(Speech, TheWindowPacesALineByThePlayersTextSpeed) {
    Desk desk({{"game.yaml", lever_room("{talk: [abcdefghij]}, {system: [wait]}")}});
    desk.device_state.preferences.text_speed = 2;
    send(desk, "use lever");
    EXPECT_THAT(desk.give({}), ::testing::StartsWith("pace player 1"));
    EXPECT_NEAR(settle(desk), 57, 2);
}

} // namespace
} // namespace tickyard::testing
