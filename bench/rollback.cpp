// The worst that one frame of an online game can be asked to do, in a busy fight.
#include "games.h"
#include "plain_loop.h"
#include "race.h"

#include "net/online/rollback.h"
#include "sand/sand.h"

#include <fmt/core.h>

namespace tickyard::bench {
namespace {

constexpr int warming_ticks = 120;
constexpr int ticks_a_rollback = net::Rollback::most_predicted + 1;
constexpr int rollbacks_a_round = 20;

/// Everyone runs, jumps, sweeps the aim round and keeps firing. They are healed so that the fight does not end.
std::vector<Input> fighting(int frame) {
    std::vector<Input> inputs(most_players);
    for (int seat = 0; seat < most_players; ++seat) {
        Input& input = inputs[static_cast<std::size_t>(seat)];
        const int time = frame + 17 * seat;
        input.left = {static_cast<std::int8_t>(time / 40 % 3 == 0 ? -100 : 100), 0};
        input.right = {static_cast<std::int8_t>(time / 25 % 2 == 0 ? -100 : 100),
                       static_cast<std::int8_t>(time % 100 - 60)};
        input.buttons.set(Button::r2);
        input.buttons.set(Button::cross, time % 45 < 10);
        if (frame == 0) {
            input.commands = {"give multi_shot", "give rapid_fire", "give large_clip", "give fast_reload",
                              seat % 2 == 0 ? "give explosion" : "give fire_trail"};
        }
        input.commands.emplace_back("heal");
    }
    return inputs;
}

void step(Game& game, int frame, JobPool& jobs) {
    Tick tick{jobs};
    game.step(fighting(frame), tick);
    for (const Outcome& outcome : tick.outcomes) {
        if (outcome.result == Outcome::Result::refused) {
            throw std::runtime_error(outcome.reason);
        }
    }
}

/// It has run as far as it may on guesses, and has just been told that the first of them was wrong.
net::Rollback misled(const Game& game, int frame, JobPool& jobs) {
    net::Rollback rollback(game.clone(), frame, most_players, 0, jobs);
    while (rollback.advance()) {
    }
    for (int later = frame; later < frame + ticks_a_rollback; ++later) {
        const std::vector<Input> inputs = fighting(later);
        for (int seat = 0; seat < most_players; ++seat) {
            rollback.inputs().add(seat, inputs[static_cast<std::size_t>(seat)]);
        }
    }
    return rollback;
}

} // namespace

Result rollback() {
    JobPool alone(1);
    DiskFiles files(TICKYARD_SOURCE "/examples/mines");
    const std::unique_ptr<Game> game =
        load_with(sand::kind().load, files, "game.yaml")->start({.players = most_players});
    std::map<int, std::unique_ptr<Game>> moments;
    int frame = 0;
    for (; std::ssize(moments) <= rollbacks_a_round; ++frame) {
        if (frame >= warming_ticks && frame % ticks_a_rollback == 0) {
            moments[frame] = game->clone();
        }
        step(*game, frame, alone);
    }

    std::vector<net::Rollback> waiting;
    const auto prepare = [&] {
        waiting.clear();
        waiting.reserve(rollbacks_a_round);
        for (auto moment = moments.begin(); std::ssize(waiting) < rollbacks_a_round; ++moment) {
            waiting.push_back(misled(*moment->second, moment->first, alone));
        }
    };
    const auto ours = [&] {
        for (net::Rollback& each : waiting) {
            const bool whole = each.resimulate() == net::Rollback::most_predicted && each.advance();
            if (!whole || std::ssize(each.confirm(each.frame())) != ticks_a_rollback ||
                each.hash_after(each.frame() - 1) != moments.at(each.frame())->hash()) {
                throw std::runtime_error("a rollback did not come to the state of the straight run");
            }
        }
    };
    const PlainLoop start(scattered);
    PlainLoop plain = start;
    const auto theirs = [&] {
        plain = start;
        for (int tick = 0; tick < rollbacks_a_round; ++tick) {
            plain.step();
        }
    };
    return race(rollbacks_a_round, ours, {{"a step of the plain sand loop", theirs}}, prepare);
}

} // namespace tickyard::bench
