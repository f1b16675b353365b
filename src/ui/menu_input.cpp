// Works a menu with sticks, keys, a mouse or a finger.
#include "core/text.h"
#include "ui/menu_layout.h"

namespace tickyard::ui {
namespace {

class MenuOperator {
public:
    MenuOperator(Menu& menu, const Font* font) : menu_(menu), cursor_(menu.cursor), layout_(menu, font) {
        cursor_.focus = layout_.focus;
        cursor_.scroll = layout_.rows.empty() || !layout_.keys.empty() ? cursor_.scroll : layout_.rows.front().index;
        cursor_.key = layout_.keys.empty() ? std::nullopt : cursor_.key;
    }

    void take(const MenuInput& input) {
        const auto seat = static_cast<std::size_t>(input.player);
        cursor_.pointers.resize(std::max(cursor_.pointers.size(), seat + 1));
        const std::optional<Vec2> before = std::exchange(cursor_.pointers[seat], input.pointer);
        const bool points = input.pointer && (input.click || (before && before != input.pointer));
        // Only one row can hear of anything in a tick, and the first player to act has it.
        if (event.row >= 0) {
            return;
        }
        player_ = input.player;
        if (menu_.takes_text() && !input.text.empty()) {
            act().typed = input.text;
        }
        if (menu_.takes_text() && input.submit) {
            finish_typing();
        } else if (cursor_.key && !layout_.keys.empty()) {
            use_keyboard(input, points);
        } else if (points || (cursor_.dragging && input.drag && input.pointer)) {
            point(input);
        }
        if (layout_.keys.empty() && !event.activated) {
            steer(input);
        }
    }

    /// It repeats as a keyboard's Backspace does.
    void erase(bool held, int rate) {
        cursor_.erasing = held ? cursor_.erasing + 1 : 0;
        const int repeating = cursor_.erasing - rate * 2 / 5;
        if (menu_.takes_text() &&
            (cursor_.erasing == 1 || (repeating > 0 && repeating % std::max(rate / 20, 1) == 0))) {
            act().erased = true;
        }
    }

    MenuEvent event;

private:
    MenuEvent& act() {
        event.row = cursor_.focus;
        event.player = player_;
        return event;
    }

    void focus_on(int row) {
        if (event.row < 0) {
            event.moved = event.moved || row != cursor_.focus;
            cursor_.focus = row;
        }
    }

    void move_focus(int way, bool wraps) {
        const int count = static_cast<int>(menu_.widgets.size());
        for (int steps = 1; steps < count; ++steps) {
            const int row = wraps ? (cursor_.focus + way * steps + count) % count : cursor_.focus + way * steps;
            if (row >= 0 && row < count && layout_.can_focus(menu_.widgets[static_cast<std::size_t>(row)])) {
                focus_on(row);
                return;
            }
        }
    }

    void activate() {
        const Widget* widget = menu_.focused();
        if (widget == nullptr || !widget->enabled) {
            return;
        }
        if (widget->kind == WidgetKind::field) {
            cursor_.key = 0;
            cursor_.capitals = widget->detail.empty();
        } else if (widget->kind == WidgetKind::list) {
            act().step = 1;
        } else if (!widget->is_slider()) {
            act().activated = true;
        }
    }

    void steer(const MenuInput& input) {
        const Widget* widget = menu_.focused();
        if (input.back) {
            event.back = true;
        } else if (input.accept) {
            activate();
        } else if (input.y != 0) {
            move_focus(input.y, true);
        } else if (input.x != 0 && widget != nullptr && widget->enabled) {
            act().step = input.x;
        }
        for (int notch = 0; notch < std::abs(input.wheel) && layout_.scrolls; ++notch) {
            scroll(input.wheel > 0 ? -1 : 1);
        }
    }

    /// The focus is always in sight, so it goes to the row that is to come into view.
    void scroll(int way) {
        const int edge = way < 0 ? std::min(layout_.rows.front().index, cursor_.focus)
                                 : std::max(layout_.rows.back().index, cursor_.focus);
        focus_on(std::clamp(edge + way, 0, static_cast<int>(menu_.widgets.size()) - 1));
    }

