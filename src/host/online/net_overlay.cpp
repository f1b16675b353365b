#include "host/online/net_overlay.h"

#include "core/disk.h"
#include "core/text.h"
#include "host/notices.h"

#include <fmt/core.h>

namespace tickyard {

Overlay net_figures(const OnlinePlayback& online, float raised) {
    constexpr Vec2 foot{0.5f, 1};
    constexpr float width = 560;
    constexpr Colour plain{0.8f, 0.84f, 0.9f};
    constexpr Colour worrying{1, 0.7f, 0.4f};
    const net::Peer& peer = online.peer();
    const OnlinePlayback::Meters& meters = online.meters();
    const float y = -20 - raised;
    Overlay strip{{{{foot, {-width / 2, y - 12}}, {width, 24}, {0.06f, 0.07f, 0.1f, 0.7f}, 9}}};
    const auto add = [&](float x, std::string text, Colour colour) {
        strip.texts.push_back({{foot, {x - width / 2, y}}, std::move(text), 13, colour});
    };
    add(14, fmt::format("{} {}", peer.seats().empty() ? "watching" : "player", online.seats().front() + 1),
        {1, 0.85f, 0.45f});
    add(104, fmt::format("ping {:.0f} ms", peer.figures().ping * 1000), peer.figures().ping > 0.2 ? worrying : plain);
    add(204, fmt::format("rollback {}", meters.deepest_rollback),
        meters.deepest_rollback >= net::Rollback::most_guesses ? worrying : plain);
    add(292, fmt::format("delay {}", peer.local_input().delay()), plain);
    add(366, fmt::format("up {:.0f}, down {:.0f} kbit/s", meters.kilobits_sent, meters.kilobits_received), plain);
    return strip;
}

Overlay net_standstill(const OnlinePlayback& online, const std::filesystem::path& replay) {
    using Phase = net::Peer::Phase;
    const net::Peer& peer = online.peer();
    if (peer.phase() == Phase::over) {
        const std::optional<Error>& trouble = online.run().desync() ? online.run().desync() : peer.trouble();
        return message_panel(peer.host_has_left() ? "The host has left" : "The online game has ended",
                             {trouble ? trouble->what() : "", trouble ? trouble->hint() : "",
                              replay.empty() ? "" : "The replay is " + display_path(replay), "Esc closes the window"});
    }
    if (peer.phase() == Phase::rejoining) {
        return message_panel("Trying to get back in…", {});
    }
    if (peer.phase() == Phase::playing && peer.waited() > 0.5) {
        const std::vector<int> late = peer.late_seats();
        return message_panel(
            fmt::format("Waiting for {}…", peer.is_host() && !late.empty() ? net::players_in(late) : "the others"), {});
    }
    return {};
}

} // namespace tickyard
