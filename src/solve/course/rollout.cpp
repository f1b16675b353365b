#include "solve/course/rollout.h"

#include "solve/course/survey.h"
#include "tickyard/core/maths.h"

namespace tickyard::solve {
namespace {

constexpr float longest_run = 30;
constexpr float longest_flight_seconds = 12;

/// How long the player waits while nothing nearby changes.
constexpr float waiting_seconds = 4;
constexpr float long_wait_seconds = 30;

/// Ticks that errors may take from the budget in one rollout.
constexpr int most_wasted = 5'000;

/// Tells when something is in the way of a run.
class ObstacleDetector {
public:
    explicit ObstacleDetector(const Bot& bot)
        : tuning_(bot.world().tuning(0)), last_(bot.feet()), health_(bot.player().body.health),
          respawns_(bot.player().respawns) {}

    /// After each tick.
    Obstacle detect(const Bot& bot) {
        const Vec2 moved = flat(bot.feet() - std::exchange(last_, bot.feet()));
        const float onward = dot(moved, bot.way());
        const float crawl = 0.1f * tuning_.run * tuning_.dt();
        // It takes a while to turn round and get going.
        const bool started = bot.segment.ticks > tuning_.ticks(0.8f) || best_ > 3 * crawl;
        stuck_ticks_ = started && length(moved) < crawl ? stuck_ticks_ + 1 : 0;
        best_ = bot.segment.ticks > 3 ? std::max(best_, onward) : 0;
        if (!bot.is_standing() || bot.player().body.health < health_ || bot.player().respawns != respawns_) {
            return Obstacle::edge;
        }
        if (bot.segment.move.aimed && length(bot.segment.move.aim - flat(last_)) < 0.3f) {
            return Obstacle::arrival;
        }
        return started && onward < std::max(0.62f * best_, crawl) ? Obstacle::wall : Obstacle::none;
    }

    bool is_stuck() const { return stuck_ticks_ > 3; }

private:
    course::Tuning tuning_;
    Vec3 last_;
    float health_;
    int respawns_;
    float best_ = 0;
    int stuck_ticks_ = 0;
};

class RolloutRunner {
public:
    RolloutRunner(Rollout& rollout, const SearchState& known)
        : rollout_(rollout), task_(rollout.task), known_(known), closest_(known.closest),
          start_(known.graph.bot_at(task_.node, rollout.ticks)), tuning_(start_.world().tuning(0)),
          home_(known.graph.locations[known.graph.nodes[task_.node].location]) {
        rollout.start = known.graph.is_kept(task_.node) ? nullptr : std::make_unique<Bot>(start_);
        for (std::size_t objective = 0; objective < known.objectives.size(); ++objective) {
            if (const std::optional<Vec3>& at = known.objectives[objective].at;
                closest_[objective] > 0 &&
                (!at || (known.objectives[objective].kind == Objective::Kind::goal &&
                         length(*at - start_.feet()) < closest_[objective] + 2 * longest_run))) {
                watched_.push_back(objective);
            }
        }
    }

    void go() {
        switch (task_.kind) {
        case Task::Kind::runs:
            for (int direction = 0; direction < static_cast<int>(direction_count); ++direction) {
                if (home_.run_up_classes[static_cast<std::size_t>(direction)] == 0) {
                    run({flat(direction_of(45.0f * static_cast<float>(direction)))}, direction);
                }
            }
            break;
        case Task::Kind::aim:
            run(task_.move, 0);
            break;
        case Task::Kind::jumps:
            leap(Pace::run, {&known_.jump, 1});
            leap(Pace::sprint, {&known_.jump, 1});
            break;
        case Task::Kind::tricks:
            leap(Pace::sprint, known_.tricks);
            break;
        case Task::Kind::wait:
            wait(waiting_seconds);
            break;
        case Task::Kind::long_wait:
            wait(long_wait_seconds);
            break;
        case Task::Kind::press_in_place:
            press_in_place();
            break;
        }
    }

private:
    Bot start_segment(const Move& move) {
        Bot bot(start_);
        bot.begin(move);
        from_ = no_index;
        return bot;
    }

    void record_approach(const Bot& bot, std::size_t objective, float distance) {
        if (distance < closest_[objective] || distance == 0) {
            closest_[objective] = distance;
            std::erase_if(rollout_.approaches, [&](const Rollout::Approach& each) {
                return each.objective == objective && each.distance > 0;
            });
            rollout_.approaches.push_back({objective, bot.segment, distance});
        }
    }

