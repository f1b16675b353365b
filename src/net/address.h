#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tickyard::net {

struct Address {
    std::string host = "127.0.0.1";
    std::uint16_t port = 0;
};

/// `PORT` on loopback, or `HOST:PORT`. Throws an Error.
Address parse_address(std::string_view text);

std::string text_of(const Address& address);

struct WebAddress {
    bool secure = false;
    Address address;
    std::string path = "/";
};

/// `ws://HOST[:PORT][/PATH]` or `wss://...`. Throws an Error.
WebAddress parse_web_address(std::string_view url);

} // namespace tickyard::net
