// The search of a course: best first over the locations where the player can stand, with the real game as its successor
// function. It runs in straight lines from each new location, and tries jumps wherever a run meets an edge or a wall.
// The level's geometry only orders the tasks, so every finding has been played.
//
// A node stores its parent, which is always an earlier node, and the input that led from there. A location is safe once
// a way out has been found from it or from one that it leads to. A dead end is a region with no safe location and no
// pending task. Rollouts run in batches of a fixed size, read only what was known before the batch, and are merged in
// order, so the number of threads changes nothing.
#include "core/text.h"
#include "course/world.h"
#include "solve/course/frontier.h"
#include "solve/course/respawn_loop.h"
#include "solve/course/routes.h"

#include <fmt/format.h>

namespace tickyard::solve {
namespace {

/// A tick with scripts costs some fifty times as much.
constexpr std::int64_t default_budget = 12'000'000;
constexpr std::int64_t default_scripted_budget = 1'000'000;

/// The rest is for finding ways out of the places that have none yet.
constexpr double exploring_share = 0.85;

/// With all that hangs on it, a node takes about 400 bytes.
constexpr std::size_t most_nodes = 2'000'000;
constexpr std::size_t most_dead_ends = 20;
constexpr std::size_t most_respawns_tried = 12;

class CourseSearch {
public:
    explicit CourseSearch(SearchContext& context)
        : context_(context), report_(context.report), world_(*course::World::in(*context.start)), known_(context),
          survey_(world_), frontier_(known_, survey_, world_), best_nodes_(known_.objectives.size()),
          has_way_out_(has_way_out(world_)) {}

    void search() {
        context_.set_default_budget(world_.simulation() != nullptr || !world_.state.npcs.all.empty()
                                        ? default_scripted_budget
                                        : default_budget);
        Buttons pressed = known_.jump.buttons();
        pressed.set(Button::l2);
        for (const Technique& trick : known_.tricks) {
            pressed = pressed.with(trick.buttons());
        }
        warn_of_unpressed(context_, pressed);
        for (const Objective& objective : known_.objectives) {
            if (objective.asked && !objective.is_breach()) {
                report_.goals.push_back({.name = objective.name, .reached = false});
            }
        }
        if (report_.goals.empty() && !context_.has_conditions()) {
            report_.warnings.push_back({{context_.content.info().title},
                                        "it has no goal, so only dead ends and breaches are looked for",
                                        true,
                                        "add a line such as 'goal end at=0,20,0 kind=exit'"});
        }
        report_.ticks +=
            world_.simulation() != nullptr ? known_.counter_filter.calibrate(*context_.start, course_facts) : 0;
        graph_.add_location(known_.info_of(Bot(*context_.start), {}), graph_.add_node(0, {}, 0));
        on_new_location(0, 0);

        const auto anywhere = [](const Location& /*location*/) { return true; };
        while (context_.can_continue(context_.has_conditions() ? 1 : exploring_share) && !is_answered() &&
               run_batch(anywhere)) {
        }
        if (!context_.has_conditions()) {
            seek_ways_out();
            while (wait_in_dead_ends() && context_.can_continue()) {
                seek_ways_out();
            }
        }
        report_.places = std::ssize(graph_.locations);
        report_objectives();
        if (!context_.has_conditions()) {
            report_fall();
            report_respawn_loop();
        }
        report_ground(context_.has_conditions() ? std::set<Hash>() : report_dead_ends());
    }

private:
    struct FoundNode {
        Index node = no_index;
        std::int64_t found_after = 0;
    };

    bool is_answered() const {
        for (std::size_t objective = 0; objective < known_.objectives.size(); ++objective) {
            if (known_.objectives[objective].asked && known_.closest[objective] > 0) {
                return false;
            }
        }
        return context_.has_conditions();
    }

    /// Searches from unsafe locations. Those whose cell has no safe location go first, since most dead ends are there.
    void seek_ways_out() {
        std::unordered_set<Hash> safe_cells;
        for (const Location& location : graph_.locations) {
            if (location.safe) {
                safe_cells.insert(cell_of(location.info.at));
            }
        }
        for (const bool suspects_only : {true, false}) {
            const auto is_wanted = [&](const Location& location) {
                return !location.safe && !(suspects_only && safe_cells.contains(cell_of(location.info.at)));
            };
            while (context_.can_continue() && run_batch(is_wanted)) {
            }
            frontier_.restore_skipped();
        }
    }

