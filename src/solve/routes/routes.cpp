#include "solve/routes/routes.h"

#include "timeline/input_script_writer.h"

namespace tickyard::solve {
namespace {

/// Seconds either way over which a jump's press is moved.
constexpr float widest_shift = 0.5f;

class Straightener {
public:
    Straightener(const Bot& start, std::vector<Segment> segments, const Objective& objective, std::int64_t budget)
        : here_(start), legs_(std::move(segments)), mark_(objective), budget_(budget) {}

    std::vector<Segment> straighten() {
        for (; !legs_.empty() && budget_ > 0; legs_.erase(legs_.begin())) {
            if (!here_.has_left()) {
                try_shortcuts();
            }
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
        std::size_t in_level = 0;
        Bot bot(here_);
        for (const Segment& segment : legs_) {
            bot.play(segment);
            in_level += in_level == ends.size() && !bot.has_left() ? 1 : 0;
            ends.push_back(bot.feet());
            times.push_back((times.empty() ? 0 : times.back()) + segment.ticks);
        }
        budget_ -= times.back();
        for (std::size_t last = std::min(in_level + 1, legs_.size()); last-- > 0 && budget_ > 0;) {
            const bool is_end = last + 1 == legs_.size();
            for (const Pace pace : {Pace::sprint, Pace::run}) {
                if ((pace == Pace::run || here_.level().gait.sprints) &&
                    try_shortcut(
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
                // Between two levels, a segment is played in neither.
                const bool is_between = bot.has_left();
                if (is_between && legs_[next].move.enters == nullptr && legs_[next].move.pace != Pace::stand) {
                    return false;
                }
                for (bot.begin(legs_[next].move);
                     bot.segment.ticks < legs_[next].ticks && (is_between || !bot.has_finished());) {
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

/// Counts the frames on which a jump succeeds: it meets the objective, or lands on the same floor or close by.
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
            return met || (bot.has_left() && after.has_left() && !bot.has_strayed());
        }
        const Vec3 off = bot.feet() - after.feet();
        const bool level_with = std::abs(off.z) < 0.3f;
        const bool crosses = !bot.level().is_one_floor(after.feet(), before.feet());
        const bool got_across = crosses && bot.level().is_one_floor(after.feet(), bot.feet());
        const bool fell_short = crosses && bot.level().is_one_floor(before.feet(), bot.feet());
        const bool same_side = !bot.level().solids().blocks({bot.feet() + up * 0.5f, normalised(-off), length(off)});
        return bot.footing().warps == after.footing().warps &&
               (got_across || (level_with && same_side && !fell_short && length(off) < 5));
    };
    const int most = before.level().gait.ticks(widest_shift);
    int window = 1;
    for (const int way : {-1, 1}) {
        for (int shift = 1;
             shift <= most && segment.move.lead + way * shift >= 0 && works(segment.move.lead + way * shift); ++shift) {
            ++window;
        }
    }
    return window;
}

/// Those that say where the player is.
std::vector<std::string> place_probes(const Game& game) {
    if (course::World::in(game) != nullptr) {
        return {"player.x", "player.y", "player.z", "player.respawns"};
    }
    const objects::Object* player =
        simulation_of(game) != nullptr ? object_of_player(simulation_of(game)->state(), 0) : nullptr;
    if (player == nullptr || player->name().empty()) {
        return {};
    }
    const std::string position = "objects." + std::string(player->name()) + ".posori.position.";
    return {position + "x", position + "y"};
}

} // namespace

bool ends_through_wall(const Bot& start, std::span<const Segment> segments, const Objective& objective) {
    Bot bot(start);
    std::ranges::for_each(segments, [&](const Segment& segment) { bot.play(segment); });
    if (bot.has_left() && !objective.at) {
        return false;
    }
    // The level's own objects may have been opened since, so only what no script touches counts.
    const Solids walls = bot.level().fixed_solids();
    const auto is_hidden = [&](Vec3 target) {
        target = target + up * 0.1f;
        return !walls.contains(target) && std::ranges::all_of(std::array{0.2f, 0.8f, 1.5f}, [&](float height) {
            const Vec3 eye = bot.feet() + up * height;
            return walls.blocks({eye, normalised(target - eye), length(target - eye)});
        });
    };
    return objective.at ? is_hidden(*objective.at)
                        : std::ranges::any_of(touched_by_player(bot.game()), [&](const objects::Object* each) {
                              return is_hidden(bot.level().projection.to_search(
                                  simulation_of(bot.game())->store().world_pose(*each).position));
                          });
}

std::vector<Segment> straightened(const Bot& start, std::vector<Segment> segments, const Objective& objective,
                                  std::int64_t budget) {
    return Straightener(start, std::move(segments), objective, budget).straighten();
}

std::vector<Input> inputs_of(const Bot& start, std::span<const Segment> segments) {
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

Route route_of(const SearchContext& context, const Bot& start, std::span<const Segment> segments,
               const Objective* objective) {
    std::vector<Input> inputs;
    std::vector<Trail> trails;
    std::vector<Jump> jumps;
    std::vector<int> respawns;
    Bot bot(start);
    const auto extend_trail = [&] {
        if (!bot.has_left()) {
            if (trails.empty() || trails.back().level != bot.level().name) {
                trails.push_back({bot.level().name});
            }
            trails.back().points.push_back(bot.level().projection.to_world(bot.feet()));
        }
    };
    for (const Segment& segment : segments) {
        const Bot before(bot);
        std::optional<Jump> jump;
        for (bot.begin(segment.move); bot.segment.ticks < segment.ticks;) {
            const Technique* technique = segment.move.technique;
            if (technique != nullptr && bot.segment.ticks == segment.move.lead && !bot.has_left() &&
                technique->name != "drop") {
                jump = {technique->name, static_cast<int>(inputs.size()), bot.level().projection.to_world(bot.feet())};
            }
            if (jump && !bot.has_left() && bot.footing().climbing) {
                jump->move = "climb";
            }
            inputs.push_back(bot.input());
            extend_trail();
            const int respawns_before = bot.footing().respawns;
            bot.step();
            if (bot.footing().respawns > respawns_before) {
                respawns.push_back(static_cast<int>(inputs.size()) - 1);
            }
        }
        if (jump && objective != nullptr) {
            jump->window = window_of(before, segment, bot, *objective);
            jump->lands = trails.back().points.back();
            jump->level = trails.back().level;
            jumps.push_back(*jump);
        }
    }
    extend_trail();
    if (inputs.empty()) {
        inputs.push_back(bot.input());
        bot.step();
    }
    Route route = context.route_of(inputs, objective != nullptr ? objective->proof(bot) : "time >= 0");
    if (const std::vector<std::string> probes = place_probes(bot.game()); objective == nullptr && !probes.empty()) {
        route.play_lines.erase(route.play_lines.rfind('\n', route.play_lines.size() - 2) + 1);
        for (const std::string& probe : probes) {
            route.play_lines += expect_line(route.ticks - 1, probe, bot.game().probe(probe).value_or(Value()));
        }
    }
    route.trails = std::move(trails);
    route.jumps = std::move(jumps);
    route.respawns = objective != nullptr ? std::move(respawns) : std::vector<int>();
    return route;
}

} // namespace tickyard::solve
