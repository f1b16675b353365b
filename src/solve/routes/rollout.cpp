// What each kind of task does with the stick and the buttons.
#include "solve/routes/rollout_log.h"
#include "tickyard/core/maths.h"

namespace tickyard::solve {
namespace {

constexpr float longest_flight_seconds = 12;

/// The longest after an edge that a game may still allow a jump.
constexpr float longest_grace_seconds = 0.3f;

/// A jump onto something that moves is tried after delays that are this far apart. Its round may take so long.
constexpr float delay_step_seconds = 0.2f;
constexpr float longest_delay_seconds = 6;

/// A button that opens a door is pressed after pushing against it for this long.
constexpr int contact_ticks = 3;

/// How long the player waits while nothing nearby changes.
constexpr float waiting_seconds = 4;
constexpr float long_wait_seconds = 30;

/// Lets go of the stick at an edge.
const Technique& drop() {
    static const Technique technique{"drop", {Input{}}, true};
    return technique;
}

/// Tells when something is in the way of a run.
class ObstacleDetector {
public:
    explicit ObstacleDetector(const Bot& bot)
        : first_(bot.footing()), last_(bot.feet()), object_count_(object_count_in(bot)) {}

    /// After each tick.
    Obstacle detect(const Bot& bot) {
        const Gait& gait = bot.level().gait;
        const Vec2 moved = bot.level().projection.across(bot.feet() - std::exchange(last_, bot.feet()));
        const float onward = dot(moved, bot.way());
        const float crawl = 0.1f * gait.run / static_cast<float>(gait.rate);
        // It takes a while to turn round and get going.
        const int ticks = bot.segment.ticks - bot.segment.move.delay;
        const bool started = ticks > gait.ticks(bot.is_climbing() ? 0.2f : 0.8f) || best_ > 3 * crawl;
        stuck_ticks_ = started && length(moved) < crawl ? stuck_ticks_ + 1 : 0;
        best_ = ticks > 3 ? std::max(best_, onward) : 0;
        if (!bot.is_standing() || bot.footing().health < first_.health || bot.footing().warps != first_.warps ||
            bot.has_failed()) {
            return Obstacle::edge;
        }
        if (bot.segment.move.aimed && length(bot.segment.move.aim - flat(last_)) < 0.3f) {
            return Obstacle::arrival;
        }
        if (const std::size_t count = object_count_in(bot);
            std::exchange(object_count_, count) > count && !bot.segment.move.aimed) {
            return Obstacle::pickup;
        }
        return started && onward < std::max(0.62f * best_, crawl) ? Obstacle::wall : Obstacle::none;
    }

    bool is_stuck() const { return stuck_ticks_ > 3; }

private:
    static std::size_t object_count_in(const Bot& bot) {
        return bot.level().has_scripts() && !bot.has_left() ? simulation_of(bot.game())->store().size() : 0;
    }

    Footing first_;
    Vec3 last_;
    std::size_t object_count_;
    float best_ = 0;
    int stuck_ticks_ = 0;
};

class RolloutRunner : RolloutLog {
public:
    using RolloutLog::RolloutLog;

