#include "solve/course/outing.h"

#include "solve/course/survey.h"
#include "tickyard/core/maths.h"

namespace tickyard::solve {
namespace {

constexpr float longest_run = 30;
constexpr float longest_flight_seconds = 12;

/// How long he stands with nothing changing round him.
constexpr float waiting_seconds = 4;
constexpr float lingering_seconds = 30;

/// Ticks that errors may take from the budget in one outing.
constexpr int most_wasted = 5'000;

/// Tells when something is in the way of a run.
class Feeler {
public:
    explicit Feeler(const Pilot& pilot)
        : tuning_(pilot.world().tuning(0)), last_(pilot.feet()), health_(pilot.player().body.health),
          respawns_(pilot.player().respawns) {}

    /// After each tick.
    Obstacle feel(const Pilot& pilot) {
        const Vec2 moved = flat(pilot.feet() - std::exchange(last_, pilot.feet()));
        const float onward = dot(moved, pilot.way());
        const float crawl = 0.1f * tuning_.run * tuning_.dt();
        // It takes a while to turn round and get going.
        const bool started = pilot.leg.ticks > tuning_.ticks(0.8f) || best_ > 3 * crawl;
        stuck_ticks_ = started && length(moved) < crawl ? stuck_ticks_ + 1 : 0;
        best_ = pilot.leg.ticks > 3 ? std::max(best_, onward) : 0;
        if (!pilot.is_standing() || pilot.player().body.health < health_ || pilot.player().respawns != respawns_) {
            return Obstacle::edge;
        }
        if (pilot.leg.move.aimed && length(pilot.leg.move.aim - flat(last_)) < 0.3f) {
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

class Rambler {
public:
    Rambler(Outing& outing, const Knowledge& known)
        : outing_(outing), task_(outing.task), known_(known), closest_(known.closest),
          start_(known.atlas.pilot_at(task_.node, outing.ticks)), tuning_(start_.world().tuning(0)),
          home_(known.atlas.spots[known.atlas.nodes[task_.node].spot]) {
        outing.start = known.atlas.is_kept(task_.node) ? nullptr : std::make_unique<Pilot>(start_);
        for (std::size_t mark = 0; mark < known.marks.size(); ++mark) {
            if (const std::optional<Vec3>& at = known.marks[mark].at;
                closest_[mark] > 0 && (!at || (known.marks[mark].kind == Mark::Kind::goal &&
                                               length(*at - start_.feet()) < closest_[mark] + 2 * longest_run))) {
                watched_.push_back(mark);
            }
        }
    }

    void go() {
        switch (task_.kind) {
        case Task::Kind::runs:
            for (int direction = 0; direction < static_cast<int>(direction_count); ++direction) {
                if (home_.runways[static_cast<std::size_t>(direction)] == 0) {
                    run({flat(direction_of(45.0f * static_cast<float>(direction)))}, direction);
                }
            }
            break;
        case Task::Kind::aim:
            run(task_.move, 0);
            break;
        case Task::Kind::jumps:
            leap(Gait::run, {&known_.jump, 1});
            leap(Gait::sprint, {&known_.jump, 1});
            break;
        case Task::Kind::tricks:
            leap(Gait::sprint, known_.tricks);
            break;
        case Task::Kind::wait:
            wait(waiting_seconds);
            break;
        case Task::Kind::linger:
            wait(lingering_seconds);
            break;
        case Task::Kind::fidget:
            fidget();
            break;
        }
    }

private:
    Pilot set_out(const Move& move) {
        Pilot pilot(start_);
        pilot.begin(move);
        from_ = no_index;
        return pilot;
    }

    void sight(const Pilot& pilot, std::size_t mark, float distance) {
        if (distance < closest_[mark] || distance == 0) {
            closest_[mark] = distance;
            std::erase_if(outing_.sightings,
                          [&](const Outing::Sighting& each) { return each.mark == mark && each.distance > 0; });
            outing_.sightings.push_back({mark, pilot.leg, distance});
        }
    }

    /// False if there is no going on.
    bool step(Pilot& pilot) {
        if (wasted_ > most_wasted) {
            outing_.exits.push_back({pilot.leg, from_});
            return false;
        }
        const auto entered = [&] {
            return pilot.world().state.progress.goals.size() + pilot.world().state.progress.forbidden.size();
        };
        const std::size_t entered_before = entered();
        const int respawns = pilot.player().respawns;
        ground_ = pilot.is_standing() ? pilot.feet() : ground_;
        ++outing_.ticks;
        try {
            pilot.step();
        } catch (const Error& error) {
            outing_.ticks += cost_of(error);
            wasted_ += cost_of(error);
            outing_.exits.push_back({pilot.leg, from_, std::nullopt, error});
            return false;
        }
        if (pilot.has_finished() || entered() != entered_before) {
            for (std::size_t mark = 0; mark < known_.marks.size(); ++mark) {
                if (known_.marks[mark].is_met(pilot) && !known_.marks[mark].is_met(start_)) {
                    sight(pilot, mark, 0);
                }
            }
        }
        for (const std::size_t mark : watched_) {
            if (const Mark& each = known_.marks[mark]; each.at && closest_[mark] > 0) {
                sight(pilot, mark, std::max(length(*each.at - pilot.feet()) - each.radius, 0.001f));
            } else if (closest_[mark] > 0 && each.is_met(pilot)) {
                sight(pilot, mark, 0);
            }
        }
        if (pilot.has_finished() || pilot.player().respawns != respawns) {
            outing_.exits.push_back({pilot.leg, from_, pilot.has_finished() ? std::nullopt : std::optional(ground_)});
        }
        return !pilot.has_finished();
    }

    const Standing& last() const { return from_ == no_index ? home_.standing : outing_.arrivals[from_].standing; }

    /// Returns the spot, if it is a known one.
    const Spot* arrive(const Pilot& pilot, Standing standing) {
        const Index spot = known_.atlas.find(standing.key);
        if (const std::optional<Error> error =
                spot != no_index || outing_.glitch ? std::nullopt : fault_in_view(pilot.game())) {
            outing_.ticks += cost_of(*error);
            outing_.glitch = {pilot.leg, from_, std::nullopt, error};
        }
        outing_.arrivals.push_back(
            {pilot.leg, std::move(standing), from_, spot == no_index ? std::make_unique<Pilot>(pilot) : nullptr});
        from_ = static_cast<Index>(outing_.arrivals.size() - 1);
        return spot != no_index ? &known_.atlas.spots[spot] : nullptr;
    }

    void land(Pilot& pilot) {
        bool going = true;
        fly(pilot, [&] { return going = step(pilot); });
        if (going) {
            arrive(pilot, known_.standing_of(pilot, last()));
        }
    }

    /// It ends where another has gone the same way with as long a run-up.
    void run(const Move& move, int direction) {
        Pilot pilot = set_out(move);
        Feeler feeler(pilot);
        Hash cell = cell_of(pilot.feet());
        Obstacle launched = Obstacle::none;
        for (float gone = 0;
             gone < longest_run && pilot.leg.ticks < tuning_.ticks(longest_flight_seconds) && step(pilot);) {
            gone = length(flat(pilot.feet() - start_.feet()));
            const auto runway = static_cast<std::uint8_t>(gone < 2.5f ? 1 : (gone < 6 ? 2 : 3));
            const Obstacle obstacle = feeler.feel(pilot);
            if (obstacle != Obstacle::none && std::exchange(launched, obstacle) != obstacle) {
                const Leg run_up{move, std::max(pilot.leg.ticks - tuning_.rate, 0)};
                const Hash key = move.aimed ? 0 : mixed(last().key, static_cast<Hash>(direction) * 4 + runway);
                outing_.launches.push_back({run_up, from_, obstacle, ground_, key});
            }
            if (obstacle == Obstacle::edge) {
                land(pilot);
                return;
            }
            const bool ends = feeler.is_stuck() || obstacle == Obstacle::arrival;
            if (std::exchange(cell, cell_of(pilot.feet())) == cell && !ends) {
                continue;
            }
            const Spot* spot = arrive(pilot, known_.standing_of(pilot, last()));
            if (ends ||
                (!move.aimed && spot != nullptr && spot->runways[static_cast<std::size_t>(direction)] >= runway)) {
                return;
            }
            // Where it ends for its length, others must go on.
            outing_.arrivals.back().direction = direction;
            outing_.arrivals.back().runway = move.aimed || gone > longest_run - 8 ? 0 : runway;
        }
    }

    /// The ticks at which to press, for a run-up whose obstacle comes with the tick `at`.
    std::vector<int> leads(Pilot& scout, Obstacle obstacle, bool tricks) {
        const int at = scout.leg.ticks - 1;
        const auto before = [&](float seconds) { return at - tuning_.ticks(seconds); };
        std::vector<int> all{before(0.3f), at - 1};
        if (obstacle == Obstacle::edge) {
            while (scout.player().body.modern.coyote_ticks_left > 1 && !scout.is_standing() && step(scout)) {
            }
            all = tricks ? std::vector{at - 1} : all;
            all.push_back(tuning_.profile == course::Profile::modern ? scout.leg.ticks - 1 : at);
        } else if (scout.leg.move.gait == Gait::run) {
            all = {before(0.4f), before(0.25f), before(0.12f), at + 2};
        }
        // Without scripts ticks are cheap, and a classic jump can only be aimed by when it starts.
        if (!tricks && (start_.world().scripts() == nullptr || tuning_.profile == course::Profile::classic)) {
            for (int tenths = 1; tenths <= (task_.move.aimed ? 8 : 4); ++tenths) {
                all.push_back(before(0.1f * static_cast<float>(tenths)));
            }
            all.push_back(scout.leg.ticks);
        }
        std::ranges::for_each(all, [](int& lead) { lead = std::max(lead, 1); });
        std::ranges::sort(all);
        all.erase(std::unique(all.begin(), all.end()), all.end());
        return all;
    }

    void leap(Gait gait, std::span<const Technique> techniques) {
        Move move = task_.move;
        move.gait = gait;
        Pilot scout = set_out(move);
        Feeler feeler(scout);
        Obstacle obstacle = Obstacle::none;
        while (obstacle != task_.obstacle && obstacle != Obstacle::edge && !feeler.is_stuck() &&
               scout.leg.ticks < 2 * tuning_.rate) {
            if (!step(scout)) {
                return;
            }
            obstacle = feeler.feel(scout);
        }
        const int edge = scout.leg.ticks - 1;
        Pilot run_up = set_out(move);
        const auto press = [&](const Technique& technique) {
            Pilot pilot(run_up);
            pilot.leg.move.technique = &technique;
            pilot.leg.move.lead = pilot.leg.ticks;
            from_ = no_index;
            ground_ = task_.at;
            land(pilot);
        };
        const std::vector<int> ticks = leads(scout, obstacle, task_.kind == Task::Kind::tricks);
        while (run_up.leg.ticks <= ticks.back()) {
            if (obstacle == Obstacle::edge && gait == Gait::run && run_up.leg.ticks == edge) {
                press(known_.drop);
            }
            if (std::ranges::binary_search(ticks, run_up.leg.ticks)) {
                std::ranges::for_each(techniques, press);
            }
            from_ = no_index;
            if (!step(run_up)) {
                return;
            }
        }
    }

    void wait(float patience) {
        Pilot pilot = set_out({.gait = Gait::stand});
        const int glance = tuning_.ticks(0.1f);
        for (int last_change = 0;
             pilot.leg.ticks < std::min(last_change + tuning_.ticks(patience), tuning_.ticks(3 * patience)) &&
             step(pilot);) {
            if (pilot.leg.ticks % glance != 0 || !pilot.is_standing()) {
                continue;
            }
            if (Standing standing = known_.standing_of(pilot, last()); standing.key != last().key) {
                arrive(pilot, std::move(standing));
                last_change = pilot.leg.ticks;
            }
        }
    }

    void fidget() {
        const auto press = [&](const Technique& technique) {
            Pilot pilot = set_out({{0, 1}, false, Gait::stand, &technique, 1});
            land(pilot);
        };
        press(known_.jump);
        std::ranges::for_each(std::span(known_.tricks).first(known_.plain_tricks), press);
    }

    Outing& outing_;
    const Task& task_;
    const Knowledge& known_;
    std::vector<float> closest_;
    /// The goals that it might come nearer to, and the conditions.
    std::vector<std::size_t> watched_;
    const Pilot start_;
    const course::Tuning tuning_;
    const Spot& home_;
    /// The latest arrival of the leg that is being played, and where he last stood.
    Index from_ = no_index;
    Vec3 ground_;
    int wasted_ = 0;
};

} // namespace

void fly(Pilot& pilot, FunctionRef<bool()> step) {
    const course::Tuning& tuning = pilot.world().tuning(0);
    const Technique* technique = pilot.leg.move.technique;
    const int begun = technique != nullptr ? pilot.leg.move.lead : pilot.leg.ticks;
    const int whole =
        begun + (technique != nullptr && technique->runs_whole ? static_cast<int>(technique->ticks.size()) : 0);
    // A press that does not take him off the ground is given a moment to do whatever it does.
    const int moment = whole + (technique != nullptr ? tuning.ticks(0.3f) : 0);
    const int last = whole + tuning.ticks(longest_flight_seconds);
    for (bool left = false; pilot.leg.ticks < last;) {
        left = left || !pilot.is_standing();
        if ((pilot.is_standing() && pilot.leg.ticks >= (left ? std::max(whole, begun + 1) : moment)) || !step()) {
            return;
        }
    }
}

void go_out(Outing& outing, const Knowledge& known) {
    Rambler(outing, known).go();
}

} // namespace tickyard::solve
