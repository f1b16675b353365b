#include "net/transport/bad_line.h"

#include "tickyard/core/random.h"

#include <map>

namespace tickyard::net {
namespace {

class BadLine final : public Transport {
public:
    BadLine(std::unique_ptr<Transport> inner, const Faults& faults, std::uint64_t seed)
        : inner_(std::move(inner)), faults_(faults), random_{seed} {}

    void dial(Seconds now) override { inner_->dial(now); }
    std::string fault() const override { return inner_->fault(); }
    std::size_t overhead() const override { return inner_->overhead(); }

    void send(int peer, std::string_view bytes, Delivery delivery) override {
        const Parcel parcel{peer, std::string(bytes), delivery};
        if (delivery == Delivery::reliable) {
            Seconds due = arrival();
            for (int tries = 0; tries < 8 && happens(faults_.loss); ++tries) {
                due += 2 * faults_.lag + 0.05;
            }
            last_reliable_[peer] = std::max(due, last_reliable_[peer]);
            held_.emplace(last_reliable_[peer], parcel);
            return;
        }
        for (int copies = happens(faults_.duplication) ? 2 : 1; copies > 0; --copies) {
            if (!happens(faults_.loss)) {
                held_.emplace(arrival(), parcel);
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
            const Parcel& parcel = held_.begin()->second;
            inner_->send(parcel.peer, parcel.bytes, parcel.delivery);
        }
        inner_->flush(now);
    }

private:
    struct Parcel {
        int peer;
        std::string bytes;
        Delivery delivery;
    };

    bool happens(double chance) { return random_.between(0, 1) < chance; }
    Seconds arrival() { return now_ + faults_.lag + faults_.jitter * random_.between(-1, 1); }

    void forget(int peer) {
        std::erase_if(held_, [peer](const auto& each) { return each.second.peer == peer; });
        last_reliable_.erase(peer);
    }

    std::unique_ptr<Transport> inner_;
    Faults faults_;
    Random random_;
    Seconds now_ = 0;
    std::multimap<Seconds, Parcel> held_;
    std::map<int, Seconds> last_reliable_;
};

} // namespace

std::unique_ptr<Transport> with_faults(std::unique_ptr<Transport> transport, const Faults& faults, std::uint64_t seed) {
    return std::make_unique<BadLine>(std::move(transport), faults, seed);
}

} // namespace tickyard::net
