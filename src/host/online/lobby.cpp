#include "host/online/lobby.h"

#include "core/platform.h"
#include "core/text.h"
#include "host/panels.h"
#include "ui/column.h"

#include <fmt/core.h>

#include <thread>

namespace tickyard {
namespace {

using namespace front;

constexpr Vec2 button_size{220, 44};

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

bool Lobby::is_small() const {
    return window_.overlay_screen().x < 1000 || window_.overlay_screen().y < 600;
}

std::vector<LobbyButton> Lobby::buttons() const {
    const bool small_page = is_small();
    std::vector<LobbyButton> all;
    if (peer_.is_host()) {
        all = {{{}, small_page ? "Copy link" : (in_browser ? "Copy the link (C)" : "Copy the command (C)"), SDLK_c},
               {{}, small_page ? "Start now" : "Start now (Enter)", SDLK_RETURN}};
    }
    all.push_back({{}, small_page ? "Leave" : "Leave (Esc)", SDLK_ESCAPE});
    const Vec2 screen = window_.overlay_screen();
    const float gap = small_page ? 8 : 20;
    const Vec2 size{std::min(button_size.x, (screen.x - 4 * gap) / 3), button_size.y};
    Vec2 corner{-(static_cast<float>(all.size()) * (size.x + gap) - gap) / 2,
                small_page ? screen.y / 2 - size.y - gap : 236};
    for (LobbyButton& button : all) {
        button.box = {std::exchange(corner, corner + Vec2{size.x + gap, 0}), size};
    }
    return all;
}

void Lobby::handle(const SDL_Event& event) {
    SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
    for (const LobbyButton& button : event.type == SDL_MOUSEBUTTONDOWN ? buttons() : std::vector<LobbyButton>()) {
        key = button.box.holds(point_at(window_, event.button.x, event.button.y)) ? button.key : key;
    }
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
        open_ = false;
    } else if (peer_.is_host() && key == SDLK_RETURN) {
        peer_.start_early();
    } else if (peer_.is_host() && key == SDLK_c) {
        notices_.say(copy_to_clipboard(invitation_.command) ? "Copied" : "This system has no clipboard");
    }
}

std::string_view Lobby::who_is_in(std::size_t seat) const {
    const int machine = peer_.roster().machines[seat];
    if (machine == net::message::Roster::nobody) {
        return "waiting…";
    }
    return machine == peer_.roster().yours ? "here" : (machine == 0 ? "the host" : "ready");
}

std::string Lobby::status() const {
    const int spectators = peer_.roster().spectators;
    std::string text = fmt::format("{}  ·  input delay {}", what_is_awaited(), peer_.local_input().delay());
    text += spectators > 0 ? "  ·  " + counted(spectators, "spectator") : "";
    return text + (peer_.stats().ping > 0 ? fmt::format("  ·  ping {:.0f} ms", peer_.stats().ping * 1000) : "");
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
        write(page, {x + size.x / 2, top + 76}, std::string(who_is_in(seat)), 17,
              machine == roster.yours ? ui::accent : grey);
    }
    write(page, {0, top + size.y + 32}, status(), 16, grey);
}

void Lobby::add_button(const ui::Painter& page, const LobbyButton& button) const {
    SDL_Point mouse{};
    SDL_GetMouseState(&mouse.x, &mouse.y);
    const bool lit = button.box.holds(point_at(window_, mouse.x, mouse.y));
    front::add_button(page, button.box, std::string(button.label), lit);
}

void Lobby::add_page(const ui::Painter& page) const {
    write(page, {0, -260}, invitation_.title, 40);
    if (peer_.is_host()) {
        page.fill({{-480, -200}, {960, 196}}, card_colour, 16);
        write(page, {0, -168}, "The code", 16, grey);
        write(page, {0, -126}, invitation_.code, 40, ui::accent, 900);
        write(page, {0, -72}, printable(invitation_.command, 200), 18, {}, 900);
        const std::string& fault = peer_.fault();
        write(page, {0, -36}, fault.empty() ? invitation_.note : fault, 15, fault.empty() ? grey : ui::alarm, 900);
        add_seats(page, 30);
    } else if (peer_.phase() == net::Peer::Phase::connecting) {
        write(page, {0, -20}, fmt::format("Calling {}…", invitation_.host), 24, grey);
    } else {
        write(page, {0, -140}, fmt::format("You are in, as {}", net::players_in(peer_.seats())), 22, ui::accent);
        add_seats(page, -70);
    }
}

void Lobby::add_small_page(const ui::Painter& page) const {
    const float width = std::min(window_.overlay_screen().x - 16, 640.0f);
    ui::Column card({card_colour, {14, 12}, width, width, 14});
    const auto add = [&](std::string_view text, float size, Colour colour) {
        card.add_text(text, {size, colour, Align::centre});
        card.add_gap(text.empty() ? 0 : 4);
    };
    add(invitation_.title, 22, {});
    if (peer_.is_host()) {
        add("The code", 14, grey);
        add(invitation_.code, 24, ui::accent);
        add(peer_.fault(), 14, ui::alarm);
    }
    if (!peer_.is_host() && peer_.phase() == net::Peer::Phase::connecting) {
        add(fmt::format("Calling {}…", invitation_.host), 16, grey);
    } else {
        for (std::size_t seat = 0; seat < peer_.roster().machines.size(); ++seat) {
            card.add_text(fmt::format("Player {}: {}", seat + 1, who_is_in(seat)), {15, {}, Align::centre});
        }
        add(status(), 13, grey);
    }
    card.paint(page.at((card.size() + Vec2{0, button_size.y + 8}) * -0.5f));
}

void Lobby::draw() {
    const Vec2 screen = window_.overlay_screen();
    Overlay overlay;
    const ui::Painter page = blank_page(overlay);
    Overlay message;
    if (const std::optional<Error>& trouble = peer_.failure(); trouble && !peer_.is_host()) {
        message = message_panel("Could not join", {trouble->what(), trouble->hint()}, screen);
    } else if (peer_.phase() == net::Peer::Phase::over && !peer_.is_host()) {
        message = message_panel("The host has left", {}, screen);
    } else {
        is_small() ? add_small_page(page) : add_page(page);
    }
    for (const LobbyButton& button : buttons()) {
        add_button(page, button);
    }
    renderer_.draw(std::array<Scene, 1>{}, {std::move(overlay), message, notices_.overlay(screen, message)},
                   window_.size(), window_.overlay_scale().least);
    renderer_.present();
    window_.show_frame();
}

} // namespace tickyard
