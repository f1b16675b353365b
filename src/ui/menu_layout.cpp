#include "ui/menu_layout.h"

#include <numeric>

namespace tickyard::ui {
namespace {

/// Lengths that follow from the size of the letters. All are whole, so that a pixel font stays crisp.
struct Spacing {
    explicit Spacing(float size)
        : margin(std::round(0.8f * size)), row(2 * std::round(0.9f * size)), control(std::round(8.5f * size)) {}

    float margin;
    float row;
    float control;
};

bool has_control(const Widget& widget) {
    return widget.kind != WidgetKind::text && widget.kind != WidgetKind::button;
}

float plate_width(const Menu& menu, const Font* font, const MenuLayout& layout) {
    const float size = menu.style.size;
    const Spacing spacing(size);
    float widest = std::max(text_width(menu.title, layout.title_size, font), 10 * size);
    for (const Widget& widget : menu.widgets) {
        const bool wraps = widget.kind == WidgetKind::text;
        const float label = text_width(widget.label, size, font);
        const float detail = has_control(widget) ? 0 : text_width(widget.detail, layout.detail_size, font);
        widest = std::max(
            {widest, wraps ? std::min(label, 24 * size) : label + (has_control(widget) ? spacing.control + size : 0),
             std::min(detail, 20 * size) + (widget.image.empty() ? 0 : spacing.row + spacing.margin)});
    }
    const float wanted = menu.style.width > 0 ? menu.style.width : std::ceil(widest) + 2 + 4 * spacing.margin;
    return 2 *
           std::floor(std::min(std::max(wanted, menu.cursor.key ? 20 * size : 0), menu.screen.x - spacing.margin) / 2);
}

} // namespace

MenuLayout::MenuLayout(const Menu& menu, const Font* font) {
    const float size = menu.style.size;
    const Spacing spacing(size);
    line_height = std::round(1.25f * size);
    title_size = suitable_size(std::round(1.5f * size), font);
    detail_size = suitable_size(std::round(0.8f * size), font);
    const float width = plate_width(menu, font, *this);
    const float inner = std::max(width - 2 * spacing.margin, 1.0f);
    const float title_height = menu.title.empty() ? 0 : 2 * std::round(0.8f * title_size);

    std::vector<Row> all;
    for (const Widget& widget : menu.widgets) {
        Row& row = all.emplace_back(Row{static_cast<int>(all.size()), {{}, {inner, spacing.row}}});
        const float room = inner - 2 * spacing.margin - (widget.image.empty() ? 0 : spacing.row + spacing.margin);
        if (widget.kind == WidgetKind::text) {
            row.lines = wrap_text(widget.label, size, room, font);
            row.box.size.y +=
                line_height * std::max(static_cast<float>(row.lines.size()) - 1, -1.0f) - std::round(size / 4);
        } else if (widget.kind == WidgetKind::button) {
            row.lines = wrap_text(widget.detail, detail_size, room, font);
            row.box.size.y += std::round(1.25f * detail_size) * static_cast<float>(row.lines.size());
        }
    }
    const auto height_of = [&](int first, int end) {
        return std::accumulate(all.begin() + first, all.begin() + end, 0.0f,
                               [](float sum, const Row& row) { return sum + row.box.size.y; });
    };

    const int count = static_cast<int>(all.size());
    const float tallest = menu.screen.y - 3 * spacing.margin - title_height;
    scrolls = height_of(0, count) > tallest;
    focus = std::max(std::min(menu.cursor.focus, count - 1), 0);
    for (int tries = 0; tries < count && !can_focus(menu.widgets[static_cast<std::size_t>(focus)]); ++tries) {
        focus = (focus + 1) % count;
    }

    const bool has_keyboard = menu.cursor.key && menu.takes_text();
    const float strip = scrolls && !has_keyboard ? line_height : 0;
    const float room = tallest - 2 * strip;
    int first = has_keyboard ? focus : (scrolls ? std::min(menu.cursor.scroll, focus) : 0);
    int end = std::min(focus + 1, count);
    while (first < focus && height_of(first, end) > room) {
        ++first;
    }
    while (!has_keyboard && end < count && height_of(first, end + 1) <= room) {
        ++end;
    }
    const float keyboard_height = has_keyboard ? 5 * spacing.row : 0;
    const float content = strip > 0 ? std::max(room, height_of(first, end)) : height_of(first, end) + keyboard_height;

    plate.size = {width, 2 * spacing.margin + title_height + 2 * strip + content};
    const Vec2 corner =
        docked(menu.style.anchor, plate.size, std::round(spacing.margin / 2)).offset + menu.style.offset;
    plate.corner = {std::round(corner.x + menu.style.anchor.x * menu.screen.x),
                    std::round(corner.y + menu.style.anchor.y * menu.screen.y)};
    Vec2 at = plate.corner + Vec2{spacing.margin, spacing.margin};
    const auto take = [&](float height) { return Rect{std::exchange(at, at + Vec2{0, height}), {inner, height}}; };
    title = take(title_height);
    const Rect above = take(strip);
    for (Row& row : std::span(all).subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(end - first))) {
        row.box = take(row.box.size.y);
        const bool has_label = !menu.widgets[static_cast<std::size_t>(row.index)].label.empty();
        const float control =
            has_label ? std::min(spacing.control, std::round(0.6f * inner)) : inner - 2 * spacing.margin;
        row.control = {{row.box.end().x - spacing.margin - control, row.box.corner.y}, {control, spacing.row}};
        rows.push_back(std::move(row));
    }
    if (strip > 0) {
        more_above = first > 0 ? std::optional(above) : std::nullopt;
        more_below =
            end < count ? std::optional(Rect{above.corner + Vec2{0, strip + content}, above.size}) : std::nullopt;
    }
    for (int key = 0; has_keyboard && key < keyboard_keys; ++key) {
        const int line = key / keyboard_columns;
        const Vec2 side{inner / static_cast<float>(key < static_cast<int>(WideKey::shift) ? keyboard_columns : 4),
                        spacing.row};
        keys.push_back(
            {at + Vec2{side.x * static_cast<float>(key % keyboard_columns), side.y * static_cast<float>(line)}, side});
    }
}

bool is_valid(const Menu& menu) {
    const MenuCursor& cursor = menu.cursor;
    const auto is_row = [](int row) { return row >= 0 && row <= static_cast<int>(Menu::most_widgets); };
    const auto has_picture = [](const Widget& widget) {
        return widget.frame >= 1 && length(widget.frame_size) <= 20'000;
    };
    return std::ranges::all_of(cursor.trail, is_row, &MenuVisit::focus) && menu.widgets.size() <= Menu::most_widgets &&
           std::ranges::all_of(menu.widgets, has_picture) && is_row(cursor.focus) && is_row(cursor.scroll) &&
           cursor.key.value_or(0) >= 0 && cursor.key.value_or(0) < keyboard_keys && cursor.erasing >= 0 &&
           cursor.erasing < 1 << 30 && menu.player.value_or(0) >= 0 && menu.player.value_or(0) < most_players &&
           menu.style.size >= 1 && menu.style.size <= 400;
}

} // namespace tickyard::ui
