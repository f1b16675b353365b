// Which keys and pad buttons stand for which of a game's buttons.
#pragma once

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

/// The usual keys, with a game's own choices in their place.
class KeyMap {
public:
    explicit KeyMap(std::span<const KeyChoice> chosen = {});

    std::span<const std::pair<Button, SDL_Scancode>> keys() const { return keys_; }

    /// Such as "Space or I".
    const std::string& label(Button button) const { return labels_[static_cast<std::size_t>(button)]; }

private:
    std::vector<std::pair<Button, SDL_Scancode>> keys_;
    std::array<std::string, bindings.size()> labels_;
};

} // namespace tickyard
