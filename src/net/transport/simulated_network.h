#pragma once

#include "net/transport/transport.h"

namespace tickyard::net {

struct NetworkConditions {
    Seconds lag = 0;
    /// Each message's lag is up to this much more or less.
    Seconds jitter = 0;
    /// Shares of the messages, from 0 to 1.
    double loss = 0;
    double duplication = 0;
};

/// Does to what is sent what a bad line would. A reliable message that is lost comes late, and holds up those behind
/// it.
std::unique_ptr<Transport> with_simulated_network(std::unique_ptr<Transport> transport,
                                                  const NetworkConditions& conditions, std::uint64_t seed);

} // namespace tickyard::net
