#include "host/notices.h"

#include "sim/lettering.h"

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

Overlay Notices::overlay(Vec2 corner) const {
    constexpr float size = 15;
    constexpr float spacing = 21;
    Overlay overlay;
    float y = 18;
    for (const Notice& notice : notices_) {
        const std::vector<std::string> lines = wrap_text(notice.text, size, 450);
        float width = 0;
        for (const std::string& line : lines) {
            width = std::max(width, text_width(line, size) + 28);
        }
        const float height = spacing * static_cast<float>(lines.size()) + 14;
        const float alpha = progress(static_cast<float>(notice.seconds_left), 0, 0.4f);
        overlay.panels.push_back({{corner, {-20 - width, y}},
                                  {width, height},
                                  {notice.bad ? 0.42f : 0.06f, 0.07f, 0.1f, 0.85f * alpha},
                                  10});
        for (std::size_t line = 0; line < lines.size(); ++line) {
            overlay.texts.push_back({{corner, {-6 - width, y + 7 + spacing * (static_cast<float>(line) + 0.5f)}},
                                     lines[line],
                                     size,
                                     {1, 1, 1, alpha}});
        }
        y += height + 8;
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
