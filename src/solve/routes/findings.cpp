#include "solve/routes/findings.h"

#include "solve/routes/respawn_loop.h"
#include "solve/routes/routes.h"

#include <fmt/format.h>

namespace tickyard::solve {
namespace {

constexpr std::size_t most_reported_dead_ends = 20;

/// So many locations are looked at for what the search did not tell apart.
constexpr std::size_t coverage_samples = 24;

class RouteReporter {
public:
    RouteReporter(SearchContext& context, const SearchState& known, const Sightings& seen)
        : context_(context), report_(context.report), known_(known), graph_(known.graph), seen_(seen) {}

    void add_objectives() {
        std::vector<Finding> findings(known_.objectives.size());
        std::vector<char> through_wall(findings.size());
        const std::int64_t share =
            report_.interrupted ? 0 : report_.budget / 6 / std::max<std::int64_t>(std::ssize(findings), 2);
        context_.jobs.for_each(findings.size(), [&](std::size_t index) {
            const Objective& objective = known_.objectives[index];
            const bool is_plain = objective.condition == nullptr || (objective.kind == Objective::Kind::finish &&
                                                                     context_.content.info().solver_hints.goal.empty());
            Finding& finding = findings[index];
            finding = {.name = objective.name,
                       .reached = known_.closest[index] == 0,
                       .at = objective.at,
                       .found_after = seen_.best[index].found_after,
                       .detail = is_plain ? "" : text_of(*objective.condition),
                       .place = objective.place};
            if (seen_.best[index].node == no_index || !objective.asked) {
                return;
            }
            std::vector<Segment> segments = graph_.segments_to(seen_.best[index].node);
            if (!finding.reached) {
                finding.route = route_of(context_, graph_.start(), segments, nullptr);
                finding.distance = known_.closest[index];
                return;
            }
            // A straighter route might touch through a wall where the first did not, or the other way round.
            const auto is_hidden = [&] {
                return !objective.is_breach() && ends_through_wall(graph_.start(), segments, objective);
            };
            const bool first_is_hidden = is_hidden();
            segments = straightened(graph_.start(), std::move(segments), objective, share);
            finding.route = route_of(context_, graph_.start(), segments, &objective);
            through_wall[index] = first_is_hidden || is_hidden() ? 1 : 0;
        });
        report_.goals.clear();
        for (std::size_t index = 0; index < findings.size(); ++index) {
            const Objective& objective = known_.objectives[index];
            if (through_wall[index] != 0) {
                context_.warn(objective.place,
                              fmt::format("the goal {} is reached through a wall or a floor", objective.name),
                              "move it further from the wall, or make it smaller");
            }
            if (objective.asked && objective.kind == Objective::Kind::forbid && !findings[index].reached) {
                report_.unbreached.push_back(objective.name);
            }
            if (objective.asked && (!objective.is_breach() || findings[index].reached)) {
                (objective.is_breach() ? report_.breaches : report_.goals).push_back(std::move(findings[index]));
            }
        }
    }

    void add_greatest() {
        if (seen_.greatest.node != no_index && context_.is_greater(known_.greatest)) {
            const SearchCondition proof = parse_expectation(context_.proof_of(known_.greatest));
            const Objective objective{.kind = Objective::Kind::until, .condition = &proof};
            context_.set_greatest(known_.greatest, route_of(context_, graph_.start(),
                                                            graph_.segments_to(seen_.greatest.node), &objective));
        }
    }

    void add_fall() {
        if (seen_.fall.node != no_index) {
            report_.fall = {.name = "fall",
                            .route = route_to(seen_.fall.node),
                            .at = seen_.fall_level->projection.to_world(seen_.fell_from),
                            .level = seen_.fall_level->name,
                            .found_after = seen_.fall.found_after};
        }
    }

    void add_respawn_loop() {
        for (const FoundNode& respawn : report_.interrupted ? std::span<const FoundNode>() : seen_.respawns) {
            const Bot bot = graph_.bot_at(respawn.node, report_.ticks);
            if (const std::optional<Segment> loop = respawn_loop_from(bot, report_.ticks)) {
                std::vector<Segment> segments = graph_.segments_to(respawn.node);
                segments.push_back(*loop);
                report_.respawn_loop = {.name = "respawn loop",
                                        .route = route_of(context_, graph_.start(), segments, nullptr),
                                        .at = bot.level().projection.to_world(bot.feet()),
                                        .level = bot.level().name,
                                        .found_after = respawn.found_after,
                                        .detail = "standing or running" + circumstances_of(bot)};
                return;
            }
        }
    }

