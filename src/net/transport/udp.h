#pragma once

#include "net/transport/transport.h"

namespace tickyard::net {

/// Puts the port that it got into the address. Throws an Error if it cannot listen there.
std::unique_ptr<Transport> listen_on_udp(Address& address);

/// `connect` throws an Error if the host's name is not known.
std::unique_ptr<Transport> connect_by_udp(const Address& host);

} // namespace tickyard::net
