#include "solve/course/routes.h"

#include "timeline/script_writer.h"

namespace tickyard::solve {
namespace {

/// Seconds either way over which a jump's press is moved.
constexpr float widest_shift = 0.5f;

class Straightener {
public:
    Straightener(const Game& start, std::vector<Leg> legs, const Mark& mark, std::int64_t budget)
        : here_(start), legs_(std::move(legs)), mark_(mark), budget_(budget) {}

    std::vector<Leg> straighten() {
        for (; !legs_.empty() && budget_ > 0; legs_.erase(legs_.begin())) {
            try_shortcuts();
            here_.play(done_.emplace_back(legs_.front()));
        }
        done_.insert(done_.end(), legs_.begin(), legs_.end());
        return done_;
    }

private:
    /// From here to the end of a later leg, the furthest first.
    void try_shortcuts() {
        std::vector<Vec3> ends;
        std::vector<int> times;
        Pilot pilot(here_);
        for (const Leg& leg : legs_) {
            pilot.play(leg);
            ends.push_back(pilot.feet());
            times.push_back((times.empty() ? 0 : times.back()) + leg.ticks);
        }
        budget_ -= times.back();
        for (std::size_t last = legs_.size(); last-- > 0 && budget_ > 0;) {
            const bool is_end = last + 1 == legs_.size();
            for (const Gait gait : {Gait::sprint, Gait::run}) {
                if (try_shortcut({flat(is_end && mark_.kind == Mark::Kind::goal ? *mark_.at : ends[last]), true, gait},
                                 last, ends, times[last])) {
                    return;
                }
            }
        }
    }

    bool step(Pilot& pilot) {
        --budget_;
        pilot.step();
        return mark_.is_met(pilot);
    }

    bool try_shortcut(const Move& move, std::size_t last, std::span<const Vec3> ends, int time) {
        Pilot pilot(here_);
        std::vector<Leg> tried;
        const auto accept = [&] {
            tried.push_back(pilot.leg);
            legs_ = std::move(tried);
            return true;
        };
        try {
            pilot.begin(move);
            const int rate = pilot.game().rate();
            for (float nearest = infinity; length(move.aim - flat(pilot.feet())) > 0.25f || !pilot.is_standing();) {
                if (step(pilot)) {
                    return accept();
                }
                // Twice a second he must have come nearer.
                const float distance = length(move.aim - flat(pilot.feet()));
                const bool stalled =
                    pilot.leg.ticks % (rate / 2) == 0 && distance > std::exchange(nearest, distance) - 0.5f;
                if (pilot.has_finished() || stalled || pilot.leg.ticks >= time - 2 ||
                    pilot.feet().z < std::min(here_.feet().z, ends[last].z) - 1) {
                    return false;
                }
            }
            for (std::size_t next = last + 1; next < legs_.size() && length(pilot.feet() - ends[next - 1]) < 1.2f;
                 ++next) {
                tried.push_back(pilot.leg);
                for (pilot.begin(legs_[next].move); pilot.leg.ticks < legs_[next].ticks && !pilot.has_finished();) {
                    if (step(pilot)) {
                        return accept();
                    }
                }
            }
        } catch (const Error&) {
            return false; // the search reports it, if it meets it too
        }
        return false;
    }

