// `host` and `join`.
#include "app/interruption.h"
#include "app/play_steps.h"
#include "app/report.h"
#include "core/text.h"
#include "host/folders.h"
#include "host/online/lobby.h"
#include "host/play_window.h"
#include "host/replay_folder.h"
#include "net/online/guest_peer.h"
#include "net/online/host_peer.h"
#include "net/relay/relay_transport.h"
#include "net/transport/combined.h"
#include "net/transport/simulated_network.h"
#include "net/transport/udp.h"

#include <fmt/core.h>

#include <csignal>
#include <thread>

namespace tickyard {
namespace {

/// One machine's side of a game, from its files to its report.
class OnlineCommand {
public:
    OnlineCommand(const OnlineOptions& options, const Loader& loader)
        : options_(options), play_(options.play), loader_(loader), sources_(sources_of(play_, loader, diagnostics_)),
          loaded_(loader.load(sources_.game, diagnostics_)) {}

    int run() {
        if (sources_.script) {
            net::check_online_input_script(*sources_.script, local_players(), diagnostics_);
        }
        if (report(diagnostics_)) {
            return 1;
        }
        claim_outputs(play_, sources_, loaded_);
        if (wants_window(play_, sources_)) {
            window_.emplace(window_title(loaded_), play_.size);
        } else {
            catch_signal(SIGINT);
            catch_signal(SIGTERM);
        }
        invitation_.title = loaded_.content->info().title;
        options_.hosting ? open() : call();
        report(diagnostics_);
        if (window_ ? Lobby(*window_, *peer_, invitation_).wait() : wait_unseen()) {
            return play_game();
        }
        window_.reset();
        peer_->leave();
        until_over([this] { peer_->update(net::steady_seconds(), {}); });
        if (peer_->failure()) {
            throw Error(*peer_->failure());
        }
        if (peer_->host_has_left()) {
            throw Error("the host has left before the game began");
        }
        return 0;
    }

private:
    int local_players() const { return options_.spectate ? 0 : options_.local.value_or(1); }

    net::PeerOptions peer_options() {
        const std::string version =
            TICKYARD_VERSION +
            (play_.own && play_.own->version ? fmt::format(" with {} {}", play_.own->name, *play_.own->version) : "");
        net::PeerOptions own{invitation_.code, net::compatibility_of(loaded_, version, jobs_), local_players()};
        own.input_delay = options_.input_delay.value_or(own.input_delay);
        return own;
    }

    std::unique_ptr<net::Transport> worsened(std::unique_ptr<net::Transport> transport) const {
        const net::NetworkConditions faults{options_.lag.value_or(0) / 1000.0, options_.jitter.value_or(0) / 1000.0,
                                            options_.loss.value_or(0) / 100.0};
        return net::with_simulated_network(std::move(transport), faults, net::secure_random_number());
    }

    void start_own_run() {
        PlayOptions own = play_;
        const int scripted = sources_.script ? sources_.script->setup.players : 1;
        const int players =
            play_.players.value_or(std::clamp(std::max(local_players() + 1, scripted), 2, most_players));
        own.players = sources_.save.empty() ? std::optional(players) : std::nullopt;
        run_ = start_run(own, sources_, loaded_, window_.has_value(), jobs_, diagnostics_);
        if (Setup setup = run_->setup(); setup.players < players) {
            setup.players = players;
            run_->seat(run_->content().resume(run_->game(), setup), players);
        }
        invitation_.quorum = options_.start_with.value_or(run_->setup().players);
        if (invitation_.quorum > run_->setup().players) {
            throw Error(fmt::format("--start-with is more than the game's {}", counted(run_->setup().players, "seat")),
                        "--players gives it more");
        }
        if (run_->setup().fly) {
            throw Error("a free camera cannot be played online");
        }
    }

    std::string join_command(const std::string& address) const {
        if (play_.own) {
            return play_.own->command + " join" + address;
        }
        const bool named = !play_.game.empty() && !is_play_file(play_.game);
        return fmt::format("tickyard join{} {}", address, shell_word(named ? play_.game : display_path(sources_.game)));
    }

    void open() {
        start_own_run();
        invitation_.code = options_.code.value_or(net::random_join_code());
        const net::PeerOptions own = peer_options();
        std::unique_ptr<net::Transport> transport;
        const std::string code = " --code " + shell_word(invitation_.code);
        if (!options_.relay || options_.listen.is_given()) {
            net::Address address = options_.listen.address(OnlineOptions::usual_port);
            transport = net::listen_on_udp(address);
            fmt::print(stderr, "host: listening on {}\n", net::text_of(address));
            const bool everywhere = address.host == "0.0.0.0";
            invitation_.command =
                join_command(fmt::format(" {}:{}", everywhere ? "ADDRESS" : address.host, address.port));
            invitation_.note = everywhere ? "ADDRESS is this machine's, as your friends reach it"
                               : address.host == net::Address{}.host
                                   ? "Only this machine can join. For others, host with --listen 0.0.0.0 or --relay URL"
                                   : "";
        }
        if (options_.relay) {
            auto relayed = net::host_through_relay(*options_.relay, invitation_.code);
            transport =
                transport ? net::combine_transports(std::move(transport), std::move(relayed)) : std::move(relayed);
            invitation_.note = invitation_.command.empty() ? "" : "Or with no relay: " + invitation_.command + code;
            invitation_.command = join_command("") + " --relay " + shell_word(options_.relay_url);
        }
        invitation_.command += code;
        fmt::print(stderr, "code: {}\nto join: {}\n{}{}", invitation_.code, invitation_.command, invitation_.note,
                   invitation_.note.empty() ? "" : "\n");
        peer_ = std::make_unique<net::HostPeer>(
            worsened(std::move(transport)), loaded_, own,
            net::HostStart{run_->setup(), run_->game().clone(), run_->displaced(), invitation_.quorum}, jobs_);
    }

