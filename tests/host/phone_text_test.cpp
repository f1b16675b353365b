// What Tickyard writes in the picture can be read on a phone, and all of it is in sight.
#include "app/library.h"
#include "host/notices.h"
#include "host/panels.h"
#include "render/overlay_painter.h"
#include "timeline/run.h"
#include "ui/font.h"

#include <gtest/gtest.h>

namespace tickyard::testing {
namespace {

/// In CSS pixels: what a phone of 390 x 720 leaves between its controls, upright and sideways.
constexpr std::array<Size, 2> phone_pictures{{{390, 480}, {490, 350}}};
constexpr float scale_for_fingers = 1.1f;

Vec2 overlay_screen_of(Size picture) {
    return Vec2{static_cast<float>(picture.width), static_cast<float>(picture.height)} * (1 / scale_for_fingers);
}

/// Returns how many texts it has.
std::size_t expect_legible(const Overlay& overlay, Size picture) {
    const Vec2 screen = overlay_screen_of(picture) * scale_for_fingers;
    const float scale = OverlayScale(picture, scale_for_fingers).of(overlay, screen);
    for (const Text& text : overlay.texts) {
        const float width = text_width(text.text, text.size, text.font.get()) * scale;
        const float left =
            text.at.anchor.x * screen.x + text.at.offset.x * scale - width * static_cast<float>(text.align) / 2;
        EXPECT_GE(text.size * scale, 12) << text.text;
        EXPECT_GE(left, 0) << text.text;
        EXPECT_LE(left + width, screen.x) << text.text;
    }
    return overlay.texts.size();
}

TEST(OnAPhone, TheHudsOfCoursesAndArenasAreLegible) {
    const Library library(TICKYARD_SOURCE "/examples");
    for (const char* name : {"rooftops", "combat", "mines", "caves"}) {
        SCOPED_TRACE(name);
        Diagnostics diagnostics;
        JobPool jobs(1);
        const LoadedGame loaded = library.load(library.find(name, {}), diagnostics);
        const std::unique_ptr<Game> game = loaded.content->start({});
        Tick tick{jobs};
        game->step(std::array<Input, 1>{}, tick);
        for (const Size picture : phone_pictures) {
            std::size_t texts = 0;
            Scene scene;
            game->view(scene, {.screen = overlay_screen_of(picture), .lists_targets = true});
            for (const Overlay& overlay : scene.overlays) {
                texts += overlay.in_picture ? 0 : expect_legible(overlay, picture);
            }
            EXPECT_GT(texts, 0U);
        }
    }
}

TEST(OnAPhone, NoticesErrorsAndMessagesWrapAndStayLegible) {
    const std::string sentence = "The host has another version of this game, so ask for the files that they play with";
    Notices notices;
    notices.warn(sentence);
    Diagnostics errors;
    errors.error(Error(sentence), {});
    for (const Size picture : phone_pictures) {
        const Vec2 screen = overlay_screen_of(picture);
        for (const Overlay& overlay : {notices.overlay(screen), error_panel(errors, "", false, screen),
                                       message_panel("Could not join", {sentence}, screen)}) {
            EXPECT_GT(expect_legible(overlay, picture), 1U);
        }
    }
}

TEST(OnAPhone, NoticesGoBelowAMessageOnlyIfTheyWouldCoverIt) {
    Notices notices;
    notices.warn("The connection is lost. Trying to get back in");
    int lowered = 0;
    for (int height = 160; height <= 720; height += 10) {
        const Vec2 screen{350, static_cast<float>(height)};
        const auto top_of = [&](const Panel& panel) { return panel.at.anchor.y * screen.y + panel.at.offset.y; };
        const Overlay message = message_panel("Trying to get back in…", {}, screen);
        const Panel banner = message.panels.front();
        const Panel notice = notices.overlay(screen, message, {1, 0.05f}).panels.front();
        const bool is_below = top_of(notice) >= top_of(banner) + banner.size.y;
        EXPECT_TRUE(is_below || top_of(notice) + notice.size.y <= top_of(banner)) << height;
        EXPECT_FALSE(is_below && height > 400) << height;
        lowered += is_below ? 1 : 0;
    }
    EXPECT_GT(lowered, 0);
}

} // namespace
} // namespace tickyard::testing
