#include "net/address.h"

#include "core/text.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

namespace tickyard::net {

Address parse_address(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const bool has_host = colon != std::string_view::npos;
    const std::int64_t port = parse_whole(has_host ? text.substr(colon + 1) : text).value_or(-1);
    if (port < 0 || port > 65535 || colon == 0) {
        throw Error(fmt::format("'{}' is not a port, or an address and a port", text), "write 7777 or 127.0.0.1:7777");
    }
    return {has_host ? std::string(text.substr(0, colon)) : Address{}.host, static_cast<std::uint16_t>(port)};
}

std::string text_of(const Address& address) {
    return fmt::format("{}:{}", address.host, address.port);
}

WebAddress parse_web_address(std::string_view url) {
    const std::size_t colons = url.find("://");
    const std::string scheme = lower_case(url.substr(0, colons));
    const std::string_view rest =
        colons != std::string_view::npos ? url.substr(0, url.find('#', colons)).substr(colons + 3) : "";
    const std::string_view place = rest.substr(0, rest.find_first_of("/?"));
    const std::string_view path = rest.substr(place.size());
    if ((scheme != "ws" && scheme != "wss") || place.empty()) {
        throw Error(fmt::format("'{}' is not a relay's address", url),
                    "write ws://HOST:PORT, or wss://HOST behind TLS");
    }
    const bool secure = scheme == "wss";
    return {secure,
            place.find(':') != std::string_view::npos
                ? parse_address(place)
                : Address{std::string(place), static_cast<std::uint16_t>(secure ? 443 : 80)},
            (path.starts_with('/') ? "" : "/") + std::string(path)};
}

} // namespace tickyard::net
