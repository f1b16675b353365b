#include "sand/editor/editor.h"
#include "support/sand_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::ElementsAre;

class Editor : public ::testing::Test {
protected:
    /// A press and its release. Returns the commands that they made.
    std::vector<std::string> tap(Button button) {
        std::vector<std::string> sent;
        for (const bool held : {true, false}) {
            Input input;
            input.buttons.set(button, held);
            editor->take(rig.run().game(), 0, {.device = Device::pad}, input);
            EXPECT_EQ(input.buttons, Buttons{});
            sent.insert(sent.end(), input.commands.begin(), input.commands.end());
            rig.run().tick(std::array{input});
        }
        return sent;
    }

    LuaRig rig = sand_rig(
        floor_of_metal +
        "players: [{at: [20, 104], abilities: [{id: revolver, perks: [{id: bounce, level: 2}, pierce]}, dash]}]");
    std::unique_ptr<Interface> editor = sand::make_editor();
};

TEST_F(Editor, MovingTheCursorSendsNothingAndAnEditSendsOneCommand) {
    for (const Button button : {Button::select, Button::square, Button::pad_down, Button::pad_left}) {
        EXPECT_THAT(tap(button), ElementsAre());
    }
    EXPECT_THAT(tap(Button::square), ElementsAre("move-perk 1 1 2 6"));
    EXPECT_THAT(tap(Button::triangle), ElementsAre("split-perk 2 6"));
    EXPECT_EQ(rig.text("players.1.abilities.2.perks.1.id"), "bounce");
}

TEST(EditorThatOpenedByItself, LeavesTheButtonForAChestToTheGame) {
    LuaRig rig = sand_rig(floor_of_metal + "players: [{at: [20, 104], abilities: [revolver]}]\n"
                                           "things: [{name: box, type: chest, at: [24, 104]}]");
    const std::unique_ptr<Interface> editor = sand::make_editor();
    const auto tick = [&](Input input) {
        editor->take(rig.run().game(), 0, {.device = Device::pad}, input);
        rig.run().tick(std::array{input});
        return input;
    };
    for (const char* command : {"heal", "give large_clip", "give large_clip", "heal"}) {
        tick({.commands = {command}});
    }
    Input open;
    open.buttons.set(Button::triangle, true);
    const Input passed = tick(open);
    EXPECT_THAT(passed.commands, ElementsAre());
    EXPECT_TRUE(passed.buttons.has(Button::triangle));
    Input lift;
    lift.buttons.set(Button::square, true);
    EXPECT_FALSE(tick(lift).buttons.has(Button::square)) << "it is open";
}

TEST_F(Editor, APerkThatChangesInHandIsDropped) {
    tap(Button::select);
    tap(Button::square);
    send(rig, "move-perk 1 1 1 2");
    tap(Button::pad_down);
    EXPECT_THAT(tap(Button::square), ElementsAre());
}

TEST_F(Editor, ItSurvivesARewindAndClosesOnDeath) {
    const std::unique_ptr<Game> earlier = rig.run().game().clone();
    send(rig, "give shotgun");
    for (const Button button : {Button::select, Button::square, Button::pad_up}) {
        tap(button);
    }
    rig.run().jump_to(earlier->clone());
    Scene scene;
    editor->draw(scene, rig.run().game(), 0, {});
    EXPECT_EQ(scene.overlays.size(), 2U);
    send(rig, "paint lava 20 104 30");
    while (rig["players.1.health"] > 0) {
        ASSERT_LT(rig.run().frames(), 2000);
        rig.play(1);
    }
    Input input;
    editor->take(rig.run().game(), 0, {}, input);
    EXPECT_FALSE(editor->close());
}

} // namespace
} // namespace tickyard::testing
