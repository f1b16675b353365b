// Paints a menu.
#include "core/text.h"
#include "sim/flat.h"
#include "ui/menu_layout.h"

#include <fmt/core.h>

namespace tickyard::ui {
namespace {

Widget as_seen(Widget widget, const Preferences& preferences) {
    if (widget.kind == WidgetKind::full_screen) {
        widget.share = preferences.full_screen ? 1 : 0;
    } else if (widget.kind == WidgetKind::music || widget.kind == WidgetKind::effects) {
        widget.share = widget.kind == WidgetKind::music ? preferences.music : preferences.effects;
        widget.detail = fmt::format("{}%", std::lround(widget.share * 100));
    }
    return widget;
}

std::string key_label(std::size_t key, bool capitals) {
    const std::array<std::string_view, 4> wide{capitals ? "abc" : "ABC", "Space", "Erase", "Done"};
    if (key >= keyboard_characters.size()) {
        return std::string(wide.at(key - keyboard_characters.size()));
    }
    const std::string_view letter = keyboard_characters.substr(key, 1);
    return capitals ? std::string(letter) : lower_case(letter);
}

void add_targets(std::vector<TapTarget>& targets, const MenuLayout::Row& row, const Widget& widget) {
    using enum TapTarget::State;
    const TapTarget::State state =
        !widget.enabled ? disabled : (widget.is_toggle() && widget.share > 0 ? chosen : normal);
    const std::string label = widget.detail.empty() ? widget.label : widget.label + ": " + widget.detail;
    const auto along = [](Rect box, float share) { return Vec2{box.corner.x + box.size.x * share, box.centre().y}; };
    if (widget.kind == WidgetKind::text) {
        targets.push_back({label, {}, caption});
    } else if (widget.is_slider()) {
        targets.push_back({label, {}, caption});
        for (const auto& [sign, step] : {std::pair("−", -0.1f), {"+", 0.1f}}) {
            targets.push_back({sign, along(track_of(row.control), std::clamp(widget.share + step, 0.0f, 1.0f)), state});
        }
    } else if (widget.kind == WidgetKind::list) {
        targets.insert(
            targets.end(),
            {{label, {}, caption}, {"‹", along(row.control, 0.05f), state}, {"›", along(row.control, 0.95f), state}});
    } else {
        targets.push_back({label, row.box.centre(), state});
    }
}

class MenuPainter {
public:
    MenuPainter(const Menu& menu, const std::shared_ptr<const Font>& font, const Painter& painter)
        : menu_(menu), style_(menu.style), font_(font), painter_(painter), layout_(menu, font.get()),
          stroke_(std::max(style_.size / 9, 0.8f)) {}

    void paint(const Preferences& preferences, Panel plate, std::span<const Panel> icons, bool caret_shown) const {
        // It reaches well past the HUD, which may be smaller than the window.
        if (style_.dim > 0) {
            painter_.fill(Rect{{}, menu_.screen}.grown(4 * menu_.screen.x), {0, 0, 0, style_.dim});
        }
        if (plate.image) {
            plate.at.offset = layout_.plate.corner;
            plate.size = layout_.plate.size;
            painter_.panel(std::move(plate));
        } else {
            fill(layout_.plate, colour_of(style_.background, style_.opacity), 0.6f * style_.size);
        }
        write(layout_.title.centre(), menu_.title, layout_.title_size, colour_of(style_.accent), Align::centre,
              layout_.title.size.x);
        for (const MenuLayout::Row& row : layout_.rows) {
            const auto index = static_cast<std::size_t>(row.index);
            paint_row(row, as_seen(menu_.widgets[index], preferences), icons[index], caret_shown);
        }
        if (layout_.more_above) {
            chevron(layout_.more_above->centre(), {0, -1}, colour_of(style_.accent));
        }
        if (layout_.more_below) {
            chevron(layout_.more_below->centre(), {0, 1}, colour_of(style_.accent));
        }
        for (std::size_t key = 0; key < layout_.keys.size(); ++key) {
            paint_key(key);
        }
    }

private:
    void fill(Rect box, Colour colour, float radius = 0) const {
        painter_.fill(box, colour, style_.round ? radius : 0);
    }

