// A game's own menu, as a value. A script describes its menu afresh on every tick, and the description stays in the
// state: the view paints it, and the next tick's input is applied to it. So a player always acts on what was on the
// screen, and a menu rewinds and plays online like anything else.
#pragma once

#include "core/field_list.h"
#include "tickyard/sim/game.h"
#include "ui/painter.h"

namespace tickyard::ui {

enum class WidgetKind : std::uint8_t { text, button, toggle, slider, list, field, music, effects, full_screen };

constexpr std::array<std::string_view, 9> names_of(WidgetKind /*unused*/) {
    return {"text", "button", "toggle", "slider", "list", "field", "music", "effects", "full_screen"};
}

/// One row. The last three kinds are a slider or a toggle whose value is the viewer's preference.
struct Widget {
    WidgetKind kind = WidgetKind::text;
    std::string label;
    /// What is shown at its right, or for a button under its label.
    std::string detail;
    /// How full a slider is. For a toggle it is 0 or 1.
    float share = 0;
    bool enabled = true;
    /// A button's picture, and which frame of what size.
    std::string image;
    std::int64_t frame = 1;
    Vec2 frame_size;

    bool is_slider() const {
        return kind == WidgetKind::slider || kind == WidgetKind::music || kind == WidgetKind::effects;
    }
    bool is_toggle() const { return kind == WidgetKind::toggle || kind == WidgetKind::full_screen; }

    TICKYARD_FIELDS(kind, label, detail, share, enabled, image, frame, frame_size)
};

struct MenuStyle {
    std::string font;
    float size = 18;
    /// Zero to fit its rows.
    float width = 0;
    /// The point of the screen that it is docked to, and how far it is moved from there.
    Vec2 anchor{0.5f, 0.5f};
    Vec2 offset;
    Vec3 colour{1, 1, 1};
    Vec3 accent{ui::accent.r, ui::accent.g, ui::accent.b};
    Vec3 background{backing().r, backing().g, backing().b};
    float opacity = 0.92f;
    /// How much the game behind it is darkened.
    float dim = 0;
    bool round = true;
    /// A picture in place of the plate, and the borders of it that do not stretch.
    std::string image;
    Vec2 top_left_border;
    Vec2 bottom_right_border;

    TICKYARD_FIELDS(font, size, width, anchor, offset, colour, accent, background, opacity, dim, round, image,
                    top_left_border, bottom_right_border)
};

/// A menu that led to another, and the row that had the focus when it did.
struct MenuVisit {
    std::string name;
    int focus = 0;

    TICKYARD_FIELDS(name, focus)
};

/// Where the players have got to in a menu. It is all that one tick's menu inherits from the last.
struct MenuCursor {
    int focus = 0;
    /// The first row that is shown, in a menu that is too tall for the screen.
    int scroll = 0;
    /// The key that is chosen on the on-screen keyboard, while that is open.
    std::optional<int> key;
    bool capitals = true;
    /// A slider's knob is being dragged.
    bool dragging = false;
    /// For how many ticks `erase` has been held.
    int erasing = 0;
    /// Where each player last pointed. A mouse that lies still does not take the focus.
    std::vector<std::optional<Vec2>> pointers;
    /// The menus that led here with no break, from the first. Going back to one finds its focus where it was.
    std::vector<MenuVisit> trail;

    TICKYARD_FIELDS(focus, scroll, key, capitals, dragging, erasing, pointers, trail)
};

struct Menu {
    static constexpr std::size_t most_widgets = 500;

    std::string title;
    /// From 0. With none, anyone can work it.
    std::optional<int> player;
    /// The size of the picture, or in 3D of the HUD.
    Vec2 screen{1280, 720};
    MenuStyle style;
    std::vector<Widget> widgets;
    MenuCursor cursor;

    bool is_for(int who) const { return player.value_or(who) == who; }

    /// Null if it has no such row.
    const Widget* focused() const {
        return cursor.focus < std::ssize(widgets) ? &widgets[static_cast<std::size_t>(cursor.focus)] : nullptr;
    }
    bool takes_text() const {
        return focused() != nullptr && focused()->kind == WidgetKind::field && focused()->enabled;
    }

    TICKYARD_FIELDS(title, player, screen, style, widgets, cursor)
};

/// What tells one menu from another: its title, or else the label of its first row that is not text. Numbers are left
/// out, since "Level 3" may count on and still be the same menu. It is empty until the menu has such a row.
std::string name_of(const Menu& menu);

/// Where the players are in a menu of this name that is shown on the tick after `last`.
MenuCursor cursor_after(const Menu& last, const std::string& name);

/// Whether one that was read from a file is safe to use.
bool is_valid(const Menu& menu);

/// One player's part in one tick.
struct MenuInput {
    int player = 0;
    /// Right and down are positive.
    int x = 0;
    int y = 0;
    int wheel = 0;
    /// Each went down in this tick.
    bool accept = false;
    bool back = false;
    bool submit = false;
    bool click = false;
    /// Each is down.
    bool erase = false;
    bool drag = false;
    std::optional<Vec2> pointer;
    std::string_view text;
};

/// What the players did to a menu in one tick.
struct MenuEvent {
    /// The row that it was done to.
    int row = -1;
    int player = 0;
    bool activated = false;
    /// -1 or 1, for a slider or a list.
    int step = 0;
    /// Where a slider was put.
    std::optional<float> share;
    /// For a field.
    bool erased = false;
    std::string typed;
    /// These two are of the whole menu.
    bool back = false;
    bool moved = false;
};

/// Moves the menu's cursor, and returns what is for the script to act on. `rate` is the ticks in a second.
MenuEvent operate(Menu& menu, const Font* font, std::span<const MenuInput> inputs, int rate);

/// `icons` has a picture for each row. Those and the `plate` may have no image.
void paint(const Menu& menu, const std::shared_ptr<const Font>& font, const Preferences& preferences, Panel plate,
           std::span<const Panel> icons, bool caret_shown, const Painter& painter);

/// Its rows and keys that are in sight. Their places count from the top left of `Menu::screen`.
std::vector<TapTarget> targets_of(const Menu& menu, const Font* font, const Preferences& preferences);

} // namespace tickyard::ui
