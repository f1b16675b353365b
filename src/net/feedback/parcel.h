// How a game sends its replay to `tickyard collect`, over a WebSocket.
//
// The game sends a parcel and waits for its receipt, which says how much the collector now has of each part. The next
// parcel goes on from there. All that the collector knows is the sizes of its files, so either end can stop at any
// moment, and a new connection only has to ask with empty parts.
#pragma once

#include "core/field_list.h"

#include <cstdint>
#include <string>
#include <vector>

namespace tickyard::net {

struct Parcel {
    static constexpr std::size_t most_parts = 1000;
    static constexpr std::size_t most_bytes = 400'000;
    /// With all its parts' names.
    static constexpr std::size_t longest_message = most_bytes + 100 * most_parts;

    struct Part {
        /// The digest of one of the game's files, or empty for the replay.
        std::string file;
        /// Of the whole file. The replay is still growing, and has none.
        std::int64_t size = 0;
        std::int64_t offset = 0;
        std::string bytes;

        TICKYARD_FIELDS(file, size, offset, bytes)
    };

    /// Made at random for each replay. Nobody else can add to that replay without it.
    std::string secret;
    std::vector<Part> parts;

    TICKYARD_FIELDS(secret, parts)
};

struct Receipt {
    /// For each part in turn, unless the parcel was refused.
    std::vector<std::int64_t> sizes;
    std::string refusal;

    TICKYARD_FIELDS(sizes, refusal)
};

} // namespace tickyard::net
