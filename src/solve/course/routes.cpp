#include "solve/course/routes.h"

#include "timeline/input_script_writer.h"

namespace tickyard::solve {
namespace {

/// Seconds either way over which a jump's press is moved.
constexpr float widest_shift = 0.5f;

class Straightener {
public:
    Straightener(const Game& start, std::vector<Segment> segments, const Objective& objective, std::int64_t budget)
        : here_(start), legs_(std::move(segments)), mark_(objective), budget_(budget) {}

    std::vector<Segment> straighten() {
        for (; !legs_.empty() && budget_ > 0; legs_.erase(legs_.begin())) {
            try_shortcuts();
            here_.play(done_.emplace_back(legs_.front()));
        }
        done_.insert(done_.end(), legs_.begin(), legs_.end());
        return done_;
    }

private:
    /// Tries a straight run from here to the end of each later segment, the furthest first.
    void try_shortcuts() {
        std::vector<Vec3> ends;
        std::vector<int> times;
        Bot bot(here_);
        for (const Segment& segment : legs_) {
            bot.play(segment);
            ends.push_back(bot.feet());
            times.push_back((times.empty() ? 0 : times.back()) + segment.ticks);
        }
        budget_ -= times.back();
        for (std::size_t last = legs_.size(); last-- > 0 && budget_ > 0;) {
            const bool is_end = last + 1 == legs_.size();
            for (const Pace pace : {Pace::sprint, Pace::run}) {
                if (try_shortcut(
                        {flat(is_end && mark_.kind == Objective::Kind::goal ? *mark_.at : ends[last]), true, pace},
                        last, ends, times[last])) {
                    return;
                }
            }
        }
    }

    bool step(Bot& bot) {
        --budget_;
        bot.step();
        return mark_.is_met(bot);
    }

    bool try_shortcut(const Move& move, std::size_t last, std::span<const Vec3> ends, int time) {
        Bot bot(here_);
        std::vector<Segment> tried;
        const auto accept = [&] {
            tried.push_back(bot.segment);
            legs_ = std::move(tried);
            return true;
        };
        try {
            bot.begin(move);
            const int rate = bot.game().rate();
            for (float nearest = infinity; length(move.aim - flat(bot.feet())) > 0.25f || !bot.is_standing();) {
                if (step(bot)) {
                    return accept();
                }
                // The player must have come nearer every half second.
                const float distance = length(move.aim - flat(bot.feet()));
                const bool stalled =
                    bot.segment.ticks % (rate / 2) == 0 && distance > std::exchange(nearest, distance) - 0.5f;
                if (bot.has_finished() || stalled || bot.segment.ticks >= time - 2 ||
                    bot.feet().z < std::min(here_.feet().z, ends[last].z) - 1) {
                    return false;
                }
            }
            for (std::size_t next = last + 1; next < legs_.size() && length(bot.feet() - ends[next - 1]) < 1.2f;
                 ++next) {
                tried.push_back(bot.segment);
                for (bot.begin(legs_[next].move); bot.segment.ticks < legs_[next].ticks && !bot.has_finished();) {
                    if (step(bot)) {
                        return accept();
                    }
                }
            }
        } catch (const Error&) {
            return false; // the search reports it, if it meets it too
        }
        return false;
    }

