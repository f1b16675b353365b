#pragma once

#include "host/seats.h"

namespace tickyard::menu {

/// Who has which device, and which key and pad button each of the game's controls has.
class ControlsPage {
public:
    ControlsPage(Session& session, Seats& seats) : session_(session), seats_(seats) {}

    bool is_listening() const { return listening_.has_value(); }
    void stop_listening() { listening_.reset(); }

    /// Returns whether the event was the key that it was waiting for.
    bool handle(const SDL_Event& event);

    /// `pressed` is what has just gone down on any pad.
    void show(Buttons pressed);

private:
    struct Listening {
        std::size_t slot = 0;
        bool for_pad = false;

        bool operator==(const Listening&) const = default;
    };

    void show_devices();
    void show_slot(std::size_t slot, const std::string& meaning);

    Session& session_;
    Seats& seats_;
    std::optional<Listening> listening_;
};

} // namespace tickyard::menu