    void write(Vec2 at, const std::string& line, float size, Colour colour, Align align, float room) const {
        if (!line.empty()) {
            // With no plate behind it, text needs an edge to be read.
            painter_.text(at, line,
                          {size, colour, align, style_.opacity < 0.5f && colour.r + colour.g + colour.b > 0.9f, font_},
                          room);
        }
    }

    /// An arrowhead that points along an axis.
    void chevron(Vec2 middle, Vec2 way, Colour colour) const {
        const float arm = 0.42f * style_.size;
        for (const float side : {-1.0f, 1.0f}) {
            const Vec2 across = Vec2{std::abs(way.y), std::abs(way.x)} * side;
            Panel bar = block(centred(middle + across * (0.3f * arm), {arm + stroke_, 1.3f * stroke_}), colour,
                              0.65f * stroke_);
            bar.angle = -45 * side * (way.x + way.y);
            painter_.panel(std::move(bar));
        }
    }

    void paint_row(const MenuLayout::Row& row, const Widget& widget, const Panel& icon, bool caret_shown) const {
        const bool focused = row.index == layout_.focus && widget.kind != WidgetKind::text && layout_.can_focus(widget);
        if (focused && layout_.keys.empty()) {
            fill(row.box, colour_of(style_.accent, 0.2f), 0.35f * style_.size);
        }
        const Colour ink = colour_of(focused ? style_.accent : style_.colour, widget.enabled ? 1 : 0.35f);
        const float margin = row.box.end().x - row.control.end().x;
        const Vec2 left{row.box.corner.x + margin, row.control.centre().y};
        if (widget.kind == WidgetKind::text) {
            Vec2 at = row.box.centre() - Vec2{0, layout_.line_height * (static_cast<float>(row.lines.size()) - 1) / 2};
            for (const std::string& line : row.lines) {
                write(std::exchange(at, at + Vec2{0, layout_.line_height}), line, style_.size,
                      colour_of(style_.colour, 0.85f), Align::centre, infinity);
            }
        } else if (widget.kind == WidgetKind::button) {
            paint_button(row, widget, icon, left, ink);
        } else {
            write(left, widget.label, style_.size, ink, Align::left, row.control.corner.x - left.x - stroke_);
            paint_control(row.control, widget, ink, focused && caret_shown);
        }
    }

    void paint_button(const MenuLayout::Row& row, const Widget& widget, Panel icon, Vec2 at, Colour ink) const {
        const float margin = at.x - row.box.corner.x;
        const bool is_card = !widget.image.empty() || !row.lines.empty();
        if (!widget.image.empty()) {
            const float side = row.control.size.y;
            // A small picture is enlarged a whole number of times, so that its pixels stay equal.
            const float times = std::max(std::floor(side / std::max({icon.size.x, icon.size.y, 1.0f})), 1.0f);
            const Rect box = fitted(icon.size, centred({at.x + side / 2, row.box.centre().y}, {side, side}), times);
            icon.at.offset = box.corner;
            icon.size = box.size;
            icon.colour.a = ink.a;
            painter_.panel(std::move(icon));
            at.x += side + margin;
        }
        const float room = row.box.end().x - margin - at.x;
        write(is_card ? at : Vec2{row.box.centre().x, at.y}, widget.label, style_.size, ink,
              is_card ? Align::left : Align::centre, room);
        at.y += std::round((style_.size - layout_.detail_size) / 2);
        for (const std::string& line : row.lines) {
            at.y += std::round(1.25f * layout_.detail_size);
            write(at, line, layout_.detail_size, colour_of(style_.colour, 0.72f * ink.a), Align::left, room);
        }
    }

