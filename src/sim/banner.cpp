#include "sim/banner.h"

#include "sim/paint.h"

#include <fmt/core.h>

namespace tickyard {

void banner(Overlay& hud, std::string headline, std::string detail, Colour colour) {
    constexpr Vec2 anchor{0.5f, 0.26f};
    const float width = std::max(440.0f, 21 * static_cast<float>(headline.size()) + 40);
    hud.panels.push_back({{anchor, {-width / 2, -50}}, {width, 100}, backing_colour(0.62f), 14});
    hud.texts.push_back({{anchor, {0, -14}}, std::move(headline), 36, colour, Align::centre});
    hud.texts.push_back({{anchor, {0, 26}}, std::move(detail), 18, {0.8f, 0.84f, 0.9f}, Align::centre});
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
