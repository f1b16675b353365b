// Several machines and the network between them, in one process and on a clock of its own.
#pragma once

#include "net/online/guest_peer.h"
#include "net/online/host_peer.h"
#include "net/online/online_run.h"
#include "net/transport/simulated_network.h"
#include "tickyard/core/random.h"

#include "support/scratch.h"

#include <list>

namespace tickyard::testing {

/// Perfect wires from machine 0 to each of the others, until one is cut.
class Wires {
public:
    std::unique_ptr<net::Transport> plug(int machine);

    /// What is quick is lost, and what is reliable waits.
    void cut(int guest, bool is_cut) { wires_[guest].cut = is_cut; }

    /// Everything that has been sent, as someone listening in would see it.
    const std::string& overheard() const { return overheard_; }

private:
    class Plug;

    struct Wire {
        bool cut = false;
        /// The connection on it, or 0.
        int connection = 0;
        /// To the guest, and to the host.
        std::array<std::vector<net::Transport::Event>, 2> events;
    };

    std::map<int, Wire> wires_;
    int connections_ = 0;
    std::string overheard_;
};

struct Machine {
    /// What a seat's player does when the game is at a frame.
    using Player = std::function<Input(int seat, int frame)>;

    LoadedGame loaded;
    std::unique_ptr<net::Peer> peer;
    Player player;
    Diagnostics diagnostics;
    std::optional<Run> run;
    std::optional<net::OnlineRun> online;
    /// Of confirmed ticks.
    std::map<int, Hash> hashes;
    std::map<int, std::vector<Input>> inputs;
    std::vector<Sound> sounds;
    std::string notices;
    /// Its clock's speed. At 0 it is dead.
    double speed = 1;
    net::Seconds due = 0;

    int frame() const { return peer->rollback() != nullptr ? peer->rollback()->frame() : 0; }
    bool is_over() const { return peer->phase() == net::Peer::Phase::over; }
    std::string failure() const { return peer->failure() ? peer->failure()->what() : ""; }
};

class Network {
public:
    explicit Network(net::NetworkConditions conditions = {}, std::uint64_t seed = 0)
        : conditions_(conditions), random_{seed} {}

    static net::PeerOptions options(const LoadedGame& loaded, int players = 1, int delay = 0) {
        return {"open-sesame", {"1.0", loaded.identity}, players, delay};
    }

    Machine& host(const LoadedGame& loaded, int seats, net::PeerOptions options, Machine::Player player = {});
    Machine& join(const LoadedGame& loaded, net::PeerOptions options, Machine::Player player = {});

    /// For a machine that the test drives itself.
    std::unique_ptr<net::Transport> plug();

    Wires& wires() { return wires_; }
    std::list<Machine>& machines() { return machines_; }
    net::Seconds now() const { return now_; }
    const Scratch& folder() const { return folder_; }

    /// Each machine gets its turns at uneven times, as a window's frames come. Returns whether it came to be `done`.
    bool run(net::Seconds seconds, const std::function<bool()>& done = {});

    /// Until every machine that is alive has ended at this frame.
    bool run_to(int frame);

private:
    void update(Machine& machine);

    net::NetworkConditions conditions_;
    Random random_;
    JobPool jobs_{1};
    Scratch folder_;
    Wires wires_;
    int plugs_ = 0;
    net::Seconds now_ = 0;
    std::list<Machine> machines_;
};

/// The hash after each tick, in one process.
std::map<int, Hash> play_offline(const LoadedGame& loaded, const std::map<int, std::vector<Input>>& inputs);

} // namespace tickyard::testing