    bool run_batch(FunctionRef<bool(const Location&)> is_wanted) {
        // Where ticks are costly the batch is small, so that few of its tasks are made needless by the others.
        const std::size_t size = world_.simulation() != nullptr ? 12 : 48;
        std::vector<Rollout> rollouts;
        for (std::optional<Task> task;
             rollouts.size() < size && graph_.nodes.size() < most_nodes && (task = frontier_.next(is_wanted));) {
            rollouts.push_back({*task});
        }
        run_rollouts(rollouts);
        return !rollouts.empty();
    }

    void run_rollouts(std::vector<Rollout>& rollouts) {
        context_.jobs.for_each(rollouts.size(), [&](std::size_t index) { run_rollout(rollouts[index], known_); });
        std::ranges::for_each(rollouts, [&](Rollout& rollout) { merge(rollout); });
    }

    /// Waits in each dead region, since a script may yet move or kill the player there and the frontier waits only
    /// every few metres. Returns whether any region needed it. What remains of a region may need another call.
    bool wait_in_dead_ends() {
        std::vector<Rollout> rollouts;
        for (const std::vector<Index>& region : graph_.dead_regions()) {
            if (!is_surely_dead(region) && !report_.interrupted && rollouts.size() < 2 * most_dead_ends) {
                rollouts.push_back({{Task::Kind::long_wait, representative_of(region).node}});
                waited_at_.insert(rollouts.back().task.node);
            }
        }
        run_rollouts(rollouts);
        return !rollouts.empty();
    }

    bool is_surely_dead(const std::vector<Index>& region) const {
        return world_.simulation() == nullptr || waited_at_.contains(representative_of(region).node);
    }

    /// The region's earliest location at its commonest height. Its very first may be only the brink of a pit.
    const Location& representative_of(const std::vector<Index>& region) const {
        const auto height = [&](Index location) { return cell_of(up * graph_.locations[location].info.at.z); };
        std::map<Hash, int> counts;
        for (const Index location : region) {
            ++counts[height(location)];
        }
        return graph_.locations[*std::ranges::min_element(region, {}, [&](Index location) {
            return std::pair(-counts[height(location)], graph_.nodes[graph_.locations[location].node].ticks);
        })];
    }

    void on_new_location(Index location, Index from) {
        const LocationInfo& info = graph_.locations[location].info;
        if (info.facts && info.facts != graph_.locations[from].info.facts) {
            known_.counter_filter.learn(*info.facts);
        }
        const Vec3 off = info.at - graph_.locations.front().info.at;
        if (!has_way_out_ && length(level(off)) < 1 && off.z < 0.5f && off.z > -2.5f) {
            graph_.make_safe(location);
        }
        frontier_.add_location(location, from);
    }

    void merge(Rollout& rollout) {
        const Index start = rollout.task.node;
        report_.ticks += rollout.ticks;
        graph_.keep(start, std::move(rollout.start));
        std::vector<Index> locations;
        const auto location_of = [&](Index arrival) {
            return arrival == no_index ? graph_.nodes[start].location : locations[arrival];
        };
        for (Arrival& arrival : rollout.arrivals) {
            Index location = graph_.find(arrival.info.key);
            if (location == no_index) {
                const Index node = graph_.add_node(start, arrival.segment, static_cast<Index>(graph_.locations.size()));
                location = graph_.add_location(std::move(arrival.info), node);
                graph_.keep(node, std::move(arrival.bot));
                on_new_location(location, location_of(arrival.from));
            }
            std::uint8_t& run_up_class =
                graph_.locations[location].run_up_classes[static_cast<std::size_t>(arrival.direction)];
            run_up_class = std::max(run_up_class, arrival.run_up_class);
            graph_.link(location_of(arrival.from), location);
            locations.push_back(location);
        }
        for (const Rollout::TakeOff& take_off : rollout.take_offs) {
            frontier_.add_take_off(take_off, start, location_of(take_off.from), rollout.task.landmark);
        }
        for (const Rollout::Approach& approach : rollout.approaches) {
            merge(approach, start);
        }
        for (const Rollout::Exit& exit : rollout.exits) {
            graph_.make_safe(location_of(exit.from));
            merge(exit, start);
            if (exit.fell_from && world_.simulation() != nullptr) {
                note_respawn(exit.segment, start, graph_.locations[location_of(exit.from)].info);
            }
        }
        if (rollout.view_error) {
            merge(*rollout.view_error, start);
        }
    }

