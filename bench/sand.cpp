// The sand game against the loop that anyone would write first, on a square half full of sand and water.
#include "games.h"
#include "plain_loop.h"
#include "race.h"

#include "sand/probes.h"
#include "sand/sand.h"
#include "sand/world.h"

#include <fmt/core.h>

#include <xxhash.h>
#ifdef __x86_64__
#include <xxh_x86dispatch.h>
#endif

#include <chrono>

namespace tickyard::bench {
namespace {

constexpr int side = PlainLoop::side;
constexpr int falling_ticks = 32;

std::unique_ptr<Game> empty_game(int width, int height) {
    MemoryFiles files({{"game.yaml", fmt::format("kind: sand\nsize: [{}, {}]\n", width, height)}});
    return load_with(sand::kind().load, files, "game.yaml")->start({});
}

sand::World& world_of(Game& game) {
    return dynamic_cast<sand::World&>(game);
}

void run(Game& game, int ticks, JobPool& jobs) {
    for (int tick = 0; tick < ticks; ++tick) {
        Tick scratch{jobs};
        game.step(std::array<Input, 1>{}, scratch);
    }
}

/// The same atoms in both. Ours may have more room, above and to the right.
struct Start {
    explicit Start(PlainLoop::Filling matter_in_row, int room = side)
        : game(empty_game(room, room)), plain(matter_in_row) {
        sand::World& world = world_of(*game);
        const std::array codes{sand::air, world.materials().named("water"), world.materials().named("sand")};
        Random random{3};
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                world.state.atoms.put({x, room - side + y}, sand::new_atom(codes[plain.at(x, y)], random.next()));
            }
        }
    }

    void compare(Game& ours, const PlainLoop& theirs) const {
        const sand::World& world = world_of(ours);
        const auto tallies = atom_counts(world.state);
        for (const auto& [name, matter] : {std::pair("sand", PlainLoop::sand), {"water", PlainLoop::water}}) {
            const std::int64_t count = tallies[static_cast<std::uint8_t>(world.materials().named(name))].count;
            if (count != theirs.count(matter) || count != plain.count(matter)) {
                throw std::runtime_error(fmt::format("the counts of {} differ", name));
            }
        }
    }

    std::unique_ptr<Game> game;
    PlainLoop plain;
};

PlainLoop::Matter layered(int row, Random& /*random*/) {
    return static_cast<PlainLoop::Matter>(std::max(4 * row / side - 1, 0));
}

Result race_ticks(const Start& start, int threads) {
    JobPool jobs(threads);
    std::unique_ptr<Game> ours;
    PlainLoop theirs = start.plain;
    const auto step_ours = [&] {
        ours = start.game->clone();
        run(*ours, falling_ticks, jobs);
    };
    const auto step_theirs = [&] {
        theirs = start.plain;
        for (int tick = 0; tick < falling_ticks; ++tick) {
            theirs.step();
        }
    };
    const Result result = race(falling_ticks, step_ours, {{"a plain loop", step_theirs}});
    start.compare(*ours, theirs);
    return result;
}

} // namespace

Result sand_falling() {
    return race_ticks(Start(scattered), 1);
}

Result sand_falling_on_two() {
    Result result = race_ticks(Start(scattered), 2);
    result.peer_name += ", against two threads";
    return result;
}

Result sand_settled() {
    const Start start(layered);
    JobPool alone(1);
    run(*start.game, 2, alone);
    return race_ticks(start, 1);
}

Result snapshot() {
    const Start start(scattered);
    sand::Atoms& atoms = world_of(*start.game).state.atoms;
    std::unique_ptr<Game> kept;
    const auto ours = [&] {
        kept = start.game->clone();
        // Writing to each chunk is what makes the copies that the clone put off.
        for (int y = 0; y < side; y += sand::chunk_side) {
            for (int x = 0; x < side; x += sand::chunk_side) {
                atoms.overwrite({x, y}, atoms.at({x, y}));
            }
        }
        keep(static_cast<float>(start.game->hash() & 1));
    };
    const std::vector<char> bytes(sizeof(sand::Atom) * side * side, 1);
    std::vector<char> copy(bytes.size());
    const auto theirs = [&] {
        std::memcpy(copy.data(), bytes.data(), bytes.size());
        keep(static_cast<float>(XXH3_64bits(copy.data(), copy.size()) & 1));
    };
    constexpr int times = 50;
    return race(times, repeated(times, ours), {{"memcpy and XXH3", repeated(times, theirs)}});
}

void print_sand_sizes() {
    const auto microseconds = [](const std::function<void()>& work) { return 1e6 / race(1, work, {{"", work}}).ours; };
    JobPool alone(1);
    fmt::print("{:>11} {:>12} {:>18}\n", "world", "tick, us", "clone and hash, us");
    for (const int room : {side, 3240, sand::largest_side}) {
        const Start start(scattered, room);
        const double tick = microseconds([&] { run(*start.game->clone(), falling_ticks, alone); }) / falling_ticks;
        const double still = microseconds([&] { keep(static_cast<float>(start.game->clone()->hash() & 1)); });
        fmt::print("{:>4} x {:>4} {:>12.0f} {:>18.1f}\n", room, room, tick, still);
    }
    const Start start(scattered);
    PlainLoop plain = start.plain;
    const double step = microseconds([&] {
                            plain = start.plain;
                            for (int tick = 0; tick < falling_ticks; ++tick) {
                                plain.step();
                            }
                        }) /
                        falling_ticks;
    const double copy = microseconds([&] {
        plain = start.plain;
        keep(static_cast<float>(XXH3_64bits(plain.cells().data(), plain.cells().size()) & 1));
    });
    fmt::print("a step of the plain loop: {:.0f} us, or {:.0f} copies and hashes of its cells\n", step, step / copy);
}

} // namespace tickyard::bench
