#pragma once

#include "adventure/interface/sheet.h"
#include "sim/interface.h"

namespace tickyard::adventure {

/// Goes between the title, the menus and the game, and does through the host what they ask for.
class Menus {
public:
    explicit Menus(Selection& selection) : selection_(selection) {}

    /// What needs the host waits for the next `begin_frame`.
    void press(const WidgetAction& action);

    /// The title has nothing behind it.
    void go_back();

    /// Leaves the title and the menus, for a game that has just been loaded or started.
    void begin_play();

    /// Once a frame. The world may be no good afterwards.
    void begin_frame(const World& world, WindowActions& host, const std::string& language);

private:
    void ask(WindowActions& host, const WidgetAction& action, const Story& story, const std::string& language);
    void autosave(const World& world, WindowActions& host);

    Selection& selection_;
    std::optional<WidgetAction> request_;
    bool greeted_ = false;
    bool knows_slots_ = false;
    /// Only a run that began at the title autosaves, so an author who jumps to a room loses nobody's place.
    bool had_title_ = false;
    std::optional<Hash> autosaved_;
    std::int64_t autosaved_at_ = 0;
    /// An action has run since the last chance to autosave.
    bool has_acted_ = false;
};

} // namespace tickyard::adventure
