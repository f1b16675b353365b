#pragma once

#include "net/transport/transport.h"

namespace tickyard::net {

/// For a host that takes guests by two ways at once.
std::unique_ptr<Transport> combine_transports(std::unique_ptr<Transport> first, std::unique_ptr<Transport> second);

} // namespace tickyard::net