    void add_dead_ends() {
        for (const std::vector<Index>& region : seen_.dead_regions) {
            const Location& first = representative_of(graph_, region);
            const Level& level = *first.info.level;
            std::set<Hash> cells;
            for (const Index location : region) {
                const LocationInfo& info = graph_.locations[location].info;
                cells.insert(info.level->cell(info.at));
            }
            // The same pit with different facts, such as another coin collected, is reported only once.
            if (!trapped_.contains(level.cell(first.info.at)) && report_.dead_ends.size() < most_reported_dead_ends) {
                std::int64_t ticks = 0;
                const Bot bot = graph_.bot_at(first.node, ticks);
                const std::string size =
                    counted(std::ssize(cells), level.projection.view == Plan::View::space ? "square metre" : "cell");
                const Route route = route_to(first.node);
                report_.dead_ends.push_back(
                    {.name = "dead end",
                     .route = route,
                     .at =
                         level.projection.to_world(first.info.in_the_void ? last_ground_of(first.node) : first.info.at),
                     .level = level.name,
                     .detail =
                         first.info.in_the_void ? "a fall that never ends" : "about " + size + circumstances_of(bot)});
            }
            trapped_.merge(cells);
        }
    }

    void add_plan(const Level& level, const Frontier& frontier) {
        const Projection& projection = level.projection;
        Plan& plan = report_.plans.emplace_back(level.bare_plan());
        plan.cell_size = level.survey.spacing() * projection.unit;
        for (const Vec3 at : level.survey.floor()) {
            FloorCell floor_cell{projection.to_world(at)};
            // On a slope or on stairs the player may have crossed this cell a little higher or lower.
            for (const float rise : {0.0f, 0.4f, -0.4f}) {
                if (floor_cell.status == FloorCell::Status::unreached && frontier.has_stood_in(level, at + up * rise)) {
                    floor_cell.status = trapped_.contains(level.cell(at + up * rise)) ? FloorCell::Status::trap
                                                                                      : FloorCell::Status::reached;
                }
            }
            plan.ground.push_back(floor_cell);
        }
        const auto is_here = [&](const Location& location) { return location.info.level == &level; };
        if (const auto first = std::ranges::find_if(graph_.locations, is_here); first != graph_.locations.end()) {
            plan.signs.emplace(plan.signs.begin(), "start", projection.to_world(first->info.at));
        }
        for (const auto& [cell, edge] : seen_.edges) {
            if (edge.first == &level) {
                plan.fall_places.push_back(projection.to_world(edge.second));
            }
        }
    }

    void add_coverage() {
        const std::size_t count = graph_.locations.size();
        for (std::size_t index = count - 1; index < count; index -= count / coverage_samples + 1) {
            if (const Location& location = graph_.locations[index]; location.info.level->has_scripts()) {
                std::int64_t ticks = 0;
                location.info.level->facts.describe_gaps(graph_.bot_at(location.node, ticks).game(), report_.coverage);
            }
        }
    }

private:
    Route route_to(Index node) const { return route_of(context_, graph_.start(), graph_.segments_to(node), nullptr); }

    Vec3 last_ground_of(Index node) const {
        Bot bot(graph_.start());
        Vec3 ground = bot.feet();
        for (const Segment& segment : graph_.segments_to(node)) {
            for (bot.begin(segment.move); bot.segment.ticks < segment.ticks; bot.step()) {
                ground = bot.is_standing() ? bot.feet() : ground;
            }
        }
        return ground;
    }

    /// What the scripts remember now that they did not at the start.
    static std::string circumstances_of(const Bot& bot) {
        const std::vector<std::string> words = bot.level().facts.words_for(bot.game());
        return words.empty() ? "" : fmt::format(", with {}", fmt::join(words, ", "));
    }

    SearchContext& context_;
    Report& report_;
    const SearchState& known_;
    const VisitedGraph& graph_;
    const Sightings& seen_;
    /// The cells that the dead ends cover.
    std::set<Hash> trapped_;
};

} // namespace

const Location& representative_of(const VisitedGraph& graph, std::span<const Index> region) {
    // A region also has the last few places before it, from which the mistake can no longer be avoided.
    const auto kind_of = [&](Index location) {
        const LocationInfo& info = graph.locations[location].info;
        return hash_combine(cell_of(up * info.at.z), info.facts ? hash_of(*info.facts) : 0);
    };
    std::map<Hash, int> counts;
    for (const Index location : region) {
        ++counts[kind_of(location)];
    }
    return graph.locations[*std::ranges::min_element(region, {}, [&](Index location) {
        return std::pair(-counts[kind_of(location)], graph.nodes[graph.locations[location].node].ticks);
    })];
}

void report_routes(SearchContext& context, const SearchState& known, const Levels& levels, const Frontier& frontier,
                   const Sightings& seen) {
    RouteReporter reporter(context, known, seen);
    reporter.add_objectives();
    reporter.add_greatest();
    if (context.wants_dead_ends()) {
        reporter.add_fall();
        reporter.add_respawn_loop();
        reporter.add_dead_ends();
    }
    for (const std::unique_ptr<Level>& level : levels.all()) {
        reporter.add_plan(*level, frontier);
    }
    reporter.add_coverage();
}

} // namespace tickyard::solve
