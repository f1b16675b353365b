#include "net/relay/relay.h"
#include "app/commands.h"
#include "app/interruption.h"
#include "core/json.h"
#include "core/text.h"

#include <fmt/core.h>

#include <csignal>

namespace tickyard {

int relay(const RelayOptions& options) {
    net::Relay::Limits limits;
    limits.rooms = options.rooms.value_or(limits.rooms);
    limits.bytes_a_second = options.kilobytes ? *options.kilobytes * 1000.0 : limits.bytes_a_second;
    const net::Address address = options.listen.address(RelayOptions::usual_port);
    net::Relay server(address, limits);
    for (const int signal : {SIGINT, SIGTERM}) {
        catch_signal(signal);
    }
    fmt::print(stderr, "relay: listening on ws://{}\n", net::text_of({address.host, server.port()}));
    for (const net::Seconds end = net::steady_seconds() + options.seconds.value_or(infinity);
         !is_interrupted() && net::steady_seconds() < end;) {
        server.serve();
    }
    const auto [rooms, guests, messages, refused] = server.stats();
    fmt::print("{}\n", options.json
                           ? to_json(Value::Map{
                                 {"rooms", rooms}, {"guests", guests}, {"messages", messages}, {"refused", refused}})
                           : fmt::format("{}, {}, {}, {} refused", counted(rooms, "room"), counted(guests, "guest"),
                                         counted(messages, "message"), refused));
    return 0;
}

} // namespace tickyard