    Bot here_;
    std::vector<Segment> done_;
    std::vector<Segment> legs_;
    const Objective& mark_;
    std::int64_t budget_;
};

/// The shape that the player stands on, as far as a ray or four can tell.
std::optional<std::uint32_t> floor_under(const Bot& bot) {
    const float radius = bot.world().tuning(0).radius;
    for (const Vec3 offset : {Vec3{}, {radius, 0, 0}, {-radius, 0, 0}, {0, radius, 0}, {0, -radius, 0}}) {
        if (const std::optional<Hit> hit =
                bot.world().level_solids().cast({bot.feet() + offset + up * 0.3f, down, 0.7f})) {
            return hit->triangle->shape;
        }
    }
    return std::nullopt;
}

/// One mesh may be all the floors of a level, so on a mesh it takes unbroken ground to say that two places are on one.
bool is_one_floor(const Bot& a, const Bot& b) {
    constexpr float probe_spacing = 0.25f;
    const std::vector<course::Shape>& shapes = a.world().layout().shapes;
    const std::optional<std::uint32_t> floor = floor_under(a);
    if (floor != floor_under(b) || !floor || *floor >= shapes.size() || !shapes[*floor].mesh) {
        return floor == floor_under(b);
    }
    for (Vec3 point = a.feet(); length(level(point - b.feet())) > probe_spacing;) {
        const Vec3 ahead = approach(point, level(b.feet()) + up * point.z, probe_spacing);
        const std::optional<Hit> ground = a.world().level_solids().cast({ahead + up * 0.4f, down, 0.8f});
        if (!ground) {
            return length(level(point - b.feet())) < 2 * probe_spacing + a.world().tuning(0).radius;
        }
        point = ground->point;
    }
    return true;
}

/// Counts the frames on which a jump succeeds: it meets the objective, or lands on the same shape or close by.
int window_of(const Bot& before, const Segment& segment, const Bot& after, const Objective& objective) {
    const auto works = [&](int lead) {
        Bot bot(before);
        Move move = segment.move;
        move.lead = lead;
        bool met = false;
        try {
            for (bot.begin(move); bot.segment.ticks < lead && !bot.has_finished();) {
                bot.step();
            }
            if (!bot.has_finished()) {
                fly(bot, [&] {
                    bot.step();
                    met = objective.is_met(bot);
                    return !met && !bot.has_finished();
                });
            }
        } catch (const Error&) {
            return false;
        }
        if (met || bot.has_finished() || after.has_finished() || !after.is_standing()) {
            return met;
        }
        const Vec3 off = bot.feet() - after.feet();
        const bool level_with = std::abs(off.z) < 0.3f;
        const bool crosses = !is_one_floor(after, before);
        const bool got_across = crosses && is_one_floor(after, bot);
        const bool fell_short = crosses && is_one_floor(before, bot);
        const bool same_side =
            !bot.world().level_solids().blocks({bot.feet() + up * 0.5f, normalised(-off), length(off)});
        return bot.player().respawns == after.player().respawns &&
               (got_across || (level_with && same_side && !fell_short && length(off) < 5));
    };
    const int most = before.world().tuning(0).ticks(widest_shift);
    int window = 1;
    for (const int way : {-1, 1}) {
        for (int shift = 1;
             shift <= most && segment.move.lead + way * shift >= 0 && works(segment.move.lead + way * shift); ++shift) {
            ++window;
        }
    }
    return window;
}

} // namespace

std::vector<Segment> straightened(const Game& start, std::vector<Segment> segments, const Objective& objective,
                                  std::int64_t budget) {
    return Straightener(start, std::move(segments), objective, budget).straighten();
}

std::vector<Input> inputs_of(const Game& start, std::span<const Segment> segments) {
    std::vector<Input> inputs;
    Bot bot(start);
    try {
        for (const Segment& segment : segments) {
            for (bot.begin(segment.move); bot.segment.ticks < segment.ticks; bot.step()) {
                inputs.push_back(bot.input());
            }
        }
    } catch (const Error&) {
        return inputs;
    }
    return inputs;
}

Route route_of(const SearchContext& context, std::span<const Segment> segments, const Objective* objective) {
    std::vector<Input> inputs;
    std::vector<Vec3> path;
    std::vector<Jump> jumps;
    Bot bot(*context.start);
    for (const Segment& segment : segments) {
        const Bot before(bot);
        std::optional<Jump> jump;
        for (bot.begin(segment.move); bot.segment.ticks < segment.ticks; bot.step()) {
            const Technique* technique = segment.move.technique;
            if (technique != nullptr && bot.segment.ticks == segment.move.lead && technique->buttons() != Buttons{}) {
                jump = {technique->name, static_cast<int>(inputs.size()), bot.feet()};
            }
            if (jump && !bot.has_left() && bot.player().body.climb) {
                jump->move = "climb";
            }
            inputs.push_back(bot.input());
            path.push_back(bot.feet());
        }
        if (jump && objective != nullptr) {
            jump->window = window_of(before, segment, bot, *objective);
            jumps.push_back(*jump);
        }
    }
    path.push_back(bot.feet());
    if (inputs.empty()) {
        inputs.push_back(bot.input());
        bot.step();
    }
    Route route = context.route_of(inputs, objective != nullptr ? objective->proof(bot) : "time >= 0");
    if (objective == nullptr && !bot.has_left()) {
        route.play_lines.erase(route.play_lines.rfind('\n', route.play_lines.size() - 2) + 1);
        for (const char* probe : {"player.x", "player.y", "player.z", "player.respawns"}) {
            route.play_lines += expect_line(route.ticks - 1, probe, *bot.game().probe(probe));
        }
    }
    route.path = std::move(path);
    route.jumps = std::move(jumps);
    return route;
}

} // namespace tickyard::solve