    void go() {
        switch (task_.kind) {
        case Task::Kind::runs:
            for (int direction = 0; direction < static_cast<int>(direction_count); ++direction) {
                if ((gait_.directions >> direction & 1) != 0 &&
                    home_.run_up_classes[static_cast<std::size_t>(direction)] == 0) {
                    run({flat(direction_of(45.0f * static_cast<float>(direction)))}, direction);
                }
            }
            break;
        case Task::Kind::aim:
            run(task_.move, 0);
            break;
        case Task::Kind::jumps:
            leap(start_segment(task_.move), Pace::run, {&*level_.moves.jump, 1});
            if (gait_.sprints) {
                leap(start_segment(task_.move), Pace::sprint, {&*level_.moves.jump, 1});
            }
            break;
        case Task::Kind::tricks:
            level_.moves.jump ? leap(start_segment(task_.move), Pace::sprint, level_.moves.tricks)
                              : press_each(task_.move, gait_.ticks(gait_.run_up) + contact_ticks);
            break;
        case Task::Kind::timed_jumps:
            leap_after_delays();
            break;
        case Task::Kind::wait:
            wait(waiting_seconds);
            break;
        case Task::Kind::long_wait:
            wait(long_wait_seconds);
            break;
        case Task::Kind::press_in_place:
            press_each({{0, 1}, false, Pace::stand}, 1);
            break;
        }
    }

private:
    /// Runs until it is stopped, or joins an earlier run in the same direction that had as long a run-up.
    void run(const Move& move, int direction) {
        Bot bot = start_segment(move);
        ObstacleDetector detector(bot);
        const auto cell_now = [&] { return level_.fine_cell(bot.feet()); };
        Hash cell = cell_now();
        Obstacle launched = Obstacle::none;
        for (float gone = 0; gone < longest_run && bot.segment.ticks < gait_.ticks(longest_flight_seconds) &&
                             (step(bot) || bot.has_failed());) {
            gone = length(level_.projection.across(bot.feet() - start_.feet()));
            const auto run_up_class = static_cast<std::uint8_t>(gone < 2.5f ? 1 : (gone < 6 ? 2 : 3));
            const Obstacle obstacle = detector.detect(bot);
            if (obstacle == Obstacle::pickup ? level_.moves.jump && locate(bot).facts != last().facts
                                             : obstacle != Obstacle::none && !bot.is_climbing() &&
                                                   std::exchange(launched, obstacle) != obstacle) {
                const Segment run_up{move, std::max(bot.segment.ticks - gait_.ticks(gait_.run_up), 0)};
                const Index from = source_of(run_up);
                // From the side there are only two ways to come at a landmark.
                const Hash way = move.aimed ? hash_combine(task_.landmark, bot.way().x > 0 ? 1 : 2)
                                            : static_cast<Hash>(direction) * 4 + run_up_class;
                const Hash key = move.aimed && level_.projection.view == Plan::View::space
                                     ? 0
                                     : hash_combine(info_at(from).key + (obstacle == Obstacle::pickup ? 1 : 0), way);
                rollout_.take_offs.push_back({run_up, from, obstacle, ground_, key});
            }
            if (obstacle == Obstacle::edge) {
                const bool is_first = from_ == no_index;
                // A player who begins just above the floor gets nowhere by landing on it, and so runs on.
                if (bot.has_failed() || land(bot) != &home_ || !is_first ||
                    bot.footing().warps != start_.footing().warps) {
                    return;
                }
                detector = ObstacleDetector(bot);
                launched = Obstacle::none;
            }
            const bool ends = detector.is_stuck() || obstacle == Obstacle::arrival;
            if (std::exchange(cell, cell_now()) == cell && !ends) {
                continue;
            }
            const Location* location = arrive(bot, locate(bot));
            if (ends || (!move.aimed && location != nullptr &&
                         location->run_up_classes[static_cast<std::size_t>(direction)] >= run_up_class)) {
                return;
            }
            // A run that is near its longest claims no cells, so that others go on from there.
            rollout_.arrivals.back().direction = direction;
            rollout_.arrivals.back().run_up_class = move.aimed || gone > longest_run - 8 ? 0 : run_up_class;
        }
    }

    /// Whether a jump still works on the next tick, for a player who went over an edge with the tick `at`.
    bool may_jump_later(const Bot& scout, int at) {
        if (scout.footing().may_jump_late || !level_.moves.jump ||
            scout.segment.ticks > at + gait_.ticks(longest_grace_seconds)) {
            return scout.footing().may_jump_late.value_or(false);
        }
        Bot bot(scout);
        bot.segment.move.technique = &*level_.moves.jump;
        bot.segment.move.lead = bot.segment.ticks;
        return step(bot) && step(bot) && bot.footing().rise > 0;
    }

    /// The ticks at which to press, for a run-up whose obstacle comes with the tick `at`.
    std::vector<int> leads(Bot& scout, Obstacle obstacle, bool tricks) {
        const int at = scout.segment.ticks - 1;
        const auto before = [&](float seconds) { return at - gait_.ticks(seconds); };
        std::vector<int> all{before(0.3f), at - 1};
        if (obstacle == Obstacle::edge) {
            while (!scout.has_finished() && !scout.is_standing() && may_jump_later(scout, at) && step(scout)) {
            }
            all = tricks ? std::vector{at - 1} : all;
            all.push_back(scout.segment.ticks - 1);
        } else if (scout.segment.move.pace == Pace::run) {
            all = {before(0.4f), before(0.25f), before(0.12f), at + 2};
        } else if (tricks) {
            all.push_back(at + contact_ticks);
        }
        if (!tricks && gait_.tries_many_timings) {
            for (int tenths = 1; tenths <= (task_.move.aimed ? 8 : 4); ++tenths) {
                all.push_back(before(0.1f * static_cast<float>(tenths)));
            }
            all.push_back(scout.segment.ticks);
        }
        std::ranges::for_each(all, [&](int& lead) { lead = std::max(lead, scout.segment.move.delay + 1); });
        std::ranges::sort(all);
        all.erase(std::unique(all.begin(), all.end()), all.end());
        return all;
    }

