#pragma once

#include "host/front_page.h"
#include "host/notices.h"
#include "net/online/peer.h"
#include "render/renderer.h"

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

struct LobbyButton {
    Rect box;
    std::string_view label;
    SDL_Keycode key = SDLK_UNKNOWN;
};

/// Shows who is in until the game begins.
class Lobby {
public:
    Lobby(const Window& window, net::Peer& peer, const Invitation& invitation)
        : window_(window), peer_(peer), invitation_(invitation) {}

    /// Until the player leaves.
    bool is_open() const { return open_; }

    /// Handles the events and the peer's messages, and draws if it is time to.
    void frame();

    /// Frames until the game begins. Returns whether it has.
    bool wait();

private:
    /// Whether the screen has no room for the page as a monitor shows it.
    bool is_small() const;
    std::vector<LobbyButton> buttons() const;
    std::string status() const;
    std::string_view who_is_in(std::size_t seat) const;
    void add_page(const ui::Painter& page) const;
    void add_small_page(const ui::Painter& page) const;
    void handle(const SDL_Event& event);
    std::string what_is_awaited() const;
    void add_seats(const ui::Painter& page, float top) const;
    void add_button(const ui::Painter& page, const LobbyButton& button) const;
    void draw();

    const Window& window_;
    net::Peer& peer_;
    const Invitation& invitation_;
    Renderer renderer_{Quality::for_play()};
    Notices notices_;
    bool open_ = true;
    net::Seconds drawn_at_ = 0;
};

} // namespace tickyard
