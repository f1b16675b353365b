#include "net/referee_client.h"

#include "sim/inspectable.h"
#include <fmt/core.h>

namespace tickyard::net {

using namespace std::chrono_literals;

RefereeClient::RefereeClient(const Address& address, int players)
    : socket_({.peers = players}), connections_(static_cast<std::size_t>(players)) {
    for (int player = 0; player < players; ++player) {
        socket_.connect(address);
    }
    const auto deadline = std::chrono::steady_clock::now() + 4s;
    while (!std::ranges::all_of(connections_, &Connection::joined)) {
        if (lost_ || std::chrono::steady_clock::now() > deadline) {
            throw Error(fmt::format("no referee answers at {}", text_of(address)),
                        fmt::format("start one with 'tickyard referee FILE.grid --listen {}'", address.port));
        }
        poll(20ms);
    }
    poller_ = std::jthread([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            poll(0ms);
            std::this_thread::sleep_for(2ms);
        }
    });
}

void RefereeClient::poll(std::chrono::milliseconds patience) {
    const std::lock_guard lock(mutex_);
    socket_.poll(patience, [&](const Socket::Event& event) {
        Connection& connection = connections_[static_cast<std::size_t>(event.peer)];
        connection.joined = event.kind != Socket::Event::Kind::left;
        lost_ = lost_ || !connection.joined;
        if (const std::optional<PositionMessage> order = decode_position_message(event.bytes)) {
            connection.waiting = order;
        }
    });
}

void RefereeClient::report(int player, Vec2 position, std::optional<float> z) {
    const std::lock_guard lock(mutex_);
    socket_.send(player, encode({connections_.at(static_cast<std::size_t>(player)).corrections, position, z}));
}

std::optional<PositionMessage> RefereeClient::take_correction(int player) {
    const std::lock_guard lock(mutex_);
    Connection& connection = connections_.at(static_cast<std::size_t>(player));
    const std::optional<PositionMessage> order = std::exchange(connection.waiting, std::nullopt);
    connection.corrections = order ? order->corrections : connection.corrections;
    return order;
}

bool RefereeClient::is_lost() const {
    const std::lock_guard lock(mutex_);
    return lost_;
}

bool RefereeClient::before_tick(const Game& game, std::span<Input> inputs) {
    constexpr int reports_a_second = 20;
    const bool due = ticks_++ % ((game.rate() + reports_a_second - 1) / reports_a_second) == 0;
    const Scriptable* role = game.scriptable();
    bool corrected = false;
    for (std::size_t index = 0; role != nullptr && index < std::min(inputs.size(), connections_.size()); ++index) {
        const int player = static_cast<int>(index);
        const std::optional<Vec2> position = role->whereabouts(player);
        if (const std::optional<PositionMessage> back = take_correction(player); back && position) {
            inputs[index].commands.push_back(
                back->z ? role->command_to_place({back->position.x, back->position.y, *back->z})
                        : role->command_to_move(back->position));
            corrected = true;
        } else if (due && position) {
            const std::optional<Vec3> feet =
                game.inspectable() != nullptr ? game.inspectable()->position(player) : std::nullopt;
            report(player, *position, feet ? std::optional(feet->z) : std::nullopt);
        }
    }
    return corrected;
}

} // namespace tickyard::net
