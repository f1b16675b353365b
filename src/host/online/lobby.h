#pragma once

#include "host/window.h"
#include "net/online/peer.h"

namespace tickyard {

/// What a lobby says of its game.
struct Invitation {
    std::string title;
    std::string code;
    /// The command that a friend would join with.
    std::string command;
    /// Anything that they should know besides.
    std::string note;
    /// So many players are enough to begin.
    int quorum = most_players;
    /// For a guest, whom it is calling.
    std::string host;
};

/// Shows who is in until the game begins. Returns whether it has; if not, the window has been closed.
bool wait_in_lobby(const Window& window, net::Peer& peer, const Invitation& invitation);

} // namespace tickyard
