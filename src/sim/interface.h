// Menus and editors that belong to one player at one machine. They are no part of the state, so moving a cursor sends
// nothing and rolls nothing back; all that they can do to the game is send commands.
#pragma once

#include "tickyard/sim/game.h"

namespace tickyard {

/// `mouse` is the keyboard with the mouse, and `keyboard` is the keyboard alone.
enum class Device : std::uint8_t { mouse, keyboard, pad };

/// What a player is playing with.
struct DeviceState {
    /// The one that was used last.
    Device device = Device::mouse;
    /// In an overlay's units from the top left: the size of the screen, and where the mouse is.
    Vec2 screen{1280, 720};
    Vec2 mouse;
    /// What to call each button, and the right stick, on that device.
    std::array<std::string, names_of(Button{}).size()> buttons;
    std::string right_stick;
    /// The digits typed since the last tick.
    std::string digits;
    /// The one that the player reads, such as `fr_CA`. It may be empty.
    std::string language;
    Preferences preferences;
    /// See `Viewer::lists_targets`.
    bool lists_targets = false;

    const std::string& name_of(Button button) const { return buttons[static_cast<std::size_t>(button)]; }
};

/// One of the saves that the window keeps for a game.
struct SaveSlot {
    /// When it was written, for a person to read. Empty if there is none.
    std::string when;
    /// Null if it cannot be read.
    std::unique_ptr<Game> game;
};

/// What an interface may ask of the window. Whatever goes wrong is shown there.
class WindowActions {
public:
    virtual ~WindowActions() = default;

    /// Whether a person is playing offline, and not a script or a replay.
    virtual bool is_live() const = 0;

    /// Whether nothing has been played yet, and the command line asked for no particular start or end.
    virtual bool is_fresh() const = 0;

    virtual SaveSlot slot(int number) const = 0;
    virtual void save(int slot) = 0;
    virtual void load(int slot) = 0;
    virtual void restart() = 0;
    virtual void quit() = 0;
    virtual void set_language(const std::string& code) = 0;
    virtual void request(const WindowRequest& request) = 0;
};

class Interface {
public:
    virtual ~Interface() = default;

    /// Once a frame, before its ticks. The host may replace the game, which is then no longer any good.
    virtual void begin_frame(const Game& /*game*/, WindowActions& /*host*/) {}

    /// The game has been loaded from a save or started afresh, whether or not it asked for that.
    virtual void on_fresh_start() {}

    /// Whether the game stands still for it, as for a menu. `take` is then called once a frame.
    virtual bool holds_time() const { return false; }

    /// How much of the foot of the screen it fills, in an overlay's units.
    virtual float footer() const { return 0; }

    /// Whether it draws a pointer of its own where the mouse is, so that the system's is to be hidden.
    virtual bool draws_pointer() const { return false; }

    /// Before each tick, and on each frame of a pause if it is open. It takes out of the input what was meant for it,
    /// and may add commands. The game may be any at all, whatever it was the last time.
    virtual void take(const Game& game, int player, const DeviceState& device_state, Input& input) = 0;

    virtual void draw(Scene& scene, const Game& game, int player, const DeviceState& device_state) const = 0;

    virtual bool is_open() const = 0;

    /// For the Esc key. Returns whether it had anything to close.
    virtual bool close() = 0;
};

} // namespace tickyard
