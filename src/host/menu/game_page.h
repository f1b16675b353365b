#pragma once

#include "host/menu/console.h"
#include "host/session.h"

#include <map>

namespace tickyard::menu {

/// Shows the items of a page that a game has described, and turns what is done to them into commands.
class GamePage {
public:
    /// `layers` is the list of debug layers that are on.
    void show(std::span<const DebugItem> items, Session& session, std::vector<std::string>& layers);

private:
    void slider(const DebugItem& item, Playback& playback);

    /// By label, so that each keeps its own history.
    std::map<std::string, Console> consoles_;
    /// The slider being moved, and its value: the game's own is a tick behind, or further while paused.
    std::string held_;
    float held_value_ = 0;
};

} // namespace tickyard::menu
