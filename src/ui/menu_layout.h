// Where the parts of a menu are. Painting and pointing both go by this, and it is the same on every machine.
#pragma once

#include "ui/menu.h"

namespace tickyard::ui {

/// The on-screen keyboard: four rows of ten characters, and then a row of four wide keys.
inline constexpr std::string_view keyboard_characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ.-'!0123456789";
inline constexpr int keyboard_columns = 10;
enum class WideKey : std::uint8_t { shift = keyboard_characters.size(), space, erase, done };
inline constexpr int keyboard_keys = static_cast<int>(WideKey::done) + 1;

struct MenuLayout {
    struct Row {
        int index = 0;
        Rect box;
        /// The part at its right that holds a slider, a toggle, a list or a field.
        Rect control;
        /// Of a text, or of a button's detail.
        std::vector<std::string> lines;
    };

    MenuLayout(const Menu& menu, const Font* font);

    /// The cursor's, moved off a row that cannot have the focus.
    int focus = 0;
    float line_height = 0;
    float title_size = 0;
    float detail_size = 0;
    Rect plate;
    Rect title;
    /// Those that are in sight, among which is the one with the focus.
    std::vector<Row> rows;
    /// Where there are more rows than fit, the strips that scroll to them.
    bool scrolls = false;
    std::optional<Rect> more_above;
    std::optional<Rect> more_below;
    /// Empty unless the on-screen keyboard is open. The field is then the only row.
    std::vector<Rect> keys;

    /// In a menu that scrolls, any row can have it, so that a long text can be read to its end.
    bool can_focus(const Widget& widget) const {
        return scrolls || (widget.enabled && widget.kind != WidgetKind::text);
    }
};

/// The part of a slider's control that its knob moves along. Its value is shown beside that.
inline Rect track_of(Rect control) {
    return {control.corner, {std::round(control.size.x * 0.62f), control.size.y}};
}

} // namespace tickyard::ui
