#include "adventure/interface/sheet.h"

namespace tickyard::adventure {
namespace {

/// What has been typed, over a keypad.
void add_display(const ui::Painter& painter, const World& world, const Element& keypad, Rect frame) {
    const State& state = world.state;
    std::string text;
    for (std::size_t place = 0; place < world.element_state(keypad).answer.size(); ++place) {
        text += (place > 0 ? "  " : "") + (place < state.typed.size() ? state.typed[place] : "·");
    }
    const bool wrong = state.mistyped_at && state.ticks - *state.mistyped_at < tick_rate / 2;
    const Rect box = standing({frame.centre().x, frame.corner.y - 14}, {std::max(frame.size.x, 320.0f), 80});
    painter.fill(box, wrong ? Colour{0.6f, 0.1f, 0.1f} : palette::ground, 14);
    painter.text_within(box, text, {52, palette::accent, Align::centre, false, world.story->locale.font});
}

/// The part of a window's own coordinates that is shown.
Rect extent_of(const Element& window, const std::optional<Vec2>& size, bool pictured) {
    if (pictured || window.keys.empty()) {
        return {{}, size.value_or(Vec2{900, 600})};
    }
    Vec2 low{infinity, infinity};
    Vec2 high;
    for (const Key& key : window.keys) {
        low = {std::min(low.x, key.box.corner.x), std::min(low.y, key.box.corner.y)};
        high = {std::max(high.x, key.box.end().x), std::max(high.y, key.box.end().y)};
    }
    return Rect{low, high - low}.grown(30);
}

/// For a moment after a press, that button's part of the keypad's other picture.
void add_press(const ui::Painter& painter, const World& world, const Element& keypad, const Key& key, Rect box,
               Vec2 size) {
    const std::optional<KeyPress>& press = world.state.last_key.value;
    if (!press || press->value != key.value || world.state.ticks - press->tick >= tick_rate / 4) {
        return;
    }
    std::optional<Panel> pressed = picture(*world.story, world.element_state(keypad).pressed, box);
    if (pressed) {
        const Vec2 scale{pressed->source_size.x / size.x, pressed->source_size.y / size.y};
        pressed->source = {key.box.corner.x * scale.x, key.box.corner.y * scale.y};
        pressed->source_size = {key.box.size.x * scale.x, key.box.size.y * scale.y};
        pressed->smooth = box.size.y < 2.5f * pressed->source_size.y;
    }
    painter.panel(pressed.value_or(ui::block(box, {0, 0, 0, 0.3f}, 12)));
}

} // namespace

void add_window(Sheet& sheet, const World& world, const Element& window, const Translator& translate) {
    const Skin& skin = world.element_state(window).skin;
    const bool pictured = world.story->assets.picture(skin.picture) != nullptr;
    const Rect extent = extent_of(window, skin.size, pictured);
    const Rect space = window.keys.empty() ? Rect{{90, 20}, {1740, 960}} : Rect{{90, 130}, {1740, 840}};
    const Rect frame = fitted(extent.size, space, pictured || window.keys.empty() ? 1 : 1.5f);
    const float scale = frame.size.x / extent.size.x;
    const ui::Painter painter(sheet.backdrop);
    painter.fill({{}, picture_size}, {0, 0, 0, 0.6f});
    painter.panel(picture(*world.story, skin, frame, frame_at(skin, world.state.ticks))
                      .value_or(ui::block(frame, colour_of(tint_for(window.id) * 0.55f), 20)));
    sheet.elsewhere = {WidgetAction::Kind::command, "close"};
    if (window.type == Type::code) {
        add_display(painter, world, window, frame);
        sheet.inert = frame;
    } else if (!pictured) {
        painter.text_within(frame.grown(-20), translate(window.name),
                            {56, palette::text, Align::centre, false, translate.font()});
    }
    for (const Key& key : window.keys) {
        const Rect box{frame.corner + (key.box.corner - extent.corner) * scale, key.box.size * scale};
        add_press(painter, world, window, key, box, extent.size);
        sheet.widgets.push_back({.style = pictured ? Widget::Style::clear : Widget::Style::raised,
                                 .box = box,
                                 .label = pictured ? "" : key.value,
                                 .action = {WidgetAction::Kind::command, "code " + key.value},
                                 .text_size = 48});
    }
    sheet.widgets.push_back({.style = Widget::Style::raised,
                             .box = {{frame.end().x + 14, frame.corner.y}, {64, 64}},
                             .label = "×",
                             .action = *sheet.elsewhere,
                             .text_size = 44});
}

} // namespace tickyard::adventure
