#include "solve/routes/exploration.h"

#include "sand/world.h"
#include "solve/routes/routes.h"

#include <fmt/core.h>

namespace tickyard::solve {
namespace {

/// A game whose foes multiply its situations could use any budget, so the default one shrinks once it has been won.
constexpr std::int64_t least_budget_once_won = 350'000;

/// A clone takes about 2 kB, or with scripts ten times that.
constexpr std::size_t most_clones = 60'000;
constexpr std::size_t most_scripted_clones = 12'000;
constexpr std::size_t most_sand_clones = 1500;

constexpr std::size_t most_respawns_tried = 12;

} // namespace

std::vector<Hash> gone_at(const LocationInfo& info) {
    std::vector<Hash> gone;
    for (const Fact& fact : info.facts ? std::span(*info.facts) : std::span<const Fact>()) {
        if (fact.value == 0) {
            gone.push_back(fact.path);
        }
    }
    return gone;
}

Exploration::Exploration(SearchContext& context, bool fine)
    : context_(context), report_(context.report), is_course_(walked_course(*context.start) != nullptr),
      levels_(context, fine),
      known_{context.options, objectives_of(context), {}, {Bot(*context.start, context.options), clones_to_keep()}},
      frontier_(known_), has_way_out_(has_way_out(*context.start)) {
    known_.closest.resize(known_.objectives.size(), infinity);
    seen_.best.resize(known_.objectives.size());
}

void Exploration::run_rollouts(std::vector<Rollout>& rollouts) {
    context_.jobs.for_each(rollouts.size(), [&](std::size_t index) { run_rollout(rollouts[index], known_); });
    std::ranges::for_each(rollouts, [&](Rollout& rollout) { merge(rollout); });
    report_.places = std::ssize(graph_.locations);
}

std::size_t Exploration::clones_to_keep() const {
    return sand::World::in(*context_.start) != nullptr
               ? most_sand_clones
               : (simulation_of(*context_.start) != nullptr ? most_scripted_clones : most_clones);
}

Index Exploration::arrive(LocationInfo info, Index parent, const Segment& segment, std::unique_ptr<Bot> bot,
                          Index from) {
    Index location = graph_.find(info.key);
    if (location == no_index) {
        const Index node = graph_.add_node(parent, segment, static_cast<Index>(graph_.locations.size()));
        location = graph_.add_location(std::move(info), node);
        graph_.keep(node, std::move(bot));
        on_new_location(location, from == no_index ? location : from);
    }
    graph_.link(from == no_index ? location : from, location);
    return location;
}

void Exploration::on_new_location(Index location, Index from) {
    const LocationInfo& info = graph_.locations[location].info;
    if (const LocationInfo& before = graph_.locations[from].info; info.facts && info.facts != before.facts) {
        levels_.edit(*info.level).facts.learn(*info.facts);
        std::vector<Hash> went;
        std::ranges::set_difference(gone_at(info), gone_at(before), std::back_inserter(went));
        if (info.progress - before.progress < progress_of_a_pickup * std::ssize(went)) {
            paid_for_.insert(went.begin(), went.end());
        }
    }
    const Vec3 off = info.at - graph_.locations.front().info.at;
    if (!has_way_out_ && length(level(off)) < 1 && off.z < 0.5f && off.z > -2.5f) {
        graph_.make_safe(location);
    }
    frontier_.add_location(location, from);
}

void Exploration::enter_level(Bot bot, Index node, Index from) {
    const std::vector<Segment> segments = levels_.way_into(bot);
    if (segments.empty()) {
        if (from != no_index) {
            watch_ending(std::move(bot), node, from);
        }
        return;
    }
    for (const Segment& segment : segments) {
        bot.play(segment);
        node = &segment != &segments.back() ? graph_.add_node(node, segment, 0) : node;
    }
    LocationInfo info =
        bot.level().locate(bot.game(), bot.footing(), bot.level().facts.read(bot.game()), {.at = bot.feet()});
    arrive(std::move(info), node, segments.back(), std::make_unique<Bot>(std::move(bot)), from);
}

void Exploration::watch_ending(Bot bot, Index node, Index from) {
    constexpr int seconds = 30;
    graph_.make_safe(from);
    if (!watched_endings_.insert(level_name(bot.game())).second) {
        return;
    }
    bool met = false;
    try {
        for (bot.begin({.pace = Pace::stand}); bot.segment.ticks < seconds * bot.game().rate() && !met;
             ++report_.ticks) {
            bot.step();
            for (std::size_t objective = 0; objective < known_.objectives.size(); ++objective) {
                if (known_.objectives[objective].is_met(bot)) {
                    merge(Rollout::Approach{objective, bot.segment, 0}, node);
                    met = true;
                }
            }
        }
    } catch (const Error& error) {
        add_error(error, node, bot.segment);
    }
    has_won_ = has_won_ || met;
    if (!met) {
        context_.warn({}, fmt::format("the level '{}' has no player that the search can steer", level_name(bot.game())),
                      "name an object \"player\", or have the camera follow it");
    }
}

void Exploration::merge(Rollout& rollout) {
    const Index start = rollout.task.node;
    const Index home = graph_.nodes[start].location;
    report_.ticks += rollout.ticks;
    graph_.keep(start, std::move(rollout.start));
    known_.pointless.insert(rollout.pointless.begin(), rollout.pointless.end());
    for (const Hash object : rollout.consumed) {
        levels_.edit(*graph_.locations[home].info.level).facts.heed(object);
        known_.pointless.erase(object);
    }
    std::vector<Index> locations;
    const auto location_of = [&](Index arrival) { return arrival == no_index ? home : locations[arrival]; };
    for (Arrival& arrival : rollout.arrivals) {
        locations.push_back(
            arrive(std::move(arrival.info), start, arrival.segment, std::move(arrival.bot), location_of(arrival.from)));
        std::uint8_t& run_up_class =
            graph_.locations[locations.back()].run_up_classes[static_cast<std::size_t>(arrival.direction)];
        run_up_class = std::max(run_up_class, arrival.run_up_class);
    }
    for (const Rollout::TakeOff& take_off : rollout.take_offs) {
        frontier_.add_take_off(take_off, start, location_of(take_off.from), rollout.task.landmark);
    }
    for (const Rollout::Approach& approach : rollout.approaches) {
        merge(approach, start);
    }
    for (Exit& exit : rollout.exits) {
        merge(exit, start, location_of(exit.from));
    }
    if (rollout.view_error) {
        add_error(*rollout.view_error->error, start, rollout.view_error->segment);
    }
    if (rollout.record && rollout.record->first > known_.greatest) {
        known_.greatest = rollout.record->first;
        seen_.greatest = {graph_.add_node(start, rollout.record->second, 0), report_.ticks};
    }
}

bool Exploration::is_sooner(const FoundNode& best, Index start, const Segment& segment) const {
    return best.node == no_index || graph_.nodes[start].ticks + segment.ticks < graph_.nodes[best.node].ticks;
}

void Exploration::merge(const Rollout::Approach& approach, Index start) {
    FoundNode& best = seen_.best[approach.objective];
    float& closest = known_.closest[approach.objective];
    if (approach.distance < closest) {
        best.found_after = report_.ticks;
    } else if (approach.distance > 0 || !is_sooner(best, start, approach.segment)) {
        return;
    }
    closest = approach.distance;
    best.node = graph_.add_node(start, approach.segment, 0);
    const Objective& objective = known_.objectives[approach.objective];
    if (!is_course_ && objective.kind == Objective::Kind::finish && !context_.options.budget &&
        best.found_after == report_.ticks) {
        report_.budget = std::min(report_.budget, std::max(least_budget_once_won, report_.ticks * 5 / 4));
    }
    if (const auto goal = std::ranges::find(report_.goals, objective.name, &Finding::name);
        goal != report_.goals.end() && !objective.is_breach()) {
        goal->reached = closest == 0;
    }
}

void Exploration::add_error(const Error& error, Index start, const Segment& segment) {
    if (context_.is_new_error(error)) {
        context_.add_error(error, inputs_of(graph_.start(), graph_.segments_to(graph_.add_node(start, segment, 0))));
    }
}

void Exploration::merge(Exit& exit, Index start, Index from) {
    if (exit.error) {
        add_error(*exit.error, start, exit.segment);
    }
    // A course is searched by itself, so to leave it is to finish it.
    if (exit.kind == Exit::Kind::won || exit.kind == Exit::Kind::failed ||
        (exit.kind == Exit::Kind::left && is_course_)) {
        has_won_ = has_won_ || exit.kind != Exit::Kind::failed;
        graph_.make_safe(from);
        return;
    }
    // A respawn is a way out only if the game can be finished from where it leads, with what has changed by then.
    if (!has_won_) {
        respawn_sources_.push_back(from);
    }
    if (exit.kind == Exit::Kind::left) {
        enter_level(std::move(*exit.bot), graph_.add_node(start, exit.segment, from), from);
    } else if (exit.kind == Exit::Kind::respawned) {
        note_respawn(exit, start, graph_.locations[from].info);
    } else if (exit.kind == Exit::Kind::lost) {
        graph_.locations[from].may_lose = true;
        // The game ends it by itself, as a time limit does.
        if (waited_at_.contains(start) && exit.segment.move.pace == Pace::stand) {
            graph_.make_safe(from);
        }
    }
}

void Exploration::note_respawn(const Exit& exit, Index start, const LocationInfo& before) {
    // A jump may begin far from the edge, so a plain run over one shows it better.
    const bool jumped = exit.segment.move.technique != nullptr;
    const bool best_jumped =
        seen_.fall.node == no_index || graph_.nodes[seen_.fall.node].segment.move.technique != nullptr;
    if (!jumped) {
        seen_.edges.try_emplace(before.level->cell(exit.ground), before.level, exit.ground);
    }
    if (jumped == best_jumped ? is_sooner(seen_.fall, start, exit.segment) : best_jumped) {
        seen_.fall = {graph_.add_node(start, exit.segment, 0), report_.ticks};
        seen_.fall_level = before.level;
        seen_.fell_from = exit.ground;
    }
    // The first for each set of things that scripts have changed, whatever they changed them to.
    Hash changed = 0;
    for (const Fact& fact : before.facts ? std::span(*before.facts) : std::span<const Fact>()) {
        changed = hash_combine(changed, fact.path);
    }
    if (before.level->has_scripts() && seen_.respawns.size() < most_respawns_tried &&
        respawn_kinds_.insert(changed).second) {
        seen_.respawns.push_back({graph_.add_node(start, exit.segment, 0), report_.ticks});
    }
}

} // namespace tickyard::solve
