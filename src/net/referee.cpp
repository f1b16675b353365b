#include "net/referee.h"

#include "core/binary.h"
#include "net/socket.h"
#include "net/transport/transport.h"

#include <thread>

namespace tickyard::net {
namespace {

constexpr std::string_view prefix = "M\1";
constexpr std::size_t message_size = 12;

} // namespace

std::string encode(const PositionMessage& message) {
    std::string bytes(prefix);
    append_number(bytes, message.corrections);
    append_number(bytes, message.position);
    if (message.z) {
        append_number(bytes, *message.z);
    }
    return bytes;
}

std::optional<PositionMessage> decode_position_message(std::string_view bytes) {
    const bool has_z = bytes.size() == message_size + sizeof(float);
    if ((bytes.size() != message_size && !has_z) || !bytes.starts_with(prefix)) {
        return std::nullopt;
    }
    bytes.remove_prefix(prefix.size());
    const PositionMessage message{take_number<std::uint16_t>(bytes), take_number<Vec2>(bytes),
                                  has_z ? std::optional(take_number<float>(bytes)) : std::nullopt};
    const bool finite =
        std::isfinite(message.position.x) && std::isfinite(message.position.y) && std::isfinite(message.z.value_or(0));
    return finite ? std::optional(message) : std::nullopt;
}

void Referee::join(int client, double now) {
    const auto index = static_cast<std::size_t>(client);
    clients_.resize(std::max(clients_.size(), index + 1));
    TokenBucket metres(max_speed_, max_speed_);
    metres.spend(0.75 * metres.left(now));
    clients_[index] = {.metres = metres};
    ++stats_.clients;
}

bool Referee::is_respawn(const Client& client, Vec2 to) const {
    constexpr float spawn_radius = PassabilityGrid::spawn_radius;
    const auto is_near = [&](Vec2 spawn) { return length(to - spawn) <= spawn_radius; };
    // A short move gets no such grace, or walls near a spawn would not count.
    return length(to - client.walker.at) > 2 * spawn_radius && grid_.covers(to) &&
           (is_near(client.home.value_or(to)) || std::ranges::any_of(grid_.spawns(), is_near));
}

std::optional<Vec2> Referee::judge(Client& client, const PositionMessage& claim, Seconds now) const {
    const Vec2 to = claim.position;
    if (!client.home || is_respawn(client, to)) {
        client.walker = grid_.place(to, claim.z);
        client.home = client.home.value_or(client.walker.at);
        return client.walker.at == to ? std::nullopt : std::optional(client.walker.at);
    }
    const Vec2 from = client.walker.at;
    if (length(to - from) > client.metres.left(now)) {
        return from;
    }
    client.metres.spend(length(to - from));
    return grid_.move(client.walker, to, claim.z);
}

std::optional<PositionMessage> Referee::receive(int client, std::string_view bytes, double now) {
    Client& sender = clients_.at(static_cast<std::size_t>(client));
    const std::optional<PositionMessage> claim = decode_position_message(bytes);
    if (!claim || sender.messages.left(now) < 1) {
        ++stats_.dropped;
        return std::nullopt;
    }
    sender.messages.spend(1);
    if (claim->corrections != sender.corrections) {
        return std::nullopt;
    }
    ++stats_.moves;
    const std::optional<Vec2> back = judge(sender, *claim, now);
    if (!back) {
        return std::nullopt;
    }
    ++stats_.corrections;
    const bool knows_height = claim->z && grid_.mesh() != nullptr;
    return PositionMessage{++sender.corrections, *back, knows_height ? std::optional(sender.walker.z) : std::nullopt};
}

void serve(Referee& referee, Socket& socket, const std::function<bool()>& go_on) {
    using namespace std::chrono_literals;
    while (go_on()) {
        int heard = 0;
        socket.poll(50ms, [&](const Socket::Event& event) {
            ++heard;
            if (event.kind == Socket::Event::Kind::joined) {
                referee.join(event.peer, steady_seconds());
            } else if (event.kind == Socket::Event::Kind::message) {
                if (const std::optional<PositionMessage> correction =
                        referee.receive(event.peer, event.bytes, steady_seconds())) {
                    socket.send(event.peer, encode(*correction));
                }
            }
        });
        // A poll visits every peer's place, so under a light load it pays to let a few messages gather.
        constexpr int worth_a_poll = 64;
        if (heard > 1 && heard < worth_a_poll) {
            std::this_thread::sleep_for(1ms);
        }
    }
}

} // namespace tickyard::net
