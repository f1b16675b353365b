// The unreliable packet that each side sends many times a second. It repeats all input that the other side has not
// acknowledged, so the latest packet makes up for any that were lost.
#pragma once

#include "net/online/input_log.h"
#include "tickyard/core/hash.h"

#include <span>

namespace tickyard::net {

/// No game runs this long, and sums of two frames still fit an int.
inline constexpr int last_frame = 1 << 29;

/// The most bytes in one input's commands, counting one extra for each command.
inline constexpr std::size_t most_command_bytes = 1000;

struct InputPacket {
    struct Seat {
        /// The sender has this seat's input before this frame.
        int has = 0;
        /// The frame of the first of `inputs`.
        int first = 0;
        std::vector<Input> inputs;

        bool operator==(const Seat&) const = default;
    };

    /// The frame that the sender's game has reached.
    int frame = 0;
    /// From a guest, the ticks that it has confirmed and the chain of their hashes. From the host, the ticks on which
    /// all have agreed.
    int confirmed = 0;
    std::optional<Hash> chain;
    /// Empty until the sender is in the game.
    std::vector<Seat> seats;

    bool operator==(const InputPacket&) const = default;
};

/// To fit one datagram it leaves out the latest inputs, but never a seat's first.
std::string encode_packet(const InputPacket& packet);

/// Throws an Error for any bytes that `encode_packet` could not have made from valid input.
InputPacket decode_packet(std::string_view bytes);

/// Whether it can be sent at all: not too long, and with no control characters.
bool is_sendable(std::string_view command);

/// For each seat, how far the log goes and its input from the frame in `from`. Frames from `until` on are withheld.
std::vector<InputPacket::Seat> unacknowledged_inputs(const InputLog& log, std::span<const int> from,
                                                     int until = last_frame);

/// Appends the received inputs that continue the seat's log, up to the frame `until`.
void add_inputs(InputLog& log, int seat, const InputPacket::Seat& received, int until);

} // namespace tickyard::net
