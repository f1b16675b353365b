#include "host/panels.h"

#include "core/text.h"
#include "ui/column.h"

#include <fmt/core.h>

namespace tickyard {

Overlay error_panel(const Diagnostics& diagnostics, std::string_view advice, bool beside_menu, Vec2 screen) {
    constexpr int most = 3;
    constexpr float indent = 20;
    const bool narrow = screen.x < ui::narrow_screen;
    const auto cut = [longest = std::size_t{narrow ? 110U : 300U}](std::string_view text) {
        return text.size() <= longest
                   ? std::string(text)
                   : fmt::format("{} …", text.substr(0, std::min(text.rfind(' ', longest), longest)));
    };
    const float width = std::min(beside_menu ? 790.0f : 1040.0f, screen.x * (beside_menu && !narrow ? 0.62f : 0.96f));
    ui::Column column({{0.26f, 0.04f, 0.06f, 0.93f}, {24, 17}, width, width, 12});
    int shown = 0;
    for (const Diagnostic& each : diagnostics.sorted()) {
        if (each.severity != Severity::error || shown++ >= most) {
            continue;
        }
        const std::string line = each.place.line > 0 ? fmt::format(":{}", each.place.line) : "";
        column.add_text(cut(fmt::format("{}{}: {}", each.place.file, line, each.message)), {16});
        column.add_text(cut(trimmed(each.place.text)), {16, ui::accent}, indent);
        // One error has room for its traceback.
        std::vector<std::string_view> hints = split(each.hint, '\n');
        hints.resize(std::min<std::size_t>(hints.size(), diagnostics.errors() == 1 ? 9 : 1));
        for (const std::string_view hint : hints) {
            column.add_text(cut(hint), {16, ui::quiet}, indent);
        }
        column.add_gap(10);
    }
    column.add_text(fmt::format("{}{}", shown > most ? fmt::format("And {} more. ", shown - most) : "", advice),
                    {16, {1, 0.68f, 0.66f}});
    const float top = std::min(72.0f, screen.y / 10);
    Overlay panel{.least_screen = {0, top + column.size().y}};
    column.paint(ui::Painter(panel, {{beside_menu && !narrow ? 0.68f : 0.5f, 0}, {-width / 2, top}}));
    return panel;
}

Overlay message_panel(std::string_view heading, const std::vector<std::string>& paragraphs, Vec2 screen) {
    const float room = std::min(900.0f, screen.x - 20);
    ui::Column column(
        {{0.13f, 0.15f, 0.21f, 0.94f}, {24, 21}, paragraphs.empty() ? std::min(room, 480.0f) : room, room, 14});
    column.add_text(heading, {24, {}, Align::centre});
    for (const std::string& paragraph : paragraphs) {
        column.add_gap(paragraph.empty() ? 0 : 10);
        column.add_text(paragraph, {16, ui::quiet, Align::centre});
    }
    Overlay panel{.least_screen = {0, column.size().y / 0.7f}};
    column.paint(ui::Painter(panel, {{0.5f, 0.3f}, {-column.size().x / 2, 0}}));
    return panel;
}

} // namespace tickyard
