#pragma once

#include "host/bindings.h"
#include "host/window.h"

#include <bitset>

namespace tickyard {

/// The keyboard, the mouse and the gamepads, as one `Input` a player. A player can have any number of them.
///
/// The keyboard and mouse start as player 1's. A pad is nobody's until it is used. It then goes to the first player
/// who has no device; or else to player 1, if that player has no pad; or else to a new player. Start asks for a new
/// player at once.
class Devices {
public:
    /// One row of the list of devices.
    struct Entry {
        std::string name;
        std::optional<int> player;
    };

    explicit Devices(int players) { set_players(players); }

    int players() const { return static_cast<int>(last_used_.size()); }

    /// Call it when the game has more, and on each frame with whether it could have another.
    void set_players(int players, bool room_for_more = false);

    /// Whether a pad has been given to a player whom the game does not have yet.
    bool wants_player() const;

    /// Whose pad has gone since the last call.
    std::optional<int> take_unplugged() { return std::exchange(unplugged_, std::nullopt); }

    void handle(const SDL_Event& event);

    const KeyMap& key_map() const { return key_map_; }
    void set_key_map(KeyMap map) { key_map_ = std::move(map); }

    /// The next tick's input. A press that began and ended since the last one still counts.
    std::vector<Input> take();

    /// The device that a player used last, and the names of its buttons.
    DeviceState device_state(int player) const;

    /// The keyboard with the mouse, each pad and, for more than one player, the keys round the arrows.
    std::vector<Entry> entries() const;
    void assign(std::size_t entry, int player);
    int keyboard_player() const { return keyboard_player_; }

    /// In a game with no use for the right stick, the arrows go to a player who has nothing, once they are pressed.
    void set_arrows_free(bool free) { arrows_are_free_ = free; }

    /// Degrees of mouse movement, right and up, that no tick has taken yet.
    Vec2 unsent_look() const { return look_; }

    /// Where the mouse points, until it is set again.
    void point_at(std::optional<Pointer> pointer) { pointer_ = pointer; }

    /// A mouse button that the window has no use for. The left is r2, and the right l2.
    void click(Uint8 button, bool pressed);

    /// The sticks and buttons that are drawn on a touch screen, until they are set again. They go with the keyboard.
    void touch(Input held);

    bool has_touch() const { return touch_.present; }

    /// Degrees right and up, as if from the mouse.
    void look_by(Vec2 degrees);

    bool mouse_captured() const { return mouse_captured_; }
    void capture_mouse(bool captured);

    /// Once a frame, for the keyboard's player.
    void set_input_mode(InputMode mode);
    InputMode input_mode() const { return mode_; }

    /// Whether the game has a use for a key at the moment, as a control or for typing.
    bool game_wants(SDL_Scancode key) const;

    /// Gives the game the first line of some text, or as much as a tick can hold, if the game is reading typing.
    void type(std::string_view text);

    /// Keeps a key that has just gone down from the game, until it comes up.
    void withhold(SDL_Scancode key);
    bool is_withheld(SDL_Scancode key) const { return held_[key] && withheld_[key]; }

    /// Frees the mouse and forgets the keys that are down, before their events go elsewhere for a while.
    void let_go();

    /// Drops the presses that no tick has taken.
    void forget_taps();

    /// What is held on any pad, before any rebinding, for the window's own use.
    Buttons pad_buttons() const;

    /// Keeps these pad buttons from the game.
    void reserve_pad_buttons(Buttons buttons) { reserved_ = buttons; }

private:
    struct Pad {
        std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> controller;
        SDL_JoystickID id;
        /// Its model and its serial number, which are the same when it is plugged in again.
        std::string identity;
        std::optional<int> player;
        Buttons tapped;
        /// The press that it joined with, until that is let go.
        Buttons spent;
        /// Of the pads that its player holds, it was used last.
        bool is_latest = false;
    };

    void plug_in(int device);
    void unplug(SDL_JoystickID id);
    void use_pad(SDL_JoystickID id, std::optional<Button> pressed);
    void use_key(SDL_Scancode key);
    void use_desk(Device device);
    bool has_pad(int player) const;
    bool shares_keyboard() const;
    bool is_key_down(SDL_Scancode key) const;
    bool is_down(std::size_t slot) const;
    Input arrows_input() const;
    Stick key_stick(std::size_t left, float percent) const;
    Input take_keyboard();

    SdlSubsystem controllers_{SDL_INIT_GAMECONTROLLER};
    /// For each player.
    std::vector<Device> last_used_;
    bool room_for_more_ = false;
    KeyMap key_map_;
    std::vector<Pad> pads_;
    /// The identities of pads that have been unplugged, and whose they were.
    std::vector<std::pair<std::string, int>> absent_;
    std::optional<int> unplugged_;
    int keyboard_player_ = 0;
    std::optional<int> arrows_player_;
    bool arrows_are_free_ = false;
    /// Whether the keyboard is being used with the mouse or alone; nothing until a game's key or a click has come.
    std::optional<Device> desk_;
    std::bitset<SDL_NUM_SCANCODES> held_;
    std::bitset<SDL_NUM_SCANCODES> tapped_;
    std::bitset<SDL_NUM_SCANCODES> withheld_;
    /// Keys that were down before the game asked for text, and whether the last key event was a repeat of one. A player
    /// who is still holding W as a name is asked for must not fill it with Ws.
    std::bitset<SDL_NUM_SCANCODES> held_before_typing_;
    bool skips_text_ = false;
    InputMode mode_;
    std::string text_;
    int wheel_ = 0;
    Buttons reserved_;
    std::string digits_;
    std::string taken_digits_;
    Buttons mouse_held_;
    Buttons mouse_tapped_;
    Input touch_{.present = false};
    Input touch_tapped_;
    std::optional<Pointer> pointer_;
    Vec2 look_;
    bool mouse_captured_ = false;
};

} // namespace tickyard
