#include "race.h"

#include <algorithm>
#include <chrono>

namespace tickyard::bench {
namespace {

volatile float sink = 0;

} // namespace

std::function<void()> repeated(int times, std::function<void()> work) {
    return [times, work = std::move(work)] {
        for (int time = 0; time < times; ++time) {
            work();
        }
    };
}

double seconds_for(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void keep(float result) {
    sink = result;
}

Result race(double operations, const std::function<void()>& ours, const std::vector<Peer>& peers,
            const std::function<void()>& prepare) {
    constexpr int rounds = 9;
    std::vector<double> our_times;
    std::vector<std::vector<double>> peer_times(peers.size());
    for (int round = 0; round < rounds; ++round) {
        prepare();
        our_times.push_back(seconds_for(ours));
        for (std::size_t i = 0; i < peers.size(); ++i) {
            peer_times[i].push_back(seconds_for(peers[i].work));
        }
    }
    Result result{.ours = operations / median(our_times)};
    for (std::size_t i = 0; i < peers.size(); ++i) {
        const double speed = operations / median(peer_times[i]);
        if (speed > result.peer) {
            result = {result.ours, speed, peers[i].name};
        }
    }
    return result;
}

} // namespace tickyard::bench
