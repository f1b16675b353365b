#include "adventure/interface/sheet.h"

#include <map>

namespace tickyard::adventure {
namespace {

using Style = Widget::Style;

Colour faded(Colour colour, float alpha) {
    colour.a *= alpha;
    return colour;
}

void draw_widget(const ui::Painter& painter, const Widget& widget, bool hovered, const Translator& translate) {
    const float alpha = widget.enabled ? 1 : 0.35f;
    const Colour fill = widget.lit ? palette::accent : (hovered ? palette::hovered : palette::button);
    const Colour ink = widget.lit ? palette::ground : (hovered ? palette::accent : palette::text);
    if (widget.style == Style::clear || widget.style == Style::choice) {
        painter.fill(widget.box, {1, 1, 1, hovered ? 0.14f : 0}, 12);
    } else {
        if (widget.style == Style::raised) {
            painter.fill(widget.box.grown(3), faded(hovered ? palette::accent : palette::ground, alpha), 15);
        }
        painter.fill(widget.box, faded(fill, alpha), 12);
    }
    if (widget.drawable && !widget.drawable->parts.empty()) {
        Panel icon = widget.drawable->parts.front();
        icon.colour.a = alpha;
        painter.panel(std::move(icon));
        return;
    }
    const bool in_list = widget.style == Style::choice;
    const float margin = in_list ? 24 : 5;
    painter.text_within({widget.box.corner + Vec2{margin, 0}, widget.box.size - Vec2{2 * margin, 0}}, widget.label,
                        {widget.text_size, faded(ink, alpha), in_list ? Align::left : Align::centre,
                         widget.style == Style::clear, translate.font()});
}

/// In the order of a phone's list. What comes and goes is last, so that the verbs keep their places.
enum class TargetGroup : std::uint8_t { verbs, items, buttons, in_picture };

TargetGroup group_of(const Widget& widget) {
    if (widget.action.kind == WidgetAction::Kind::verb) {
        return TargetGroup::verbs;
    }
    if (widget.style == Style::item || widget.action.kind == WidgetAction::Kind::inventory_page) {
        return TargetGroup::items;
    }
    return widget.style == Style::clear ? TargetGroup::in_picture : TargetGroup::buttons;
}

} // namespace

const Widget* Sheet::at(Vec2 point) const {
    const auto found = std::find_if(widgets.rbegin(), widgets.rend(), [&](const Widget& widget) {
        return widget.style == Style::thing ? point.y < room_size.y && is_on(*widget.drawable, frame.to_room(point))
                                            : widget.box.holds(point);
    });
    return found != widgets.rend() && found->enabled ? &*found : nullptr;
}

void move_buttons_off_picture(Sheet& sheet) {
    constexpr float side = 8;
    Vec2 corner{0, -1000};
    for (Widget& widget : sheet.widgets) {
        if (widget.style != Style::thing && widget.style != Style::clear) {
            widget.box = {std::exchange(corner, corner + Vec2{side, 0}), {side, side}};
            widget.drawable.reset();
        }
    }
}

std::vector<TapTarget> targets_of(const Sheet& sheet) {
    using enum TapTarget::State;
    constexpr std::string_view key = "code ";
    std::map<TargetGroup, std::vector<TapTarget>> groups;
    for (const Widget& widget : sheet.widgets) {
        if (widget.style != Style::thing) {
            // A keypad's picture shows its keys' names.
            const std::string& command = widget.action.text;
            groups[group_of(widget)].push_back({command.starts_with(key) ? command.substr(key.size()) : widget.label,
                                                widget.box.centre(),
                                                widget.style == Style::caption ? caption
                                                : !widget.enabled              ? disabled
                                                                               : (widget.lit ? chosen : normal)});
        }
    }
    std::vector<TapTarget> targets;
    for (auto& [group, members] : groups) {
        // An empty caption starts a new row.
        targets.resize(targets.size() + (targets.empty() ? 0 : 1), {.state = caption});
        std::ranges::move(members, std::back_inserter(targets));
    }
    return targets;
}

void draw_sheet(Scene& scene, const Sheet& sheet, const Widget* hovered, const Translator& translate) {
    scene.overlays.push_back(sheet.backdrop);
    const ui::Painter painter(scene.overlays.emplace_back(Overlay{.in_picture = true}));
    for (const Widget& widget : sheet.widgets) {
        if (widget.style != Style::thing && widget.box.end().y > 0) {
            draw_widget(painter, widget, &widget == hovered, translate);
        }
    }
}

} // namespace tickyard::adventure