    void point(const MenuInput& input) {
        const Vec2 at = *input.pointer;
        cursor_.dragging = cursor_.dragging && input.drag;
        const auto row = std::ranges::find_if(layout_.rows, [&](const MenuLayout::Row& each) {
            return cursor_.dragging ? each.index == cursor_.focus : each.box.holds(at);
        });
        if (row == layout_.rows.end()) {
            const auto is_on = [&](const std::optional<Rect>& strip) {
                return input.click && strip && strip->holds(at);
            };
            if (is_on(layout_.more_above) || is_on(layout_.more_below)) {
                scroll(is_on(layout_.more_above) ? -1 : 1);
            }
            return;
        }
        const Widget& widget = menu_.widgets[static_cast<std::size_t>(row->index)];
        if (!widget.enabled || widget.kind == WidgetKind::text) {
            return;
        }
        focus_on(row->index);
        const Rect track = track_of(row->control);
        if (widget.is_slider() && (cursor_.dragging || (input.click && track.grown(menu_.style.size / 2).holds(at)))) {
            cursor_.dragging = true;
            act().share = std::clamp((at.x - track.corner.x) / std::max(track.size.x, 1.0f), 0.0f, 1.0f);
        } else if (input.click && widget.kind == WidgetKind::list && row->control.holds(at)) {
            act().step = at.x < row->control.corner.x + row->control.size.x / 3 ? -1 : 1;
        } else if (input.click) {
            activate();
        }
    }

    void finish_typing() {
        cursor_.key.reset();
        act().activated = true;
    }

    /// The nearest key in that direction, going round at the edges.
    int key_beside(int key, int x, int y) const {
        constexpr int lines = keyboard_keys / keyboard_columns + 1;
        const int line = (key / keyboard_columns + y + lines) % lines;
        const int first = line * keyboard_columns;
        const int count = std::min(keyboard_keys - first, keyboard_columns);
        const Rect& from = layout_.keys[static_cast<std::size_t>(key)];
        const float width = layout_.keys[static_cast<std::size_t>(first)].size.x;
        const int column = static_cast<int>((from.centre().x - layout_.keys.front().corner.x) / std::max(width, 0.01f));
        return first + (column + x + count) % count;
    }

    void use_keyboard(const MenuInput& input, bool points) {
        int key = key_beside(*cursor_.key, input.x, input.y);
        const auto under =
            std::ranges::find_if(layout_.keys, [&](Rect box) { return points && box.holds(*input.pointer); });
        key = under != layout_.keys.end() ? static_cast<int>(under - layout_.keys.begin()) : key;
        event.moved = event.moved || key != cursor_.key;
        cursor_.key = key;
        if (input.back || (input.click && input.pointer && !layout_.plate.holds(*input.pointer))) {
            cursor_.key.reset();
        } else if (input.accept || (input.click && under != layout_.keys.end())) {
            press_key(key);
        }
    }

    void press_key(int key) {
        if (key < static_cast<int>(WideKey::shift)) {
            const std::string_view letter = keyboard_characters.substr(static_cast<std::size_t>(key), 1);
            act().typed += cursor_.capitals ? std::string(letter) : lower_case(letter);
        } else if (key == static_cast<int>(WideKey::shift)) {
            cursor_.capitals = !cursor_.capitals;
        } else if (key == static_cast<int>(WideKey::space)) {
            act().typed += ' ';
        } else if (key == static_cast<int>(WideKey::erase)) {
            act().erased = true;
        } else {
            finish_typing();
        }
    }

    Menu& menu_;
    MenuCursor& cursor_;
    const MenuLayout layout_;
    int player_ = 0;
};

} // namespace

std::string name_of(const Menu& menu) {
    const auto row =
        std::ranges::find_if(menu.widgets, [](const Widget& each) { return each.kind != WidgetKind::text; });
    std::string name = menu.title.empty() && row != menu.widgets.end() ? "\n" + row->label : menu.title;
    std::ranges::replace_if(
        name, [](char each) { return (each >= '0' && each <= '9') || each == '.' || each == ':'; }, '0');
    name.erase(std::ranges::unique(name, [](char a, char b) { return a == '0' && b == '0'; }).begin(), name.end());
    return name;
}

MenuCursor cursor_after(const Menu& last, const std::string& name) {
    constexpr std::size_t longest_trail = 16;
    if (name == name_of(last)) {
        return last.cursor;
    }
    MenuCursor cursor{.trail = last.cursor.trail};
    if (const auto visit = std::ranges::find(cursor.trail, name, &MenuVisit::name); visit != cursor.trail.end()) {
        cursor.focus = visit->focus;
        cursor.trail.erase(visit, cursor.trail.end());
    } else if (cursor.trail.size() < longest_trail) {
        cursor.trail.push_back({name_of(last), last.cursor.focus});
    }
    return cursor;
}

MenuEvent operate(Menu& menu, const Font* font, std::span<const MenuInput> inputs, int rate) {
    menu.cursor.dragging = menu.cursor.dragging && std::ranges::any_of(inputs, &MenuInput::drag);
    MenuOperator worker(menu, font);
    for (const MenuInput& input : inputs) {
        worker.take(input);
    }
    worker.erase(std::ranges::any_of(inputs, &MenuInput::erase), rate);
    return std::move(worker.event);
}

} // namespace tickyard::ui
