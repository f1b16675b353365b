// One machine's part in an online game. The host's input log is the true one: guests send it their players' input, and
// it passes that on to the rest. It alone decides from which frame a player who has gone is absent.
#pragma once

#include "net/online/connection.h"
#include "net/online/desync.h"
#include "net/online/local_input.h"

namespace tickyard::net {

struct PeerOptions {
    std::string code;
    CompatibilityInfo compatibility;
    /// The players at this machine. With none it is a spectator.
    int players = 1;
    int input_delay = 2;
};

class Peer {
public:
    /// After this long without a message, the other side has gone.
    static constexpr Seconds silence_timeout = 5;
    /// How long a guest tries to get in, or back in.
    static constexpr Seconds connect_timeout = 10;
    /// How long a `Disconnect` is given to arrive.
    static constexpr Seconds linger = 2;

    enum class Phase : std::uint8_t { connecting, lobby, playing, rejoining, leaving, over };

    /// The game goes on from a state that this machine's own ticks did not produce.
    struct StateLoaded {
        int frame = 0;
        std::shared_ptr<const Game> game;
    };

    struct Notice {
        std::string text;
        bool bad = false;
    };

    /// What has become of the game, in order.
    using GameEvent = std::variant<PlayedTick, StateLoaded, Desync>;

    struct Stats {
        Traffic traffic;
        std::int64_t rollbacks = 0;
        /// How many ticks the last one ran again.
        int depth = 0;
        /// The longest round trip of any of its connections.
        Seconds ping = 0;
    };

    virtual ~Peer() = default;

    /// Receives, runs the ticks that are due, and sends. Call it often. The call that begins the game runs no tick.
    void update(Seconds now, const LocalInput::Source& source);

    /// It leaves once everyone has confirmed the ticks before this frame, and runs none after.
    void stop_at(int frame) { stop_ = frame; }

    /// Tells the others. It is over within `linger`.
    void leave();

    /// For the host in its lobby. The seats that are empty can be taken later.
    virtual void start_early() {}
    virtual bool is_host() const = 0;

    Phase phase() const { return phase_; }

    /// Why it is over, unless it left by choice.
    const std::optional<Error>& failure() const { return failure_; }
    /// Why nobody can reach the host at present, if they cannot.
    const std::string& fault() const { return fault_; }
    bool host_has_left() const { return host_has_left_; }

    const message::Roster& roster() const { return roster_; }

    /// The seats of this machine's players, counting from 0.
    const std::vector<int>& seats() const { return seats_; }

    /// Null until the game has begun.
    const Rollback* rollback() const { return rollback_ ? &*rollback_ : nullptr; }
    const Setup& setup() const { return setup_; }

    /// The part of a tick by which the clock is ahead of the game.
    double tick_fraction() const { return std::min(accumulator_, 1.0); }

    /// How long the game has stood still for want of input, and the seats that it waits for.
    Seconds waited() const { return waiting_since_ ? now_ - *waiting_since_ : 0; }
    std::vector<int> late_seats() const;

    LocalInput& local_input() { return local_input_; }
    const LocalInput& local_input() const { return local_input_; }
    const Stats& stats() const { return stats_; }

    std::vector<GameEvent> take_events() { return std::exchange(events_, {}); }
    std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }

    /// The sounds of the last update.
    const std::vector<Sound>& sounds() const { return sounds_; }

protected:
    Peer(std::unique_ptr<Transport> transport, LoadedGame loaded, PeerOptions options, bool hosting, JobPool& jobs);

    virtual void on_event(const Transport::Event& event) = 0;
    /// Handles timeouts, and whatever the last messages call for.
    virtual void update_connections() = 0;
    /// Called before each attempt at a tick.
    virtual void add_local_input(const LocalInput::Source& source) = 0;
    /// The clock's speed, where 1 is real time.
    virtual double clock_speed() const { return 1; }
    /// Input from this frame on may yet be replaced by the host.
    virtual int settled() const { return last_frame; }
    /// Everyone has confirmed the ticks before this frame, with the same hashes.
    virtual int agreed() const = 0;
    virtual void send_disconnect() = 0;
    virtual void send_packets() = 0;

    void begin(std::shared_ptr<const Game> game, int frame, Hash chain, bool from_save);
    void set_roster(message::Roster roster);
    /// Corrects and confirms all that the input so far allows.
    void settle();
    void notify(std::string text, bool bad = false) { notices_.push_back({std::move(text), bad}); }

    std::unique_ptr<Transport> transport_;
    LoadedGame loaded_;
    PeerOptions options_;
    JobPool& jobs_;
    Seconds now_ = 0;
    Phase phase_ = Phase::connecting;
    std::optional<Error> failure_;
    bool host_has_left_ = false;
    message::Roster roster_;
    std::vector<int> seats_;
    Setup setup_;
    std::optional<Rollback> rollback_;
    LocalInput local_input_;
    int stop_ = last_frame;
    Stats stats_;
    std::vector<GameEvent> events_;

private:
    void resimulate();
    void run_ticks(Seconds passed, const LocalInput::Source& source);

    double accumulator_ = 0;
    std::optional<Seconds> waiting_since_;
    Seconds left_at_ = 0;
    bool failed_ = false;
    std::string fault_;
    std::vector<Sound> sounds_;
    std::vector<Notice> notices_;
};

/// "player 2", "players 3 and 4", or for no seats "a spectator".
std::string players_in(std::span<const int> seats);

} // namespace tickyard::net