    /// False if there is no going on.
    bool step(Bot& bot) {
        if (wasted_ > most_wasted) {
            rollout_.exits.push_back({bot.segment, from_});
            return false;
        }
        const auto entered = [&] {
            return bot.world().state.progress.goals.size() + bot.world().state.progress.forbidden.size();
        };
        const std::size_t entered_before = entered();
        const int respawns = bot.player().respawns;
        ground_ = bot.is_standing() ? bot.feet() : ground_;
        ++rollout_.ticks;
        try {
            bot.step();
        } catch (const Error& error) {
            rollout_.ticks += cost_of(error);
            wasted_ += cost_of(error);
            rollout_.exits.push_back({bot.segment, from_, std::nullopt, error});
            return false;
        }
        if (bot.has_finished() || entered() != entered_before) {
            for (std::size_t objective = 0; objective < known_.objectives.size(); ++objective) {
                if (known_.objectives[objective].is_met(bot) && !known_.objectives[objective].is_met(start_)) {
                    record_approach(bot, objective, 0);
                }
            }
        }
        for (const std::size_t objective : watched_) {
            if (const Objective& each = known_.objectives[objective]; each.at && closest_[objective] > 0) {
                record_approach(bot, objective, std::max(length(*each.at - bot.feet()) - each.radius, 0.001f));
            } else if (closest_[objective] > 0 && each.is_met(bot)) {
                record_approach(bot, objective, 0);
            }
        }
        if (bot.has_finished() || bot.player().respawns != respawns) {
            rollout_.exits.push_back({bot.segment, from_, bot.has_finished() ? std::nullopt : std::optional(ground_)});
        }
        return !bot.has_finished();
    }

    const LocationInfo& last() const { return from_ == no_index ? home_.info : rollout_.arrivals[from_].info; }

    /// Returns the location, if it is a known one.
    const Location* arrive(const Bot& bot, LocationInfo info) {
        const Index location = known_.graph.find(info.key);
        if (const std::optional<Error> error =
                location != no_index || rollout_.view_error ? std::nullopt : error_in_view(bot.game())) {
            rollout_.ticks += cost_of(*error);
            rollout_.view_error = {bot.segment, from_, std::nullopt, error};
        }
        rollout_.arrivals.push_back(
            {bot.segment, std::move(info), from_, location == no_index ? std::make_unique<Bot>(bot) : nullptr});
        from_ = static_cast<Index>(rollout_.arrivals.size() - 1);
        return location != no_index ? &known_.graph.locations[location] : nullptr;
    }

    void land(Bot& bot) {
        bool going = true;
        fly(bot, [&] { return going = step(bot); });
        if (going) {
            arrive(bot, known_.info_of(bot, last()));
        }
    }

    /// Runs until it is stopped, or joins an earlier run in the same direction that had as long a run-up.
    void run(const Move& move, int direction) {
        Bot bot = start_segment(move);
        ObstacleDetector detector(bot);
        Hash cell = cell_of(bot.feet());
        Obstacle launched = Obstacle::none;
        for (float gone = 0;
             gone < longest_run && bot.segment.ticks < tuning_.ticks(longest_flight_seconds) && step(bot);) {
            gone = length(flat(bot.feet() - start_.feet()));
            const auto run_up_class = static_cast<std::uint8_t>(gone < 2.5f ? 1 : (gone < 6 ? 2 : 3));
            const Obstacle obstacle = detector.detect(bot);
            if (obstacle != Obstacle::none && std::exchange(launched, obstacle) != obstacle) {
                const Segment run_up{move, std::max(bot.segment.ticks - tuning_.rate, 0)};
                const Hash key =
                    move.aimed ? 0 : hash_combine(last().key, static_cast<Hash>(direction) * 4 + run_up_class);
                rollout_.take_offs.push_back({run_up, from_, obstacle, ground_, key});
            }
            if (obstacle == Obstacle::edge) {
                land(bot);
                return;
            }
            const bool ends = detector.is_stuck() || obstacle == Obstacle::arrival;
            if (std::exchange(cell, cell_of(bot.feet())) == cell && !ends) {
                continue;
            }
            const Location* location = arrive(bot, known_.info_of(bot, last()));
            if (ends || (!move.aimed && location != nullptr &&
                         location->run_up_classes[static_cast<std::size_t>(direction)] >= run_up_class)) {
                return;
            }
            // A run that is near its longest claims no cells, so that others go on from there.
            rollout_.arrivals.back().direction = direction;
            rollout_.arrivals.back().run_up_class = move.aimed || gone > longest_run - 8 ? 0 : run_up_class;
        }
    }