    bool is_sooner(const FoundNode& best, Index start, const Segment& segment) const {
        return best.node == no_index || graph_.nodes[start].ticks + segment.ticks < graph_.nodes[best.node].ticks;
    }

    void merge(const Rollout::Approach& approach, Index start) {
        FoundNode& best = best_nodes_[approach.objective];
        float& closest = known_.closest[approach.objective];
        if (approach.distance < closest) {
            best.found_after = report_.ticks;
        } else if (approach.distance > 0 || !is_sooner(best, start, approach.segment)) {
            return;
        }
        closest = approach.distance;
        best.node = graph_.add_node(start, approach.segment, 0);
        const Objective& objective = known_.objectives[approach.objective];
        if (const auto goal = std::ranges::find(report_.goals, objective.name, &Finding::name);
            goal != report_.goals.end() && !objective.is_breach()) {
            goal->reached = closest == 0;
        }
    }

    void merge(const Rollout::Exit& exit, Index start) {
        if (exit.error && context_.is_new_error(*exit.error)) {
            context_.add_error(*exit.error,
                               inputs_of(*context_.start, graph_.segments_to(graph_.add_node(start, exit.segment, 0))));
        }
        if (exit.fell_from && exit.segment.move.technique == nullptr &&
            falls_.insert(cell_of(*exit.fell_from)).second) {
            report_.fall_places.push_back(*exit.fell_from);
        }
        // A jump may begin far from the edge, so a plain run over one shows it better.
        const bool jumped = exit.segment.move.technique != nullptr;
        const bool best_jumped = fall_.node == no_index || graph_.nodes[fall_.node].segment.move.technique != nullptr;
        if (exit.fell_from && (jumped == best_jumped ? is_sooner(fall_, start, exit.segment) : best_jumped)) {
            fall_ = {graph_.add_node(start, exit.segment, 0), report_.ticks};
            fell_from_ = *exit.fell_from;
        }
    }

    /// Keeps the first for each set of things that scripts have changed, whatever they changed them to.
    void note_respawn(const Segment& segment, Index start, const LocationInfo& before) {
        Hash changed = 0;
        for (const Fact& fact : before.facts ? std::span(*before.facts) : std::span<const Fact>()) {
            changed = hash_combine(changed, fact.path);
        }
        if (respawns_.size() < most_respawns_tried && respawn_kinds_.insert(changed).second) {
            respawns_.push_back({graph_.add_node(start, segment, 0), report_.ticks});
        }
    }

    void report_objectives() {
        std::vector<Finding> findings(known_.objectives.size());
        const std::int64_t share =
            report_.interrupted ? 0 : report_.budget / 6 / std::max<std::int64_t>(std::ssize(findings), 2);
        context_.jobs.for_each(findings.size(), [&](std::size_t index) {
            const Objective& objective = known_.objectives[index];
            Finding& finding = findings[index];
            finding = {.name = objective.name,
                       .reached = known_.closest[index] == 0,
                       .at = objective.at,
                       .found_after = best_nodes_[index].found_after,
                       .detail = objective.condition != nullptr ? text_of(*objective.condition) : "",
                       .place = objective.place};
            if (best_nodes_[index].node == no_index || !objective.asked) {
                return;
            }
            const std::vector<Segment> segments = graph_.segments_to(best_nodes_[index].node);
            finding.route =
                finding.reached
                    ? route_of(context_, straightened(*context_.start, segments, objective, share), &objective)
                    : route_of(context_, segments, nullptr);
            finding.distance = finding.reached ? std::nullopt : std::optional(known_.closest[index]);
        });
        report_.goals.clear();
        for (std::size_t index = 0; index < findings.size(); ++index) {
            if (const Objective& objective = known_.objectives[index];
                objective.asked && (!objective.is_breach() || findings[index].reached)) {
                (objective.is_breach() ? report_.breaches : report_.goals).push_back(std::move(findings[index]));
            }
        }
    }

    void report_fall() {
        if (fall_.node != no_index) {
            report_.fall = {.name = "fall",
                            .route = route_of(context_, graph_.segments_to(fall_.node), nullptr),
                            .at = fell_from_,
                            .found_after = fall_.found_after};
        }
    }

