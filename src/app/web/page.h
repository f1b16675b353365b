#pragma once

#include "app/commands.h"
#include "host/online/lobby.h"
#include "host/play_window.h"

namespace tickyard {

/// What `play`, `host` and `join` are to a web page. The browser owns the loop, and asks for one frame at a time.
class Page {
public:
    struct Meeting {
        std::string relay;
        /// For a host, empty to have one made up.
        std::string code;
        /// The seats of a game that is hosted here, or 0 to join one.
        int players = 0;
        /// The page's address, to which a host adds how to join.
        std::string link;
    };

    /// The games are the folders in this one.
    explicit Page(const std::filesystem::path& games);

    void set_edition(Edition edition, std::string feedback) { library_.set_edition(edition, std::move(feedback)); }

    /// Plays a game offline, in place of whatever was going on. Throws an Error if it does not load.
    void open(const PlayOptions& options);

    /// The warnings of the files that are being played.
    const Diagnostics& warnings() const;

    /// See `Window::set_compact`.
    void set_compact(bool compact) { window_.set_compact(compact); }

    /// The same for a replay that stands alone, from that tick on.
    void watch(const std::filesystem::path& replay, int tick);

    /// Goes to a lobby with the game that is being played, which waits there until an online game really begins.
    void meet(const Meeting& meeting);

    /// Goes back to playing offline: from a lobby, to the game that waited.
    void leave();

    void frame(bool seen);

    /// Null in a lobby.
    PlayWindow* play() { return play_ && !lobby_ ? &*play_ : nullptr; }
    bool is_online() const { return peer_ != nullptr; }
    const Invitation& invitation() const { return invitation_; }
    const LoadedGame& loaded() const { return run_ ? run_->loaded() : loaded_; }

private:
    void hang_up();
    void close();
    void begin_online_game();

    Library library_;
    Window window_{"", {}};
    JobPool jobs_{1};
    Diagnostics diagnostics_;
    Diagnostics first_warnings_;
    LoadedGame loaded_;
    Invitation invitation_;
    std::unique_ptr<Run> run_;
    /// The game that a host offers in its lobby.
    std::unique_ptr<Run> offered_;
    std::unique_ptr<net::Peer> peer_;
    /// They have yet to say their last word.
    std::vector<std::unique_ptr<net::Peer>> leaving_;
    std::optional<net::OnlineRun> online_;
    std::optional<Lobby> lobby_;
    std::optional<PlayWindow> play_;
};

} // namespace tickyard