    /// The ticks at which to press, for a run-up whose obstacle comes with the tick `at`.
    std::vector<int> leads(Bot& scout, Obstacle obstacle, bool tricks) {
        const int at = scout.segment.ticks - 1;
        const auto before = [&](float seconds) { return at - tuning_.ticks(seconds); };
        std::vector<int> all{before(0.3f), at - 1};
        if (obstacle == Obstacle::edge) {
            while (scout.player().body.modern.coyote_ticks_left > 1 && !scout.is_standing() && step(scout)) {
            }
            all = tricks ? std::vector{at - 1} : all;
            all.push_back(tuning_.profile == course::Profile::modern ? scout.segment.ticks - 1 : at);
        } else if (scout.segment.move.pace == Pace::run) {
            all = {before(0.4f), before(0.25f), before(0.12f), at + 2};
        }
        // Without scripts ticks are cheap, and a classic jump can only be aimed by when it starts.
        if (!tricks && (start_.world().simulation() == nullptr || tuning_.profile == course::Profile::classic)) {
            for (int tenths = 1; tenths <= (task_.move.aimed ? 8 : 4); ++tenths) {
                all.push_back(before(0.1f * static_cast<float>(tenths)));
            }
            all.push_back(scout.segment.ticks);
        }
        std::ranges::for_each(all, [](int& lead) { lead = std::max(lead, 1); });
        std::ranges::sort(all);
        all.erase(std::unique(all.begin(), all.end()), all.end());
        return all;
    }

    void leap(Pace pace, std::span<const Technique> techniques) {
        Move move = task_.move;
        move.pace = pace;
        Bot scout = start_segment(move);
        ObstacleDetector detector(scout);
        Obstacle obstacle = Obstacle::none;
        while (obstacle != task_.obstacle && obstacle != Obstacle::edge && !detector.is_stuck() &&
               scout.segment.ticks < 2 * tuning_.rate) {
            if (!step(scout)) {
                return;
            }
            obstacle = detector.detect(scout);
        }
        const int edge = scout.segment.ticks - 1;
        Bot run_up = start_segment(move);
        const auto press = [&](const Technique& technique) {
            Bot bot(run_up);
            bot.segment.move.technique = &technique;
            bot.segment.move.lead = bot.segment.ticks;
            from_ = no_index;
            ground_ = task_.at;
            land(bot);
        };
        const std::vector<int> ticks = leads(scout, obstacle, task_.kind == Task::Kind::tricks);
        while (run_up.segment.ticks <= ticks.back()) {
            if (obstacle == Obstacle::edge && pace == Pace::run && run_up.segment.ticks == edge) {
                press(known_.drop);
            }
            if (std::ranges::binary_search(ticks, run_up.segment.ticks)) {
                std::ranges::for_each(techniques, press);
            }
            from_ = no_index;
            if (!step(run_up)) {
                return;
            }
        }
    }

    void wait(float patience) {
        Bot bot = start_segment({.pace = Pace::stand});
        const int glance = tuning_.ticks(0.1f);
        for (int last_change = 0;
             bot.segment.ticks < std::min(last_change + tuning_.ticks(patience), tuning_.ticks(3 * patience)) &&
             step(bot);) {
            if (bot.segment.ticks % glance != 0 || !bot.is_standing()) {
                continue;
            }
            if (LocationInfo info = known_.info_of(bot, last()); info.key != last().key) {
                arrive(bot, std::move(info));
                last_change = bot.segment.ticks;
            }
        }
    }

    void press_in_place() {
        const auto press = [&](const Technique& technique) {
            Bot bot = start_segment({{0, 1}, false, Pace::stand, &technique, 1});
            land(bot);
        };
        press(known_.jump);
        std::ranges::for_each(std::span(known_.tricks).first(known_.plain_tricks), press);
    }

    Rollout& rollout_;
    const Task& task_;
    const SearchState& known_;
    std::vector<float> closest_;
    /// The goals that it might come nearer to, and the conditions.
    std::vector<std::size_t> watched_;
    const Bot start_;
    const course::Tuning tuning_;
    const Location& home_;
    /// The latest arrival of the segment that is being played, and where the player last stood.
    Index from_ = no_index;
    Vec3 ground_;
    int wasted_ = 0;
};

} // namespace

void fly(Bot& bot, FunctionRef<bool()> step) {
    const course::Tuning& tuning = bot.world().tuning(0);
    const Technique* technique = bot.segment.move.technique;
    const int begun = technique != nullptr ? bot.segment.move.lead : bot.segment.ticks;
    const int whole =
        begun + (technique != nullptr && technique->runs_whole ? static_cast<int>(technique->ticks.size()) : 0);
    // A press that does not take the player off the ground is given a moment to do whatever it does.
    const int moment = whole + (technique != nullptr ? tuning.ticks(0.3f) : 0);
    const int last = whole + tuning.ticks(longest_flight_seconds);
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
