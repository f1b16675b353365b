#include "ui/banner.h"

#include "ui/column.h"

#include <fmt/core.h>

namespace tickyard {

void banner(Overlay& hud, std::string_view headline, std::string_view detail, Colour colour) {
    ui::Column plate({.padding = {20, 12}, .least_width = 440, .radius = 14});
    plate.add_text(headline, {36, colour, Align::centre});
    plate.add_text(detail, {18, ui::quiet, Align::centre});
    plate.paint(ui::Painter(hud, {{0.5f, 0.26f}, plate.size() * -0.5f}));
}

std::string clock_text(std::int64_t ticks, int rate) {
    const std::int64_t hundredths = (ticks * 100 + rate / 2) / rate;
    return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

void finish_banner(Overlay& hud, const std::string& text, std::int64_t ticks, int rate) {
    banner(hud, text.empty() ? "Finished in " + clock_text(ticks, rate) : text, "Enter or Start plays again",
           {0.45f, 1, 0.7f});
}

} // namespace tickyard
