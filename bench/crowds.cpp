// What a crowd costs: of fighters in a tick, and of clients at a referee.
#include "race.h"
#include "yard.h"

#include "net/referee_client.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

#include <ctime>
#include <numeric>

namespace tickyard::bench {
namespace {

using namespace std::chrono_literals;

double thread_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

/// Milliseconds of each tick, over 20 s in which all of them make for the player from all over the yard.
std::vector<double> fight(const Yard& yard, int fighters) {
    std::string text = yard.text();
    Random random{10};
    for (int index = -1; index < fighters; ++index) {
        const Vec3 at = yard.free_point(random, 0.7f, 0.7f, 0.69f);
        text += fmt::format("{} n{} at={},{},0\n", index < 0 ? "spawn" : "fighter", index + 1, at.x, at.y);
    }
    const std::unique_ptr<Game> game = course_from(text, "fighters: { engage: 200 }")->start({});
    JobPool alone(1);
    std::vector<double> times;
    for (int done = 0; done < 20 * game->rate(); ++done) {
        Tick tick{alone};
        const double start = thread_seconds();
        game->step(std::vector<Input>(1), tick);
        times.push_back(1000 * (thread_seconds() - start));
    }
    return times;
}

/// The share of a core that a referee uses, for clients that each send 20 moves a second from another thread.
double referee_load(const PassabilityGrid& grid, int clients) {
    constexpr int rounds = 60;
    constexpr int slices = 25;
    net::Referee referee(grid, 15);
    net::Socket socket(net::Address{}, {.peers = net::Socket::most_peers});
    const net::Address address{.port = socket.port()};
    std::atomic<bool> measuring = false;
    double busy = 0;
    std::jthread server([&](const std::stop_token& stop) {
        double last = 0;
        net::serve(referee, socket, [&] {
            const double now = thread_seconds();
            busy += measuring ? now - last : 0;
            last = now;
            return !stop.stop_requested();
        });
    });
    net::RefereeClient crowd(address, clients);
    const auto start = std::chrono::steady_clock::now();
    measuring = true;
    for (int slice = 0; slice < rounds * slices; ++slice) {
        const int round = slice / slices;
        for (int client = slice % slices; client < clients; client += slices) {
            const Vec3 at = direction_of(static_cast<float>(client + round)) * 20;
            crowd.take_correction(client);
            crowd.report(client, {at.x, at.y});
        }
        std::this_thread::sleep_until(start + (slice + 1) * 2ms);
    }
    measuring = false;
    const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - start;
    std::this_thread::sleep_for(200ms);
    server = {};
    if (crowd.is_lost() || passed > 3.3s || referee.stats().moves != std::int64_t{clients} * rounds) {
        throw std::runtime_error(fmt::format("with {} clients, {} moves arrived in {:.1f} s", clients,
                                             referee.stats().moves, passed.count()));
    }
    return busy / passed.count();
}

} // namespace

void print_crowds() {
    const Yard yard;
    fmt::print("{:>8} {:>13} {:>16}\n", "fighters", "mean tick ms", "longest tick ms");
    for (const int fighters : {10, 100, 1000}) {
        const std::vector<double> times = fight(yard, fighters);
        fmt::print("{:>8} {:>13.3f} {:>16.1f}\n", fighters,
                   std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()),
                   std::ranges::max(times));
    }
    const std::shared_ptr<const course::Course> field = course_from("box at=0,0,-1 size=2000,2000,1\n");
    fmt::print("\n{:>8} {:>12}\n", "clients", "% of a core");
    for (const int clients : {100, 1000, net::Socket::most_peers}) {
        fmt::print("{:>8} {:>12.1f}\n", clients, 100 * referee_load(field->grid(GridEncoding::mesh).grid, clients));
    }
}

} // namespace tickyard::bench
