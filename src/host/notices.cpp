#include "host/notices.h"

#include "ui/column.h"

#include <fmt/core.h>

namespace tickyard {

void Notices::add(std::string text, bool bad) {
    constexpr std::size_t most = 4;
    withdraw(text);
    const double seconds = 2 + static_cast<double>(std::min<std::size_t>(text.size(), 150)) / 25;
    notices_.push_back({std::move(text), bad, seconds});
    if (notices_.size() > most) {
        notices_.pop_front();
    }
}

void Notices::announce(std::string text, bool bad) {
    fmt::print(stderr, "{}\n", text);
    add(std::move(text), bad);
}

void Notices::withdraw(std::string_view text) {
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
}

void Notices::age(double seconds) {
    for (Notice& notice : notices_) {
        notice.seconds_left -= seconds;
    }
    std::erase_if(notices_, [](const Notice& notice) { return notice.seconds_left <= 0; });
}

Overlay Notices::overlay(Vec2 screen, const Overlay& message, Vec2 corner) const {
    constexpr float margin = 18;
    constexpr float gap = 8;
    const float room = std::min(478.0f, screen.x * corner.x - 30);
    std::vector<ui::Column> columns;
    float height = 0;
    for (const Notice& notice : notices_) {
        const float alpha = progress(static_cast<float>(notice.seconds_left), 0, 0.4f);
        ui::Column& column = columns.emplace_back(
            ui::ColumnStyle{.plate = {notice.bad ? 0.42f : 0.06f, 0.07f, 0.1f, 0.85f * alpha}, .most_width = room});
        column.add_text(notice.text, {15, {1, 1, 1, alpha}});
        height += column.size().y + gap;
    }
    float y = margin;
    for (const Panel& panel : message.panels) {
        const float top = (panel.at.anchor.y - corner.y) * screen.y + panel.at.offset.y;
        y = top < y + height ? std::max(y, top + panel.size.y + gap) : y;
    }
    Overlay overlay = ui::legible();
    for (const ui::Column& column : columns) {
        column.paint(ui::Painter(overlay, {corner, {-20 - column.size().x, y}}));
        y += column.size().y + gap;
    }
    return overlay;
}

std::string one_line(const Diagnostic& diagnostic) {
    const std::string text = describe(diagnostic);
    return text.substr(0, text.find('\n'));
}

std::string one_line(const Error& error) {
    return error.place().file.empty() ? error.what()
                                      : one_line(Diagnostic{.place = error.place(), .message = error.what()});
}

} // namespace tickyard
