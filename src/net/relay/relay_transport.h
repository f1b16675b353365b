#pragma once

#include "net/relay/web_sockets.h"

namespace tickyard::net {

/// Opens the code's room, and opens it again if the connection is lost. Throws an Error if it cannot the first time.
/// A browser cannot wait to learn that, and has it as the transport's `fault`.
std::unique_ptr<Transport> host_through_relay(const WebAddress& relay, std::string_view code);

std::unique_ptr<Transport> connect_through_relay(const WebAddress& relay, std::string_view code);

} // namespace tickyard::net
