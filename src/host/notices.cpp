#include "host/notices.h"

#include "core/text.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

/// An overlay cannot measure text, so widths are judged by the average letter, as a share of the text's size.
constexpr float letter_width = 0.56f;

/// Breaks at spaces where it can.
std::vector<std::string> wrapped(std::string_view text, std::size_t columns) {
    std::vector<std::string> lines;
    while (text.size() > columns) {
        std::size_t end = text.rfind(' ', columns);
        if (end == std::string_view::npos || end < columns / 2) {
            end = columns;
        }
        while (end > 1 && (text[end] & 0xc0) == 0x80) {
            --end; // not inside a character
        }
        lines.emplace_back(text.substr(0, end));
        text = trimmed(text.substr(end));
    }
    lines.emplace_back(text);
    return lines;
}

} // namespace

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
        const std::vector<std::string> lines = wrapped(notice.text, 54);
        const float width =
            static_cast<float>(std::ranges::max(lines, {}, &std::string::size).size()) * size * letter_width + 28;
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

std::optional<Error> first_error(const Diagnostics& diagnostics) {
    const auto found = std::ranges::find(diagnostics.all(), Severity::error, &Diagnostic::severity);
    return found != diagnostics.all().end() ? std::optional(Error(found->place, found->message, found->hint))
                                            : std::nullopt;
}

Overlay error_panel(const Diagnostics& diagnostics, std::string_view advice, bool beside_menu) {
    const Vec2 anchor{beside_menu ? 0.68f : 0.5f, 0};
    const float width = beside_menu ? 790 : 1040;
    constexpr float top = 72;
    constexpr int most = 3;
    Overlay panel;
    float y = top + 28;
    const auto add = [&](std::string_view text, float indent, Colour colour) {
        for (const std::string& line : wrapped(text.substr(0, 300), beside_menu ? 80 : 108)) {
            panel.texts.push_back({{anchor, {-width / 2 + 24 + indent, y}}, line, 16, colour});
            y += 23;
        }
    };
    int shown = 0;
    for (const Diagnostic& each : diagnostics.sorted()) {
        if (each.severity != Severity::error || shown++ >= most) {
            continue;
        }
        add(fmt::format("{}{}: {}", each.place.file, each.place.line > 0 ? fmt::format(":{}", each.place.line) : "",
                        each.message),
            0, {1, 1, 1});
        if (!each.place.text.empty()) {
            add(trimmed(each.place.text), 20, {1, 0.85f, 0.45f});
        }
        // One error has room for its traceback.
        std::vector<std::string_view> hints = split(each.hint, '\n');
        hints.resize(each.hint.empty() ? 0 : std::min<std::size_t>(hints.size(), diagnostics.errors() == 1 ? 9 : 1));
        for (const std::string_view hint : hints) {
            add(hint, 20, {0.8f, 0.84f, 0.9f});
        }
        y += 10;
    }
    add(fmt::format("{}{}", shown > most ? fmt::format("And {} more. ", shown - most) : "", advice), 0,
        {1, 0.68f, 0.66f});
    panel.panels.push_back({{anchor, {-width / 2, top}}, {width, y - top + 6}, {0.26f, 0.04f, 0.06f, 0.93f}, 12});
    return panel;
}

Overlay message_panel(std::string heading, const std::vector<std::string>& paragraphs) {
    constexpr Vec2 anchor{0.5f, 0.3f};
    const float width = paragraphs.empty() ? 480 : 900;
    Overlay panel{.texts = {{{anchor, {0, 38}}, std::move(heading), 24, {}, Align::centre}}};
    float y = 76;
    for (const std::string& paragraph : paragraphs) {
        for (const std::string_view piece :
             paragraph.empty() ? std::vector<std::string_view>() : split(paragraph, '\n')) {
            for (std::string& line : wrapped(piece, 94)) {
                panel.texts.push_back({{anchor, {0, y + 6}}, std::move(line), 16, {0.8f, 0.84f, 0.9f}, Align::centre});
                y += 23;
            }
            y += 8;
        }
    }
    panel.panels.push_back({{anchor, {-width / 2, 0}}, {width, y}, {0.13f, 0.15f, 0.21f, 0.94f}, 14});
    return panel;
}

} // namespace tickyard