    Pilot here_;
    std::vector<Leg> done_;
    std::vector<Leg> legs_;
    const Mark& mark_;
    std::int64_t budget_;
};

/// The shape that he stands on, as far as a ray or four can tell.
std::optional<std::uint32_t> floor_under(const Pilot& pilot) {
    const float radius = pilot.world().tuning(0).radius;
    for (const Vec3 offset : {Vec3{}, {radius, 0, 0}, {-radius, 0, 0}, {0, radius, 0}, {0, -radius, 0}}) {
        if (const std::optional<Hit> hit =
                pilot.world().level_solids().cast({pilot.feet() + offset + up * 0.3f, down, 0.7f})) {
            return hit->triangle->shape;
        }
    }
    return std::nullopt;
}

/// A press does as well if it meets the mark, or ends on the same shape or at the same height close by.
int window_of(const Pilot& before, const Leg& leg, const Pilot& after, const Mark& mark) {
    const auto works = [&](int lead) {
        Pilot pilot(before);
        Move move = leg.move;
        move.lead = lead;
        bool met = false;
        try {
            for (pilot.begin(move); pilot.leg.ticks < lead && !pilot.has_finished();) {
                pilot.step();
            }
            if (!pilot.has_finished()) {
                fly(pilot, [&] {
                    pilot.step();
                    met = mark.is_met(pilot);
                    return !met && !pilot.has_finished();
                });
            }
        } catch (const Error&) {
            return false;
        }
        if (met || pilot.has_finished() || after.has_finished() || !after.is_standing()) {
            return met;
        }
        const Vec3 off = pilot.feet() - after.feet();
        const bool level_with = std::abs(off.z) < 0.3f;
        const bool got_across = floor_under(after) != floor_under(before) && floor_under(pilot) == floor_under(after);
        const bool fell_short = floor_under(pilot) == floor_under(before) && floor_under(after) != floor_under(before);
        const bool same_side =
            !pilot.world().level_solids().blocks({pilot.feet() + up * 0.5f, normalised(-off), length(off)});
        return pilot.player().respawns == after.player().respawns &&
               (got_across || (level_with && same_side && !fell_short && length(off) < 5));
    };
    const int most = before.world().tuning(0).ticks(widest_shift);
    int window = 1;
    for (const int way : {-1, 1}) {
        for (int shift = 1; shift <= most && leg.move.lead + way * shift >= 0 && works(leg.move.lead + way * shift);
             ++shift) {
            ++window;
        }
    }
    return window;
}

} // namespace

std::vector<Leg> straightened(const Game& start, std::vector<Leg> legs, const Mark& mark, std::int64_t budget) {
    return Straightener(start, std::move(legs), mark, budget).straighten();
}

std::vector<Input> inputs_of(const Game& start, std::span<const Leg> legs) {
    std::vector<Input> inputs;
    Pilot pilot(start);
    try {
        for (const Leg& leg : legs) {
            for (pilot.begin(leg.move); pilot.leg.ticks < leg.ticks; pilot.step()) {
                inputs.push_back(pilot.input());
            }
        }
    } catch (const Error&) {
        return inputs;
    }
    return inputs;
}

Route route_of(const Quest& quest, std::span<const Leg> legs, const Mark* mark) {
    std::vector<Input> inputs;
    std::vector<Vec3> path;
    std::vector<Jump> jumps;
    Pilot pilot(*quest.start);
    for (const Leg& leg : legs) {
        const Pilot before(pilot);
        std::optional<Jump> jump;
        for (pilot.begin(leg.move); pilot.leg.ticks < leg.ticks; pilot.step()) {
            const Technique* technique = leg.move.technique;
            if (technique != nullptr && pilot.leg.ticks == leg.move.lead && technique->buttons() != Buttons{}) {
                jump = {technique->name, static_cast<int>(inputs.size()), pilot.feet()};
            }
            if (jump && !pilot.has_left() && pilot.player().body.climb) {
                jump->move = "climb";
            }
            inputs.push_back(pilot.input());
            path.push_back(pilot.feet());
        }
        if (jump && mark != nullptr) {
            jump->window = window_of(before, leg, pilot, *mark);
            jumps.push_back(*jump);
        }
    }
    path.push_back(pilot.feet());
    if (inputs.empty()) {
        inputs.push_back(pilot.input());
        pilot.step();
    }
    Route route = quest.route_of(inputs, mark != nullptr ? mark->proof(pilot) : "time >= 0");
    if (mark == nullptr && !pilot.has_left()) {
        route.script.erase(route.script.rfind('\n', route.script.size() - 2) + 1);
        for (const char* probe : {"player.x", "player.y", "player.z", "player.respawns"}) {
            route.script += expect_line(route.ticks - 1, probe, *pilot.game().probe(probe));
        }
    }
    route.path = std::move(path);
    route.jumps = std::move(jumps);
    return route;
}

} // namespace tickyard::solve
