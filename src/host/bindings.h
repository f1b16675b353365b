// Which keys and pad buttons stand for which of a game's buttons.
#pragma once

#include "tickyard/sim/input.h"

#include <SDL.h>

namespace tickyard {

struct Binding {
    Button button;
    /// By their place on the keyboard, so that other layouts keep the same shape.
    std::array<SDL_Scancode, 2> keys;
    /// Invalid for the triggers, which are axes.
    SDL_GameControllerButton pad;
    std::string_view key_label;
    std::string_view pad_label;
};

/// In the order of `Button`.
inline constexpr std::array<Binding, 16> bindings{{
    {Button::cross, {SDL_SCANCODE_K}, SDL_CONTROLLER_BUTTON_A, "K", "Cross / A"},
    {Button::circle, {SDL_SCANCODE_L}, SDL_CONTROLLER_BUTTON_B, "L", "Circle / B"},
    {Button::square, {SDL_SCANCODE_J}, SDL_CONTROLLER_BUTTON_X, "J", "Square / X"},
    {Button::triangle, {SDL_SCANCODE_SPACE, SDL_SCANCODE_I}, SDL_CONTROLLER_BUTTON_Y, "Space or I", "Triangle / Y"},
    {Button::l1, {SDL_SCANCODE_Q}, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "Q", "L1 / LB"},
    {Button::r1, {SDL_SCANCODE_E}, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, "E", "R1 / RB"},
    {Button::l2, {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT}, SDL_CONTROLLER_BUTTON_INVALID, "Shift", "L2 / LT"},
    {Button::r2, {SDL_SCANCODE_F}, SDL_CONTROLLER_BUTTON_INVALID, "F", "R2 / RT"},
    {Button::l3, {SDL_SCANCODE_Z}, SDL_CONTROLLER_BUTTON_LEFTSTICK, "Z", "L3"},
    {Button::r3, {SDL_SCANCODE_X}, SDL_CONTROLLER_BUTTON_RIGHTSTICK, "X", "R3"},
    {Button::start, {SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER}, SDL_CONTROLLER_BUTTON_START, "Enter", "Start"},
    {Button::select, {SDL_SCANCODE_BACKSPACE}, SDL_CONTROLLER_BUTTON_BACK, "Backspace", "Select"},
    {Button::pad_up, {SDL_SCANCODE_1}, SDL_CONTROLLER_BUTTON_DPAD_UP, "1", "D-pad up"},
    {Button::pad_down, {SDL_SCANCODE_2}, SDL_CONTROLLER_BUTTON_DPAD_DOWN, "2", "D-pad down"},
    {Button::pad_left, {SDL_SCANCODE_3}, SDL_CONTROLLER_BUTTON_DPAD_LEFT, "3", "D-pad left"},
    {Button::pad_right, {SDL_SCANCODE_4}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "4", "D-pad right"},
}};

} // namespace tickyard
