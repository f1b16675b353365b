#include "ui/banner.h"

#include "ui/column.h"

#include <fmt/core.h>

namespace tickyard {

void banner(Overlay& hud, Vec2 screen, std::string_view headline, std::string_view detail, Colour colour) {
    const float room = std::min(screen.x - 20, 1240.0f);
    ui::Column plate({.padding = {20, 12}, .least_width = std::min(room, 440.0f), .most_width = room, .radius = 14});
    plate.add_text(headline, {screen.x < ui::narrow_screen ? 26.0f : 36.0f, colour, Align::centre});
    plate.add_text(detail, {18, ui::quiet, Align::centre});
    plate.paint(ui::Painter(hud, {{0.5f, 0.26f}, plate.size() * -0.5f}));
}

std::string clock_text(std::int64_t ticks, int rate) {
    const std::int64_t hundredths = (ticks * 100 + rate / 2) / rate;
    return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

void finish_banner(Overlay& hud, Vec2 screen, const std::string& text, std::int64_t ticks, int rate) {
    banner(hud, screen, text.empty() ? "Finished in " + clock_text(ticks, rate) : text, "Enter or Start plays again",
           {0.45f, 1, 0.7f});
}

} // namespace tickyard