    void report_respawn_loop() {
        for (const FoundNode& respawn : report_.interrupted ? std::span<FoundNode>() : respawns_) {
            const Bot bot = graph_.bot_at(respawn.node, report_.ticks);
            if (const std::optional<Segment> loop = respawn_loop_from(bot, report_.ticks)) {
                std::vector<Segment> segments = graph_.segments_to(respawn.node);
                segments.push_back(*loop);
                report_.respawn_loop = {.name = "respawn loop",
                                        .route = route_of(context_, segments, nullptr),
                                        .at = bot.feet(),
                                        .found_after = respawn.found_after,
                                        .detail = "standing or running" + circumstances_of(respawn.node)};
                return;
            }
        }
    }

    /// What the scripts remember then that they did not at the start.
    std::string circumstances_of(Index node) const {
        std::int64_t ticks = 0;
        const Bot bot = graph_.bot_at(node, ticks);
        const std::shared_ptr<const Facts> facts = known_.info_of(bot, {}).facts;
        const std::vector<std::string> words =
            facts ? words_for(*facts, *world_.simulation(), *bot.world().simulation()) : std::vector<std::string>();
        return words.empty() ? "" : fmt::format(", with {}", fmt::join(words, ", "));
    }

    /// Returns the cells that the dead ends cover.
    std::set<Hash> report_dead_ends() {
        std::set<Hash> trapped;
        report_.undecided = std::ranges::count(graph_.locations, false, &Location::safe);
        for (const std::vector<Index>& region : graph_.dead_regions()) {
            if (!is_surely_dead(region)) {
                continue;
            }
            report_.undecided -= std::ssize(region);
            std::set<Hash> cells;
            for (const Index location : region) {
                cells.insert(cell_of(graph_.locations[location].info.at));
            }
            const Location& first = representative_of(region);
            // The same pit with different facts, such as another coin collected, is reported only once.
            if (!trapped.contains(cell_of(first.info.at)) && report_.dead_ends.size() < most_dead_ends) {
                report_.dead_ends.push_back(
                    {.name = "dead end",
                     .route = route_of(context_, graph_.segments_to(first.node), nullptr),
                     .at = first.info.at,
                     .detail = "about " + counted(std::ssize(cells), "square metre") + circumstances_of(first.node)});
            }
            trapped.merge(cells);
        }
        return trapped;
    }

    void report_ground(const std::set<Hash>& trapped) {
        report_.cell_size = survey_.spacing();
        for (const Vec3 at : survey_.floor()) {
            FloorCell floor_cell{at};
            // On a slope or on stairs the player may have crossed this cell a little higher or lower.
            for (const float rise : {0.0f, 0.4f, -0.4f}) {
                if (floor_cell.status == FloorCell::Status::unreached && frontier_.has_stood_in(at + up * rise)) {
                    floor_cell.status = trapped.contains(cell_of(at + up * rise)) ? FloorCell::Status::trap
                                                                                  : FloorCell::Status::reached;
                }
            }
            report_.ground.push_back(floor_cell);
        }
        for (const course::Shape& shape : world_.layout().shapes) {
            if (shape.solid && shape.kind == course::ShapeKind::box && !shape.frame().is_tilted() &&
                shape.size.z >= 1 && std::min(shape.size.x, shape.size.y) < report_.cell_size) {
                report_.walls.push_back({shape.at, flat(shape.size), shape.yaw});
            }
        }
        report_.signs.emplace_back("start", graph_.locations.front().info.at);
        if (world_.simulation() != nullptr) {
            const objects::Store& store = world_.simulation()->store();
            store.for_each([&](const objects::Object& object) {
                if (!object.prototype->placed.empty()) {
                    report_.signs.emplace_back(object.name(), store.world_pose(object).position);
                }
            });
        }
    }

    SearchContext& context_;
    Report& report_;
    const course::World& world_;
    SearchState known_;
    VisitedGraph& graph_ = known_.graph;
    const Survey survey_;
    Frontier frontier_;
    std::vector<FoundNode> best_nodes_;
    bool has_way_out_;
    FoundNode fall_;
    Vec3 fell_from_;
    std::set<Hash> falls_;
    std::set<Index> waited_at_;
    std::vector<FoundNode> respawns_;
    std::set<Hash> respawn_kinds_;
};

} // namespace

void search_course(SearchContext& context) {
    CourseSearch(context).search();
}

} // namespace tickyard::solve
