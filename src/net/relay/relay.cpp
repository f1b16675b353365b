#include "net/relay/relay.h"

#include "net/online/crypto.h"

namespace tickyard::net {
namespace {

using Say = RelayMessage::Kind;

constexpr Seconds longest_quiet = 8;

/// What a message costs beyond its bytes, so that a flood of tiny ones meets the limit too.
constexpr double cost_of_a_message = 60;

} // namespace

Relay::Relay(const Address& listen, Limits limits)
    : limits_(limits), sockets_(listen,
                                {.connections = limits.rooms * 8 + static_cast<int>(guests_a_room),
                                 .message_bytes = RelayMessage::most_bytes,
                                 .waiting_bytes = 512'000},
                                {"This is a Tickyard relay, and it is running.\n"}) {}

void Relay::remove(int number) {
    const auto client = clients_.extract(number);
    sockets_.close(number);
    const auto room = client ? rooms_.find(client.mapped().room) : rooms_.end();
    if (room == rooms_.end()) {
        return;
    }
    if (room->second.host != number) {
        room->second.guests.erase(number);
        sockets_.send(room->second.host, RelayMessage{Say::left, number}.encoded());
        return;
    }
    for (const int guest : room->second.guests) {
        clients_.erase(guest);
        sockets_.close(guest);
    }
    rooms_.erase(room);
}

void Relay::refuse(int number, std::string_view why) {
    ++stats_.refused;
    sockets_.send(number, RelayMessage{Say::refused, 0, why}.encoded());
    remove(number);
}

void Relay::enter(int number, Client& client, const RelayMessage& request) {
    const std::string name(request.rest);
    const auto room = rooms_.find(name);
    if ((request.kind != Say::host && request.kind != Say::join) || name.size() != room_bytes) {
        refuse(number, "that is not what a relay expects");
    } else if (request.kind == Say::host && room != rooms_.end()) {
        refuse(number, "another game there has this code");
    } else if (request.kind == Say::host && std::ssize(rooms_) >= limits_.rooms) {
        refuse(number, "it has as many games as it takes");
    } else if (request.kind == Say::join && room == rooms_.end()) {
        refuse(number, "no game there has this code");
    } else if (request.kind == Say::join && room->second.guests.size() >= guests_a_room) {
        refuse(number, "the game is full");
    } else {
        client.room = name;
        sockets_.send(number, RelayMessage{Say::accepted}.encoded());
        if (request.kind == Say::host) {
            ++stats_.rooms;
            rooms_[name].host = number;
        } else {
            ++stats_.guests;
            room->second.guests.insert(number);
            sockets_.send(room->second.host, RelayMessage{Say::came, number}.encoded());
        }
    }
}

void Relay::receive(int number, Client& client, std::string_view bytes) {
    const RelayMessage message = RelayMessage::decoded(bytes).value_or(RelayMessage{Say::refused});
    if (client.room.empty()) {
        enter(number, client, message);
        return;
    }
    const Room& room = rooms_.at(client.room);
    const bool hosting = room.host == number;
    // The host may speak of a guest that has just gone, but never reaches another room's.
    const bool reaches = !hosting || room.guests.contains(message.guest);
    if (message.kind == Say::data && reaches) {
        ++stats_.messages;
        sockets_.send(hosting ? message.guest : room.host, RelayMessage{Say::data, number, message.rest}.encoded());
    } else if (message.kind == Say::left && hosting && reaches) {
        remove(message.guest);
    } else if (message.kind != Say::data && message.kind != Say::left && message.kind != Say::alive) {
        refuse(number, "that is not what a relay expects");
    }
}

void Relay::check_timeouts(Seconds now) {
    checked_at_ = now;
    std::vector<int> quiet;
    for (auto& [number, client] : clients_) {
        if (!client.reading && client.bucket.has_tokens(now)) {
            client.reading = true;
            client.last_received_at = now;
            sockets_.set_reading(number, true);
        } else if (client.reading && now - client.last_received_at > longest_quiet) {
            quiet.push_back(number);
        }
    }
    for (const int number : quiet) {
        remove(number);
    }
}

void Relay::serve() {
    sockets_.serve(true);
    const Seconds now = steady_seconds();
    for (const Transport::Event& event : sockets_.take_events()) {
        const auto found = clients_.find(event.peer);
        if (event.kind == Transport::Event::Kind::joined) {
            clients_.emplace(event.peer, Client{{limits_.bytes_a_second, limits_.bytes_a_second / 4}, now});
        } else if (event.kind == Transport::Event::Kind::left) {
            remove(event.peer);
        } else if (found != clients_.end()) {
            Client& client = found->second;
            client.last_received_at = now;
            if (!client.bucket.has_tokens(now) && std::exchange(client.reading, false)) {
                sockets_.set_reading(event.peer, false);
            }
            client.bucket.spend(static_cast<double>(event.bytes.size()) + cost_of_a_message);
            receive(event.peer, client, event.bytes);
        }
    }
    if (now - checked_at_ >= 0.04) {
        check_timeouts(now);
    }
}

} // namespace tickyard::net
