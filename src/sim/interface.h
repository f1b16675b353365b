// Menus and editors that belong to one player at one machine. They are no part of the state, so moving a cursor sends
// nothing and rolls nothing back; all that they can do to the game is send commands.
#pragma once

#include "tickyard/sim/game.h"

namespace tickyard {

/// `mouse` is the keyboard with the mouse, and `keyboard` is the keyboard alone.
enum class Device : std::uint8_t { mouse, keyboard, pad };

/// What a player is playing with.
struct Hands {
    /// The one that was used last.
    Device device = Device::mouse;
    /// In an overlay's units from the top left: the size of the screen, and where the mouse is.
    Vec2 screen{1280, 720};
    Vec2 mouse;
    /// What to call each button, and the right stick, on that device.
    std::array<std::string, names_of(Button{}).size()> buttons;
    std::string right_stick;

    const std::string& name_of(Button button) const { return buttons[static_cast<std::size_t>(button)]; }
};

class Interface {
public:
    virtual ~Interface() = default;

    /// Before each tick, and on each frame of a pause if it is open. It takes out of the input what was meant for it,
    /// and may add commands. The game may be any at all, whatever it was the last time.
    virtual void take(const Game& game, int player, const Hands& hands, Input& input) = 0;

    virtual void draw(Scene& scene, const Game& game, int player, const Hands& hands) const = 0;

    virtual bool is_open() const = 0;

    /// For the Esc key. Returns whether it had anything to close.
    virtual bool close() = 0;
};

} // namespace tickyard
