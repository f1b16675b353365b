#pragma once

#include "net/transport/transport.h"

namespace tickyard::net {

struct NetworkConditions {
    Seconds lag = 0;
    /// Each message's lag is up to this much more or less.
    Seconds jitter = 0;
    /// The fraction of messages that are lost, and that are sent twice.
    double loss = 0;
    double duplication = 0;
};

/// Simulates lag and loss on what a transport sends. A lost reliable message arrives late, and delays later ones.
std::unique_ptr<Transport> with_simulated_network(std::unique_ptr<Transport> transport,
                                                  const NetworkConditions& conditions, std::uint64_t seed);

} // namespace tickyard::net
