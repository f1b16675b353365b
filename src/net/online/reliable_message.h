// The messages that are sent once and must arrive.
#pragma once

#include "core/field_list.h"
#include "net/online/compatibility.h"

#include <variant>

namespace tickyard::net {

namespace message {

/// A guest's first message.
struct Hello {
    CompatibilityInfo compatibility;
    /// 0 for a spectator.
    int players = 1;
    /// For a guest that reconnects: the match that it was in, and the seats that it had.
    std::uint64_t match = 0;
    std::vector<int> seats;

    static void fields(auto& self, auto&& field) {
        field("credentials", self.compatibility);
        field("players", self.players);
        field("match", self.match);
        field("seats", self.seats);
    }
};

/// From the host, whenever anyone comes or goes.
struct Roster {
    static constexpr int nobody = -1;

    /// For each seat, its machine. The host's is 0.
    std::vector<int> machines;
    /// The machine that this message goes to.
    int yours = 0;
    int spectators = 0;

    TICKYARD_FIELDS(machines, yours, spectators)
};

/// The game has begun, and this is where it is.
struct Welcome {
    std::uint64_t match = 0;
    Setup setup;
    int frame = 0;
    /// Null if it is at the start that the setup gives.
    Value state;
    Hash hash = 0;
    Hash chain = 0;
    /// The guest is there from the first frame, and needs no handover.
    bool seated = false;

    TICKYARD_FIELDS(match, setup, frame, state, hash, chain, seated)
};

/// A guest that came late has caught up. Until then nobody waits for it, and its players are absent.
struct Ready {
    static void fields(auto& /*self*/, auto&& /*field*/) {}
};

/// The guest gives its seats' input from this frame on.
struct Handover {
    int frame = 0;

    static void fields(auto& self, auto&& field) { field("frame", self.frame); }
};

/// From the host: one of these ticks came out differently on the two machines.
struct DesyncQuery {
    int first = 0;
    std::vector<Hash> hashes;

    TICKYARD_FIELDS(first, hashes)
};

/// The guest's answer to a `DesyncQuery`, and then the host's answer to the guest.
struct DesyncReport {
    int frame = 0;
    /// A replay that ends with that tick and the state after it. Empty if that is no longer kept.
    std::string replay;

    TICKYARD_FIELDS(frame, replay)
};

/// The last message from either side. Its receiver closes the connection.
struct Disconnect {
    /// Why a guest is sent away. Empty if the sender is only leaving.
    std::string reason;
    std::string hint;
    /// A last encoded `InputPacket`, sent here so that it cannot be lost.
    std::string packet;

    static void fields(auto& self, auto&& field) {
        field("reason", self.reason);
        field("hint", self.hint);
        field("bulletin", self.packet);
    }
};

} // namespace message

/// The order is part of the protocol.
using ReliableMessage =
    std::variant<message::Hello, message::Roster, message::Welcome, message::Ready, message::Handover,
                 message::DesyncQuery, message::DesyncReport, message::Disconnect>;

/// Compressed.
std::string encode_message(const ReliableMessage& message);

/// Throws an Error if it is malformed, or would be longer than so many bytes once unpacked.
ReliableMessage decode_message(std::string_view bytes, std::size_t longest);

} // namespace tickyard::net
