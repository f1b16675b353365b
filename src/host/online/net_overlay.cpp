#include "host/online/net_overlay.h"

#include "core/disk.h"
#include "core/platform.h"
#include "core/text.h"
#include "host/panels.h"
#include "ui/column.h"

#include <fmt/core.h>

namespace tickyard {

Overlay net_figures(const OnlinePlayback& online, float raised, Vec2 screen) {
    constexpr Colour worrying{1, 0.7f, 0.4f};
    const net::Peer& peer = online.peer();
    const OnlinePlayback::Meters& meters = online.meters();
    // A split screen has a pane's own corner in the middle of the foot.
    const bool split = online.seats().size() > 1 && online.game().screens() > 1;
    ui::Column column({.plate = ui::backing(0.7f), .padding = {12, 0}});
    const ui::Painter row = column.add_row({0, 24});
    float width = 0;
    // Each has a fixed room, so that the rest stay put as its number changes.
    const auto add = [&](std::string text, float room, Colour colour) {
        if (width + room + 14 <= screen.x) {
            row.text({width, 0}, std::move(text), {13, colour});
            width += room;
        }
    };
    const std::string who = (peer.seats().empty() ? "watching " : "") + net::players_in(online.seats());
    add(who, text_width(who, 13) + 20, ui::accent);
    add(fmt::format("ping {:.0f} ms", peer.stats().ping * 1000), 100, peer.stats().ping > 0.2 ? worrying : ui::quiet);
    add(fmt::format("rollback {}", meters.deepest_rollback), 84,
        meters.deepest_rollback >= net::Rollback::most_predicted ? worrying : ui::quiet);
    if (!peer.seats().empty()) {
        add(fmt::format("delay {}", peer.local_input().delay()), 70, ui::quiet);
    }
    add(fmt::format("up {:.0f}, down {:.0f} kbit/s", meters.kilobits_sent, meters.kilobits_received), 172, ui::quiet);
    column.add_row({width - 10, 0});
    Overlay strip = ui::legible();
    column.dock(strip, {0.5f, 1}, {0, -8 - raised - (split ? 96.0f : 0.0f)});
    return strip;
}

Overlay net_standstill(const OnlinePlayback& online, const std::filesystem::path& replay, Vec2 screen) {
    using Phase = net::Peer::Phase;
    const net::Peer& peer = online.peer();
    if (peer.phase() == Phase::over) {
        const std::optional<Error>& trouble = online.run().desync() ? online.run().desync() : peer.failure();
        const std::string kept = in_browser ? "Replay downloads it" : "The replay is " + display_path(replay);
        return message_panel(peer.host_has_left() ? "The host has left" : "The online game has ended",
                             {trouble ? trouble->what() : "", trouble ? trouble->hint() : "",
                              replay.empty() ? "" : kept,
                              in_browser ? "Leave goes back to playing alone" : "Esc closes the window"},
                             screen);
    }
    if (peer.phase() == Phase::rejoining) {
        return message_panel("Trying to get back in…", {}, screen);
    }
    if (peer.phase() == Phase::playing && peer.waited() > 0.5) {
        const std::vector<int> late = peer.late_seats();
        return message_panel(
            fmt::format("Waiting for {}…", peer.is_host() && !late.empty() ? net::players_in(late) : "the others"), {},
            screen);
    }
    return {};
}

} // namespace tickyard