    void paint_control(Rect box, const Widget& widget, Colour ink, bool caret_shown) const {
        const float size = style_.size;
        const Colour groove = colour_of(style_.colour, 0.2f * ink.a);
        const Vec2 right{box.end().x, box.centre().y};
        const auto knob = [&](Vec2 middle, Colour colour) {
            fill(centred(middle, {0.8f * size, 0.8f * size}), colour, 0.4f * size);
        };
        if (widget.is_slider()) {
            const Rect track = centred(track_of(box).centre(), {track_of(box).size.x, 0.3f * size});
            fill(track, groove, 0.15f * size);
            fill({track.corner, {track.size.x * widget.share, track.size.y}}, ink, 0.15f * size);
            knob({track.corner.x + track.size.x * widget.share, right.y}, ink);
            write(right, widget.detail, layout_.detail_size, ink, Align::right, right.x - track.end().x - 0.6f * size);
        } else if (widget.is_toggle()) {
            const bool on = widget.share > 0;
            fill(centred(right - Vec2{size, 0}, {2 * size, 1.1f * size}), on ? colour_of(style_.accent, ink.a) : groove,
                 0.55f * size);
            knob(right - Vec2{on ? 0.55f * size : 1.45f * size, 0}, on ? colour_of(style_.background) : ink);
        } else if (widget.kind == WidgetKind::list) {
            chevron({box.corner.x + size / 3, right.y}, {-1, 0}, ink);
            chevron({right.x - size / 3, right.y}, {1, 0}, ink);
            write(box.centre(), widget.detail, size, ink, Align::centre, box.size.x - 2 * size);
        } else {
            const float room = box.size.x - size;
            const Vec2 start{box.corner.x + std::round(size / 3), right.y};
            fill(centred(box.centre(), {box.size.x, 1.45f * size}), groove, 0.25f * size);
            write(start, widget.detail, size, colour_of(style_.colour, ink.a), Align::left, room);
            if (caret_shown) {
                const float end = std::min(text_width(widget.detail, size, font_.get()), room);
                fill(centred(start + Vec2{end + stroke_, 0}, {stroke_, size}), ink);
            }
        }
    }

    void paint_key(std::size_t key) const {
        const Rect box = layout_.keys[key].grown(-stroke_);
        const bool chosen = menu_.cursor.key == static_cast<int>(key);
        fill(box, chosen ? colour_of(style_.accent, 0.3f) : colour_of(style_.colour, 0.1f), 0.25f * style_.size);
        write(box.centre(), key_label(key, menu_.cursor.capitals), style_.size,
              colour_of(chosen ? style_.accent : style_.colour), Align::centre, box.size.x);
    }

    const Menu& menu_;
    const MenuStyle& style_;
    const std::shared_ptr<const Font>& font_;
    const Painter& painter_;
    const MenuLayout layout_;
    /// The width of a thin line.
    const float stroke_;
};

} // namespace

void paint(const Menu& menu, const std::shared_ptr<const Font>& font, const Preferences& preferences, Panel plate,
           std::span<const Panel> icons, bool caret_shown, const Painter& painter) {
    MenuPainter(menu, font, painter).paint(preferences, std::move(plate), icons, caret_shown);
}

std::vector<TapTarget> targets_of(const Menu& menu, const Font* font, const Preferences& preferences) {
    const MenuLayout layout(menu, font);
    std::vector<TapTarget> targets;
    if (!menu.title.empty()) {
        targets.push_back({menu.title, {}, TapTarget::State::caption});
    }
    if (layout.more_above) {
        targets.push_back({"▲", layout.more_above->centre()});
    }
    for (const MenuLayout::Row& row : layout.rows) {
        add_targets(targets, row, as_seen(menu.widgets[static_cast<std::size_t>(row.index)], preferences));
    }
    if (layout.more_below) {
        targets.push_back({"▼", layout.more_below->centre()});
    }
    for (std::size_t key = 0; key < layout.keys.size(); ++key) {
        targets.push_back({key_label(key, menu.cursor.capitals), layout.keys[key].centre()});
    }
    return targets;
}

} // namespace tickyard::ui
