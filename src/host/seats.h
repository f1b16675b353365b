#pragma once

#include "host/devices.h"
#include "host/view_settings.h"
#include "host/window_host.h"

namespace tickyard {

/// The players at this window: their devices, their bindings, and the game's interface for each.
class Seats {
public:
    explicit Seats(int players) : devices_(players) {}

    Devices& devices() { return devices_; }
    const Devices& devices() const { return devices_; }

    /// Once a frame, before its ticks. It lets players join, and follows the session to other games.
    /// The size of the screen and the place of the mouse are in an overlay's units.
    void update(Session& session, WindowHost& host, const ViewSettings& view, Vec2 mouse);

    /// After a frame's ticks, so that a field takes the very next key.
    void follow_input_mode(const Game& game);

    /// Whether an interface has stopped the game.
    bool hold_time() const;

    /// How much of the foot of the screen the first player's interface fills.
    float footer() const { return interfaces_.front() ? interfaces_.front()->footer() : 0; }

    /// Whether the interface of the player who has the mouse draws its pointer.
    bool draws_pointer() const;

    /// The next tick's input, less what the interfaces keep and with their commands.
    std::vector<Input> take(const Game& game);

    void draw(Scene& scene, const Game& game) const;

    /// Closes what the keyboard's player has open. False if that is nothing.
    bool close_interface();

    /// Uses these bindings, and keeps them for this game.
    void rebind(const KeyMap& keys, Session& session);

private:
    void adopt(Session& session);
    DeviceState device_state(int player) const;

    Devices devices_;
    /// Each local player's place in the game. Online, it need not be the same as the place in this list.
    std::vector<int> places_{0};
    /// Null if the game has none.
    std::array<std::unique_ptr<Interface>, most_players> interfaces_;
    std::filesystem::path game_file_;
    std::string game_kind_;
    std::string language_;
    Preferences preferences_;
    int loads_seen_ = 0;
    int fresh_starts_seen_ = 0;
    Vec2 screen_;
    Vec2 mouse_;
    bool lists_targets_ = false;
};

} // namespace tickyard
