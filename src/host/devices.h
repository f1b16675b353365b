#pragma once

#include "host/bindings.h"
#include "host/window.h"

#include <bitset>

namespace tickyard {

/// The keyboard, the mouse and the gamepads, as one `Input` a player.
///
/// The keyboard and mouse are player 1's. Pads go to the players in the order they were plugged in, starting with
/// player 2 when there are too few for everyone; any left over are player 1's too.
class Devices {
public:
    explicit Devices(int players) : players_(static_cast<std::size_t>(players)) {}

    void handle(const SDL_Event& event);

    const KeyMap& key_map() const { return key_map_; }
    void set_key_map(KeyMap map) { key_map_ = std::move(map); }

    /// The next tick's input. A press that began and ended since the last one still counts.
    std::vector<Input> take();

    /// Degrees of mouse movement, right and up, that no tick has taken yet.
    Vec2 unsent_look() const { return look_; }

    /// Where player 1 points, until it is set again.
    void point_at(std::optional<Pointer> pointer) { pointer_ = pointer; }

    /// A mouse button that the window has no use for. The left is r2, and the right l2.
    void click(Uint8 button, bool pressed);

    bool mouse_captured() const { return mouse_captured_; }
    void capture_mouse(bool captured);

    bool is_held(SDL_Scancode key) const { return held_[key]; }

    /// Drops the presses that no tick has taken.
    void forget_taps();

    /// What is held on any pad, for the window's own use.
    Buttons pad_buttons() const;

    /// Keeps these pad buttons from the game.
    void reserve_pad_buttons(Buttons buttons) { reserved_ = buttons; }

    std::size_t pad_count() const { return pads_.size(); }

private:
    struct Pad {
        std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> controller;
        SDL_JoystickID id;
        Buttons tapped;
    };

    void plug_in(int device);
    bool is_down(SDL_Scancode key) const { return held_[key] || tapped_[key]; }
    Stick key_stick(SDL_Scancode left, SDL_Scancode right, SDL_Scancode back, SDL_Scancode forward,
                    float percent) const;
    Input take_keyboard();

    SdlSubsystem controllers_{SDL_INIT_GAMECONTROLLER};
    std::size_t players_;
    KeyMap key_map_;
    std::vector<Pad> pads_;
    std::bitset<SDL_NUM_SCANCODES> held_;
    std::bitset<SDL_NUM_SCANCODES> tapped_;
    Buttons reserved_;
    Buttons mouse_held_;
    Buttons mouse_tapped_;
    std::optional<Pointer> pointer_;
    Vec2 look_;
    bool mouse_captured_ = false;
};

} // namespace tickyard
