// Which keys and pad buttons stand for which of a game's buttons.
#pragma once

#include "core/field_list.h"
#include "sim/content.h"

#include <SDL.h>

namespace tickyard {

struct Binding {
    Button button;
    /// By their place on the keyboard, so that other layouts keep the same shape.
    std::array<std::string_view, 2> keys;
    /// Invalid for the triggers, which are axes.
    SDL_GameControllerButton pad;
    std::string_view pad_label;
};

/// In the order of `Button`.
inline constexpr std::array<Binding, 16> bindings{{
    {Button::cross, {"k"}, SDL_CONTROLLER_BUTTON_A, "Cross / A"},
    {Button::circle, {"l"}, SDL_CONTROLLER_BUTTON_B, "Circle / B"},
    {Button::square, {"j"}, SDL_CONTROLLER_BUTTON_X, "Square / X"},
    {Button::triangle, {"space", "i"}, SDL_CONTROLLER_BUTTON_Y, "Triangle / Y"},
    {Button::l1, {"q"}, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "L1 / LB"},
    {Button::r1, {"e"}, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, "R1 / RB"},
    {Button::l2, {"shift"}, SDL_CONTROLLER_BUTTON_INVALID, "L2 / LT"},
    {Button::r2, {"f"}, SDL_CONTROLLER_BUTTON_INVALID, "R2 / RT"},
    {Button::l3, {"z"}, SDL_CONTROLLER_BUTTON_LEFTSTICK, "L3"},
    {Button::r3, {"x"}, SDL_CONTROLLER_BUTTON_RIGHTSTICK, "R3"},
    {Button::start, {"enter"}, SDL_CONTROLLER_BUTTON_START, "Start"},
    {Button::select, {"backspace"}, SDL_CONTROLLER_BUTTON_BACK, "Select"},
    {Button::pad_up, {"1"}, SDL_CONTROLLER_BUTTON_DPAD_UP, "D-pad up"},
    {Button::pad_down, {"2"}, SDL_CONTROLLER_BUTTON_DPAD_DOWN, "D-pad down"},
    {Button::pad_left, {"3"}, SDL_CONTROLLER_BUTTON_DPAD_LEFT, "D-pad left"},
    {Button::pad_right, {"4"}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "D-pad right"},
}};

/// A slot is what a key can stand for: the buttons in their order, the ways of each stick, and then a game's actions.
inline constexpr std::size_t first_stick_way = bindings.size();
inline constexpr std::array<std::string_view, 8> stick_ways{"left_stick_left",  "left_stick_right", "left_stick_down",
                                                            "left_stick_up",    "right_stick_left", "right_stick_right",
                                                            "right_stick_down", "right_stick_up"};
inline constexpr std::size_t first_action_slot = first_stick_way + stick_ways.size();

/// What a player has chosen in place of a game's own bindings.
struct Rebindings {
    struct Key {
        std::string action;
        /// By its place, in SDL's numbering, which is USB's. 0 leaves the action with no key.
        std::int32_t scancode = 0;

        TICKYARD_FIELDS(action, scancode)
    };

    std::vector<Key> keys;
    /// For each of the game's buttons in order, the pad's button that stands for it. Empty if each is its own.
    std::vector<Button> pad;

    TICKYARD_FIELDS(keys, pad)
};

/// The usual keys, with a game's own choices over them, and a player's over those.
class KeyMap {
public:
    explicit KeyMap(std::span<const KeyChoice> chosen = {}, Rebindings own = {},
                    std::span<const InputAction> actions = {});
    static KeyMap of(const GameInfo& game, Rebindings own = {}) {
        return KeyMap(game.keys, std::move(own), game.actions);
    }

    /// Whether the window has a use of its own for it.
    static bool is_window_key(SDL_Scancode key);

    /// Whether it stands for anything in the game.
    bool is_bound(SDL_Scancode key) const;

    /// What the window's keys need with them once the game has them: Ctrl, or Alt if the game has Ctrl too.
    SDL_Scancode modifier() const { return is_bound(SDL_SCANCODE_LCTRL) ? SDL_SCANCODE_LALT : SDL_SCANCODE_LCTRL; }

    /// Text about the window's keys, as for `with_key_names`, with the modifier before each that needs it.
    std::string with_window_keys(std::string_view text) const;

    const Rebindings& rebindings() const { return own_; }

    /// Whatever had that key or button before gets the slot's old one.
    void bind_key(std::size_t slot, SDL_Scancode key);
    void bind_pad(Button button, Button on_pad);

    std::size_t slot_count() const { return slots_.size(); }
    /// Of a button or an action.
    std::size_t slot_of(const Control& control) const;
    std::span<const SDL_Scancode> keys(std::size_t slot) const { return slots_[slot].keys; }

    /// The first of the pad's buttons that stand for it, if any does.
    std::optional<Button> pad_button(std::size_t slot) const;

    /// Holds the button or the action of a slot whose key is down.
    void press(std::size_t slot, SDL_Scancode key, Input& input) const;

    /// The game's buttons that these of a pad stand for.
    Buttons from_pad(Buttons held) const;

    /// Such as "Space or I".
    std::string label(std::size_t slot) const;
    std::string label(Button button) const { return label(static_cast<std::size_t>(button)); }
    std::string_view pad_label(Button button) const;

    /// A Nintendo pad has A and B, and X and Y, in each other's places.
    void label_pad_as_nintendo(bool nintendo) { nintendo_ = nintendo; }

    /// Such as "W A S D" or "Arrows".
    std::string stick_label(bool right) const;

private:
    struct Slot {
        std::string name;
        std::vector<SDL_Scancode> keys;
        Buttons buttons;
        bool built_in = false;
    };

    void set_key(std::size_t slot, SDL_Scancode key);

    std::vector<Slot> slots_;
    Rebindings own_;
    bool nintendo_ = false;
};

} // namespace tickyard
