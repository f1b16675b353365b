#include "host/menu/debug_menu.h"

#include "host/window.h"
#include "render/renderer.h"
#include "support/playtest.h"
#include "support/scratch.h"

namespace tickyard::testing {
namespace {

/// One example, which is another flat course.
class OneExample final : public Loader {
public:
    std::map<std::string, std::filesystem::path> examples() const override { return {{"other", "other.layout"}}; }
    std::filesystem::path find(const std::string& game, const std::filesystem::path& /*base*/) const override {
        return game;
    }
    LoadedGame load(const std::filesystem::path& /*file*/, Diagnostics& /*diagnostics*/) const override {
        return loaded("title Other\n" + ground);
    }
};

class PadMenu : public ::testing::Test {
protected:
    void SetUp() override {
        menu.toggle();
        frame({});
        frame({});
    }

    void frame(Buttons pad) {
        session.update(1.0 / 50, false);
        renderer.draw({}, {64, 36});
        menu.show({{}, {1280, 720}}, {1280, 720}, {64, 36}, 1.0 / 50, pad);
    }

    void tap(std::initializer_list<Button> buttons) {
        for (const Button button : buttons) {
            Buttons pad;
            pad.set(button);
            for (const Buttons state : {pad, Buttons{}, Buttons{}}) {
                frame(state);
            }
        }
    }

    Scratch scratch;
    Window window = Window::offscreen();
    Renderer renderer{{}};
    JobPool jobs{1};
    Diagnostics diagnostics;
    OneExample loader;
    tickyard::Run run{loaded(modern), tickyard::Setup{}, jobs, diagnostics};
    Session session{run, loader, scratch / "data", [] { return std::vector<Input>(1); }};
    ViewSettings view_settings;
    Seats seats{1};
    DebugMenu menu{session, seats, view_settings};
};

using enum Button;

TEST_F(PadMenu, ChangesLevel) {
    tap({pad_down, pad_down, pad_down, cross});
    EXPECT_EQ(run.content().info().title, "Other");
}

TEST_F(PadMenu, SpawnsAProp) {
    tap({r1, r1, r1, pad_down, pad_down, pad_down, cross});
    EXPECT_EQ(run.game().probe("prop_count"), Value(1));
}

TEST_F(PadMenu, SpawnsAFighter) {
    tap({r1, r1, r1, r1, pad_down, pad_down, pad_down, cross});
    EXPECT_EQ(run.game().probe("fighters.fighter_1.health"), Value(1400.0));
}

TEST_F(PadMenu, SwitchesOnALayer) {
    tap({r1, r1, r1, r1, r1, r1, l1, pad_down, pad_down, pad_down, cross});
    EXPECT_THAT(view_settings.layers, ::testing::ElementsAre("collision"));
}

TEST_F(PadMenu, MovesASliderWhilePausedAtTheCostOfOneTick) {
    session.playback().set_paused(true);
    const int before = run.frames();
    tap({r1, r1, r1, r1, r1, r1, pad_down, pad_down, pad_down, pad_down, pad_down, cross, pad_right, pad_right, cross});
    EXPECT_GT(run.game().rate(), 60);
    EXPECT_EQ(run.frames(), before + 1);
}

} // namespace
} // namespace tickyard::testing
