#include "host/panels.h"

#include "core/text.h"
#include "sim/lettering.h"

#include <fmt/core.h>

namespace tickyard {

Overlay error_panel(const Diagnostics& diagnostics, std::string_view advice, bool beside_menu) {
    const Vec2 anchor{beside_menu ? 0.68f : 0.5f, 0};
    const float width = beside_menu ? 790 : 1040;
    constexpr float top = 72;
    constexpr int most = 3;
    Overlay panel;
    float y = top + 28;
    const auto add = [&](std::string_view text, float indent, Colour colour) {
        for (const std::string& line : wrap_text(text.substr(0, 300), 16, width - 48 - indent)) {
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
            for (std::string& line : wrap_text(piece, 16, width - 48)) {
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
