// The relay's protocol. Each WebSocket message is one byte for its kind, a 32-bit guest number, and a payload.
#pragma once

#include "core/binary.h"
#include "net/transport/transport.h"

#include <optional>

namespace tickyard::net {

struct RelayMessage {
    enum class Kind : char {
        /// A client's first message, with the name of a room to open or to enter.
        host = 'H',
        join = 'J',
        /// The relay's answer. A refusal says why.
        accepted = 'A',
        refused = 'R',
        /// Tells the host that a guest came or left. The host sends `left` to remove a guest.
        came = 'C',
        left = 'L',
        /// To or from a guest, and passed on unread.
        data = 'D',
        /// A keep-alive from an idle host.
        alive = 'P',
    };

    static constexpr std::size_t head_bytes = 5;
    static constexpr std::size_t most_bytes = head_bytes + Transport::longest_message;

    Kind kind = Kind::data;
    std::int32_t guest = 0;
    std::string_view rest;

    std::string encoded() const {
        std::string bytes(1, static_cast<char>(kind));
        append_number(bytes, guest);
        return bytes.append(rest);
    }

    /// Its kind may be none of the above.
    static std::optional<RelayMessage> decoded(std::string_view bytes) {
        if (bytes.size() < head_bytes) {
            return std::nullopt;
        }
        return RelayMessage{take_number<Kind>(bytes), take_number<std::int32_t>(bytes), bytes};
    }
};

} // namespace tickyard::net