    void leap_after_delays() {
        Move move = task_.move;
        move.pace = Pace::sprint;
        move.delay = gait_.ticks(longest_delay_seconds);
        for (Bot bot = start_segment(move); bot.segment.ticks < move.delay && step(bot) && bot.is_standing();) {
            if (bot.segment.ticks % gait_.ticks(delay_step_seconds) == 0) {
                Bot ready(bot);
                ready.segment.move.delay = bot.segment.ticks;
                leap(std::move(ready), Pace::sprint, {&*level_.moves.jump, 1});
                begin_again();
            }
        }
    }

    void leap(Bot run_up, Pace pace, std::span<const Technique> techniques) {
        run_up.segment.move.pace = pace;
        Bot scout(run_up);
        ObstacleDetector detector(scout);
        Obstacle obstacle = Obstacle::none;
        while (obstacle != task_.obstacle && obstacle != Obstacle::edge && !detector.is_stuck() &&
               scout.segment.ticks < run_up.segment.ticks + 2 * gait_.rate) {
            if (!step(scout) && !scout.has_failed()) {
                return;
            }
            obstacle = detector.detect(scout);
        }
        const int edge = scout.segment.ticks - 1;
        const auto press = [&](const Technique& technique) {
            Bot bot(run_up);
            bot.segment.move.technique = &technique;
            bot.segment.move.lead = bot.segment.ticks;
            begin_again();
            ground_ = task_.at;
            land(bot);
        };
        const std::vector<int> ticks = leads(scout, obstacle, task_.kind != Task::Kind::jumps);
        while (run_up.segment.ticks <= ticks.back()) {
            if (obstacle == Obstacle::edge && pace == Pace::run && run_up.segment.ticks == edge) {
                press(drop());
            }
            if (std::ranges::binary_search(ticks, run_up.segment.ticks)) {
                std::ranges::for_each(techniques, press);
            }
            begin_again();
            if (!step(run_up)) {
                return;
            }
        }
    }

    void wait(float patience) {
        Bot bot = start_segment({.pace = Pace::stand});
        const int glance = gait_.ticks(0.1f);
        std::set<Hash> seen{home_.info.key};
        for (int last_change = 0;
             bot.segment.ticks < std::min(last_change + gait_.ticks(patience), gait_.ticks(3 * patience)) &&
             step(bot);) {
            if (bot.segment.ticks % glance != 0 || !bot.is_standing()) {
                continue;
            }
            if (LocationInfo info = locate(bot); info.key != last().key) {
                last_change = seen.insert(info.key).second ? bot.segment.ticks : last_change;
                arrive(bot, std::move(info));
            }
        }
    }

    void press_each(const Move& move, int lead) {
        const auto press = [&](const Technique& technique) {
            Bot bot = start_segment({move.aim, move.aimed, move.pace, &technique, lead});
            land(bot);
        };
        if (level_.moves.jump) {
            press(*level_.moves.jump);
        }
        std::ranges::for_each(std::span(level_.moves.tricks).first(level_.moves.plain_tricks), press);
    }
};

} // namespace

void fly(Bot& bot, FunctionRef<bool()> step) {
    const Gait& gait = bot.level().gait;
    const Technique* technique = bot.segment.move.technique;
    const int begun = technique != nullptr ? bot.segment.move.lead : bot.segment.ticks;
    const int whole =
        begun + (technique != nullptr && technique->runs_whole ? static_cast<int>(technique->ticks.size()) : 0);
    // A press that does not take the player off the ground is given a moment to do whatever it does.
    const int moment = whole + (technique != nullptr ? gait.ticks(0.3f) : 0);
    const int last = whole + gait.ticks(longest_flight_seconds);
    for (bool left = false; bot.segment.ticks < last;) {
        left = left || !bot.is_standing();
        if ((bot.is_standing() && bot.segment.ticks >= (left ? std::max(whole, begun + 1) : moment)) || !step()) {
            return;
        }
    }
}

void run_rollout(Rollout& rollout, const SearchState& known) {
    RolloutRunner(rollout, known).go();
}

} // namespace tickyard::solve
