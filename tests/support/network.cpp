#include "support/network.h"

namespace tickyard::testing {

class Wires::Plug final : public net::Transport {
public:
    Plug(Wires& wires, int machine) : wires_(wires), machine_(machine) {}

    void connect(net::Seconds /*now*/) override {
        Wire& wire = wires_.wires_[machine_];
        if (wire.cut) {
            own_.push_back({Event::Kind::left});
            return;
        }
        wire.connection = ++wires_.connections_;
        wire.events[0] = {{Event::Kind::joined, wire.connection}};
        wire.events[1].push_back({Event::Kind::joined, wire.connection});
    }

    void send(int peer, std::string_view bytes, net::Delivery delivery) override {
        wires_.overheard_ += wires_.overheard_.size() < 100'000 ? bytes : "";
        Wire* wire = wire_of(peer);
        if (wire != nullptr && (!wire->cut || delivery == net::Delivery::reliable)) {
            wire->events[outwards()].push_back({Event::Kind::message, peer, std::string(bytes)});
        }
    }

    void close(int peer) override {
        if (Wire* wire = wire_of(peer)) {
            wire->events[outwards()].push_back({Event::Kind::left, peer});
            wire->events[1 - outwards()].clear();
            wire->connection = 0;
        }
    }

    std::vector<Event> poll(net::Seconds /*now*/) override {
        for (auto& [guest, wire] : wires_.wires_) {
            if (!wire.cut && (machine_ == 0 || machine_ == guest)) {
                std::ranges::move(std::exchange(wire.events[1 - outwards()], {}), std::back_inserter(own_));
            }
        }
        return std::exchange(own_, {});
    }

    void flush(net::Seconds /*now*/) override {}
    std::size_t overhead() const override { return 40; }

private:
    std::size_t outwards() const { return machine_ == 0 ? 0 : 1; }

    Wire* wire_of(int connection) {
        for (auto& [guest, wire] : wires_.wires_) {
            if (wire.connection == connection) {
                return &wire;
            }
        }
        return nullptr;
    }

    Wires& wires_;
    int machine_;
    std::vector<Event> own_;
};

std::unique_ptr<net::Transport> Wires::plug(int machine) {
    return std::make_unique<Plug>(*this, machine);
}

std::unique_ptr<net::Transport> Network::plug() {
    return net::with_simulated_network(wires_.plug(plugs_++), conditions_, random_.next());
}

Machine& Network::host(const LoadedGame& loaded, int seats, net::PeerOptions options, Machine::Player player) {
    const Setup setup{.players = seats};
    return machines_.emplace_back(
        Machine{loaded,
                std::make_unique<net::HostPeer>(plug(), loaded, std::move(options),
                                                net::HostStart{setup, loaded.content->start(setup)}, jobs_),
                std::move(player)});
}

Machine& Network::join(const LoadedGame& loaded, net::PeerOptions options, Machine::Player player) {
    return machines_.emplace_back(
        Machine{loaded, std::make_unique<net::GuestPeer>(plug(), loaded, std::move(options), "the host", jobs_),
                std::move(player)});
}

void Network::update(Machine& machine) {
    net::Peer& peer = *machine.peer;
    const net::Seconds now = 1000 + now_ * machine.speed;
    if (machine.run && machine.online) {
        const auto live = [&] {
            std::vector<Input> inputs;
            for (const int seat : machine.player ? peer.seats() : std::vector<int>()) {
                inputs.push_back(machine.player(seat, machine.frame()));
            }
            return inputs;
        };
        machine.online->update(now, live, [&machine, &run = *machine.run] {
            if (!run.failure()) {
                machine.hashes[run.frames() - 1] = run.game().hash();
                machine.inputs[run.frames() - 1] = run.inputs();
            }
        });
        machine.sounds.insert(machine.sounds.end(), peer.sounds().begin(), peer.sounds().end());
    } else {
        peer.update(now, {});
        if (peer.rollback() != nullptr) {
            machine.online.emplace(peer, machine.run.emplace(machine.loaded, peer.setup(), jobs_, machine.diagnostics),
                                   folder_ / "");
        }
    }
    for (const net::Peer::Notice& notice : peer.take_notices()) {
        machine.notices += notice.text + "\n";
    }
}

bool Network::run(net::Seconds seconds, const std::function<bool()>& done) {
    for (const net::Seconds end = now_ + seconds; now_ < end; now_ += 0.002) {
        for (Machine& machine : machines_) {
            if (machine.speed > 0 && now_ >= machine.due) {
                machine.due = now_ + random_.between(0.004f, 0.02f);
                update(machine);
            }
        }
        if (done && done()) {
            return true;
        }
    }
    return false;
}

bool Network::run_to(int frame) {
    for (Machine& machine : machines_) {
        machine.peer->stop_at(frame);
    }
    return run(120, [this] {
        return std::ranges::all_of(machines_, [](const Machine& each) { return each.is_over() || each.speed == 0; });
    });
}

std::map<int, Hash> play_offline(const LoadedGame& loaded, const std::map<int, std::vector<Input>>& inputs) {
    const std::unique_ptr<Game> game = loaded.content->start({.players = static_cast<int>(inputs.at(0).size())});
    JobPool jobs(1);
    std::map<int, Hash> hashes;
    for (const auto& [frame, given] : inputs) {
        Tick tick{jobs};
        game->step(given, tick);
        hashes[frame] = game->hash();
    }
    return hashes;
}

} // namespace tickyard::testing
