#pragma once

#include "adventure/interface/sheet.h"
#include "sim/interface.h"

namespace tickyard::adventure {

/// Goes between the title, the menus and the game, and does through the host what they ask for.
class Menus {
public:
    explicit Menus(Selection& selection) : selection_(selection) {}

    /// What needs the host waits for the next `attend`.
    void press(const Deed& deed);

    /// The title has nothing behind it.
    void go_back();

    /// Once a frame. The world may be no good afterwards.
    void attend(const World& world, Host& host, const std::string& language);

private:
    void ask(Host& host, const Deed& deed, const Story& story, const std::string& language);
    void autosave(const World& world, Host& host);

    Selection& selection_;
    std::optional<Deed> request_;
    bool greeted_ = false;
    bool knows_slots_ = false;
    bool had_title_ = false;
    /// Only a game that was begun from a menu does, so an author who jumps to a room or restarts loses nobody's place.
    bool autosaves_ = false;
    std::optional<Hash> autosaved_;
    std::int64_t last_tick_ = 0;
};

} // namespace tickyard::adventure
