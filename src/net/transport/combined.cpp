#include "net/transport/combined.h"

#include <array>

namespace tickyard::net {
namespace {

/// The first one's peers get the even numbers.
class CombinedTransport final : public Transport {
public:
    CombinedTransport(std::unique_ptr<Transport> first, std::unique_ptr<Transport> second)
        : ways_{std::move(first), std::move(second)} {}

    void connect(Seconds now) override { ways_[0]->connect(now); }
    void send(int peer, std::string_view bytes, Delivery delivery) override {
        way_to(peer).send(peer / 2, bytes, delivery);
    }
    void close(int peer) override { way_to(peer).close(peer / 2); }
    std::string fault() const override { return ways_[0]->fault() + ways_[1]->fault(); }
    std::size_t overhead() const override { return std::max(ways_[0]->overhead(), ways_[1]->overhead()); }

    std::vector<Event> poll(Seconds now) override {
        std::vector<Event> events;
        for (const int way : {0, 1}) {
            for (Event& event : way_to(way).poll(now)) {
                events.push_back({event.kind, 2 * event.peer + way, std::move(event.bytes)});
            }
        }
        return events;
    }

    void flush(Seconds now) override {
        for (const std::unique_ptr<Transport>& way : ways_) {
            way->flush(now);
        }
    }

private:
    Transport& way_to(int peer) { return *ways_[static_cast<std::size_t>(peer % 2)]; }

    std::array<std::unique_ptr<Transport>, 2> ways_;
};

} // namespace

std::unique_ptr<Transport> combine_transports(std::unique_ptr<Transport> first, std::unique_ptr<Transport> second) {
    return std::make_unique<CombinedTransport>(std::move(first), std::move(second));
}

} // namespace tickyard::net
