#include "host/online/lobby.h"

#include "core/platform.h"
#include "core/text.h"
#include "host/panels.h"

#include <fmt/core.h>

#include <thread>

namespace tickyard {
namespace {

using namespace front;

constexpr Vec2 button_size{220, 44};
constexpr LobbyButton copy_button{{{-350, 236}, button_size},
                                  in_browser ? "Copy the link (C)" : "Copy the command (C)"};
constexpr LobbyButton start_button{{{-110, 236}, button_size}, "Start now (Enter)"};

} // namespace

void Lobby::frame() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        handle(event);
    }
    const net::Seconds now = net::steady_seconds();
    peer_.update(now, {});
    for (net::Peer::Notice& notice : peer_.take_notices()) {
        notices_.announce(std::move(notice.text), notice.bad);
    }
    if (now - drawn_at_ > 0.05) {
        notices_.age(std::min(now - std::exchange(drawn_at_, now), 0.25));
        draw();
    }
}

bool Lobby::wait() {
    while (open_ && peer_.rollback() == nullptr) {
        frame();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return open_;
}

LobbyButton Lobby::leave_button() const {
    return {{{peer_.is_host() ? 130.0f : -110.0f, 236}, button_size}, "Leave (Esc)"};
}

void Lobby::handle(const SDL_Event& event) {
    const auto chose = [&](SDL_Keycode key, const LobbyButton& button) {
        return (event.type == SDL_KEYDOWN && event.key.keysym.sym == key) ||
               (event.type == SDL_MOUSEBUTTONDOWN &&
                button.box.holds(point_at(window_, event.button.x, event.button.y)));
    };
    if (event.type == SDL_QUIT || chose(SDLK_ESCAPE, leave_button())) {
        open_ = false;
    } else if (peer_.is_host() && chose(SDLK_RETURN, start_button)) {
        peer_.start_early();
    } else if (peer_.is_host() && chose(SDLK_c, copy_button)) {
        notices_.say(copy_to_clipboard(invitation_.command) ? "Copied" : "This system has no clipboard");
    }
}

std::string Lobby::what_is_awaited() const {
    if (!peer_.is_host()) {
        return "Waiting for the game to begin";
    }
    return invitation_.quorum < peer_.setup().players ? "The game begins with " + counted(invitation_.quorum, "player")
                                                      : "The game begins when everyone is in";
}

void Lobby::add_seats(const ui::Painter& page, float top) const {
    constexpr Vec2 size{200, 110};
    constexpr float gap = 20;
    const net::message::Roster& roster = peer_.roster();
    float x = -(static_cast<float>(roster.machines.size()) * (size.x + gap) - gap) / 2;
    for (std::size_t seat = 0; seat < roster.machines.size(); ++seat, x += size.x + gap) {
        const int machine = roster.machines[seat];
        const bool empty = machine == net::message::Roster::nobody;
        page.fill({{x, top}, size}, empty ? card_colour : Colour{0.14f, 0.33f, 0.27f}, 14);
        write(page, {x + size.x / 2, top + 40}, fmt::format("Player {}", seat + 1), 24, empty ? grey : Colour{});
        write(page, {x + size.x / 2, top + 76},
              empty ? "waiting…" : (machine == roster.yours ? "here" : (machine == 0 ? "the host" : "ready")), 17,
              machine == roster.yours ? ui::accent : grey);
    }
    std::string status = fmt::format("{}  ·  input delay {}", what_is_awaited(), peer_.local_input().delay());
    status += roster.spectators > 0 ? "  ·  " + counted(roster.spectators, "spectator") : "";
    status += peer_.stats().ping > 0 ? fmt::format("  ·  ping {:.0f} ms", peer_.stats().ping * 1000) : "";
    write(page, {0, top + size.y + 32}, status, 16, grey);
}

void Lobby::add_button(const ui::Painter& page, const LobbyButton& button) const {
    SDL_Point mouse{};
    SDL_GetMouseState(&mouse.x, &mouse.y);
    const bool lit = button.box.holds(point_at(window_, mouse.x, mouse.y));
    front::add_button(page, button.box, std::string(button.label), lit);
}

void Lobby::draw() {
    Overlay overlay;
    const ui::Painter page = blank_page(overlay);
    Overlay message;
    write(page, {0, -260}, invitation_.title, 40);
    if (peer_.is_host()) {
        page.fill({{-480, -200}, {960, 196}}, card_colour, 16);
        write(page, {0, -168}, "The code", 16, grey);
        write(page, {0, -126}, invitation_.code, 40, ui::accent, 900);
        write(page, {0, -72}, invitation_.command, 18, {}, 900);
        const std::string& fault = peer_.fault();
        write(page, {0, -36}, fault.empty() ? invitation_.note : fault, 15, fault.empty() ? grey : ui::alarm, 900);
        add_seats(page, 30);
        add_button(page, copy_button);
        add_button(page, start_button);
    } else if (const std::optional<Error>& trouble = peer_.failure()) {
        message = message_panel("Could not join", {trouble->what(), trouble->hint()});
    } else if (peer_.phase() == net::Peer::Phase::over) {
        message = message_panel("The host has left", {});
    } else if (peer_.phase() == net::Peer::Phase::connecting) {
        write(page, {0, -20}, fmt::format("Calling {}…", invitation_.host), 24, grey);
    } else {
        write(page, {0, -140}, fmt::format("You are in, as {}", net::players_in(peer_.seats())), 22, ui::accent);
        add_seats(page, -70);
    }
    add_button(page, leave_button());
    renderer_.draw(std::array<Scene, 1>{}, {std::move(overlay), std::move(message), notices_.overlay()},
                   window_.size());
    renderer_.present();
    window_.show_frame();
}

} // namespace tickyard
