#pragma once

#include "net/online/peer.h"

#include <list>

namespace tickyard::net {

/// How the host's game begins.
struct HostStart {
    Setup setup;
    std::shared_ptr<const Game> game;
    /// Whether the game differs from the start that the setup gives.
    bool from_save = false;
    /// It begins once so many players are in.
    int quorum = most_players;
};

class HostPeer final : public Peer {
public:
    static constexpr int most_spectators = 16;

    HostPeer(std::unique_ptr<Transport> transport, LoadedGame loaded, PeerOptions options, HostStart initial,
             JobPool& jobs);

    void start_early() override { initial_.quorum = 0; }
    bool is_host() const override { return true; }

private:
    struct Guest {
        enum class Stage : std::uint8_t {
            connected,
            /// It has said hello, and waits for an answer.
            awaiting_seat,
            in_lobby,
            /// It has the game, and does not give input yet.
            catching_up,
            playing,
            /// Its state differs from the host's, so it is out of the game.
            desynced,
            /// It has been sent a `Disconnect`, and is expected to close the connection.
            dismissed,
        };

        Connection connection;
        /// When it entered its stage.
        Seconds since = 0;
        Stage stage = Stage::connected;
        message::Hello hello;
        int machine = 0;
        std::vector<int> seats;
        /// For each seat, the first frame that it has not acknowledged.
        std::vector<int> has;
        /// The total length of the other seats' input when this guest was last sent a packet.
        std::int64_t last_sent = 0;
        /// Its hashes before this frame are the same as ours.
        int verified = 0;
        /// How many ticks it claims to have confirmed, and their chained hash. It is checked once the host gets as far.
        std::optional<std::pair<int, Hash>> claim;
        std::optional<DesyncRecorder> recorder;

        bool is_in() const { return stage >= Stage::in_lobby && stage <= Stage::playing; }
        bool has_game() const { return stage == Stage::catching_up || stage == Stage::playing; }
    };

    void on_event(const Transport::Event& event) override;
    void update_connections() override;
    void add_local_input(const LocalInput::Source& source) override;
    int agreed() const override;
    void send_disconnect() override;
    void send_packets() override;

    void read(Guest& guest, ReliableMessage message);
    void read(Guest& guest, const InputPacket& packet);
    std::optional<Error> try_admit(Guest& guest);
    void start();
    void welcome(Guest& guest, const message::Welcome& message);
    message::Welcome make_welcome() const;
    void hand_over(Guest& guest);
    void verify(Guest& guest);
    void check_timeouts(Guest& guest);
    void move_to(Guest& guest, Guest::Stage stage);
    void dismiss(Guest& guest, const Error& why);
    void hang_up(Guest& guest);
    void post_roster();
    InputPacket packet_for(const Guest& guest) const;

    HostStart initial_;
    std::uint64_t match_ = secure_random_number();
    /// In the order that they came.
    std::list<Guest> guests_;
    std::vector<int> closed_;
    int machines_ = 0;
    Seconds reached_stop_at_ = 0;
    TokenBucket wrong_codes_{1, 10};
};

} // namespace tickyard::net
