#include "ui/column.h"

namespace tickyard::ui {

void Column::add_text(std::string_view text, TextStyle style, float indent) {
    const float height = std::round(style.size * 1.4f);
    const Font* font = style.font.get();
    for (std::string& line : wrap_text(text, style.size, style_.most_width - 2 * style_.padding.x - indent, font)) {
        const Vec2 at{indent, content_.y + height / 2};
        add_row({indent + text_width(line, style.size, font), height});
        lines_.push_back(
            {{{}, at}, std::move(line), style.size, style.colour, style.align, style.outlined, style.font});
    }
}

Painter Column::add_row(Vec2 size) {
    content_ = {std::max(content_.x, size.x), content_.y + size.y};
    return Painter(rows_, {{}, {0, content_.y - size.y / 2}});
}

Vec2 Column::size() const {
    const Vec2 padded = content_ + style_.padding * 2;
    return {std::max(padded.x, style_.least_width), padded.y};
}

void Column::paint(const Painter& painter) const {
    painter.fill({{}, size()}, style_.plate, style_.radius);
    const Painter inside = painter.at(style_.padding);
    inside.paste(rows_);
    const float width = size().x - 2 * style_.padding.x;
    for (const Text& line : lines_) {
        inside.at({width * static_cast<float>(line.align) / 2, 0}).text(line);
    }
}

void Column::dock(Overlay& overlay, Vec2 anchor, Vec2 offset) const {
    paint(Painter(overlay, docked(anchor, size())).at(offset));
}

} // namespace tickyard::ui
