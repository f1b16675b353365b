#include "app/web/page.h"

#include "app/play_steps.h"
#include "app/report.h"
#include "core/text.h"
#include "host/folders.h"
#include "net/online/guest_peer.h"
#include "net/online/host_peer.h"
#include "net/relay/relay_transport.h"
#include "timeline/input_script_ending.h"

#include <emscripten/html5.h>
#include <fmt/core.h>

namespace tickyard {
namespace {

/// As a link needs it.
std::string percent_encoded(std::string_view text) {
    std::string encoded;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool plain = std::isalnum(byte) != 0 || std::string_view("-._:/").find(letter) != std::string_view::npos;
        encoded += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

} // namespace

Page::Page(const std::filesystem::path& games) : library_(games) {
    // The renderer asks whether it has a real graphics card.
    emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), "WEBGL_debug_renderer_info");
}

void Page::hang_up() {
    lobby_.reset();
    online_.reset();
    offered_.reset();
    if (peer_) {
        peer_->leave();
        leaving_.push_back(std::move(peer_));
    }
}

void Page::close() {
    loaded_ = loaded();
    if (play_) {
        play_->devices().capture_mouse(false);
    }
    play_.reset();
    run_.reset();
    diagnostics_ = {};
}

void Page::leave() {
    if (lobby_ && play_) {
        hang_up();
    } else {
        open({.game = loaded().file.string()});
    }
}

const Diagnostics& Page::warnings() const {
    return play_ && play_->session().reload_warnings() ? *play_->session().reload_warnings() : first_warnings_;
}

void Page::watch(const std::filesystem::path& replay, int tick) {
    open({.game = replay.string(), .replay = replay.string()});
    play_->session().playback().seek(tick);
    play_->session().playback().set_paused(false);
}

void Page::open(const PlayOptions& options) {
    Diagnostics diagnostics;
    PlaySources sources = sources_of(options, library_, diagnostics);
    LoadedGame loaded = library_.load(sources.game, diagnostics);
    const Diagnostics found = diagnostics;
    if (report(diagnostics)) {
        throw Error(found.describe());
    }
    close();
    hang_up();
    first_warnings_ = found;
    loaded_ = std::move(loaded);
    run_ = start_run(options, sources, loaded_, true, jobs_, diagnostics_);
    if (sources.script) {
        release_at_end(*sources.script, run_->setup().players);
        run_->play_input_script(*sources.script);
    }
    play_.emplace(window_, *run_, library_, options.language);
}

void Page::meet(const Meeting& meeting) {
    const net::WebAddress relay = net::parse_web_address(meeting.relay);
    const bool hosting = meeting.players > 0;
    if (!hosting && meeting.code.empty()) {
        throw Error("nobody joins without the game's code", "the host's lobby shows it");
    }
    if (is_online()) {
        leave();
    }
    const LoadedGame& game = loaded();
    offered_ = hosting ? start_run({.players = meeting.players}, {}, game, true, jobs_, diagnostics_) : nullptr;
    const std::string code = meeting.code.empty() ? net::random_join_code() : meeting.code;
    invitation_ = {.title = game.content->info().title,
                   .code = code,
                   .command = fmt::format("{}join={}&relay={}", meeting.link, percent_encoded(code),
                                          percent_encoded(meeting.relay)),
                   .note = fmt::format("Or with no browser: tickyard join {} --relay {} --code {}",
                                       shell_word(game.identity.name), meeting.relay, shell_word(code)),
                   .quorum = meeting.players,
                   .host = meeting.relay};
    const net::PeerOptions options{code, net::compatibility_of(game, TICKYARD_VERSION, jobs_)};
    if (hosting) {
        peer_ = std::make_unique<net::HostPeer>(
            net::host_through_relay(relay, code), game, options,
            net::HostStart{offered_->setup(), offered_->game().clone(), false, invitation_.quorum}, jobs_);
    } else {
        peer_ = std::make_unique<net::GuestPeer>(net::connect_through_relay(relay, code), game, options, meeting.relay,
                                                 jobs_);
    }
    if (play_) {
        play_->devices().let_go();
    }
    lobby_.emplace(window_, *peer_, invitation_);
}

void Page::begin_online_game() {
    lobby_.reset();
    close();
    run_ = offered_ ? std::move(offered_) : std::make_unique<Run>(loaded_, peer_->setup(), jobs_, diagnostics_);
    online_.emplace(*peer_, *run_, data_folder() / "replays");
    play_.emplace(window_, *run_, library_, "", &*online_);
}

void Page::frame(bool seen) {
    std::erase_if(leaving_, [](const std::unique_ptr<net::Peer>& peer) {
        peer->update(net::steady_seconds(), {});
        return peer->phase() == net::Peer::Phase::over;
    });
    if (lobby_) {
        lobby_->frame();
        if (!lobby_->is_open()) {
            leave();
        } else if (peer_->rollback() != nullptr) {
            begin_online_game();
        }
    } else if (play_) {
        play_->frame(seen);
        // A page cannot close itself, so a game's own Quit goes back to its start.
        if (!play_->is_open()) {
            leave();
        }
    }
}

} // namespace tickyard