    void call() {
        if (!options_.code) {
            throw Error("nobody joins without the game's code", "the host's lobby shows it: give it as --code WORD");
        }
        if (play_.spawn || play_.at || play_.level || play_.seed || play_.players || !sources_.save.empty()) {
            diagnostics_.warning(
                {"tickyard"},
                "the host chooses the start, the players and the seed, so the options for those are ignored");
        }
        if (options_.has_spare_address) {
            diagnostics_.warning({"tickyard"}, "the relay finds the host by the code, so the address is ignored");
        }
        invitation_.code = *options_.code;
        invitation_.host = options_.relay ? options_.relay_url : net::text_of(options_.host);
        peer_ = std::make_unique<net::GuestPeer>(
            worsened(options_.relay ? net::connect_through_relay(*options_.relay, invitation_.code)
                                    : net::connect_by_udp(options_.host)),
            loaded_, peer_options(), invitation_.host, jobs_);
    }

    /// Updates, and prints the news, until that is `done` or the peer is over.
    void until_over(const std::function<void()>& update, const std::function<bool()>& done = {}) {
        while (peer_->phase() != net::Peer::Phase::over && !(done && done())) {
            if (is_interrupted()) {
                peer_->leave();
            }
            update();
            for (const net::Peer::Notice& notice : peer_->take_notices()) {
                fmt::print(stderr, "{}{}\n", notice.bad ? "warning: " : "", notice.text);
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    bool wait_unseen() {
        until_over([this] { peer_->update(net::steady_seconds(), {}); },
                   [this] { return peer_->rollback() != nullptr; });
        return peer_->rollback() != nullptr;
    }

    int play_game() {
        if (!run_) {
            run_ = std::make_unique<Run>(loaded_, peer_->setup(), jobs_, diagnostics_);
        }
        const std::filesystem::path folder = data_folder() / "replays";
        net::OnlineRun online(*peer_, *run_, folder);
        const std::optional<int> script_end =
            sources_.script ? std::optional(online.play_input_script(*sources_.script)) : std::nullopt;
        if (const std::optional<int> end = play_.frames || window_ ? play_.frames : script_end) {
            if (const int frame = peer_->rollback()->frame(); frame > *end) {
                diagnostics_.error(
                    {"tickyard"},
                    fmt::format("this run was to end at frame {}, and the game is at {} already", *end, frame),
                    "online, frames count from the start of the game");
            }
            peer_->stop_at(std::min(*end, net::last_frame));
        }
        watch_run(play_, *run_);
        // In an adventure all share the one character.
        if (const int limit = loaded_.content->info().player_limit;
            peer_->setup().players > limit && loaded_.identity.kind != "adventure") {
            diagnostics_.warning({display_path(loaded_.file)},
                                 fmt::format("this game is made for {}, so the rest may have nothing to control",
                                             counted(limit, "player")),
                                 "its script says so in Game { players = ... }");
        }

        Notices notices;
        ReplayFolder shelf(folder, notices, online.side());
        // Closing a window and its devices can take longer than the others would wait, so the farewell comes first.
        std::optional<PlayWindow> shown;
        if (window_) {
            shown.emplace(*window_, *run_, loader_, play_.language, &online).loop();
            if (!run_->stopped()) {
                peer_->leave();
            }
        } else if (play_.record.empty()) {
            run_->record(shelf.open(loaded_.identity));
        }
        until_over([&] {
            online.update(net::steady_seconds());
            run_->flush(false);
            failed_ = report(diagnostics_) || failed_;
            if (run_->is_out_of_sync()) {
                peer_->leave();
            }
        });
        shown.reset();
        window_.reset();
        run_->finish();
        return conclude(shelf.latest());
    }

    int conclude(const std::filesystem::path& replay) {
        if (peer_->failure()) {
            diagnostics_.error(*peer_->failure(), {"tickyard"});
        } else if (peer_->host_has_left() && play_.frames && !run_->failure()) {
            diagnostics_.error({"tickyard"}, fmt::format("the host has left, after {} of the {} frames", run_->frames(),
                                                         *play_.frames));
        } else if (peer_->host_has_left()) {
            fmt::print(stderr, "The host has left\n");
        }
        failed_ = report(diagnostics_) || failed_;
        if (!replay.empty()) {
            fmt::print(stderr, "replay: {}\n", display_path(replay));
        }
        const net::Peer::Stats& figures = peer_->stats();
        write_files(play_, *run_);
        print_result(*run_, play_.json,
                     {{"net", Value::Map{{"rollbacks", figures.rollbacks},
                                         {"bytes_sent", figures.traffic.sent},
                                         {"bytes_received", figures.traffic.received}}}});
        if (!play_.json) {
            fmt::print("net: {}, {} sent\n", counted(figures.rollbacks, "rollback"),
                       counted(figures.traffic.sent, "byte"));
        }
        return failed_ ? 1 : 0;
    }

    const OnlineOptions& options_;
    const PlayOptions& play_;
    const Loader& loader_;
    Diagnostics diagnostics_;
    PlaySources sources_;
    LoadedGame loaded_;
    JobPool jobs_;
    std::optional<Window> window_;
    Invitation invitation_;
    std::unique_ptr<Run> run_;
    std::unique_ptr<net::Peer> peer_;
    bool failed_ = false;
};

} // namespace

int play_online(const OnlineOptions& options, const Loader& loader) {
    return OnlineCommand(options, loader).run();
}

} // namespace tickyard
