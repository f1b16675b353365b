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

    /// Leaves the title and the menus, for a game that has just been loaded or started.
    void begin_play();

    /// Once a frame. The world may be no good afterwards.
    void attend(const World& world, Host& host, const std::string& language);

private:
    void ask(Host& host, const Deed& deed, const Story& story, const std::string& language);
    void autosave(const World& world, Host& host);

    Selection& selection_;
    std::optional<Deed> request_;
    bool greeted_ = false;
    bool knows_slots_ = false;
    /// Only a run that began at the title autosaves, so an author who jumps to a room loses nobody's place.
    bool had_title_ = false;
    std::optional<Hash> autosaved_;
};

} // namespace tickyard::adventure
