#pragma once

#include "net/transport/transport.h"

namespace tickyard::net {

struct Faults {
    Seconds lag = 0;
    /// Each message's lag is up to this much more or less.
    Seconds jitter = 0;
    /// Shares of the messages, from 0 to 1.
    double loss = 0;
    double duplication = 0;
};

/// Does to what is sent what a bad line would. A reliable message that is lost comes late, and holds up those behind
/// it.
std::unique_ptr<Transport> with_faults(std::unique_ptr<Transport> transport, const Faults& faults, std::uint64_t seed);

} // namespace tickyard::net
