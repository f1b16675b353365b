#pragma once

#include "net/transport/transport.h"

namespace tickyard::net {

/// Lets a host accept guests through two transports at once.
std::unique_ptr<Transport> combine_transports(std::unique_ptr<Transport> first, std::unique_ptr<Transport> second);

} // namespace tickyard::net
