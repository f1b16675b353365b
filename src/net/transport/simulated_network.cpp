#include "net/transport/simulated_network.h"

#include "tickyard/core/random.h"

#include <map>

namespace tickyard::net {
namespace {

class SimulatedNetwork final : public Transport {
public:
    SimulatedNetwork(std::unique_ptr<Transport> inner, const NetworkConditions& conditions, std::uint64_t seed)
        : inner_(std::move(inner)), conditions_(conditions), random_{seed} {}

    void connect(Seconds now) override { inner_->connect(now); }
    std::string fault() const override { return inner_->fault(); }
    std::size_t overhead() const override { return inner_->overhead(); }

    void send(int peer, std::string_view bytes, Delivery delivery) override {
        const DelayedMessage message{peer, std::string(bytes), delivery};
        if (delivery == Delivery::reliable) {
            Seconds due = arrival();
            for (int tries = 0; tries < 8 && happens(conditions_.loss); ++tries) {
                due += 2 * conditions_.lag + 0.05;
            }
            last_reliable_[peer] = std::max(due, last_reliable_[peer]);
            held_.emplace(last_reliable_[peer], message);
            return;
        }
        for (int copies = happens(conditions_.duplication) ? 2 : 1; copies > 0; --copies) {
            if (!happens(conditions_.loss)) {
                held_.emplace(arrival(), message);
            }
        }
    }

    void close(int peer) override {
        forget(peer);
        inner_->close(peer);
    }

    std::vector<Event> poll(Seconds now) override {
        now_ = now;
        std::vector<Event> events = inner_->poll(now);
        for (const Event& event : events) {
            if (event.kind == Event::Kind::left) {
                forget(event.peer);
            }
        }
        return events;
    }

    void flush(Seconds now) override {
        for (; !held_.empty() && held_.begin()->first <= now; held_.erase(held_.begin())) {
            const DelayedMessage& message = held_.begin()->second;
            inner_->send(message.peer, message.bytes, message.delivery);
        }
        inner_->flush(now);
    }

private:
    struct DelayedMessage {
        int peer;
        std::string bytes;
        Delivery delivery;
    };

    bool happens(double chance) { return random_.between(0, 1) < chance; }
    Seconds arrival() { return now_ + conditions_.lag + conditions_.jitter * random_.between(-1, 1); }

    void forget(int peer) {
        std::erase_if(held_, [peer](const auto& each) { return each.second.peer == peer; });
        last_reliable_.erase(peer);
    }

    std::unique_ptr<Transport> inner_;
    NetworkConditions conditions_;
    Random random_;
    Seconds now_ = 0;
    std::multimap<Seconds, DelayedMessage> held_;
    std::map<int, Seconds> last_reliable_;
};

} // namespace

std::unique_ptr<Transport> with_simulated_network(std::unique_ptr<Transport> transport,
                                                  const NetworkConditions& conditions, std::uint64_t seed) {
    return std::make_unique<SimulatedNetwork>(std::move(transport), conditions, seed);
}

} // namespace tickyard::net
