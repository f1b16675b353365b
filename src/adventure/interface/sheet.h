// What is on the screen to be clicked, as data. It is laid out afresh for each tick and each frame, so it is always of
// the game as it is, whatever has been rewound, loaded or edited.
#pragma once

#include "adventure/view/drawables.h"
#include "adventure/view/paint.h"
#include "adventure/view/room_view.h"

namespace tickyard::adventure {

enum class Screen : std::uint8_t { play, title, menu, options, saves, loads, confirm_save, confirm_new_game };

/// What pressing a widget does.
struct WidgetAction {
    enum class Kind : std::uint8_t {
        /// Sends `text`.
        command,
        /// Uses the chosen verb on the element `text`.
        element,
        /// Chooses the verb `text`.
        verb,
        // These take `number`.
        screen,
        ask_to_save,
        save,
        load,
        /// Down for -1, and up for 1.
        text_speed,
        music_volume,
        effects_volume,

        inventory_page,
        show_hotspots,
        back,
        new_game,
        next_language,
        quit,
    };

    Kind kind = Kind::command;
    std::string text;
    int number = 0;

    bool operator==(const WidgetAction&) const = default;
};

struct Widget {
    enum class Style : std::uint8_t {
        /// Something in the room.
        thing,
        /// Over a picture that shows it already.
        clear,
        flat,
        item,
        choice,
        raised,
        /// Words among the targets that are listed beside the picture.
        caption,
    };

    Style style = Style::flat;
    Rect box;
    std::string label;
    WidgetAction action;
    bool lit = false;
    bool enabled = true;
    float text_size = 26;
    /// A thing's, in the room's own coordinates; or an item's icon.
    std::optional<Drawable> drawable;
};

struct Sheet {
    Overlay backdrop{.in_picture = true};
    /// From the back to the front.
    std::vector<Widget> widgets;
    /// What a click on none of them does, unless it is within `inert`.
    std::optional<WidgetAction> elsewhere;
    Rect inert;
    /// Whether it is a list to choose from, and not the room.
    bool modal = false;
    RoomFrame frame;

    /// Null if it is on none.
    const Widget* at(Vec2 point) const;
};

/// What is known of a save slot.
struct SlotCard {
    std::string when;
    /// Empty if it is damaged.
    std::string room;
};

inline constexpr int autosave_slot = 0;
inline constexpr int slot_count = 7;

/// What the player has chosen so far.
struct Selection {
    Screen screen = Screen::play;
    /// The menus were reached from the title, and go back to it.
    bool before_play = false;
    /// Its id, or empty.
    std::string verb;
    /// The carried object that is waiting for a target.
    std::string held;
    int inventory_page = 0;
    bool showing_hotspots = false;
    int slot = 0;
    std::array<SlotCard, slot_count> cards;
    Preferences preferences;
    /// See `Viewer::lists_targets`.
    bool lists_targets = false;
    /// In the picture's units, the smallest text that can be read on this screen.
    float least_text = 0;
};

/// The room and its bar, or the choices, window or keypad that is open.
Sheet play_sheet(const World& world, const Selection& selection, const Translator& translate);

/// Adds the open choices, in a place where they cover none of those who are talking.
void add_choices(Sheet& sheet, const World& world, const Selection& selection, const Translator& translate);

/// Adds a window or a keypad.
void add_window(Sheet& sheet, const World& world, const Element& window, const Translator& translate);

/// The title, a menu or the end.
Sheet menu_sheet(const World& world, const Selection& selection, const Translator& translate);

/// For a screen that lists the buttons beside the picture. They go above it, where only that list can point.
void move_buttons_off_picture(Sheet& sheet);

std::vector<TapTarget> targets_of(const Sheet& sheet);

void draw_sheet(Scene& scene, const Sheet& sheet, const Widget* hovered, const Translator& translate);

namespace palette {
inline constexpr Colour ground{0.07f, 0.08f, 0.11f};
inline constexpr Colour button{0.16f, 0.18f, 0.24f};
inline constexpr Colour hovered{0.27f, 0.31f, 0.41f};
inline constexpr Colour accent{1, 0.8f, 0.38f};
inline constexpr Colour text{0.92f, 0.93f, 0.96f};
} // namespace palette

} // namespace tickyard::adventure
