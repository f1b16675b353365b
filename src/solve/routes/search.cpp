// The search for routes: best first over the locations where the player can stand, with the real game as its successor
// function. It runs in straight lines from each new location, and tries jumps wherever a run meets an edge or a wall.
// The level's geometry only orders the tasks, so every finding has been played.
//
// A node stores its parent, which is always an earlier node, and the input that led from there. A location is safe once
// a way out has been found from it or from one that it leads to. A dead end is a region with no safe location and no
// pending task. Rollouts run in batches of a fixed size, read only what was known before the batch, and are merged in
// order, so the number of threads changes nothing.
#include "sand/world.h"
#include "solve/routes/exploration.h"

namespace tickyard::solve {
namespace {

/// A tick with scripts costs some fifty times as much.
constexpr std::int64_t default_budget = 12'000'000;
constexpr std::int64_t default_scripted_budget = 1'000'000;
constexpr std::int64_t default_sand_budget = 500'000;

/// After each of these shares of its budget, the search turns to the places that have no way out yet.
constexpr std::array exploring_shares{0.5, 0.85};

/// While a game with a player object has a goal that is not reached, the first and the fine search stop at these
/// shares. The rest is for random play.
constexpr double first_share = 0.65;
constexpr double fine_share = 0.85;

/// With all that hangs on it, a node takes about 400 bytes.
constexpr std::size_t most_nodes = 2'000'000;

/// A default budget grows by this much if there is a loss to follow up.
constexpr std::int64_t budget_for_losses = 500'000;

constexpr std::size_t most_waits = 40;
constexpr std::size_t most_suspects = 32;

/// A region no larger than this, in which the game can be lost, is where the player dies. It is no dead end.
constexpr std::size_t most_doomed_cells = 12;

/// Decides which tasks are played, and when to stop.
class RouteSearch : Exploration {
public:
    RouteSearch(SearchContext& context, bool fine)
        : Exploration(context, fine), share_(is_course_ ? 1 : (fine ? fine_share : first_share)) {}

    /// False if the game has no player that it can steer.
    bool begin() {
        enter_level(graph_.start(), graph_.add_node(0, {}, 0), no_index);
        if (graph_.locations.empty()) {
            return false;
        }
        report_.goals.clear();
        for (const Objective& objective : known_.objectives) {
            if (objective.asked && !objective.is_breach()) {
                report_.goals.push_back({.name = objective.name, .reached = false});
            }
        }
        return true;
    }

    void search() {
        const auto anywhere = [](const Location& /*location*/) { return true; };
        for (const double share : exploring_shares) {
            const auto limit = [&] {
                return !context_.wants_dead_ends() ? 1 : (context_.is_answered() ? share : exploring_shares.back());
            };
            while (has_time(limit()) && !is_answered() && (is_course_ || !frontier_.is_drained()) &&
                   run_batch(anywhere)) {
            }
            if (context_.wants_dead_ends()) {
                seek_ways_out(share == exploring_shares.back() ? 1 : 0.7);
            }
        }
        while (context_.wants_dead_ends() && confirm_dead_ends() && has_time(1)) {
            seek_ways_out(1);
        }
        if (context_.wants_dead_ends()) {
            const std::int64_t budget = report_.budget;
            report_.budget += context_.options.budget ? 0 : budget_for_losses;
            const std::int64_t ticks = report_.ticks;
            follow_losses(1);
            report_.budget = report_.ticks > ticks ? report_.budget : budget;
            find_dead_ends();
        }
        report_routes(context_, known_, levels_, frontier_, seen_);
    }

    bool has_tried_everything() const { return frontier_.is_drained(); }

private:
    bool has_time(double share) {
        return context_.can_continue(share * (context_.wants_dead_ends() && has_won_ ? 1 : share_));
    }

    bool is_answered() const {
        for (std::size_t objective = 0; objective < known_.objectives.size(); ++objective) {
            if (known_.objectives[objective].asked && known_.closest[objective] > 0) {
                return false;
            }
        }
        return context_.has_conditions();
    }

    static Hash facts_key(const Location& location) { return location.info.facts ? hash_of(*location.info.facts) : 0; }

    /// The facts with which a dead end is most likely: those of a cell that has no way out with any facts, and then
    /// those with which no cell has one. A pit is a pit with the fewest facts, but it is the last
    /// pickup that springs a trap, so of the second kind the most come first.
    std::optional<Hash> next_suspect(const std::set<Hash>& tried) const {
        std::unordered_set<Hash> cleared_cells;
        std::unordered_set<Hash> safe_facts;
        for (const Location& location : graph_.locations) {
            if (location.safe) {
                cleared_cells.insert(location.info.level->cell(location.info.at));
                safe_facts.insert(facts_key(location));
            }
        }
        std::optional<std::tuple<bool, std::ptrdiff_t, Hash>> best;
        for (const Location& location : graph_.locations) {
            const bool is_cleared = cleared_cells.contains(location.info.level->cell(location.info.at));
            if (const Hash key = facts_key(location); !location.safe && location.pending > 0 && !tried.contains(key) &&
                                                      !(is_cleared && safe_facts.contains(key))) {
                const std::ptrdiff_t count = location.info.facts ? std::ssize(*location.info.facts) : 0;
                const std::tuple own(is_cleared, is_cleared ? -count : count, key);
                best = std::min(best.value_or(own), own);
            }
        }
        return best ? std::optional(std::get<2>(*best)) : std::nullopt;
    }

    /// A loss is an object that was paid for, such as a door that took a key, and after which nobody has yet won.
    /// Of the sets of gone objects that have one, this is the largest, since no further pickup can lead out of that.
    std::vector<Hash> next_loss() const {
        std::set<Hash> explained;
        const auto explain = [&](const Location& location) {
            std::ranges::copy(gone_at(location.info), std::inserter(explained, explained.end()));
        };
        std::ranges::for_each(graph_.locations, [&](const Location& each) { each.safe ? explain(each) : void(); });
        for (const std::vector<Index>& region : graph_.dead_regions()) {
            if (region.size() > most_doomed_cells && is_surely_dead(region)) {
                explain(representative_of(graph_, region));
            }
        }
        const auto is_loss = [&](Hash object) { return paid_for_.contains(object) && !explained.contains(object); };
        std::vector<Hash> largest;
        for (const Location& location : graph_.locations) {
            if (std::vector<Hash> gone = location.pending > 0 ? gone_at(location.info) : std::vector<Hash>();
                gone.size() > largest.size() && std::ranges::any_of(gone, is_loss)) {
                largest = std::move(gone);
            }
        }
        return largest;
    }

    /// Searches on from each loss, until the game has been won in spite of it or it has led to a dead end.
    void follow_losses(double share) {
        constexpr int batches_between_looks = 8;
        for (std::vector<Hash> loss; has_won_ && has_time(share) && !(loss = next_loss()).empty();) {
            const auto is_wanted = [&](const Location& each) { return !each.safe && gone_at(each.info) == loss; };
            int batches = 0;
            while (batches < batches_between_looks && run_batch(is_wanted)) {
                ++batches;
            }
            frontier_.restore_skipped();
            if (batches < batches_between_looks && !confirm_dead_ends() && batches == 0) {
                return;
            }
        }
    }

    /// Searches from unsafe locations. It takes one set of facts at a time, since a dead end is known only once all has
    /// been tried in it, and optional pickups would otherwise share the budget out among many copies of one pit.
    void seek_ways_out(double share) {
        // With no exit to be had, every place would be a dead end.
        if (!has_won_) {
            std::ranges::for_each(std::exchange(respawn_sources_, {}),
                                  [&](Index location) { graph_.make_safe(location); });
        }
        const auto run_where = [&](double until, const auto& is_wanted) {
            while (has_time(until) && run_batch([&](const Location& each) { return !each.safe && is_wanted(each); })) {
            }
            frontier_.restore_skipped();
        };
        for (std::set<Hash> tried; tried.size() < most_suspects && has_time(share);) {
            const std::optional<Hash> suspect = next_suspect(tried);
            if (!suspect) {
                break;
            }
            tried.insert(*suspect);
            const auto is_suspect = [&](const Location& location) { return facts_key(location) == *suspect; };
            do {
                run_where(share, is_suspect);
            } while (has_time(share) && confirm_dead_ends());
        }
        run_where(share, [](const Location& /*location*/) { return true; });
    }

    bool run_batch(FunctionRef<bool(const Location&)> is_wanted) {
        // Where ticks are costly the batch is small, so that few of its tasks are made needless by the others.
        const std::size_t size = is_course_ && !levels_.all().front()->has_scripts() ? 48 : (is_course_ ? 12 : 20);
        std::vector<Rollout> rollouts;
        for (std::optional<Task> task;
             rollouts.size() < size && graph_.nodes.size() < most_nodes && (task = frontier_.next(is_wanted));) {
            rollouts.push_back({*task});
        }
        run_rollouts(rollouts);
        return !rollouts.empty();
    }

    /// Aims at every landmark from each dead region. It then waits there, since a script may yet move or kill the
    /// player and the frontier waits only every few metres. Returns whether any region needed it. What remains of a
    /// region may need another call.
    bool confirm_dead_ends() {
        std::vector<Rollout> rollouts;
        bool has_tasks = false;
        for (const std::vector<Index>& region : graph_.dead_regions()) {
            if (std::ranges::count_if(region, [&](Index location) { return frontier_.add_last_aims(location); }) > 0) {
                has_tasks = true;
            } else if (!is_surely_dead(region) && !report_.interrupted && rollouts.size() < most_waits) {
                rollouts.push_back({{Task::Kind::long_wait, representative_of(graph_, region).node}});
                waited_at_.insert(rollouts.back().task.node);
            }
        }
        run_rollouts(rollouts);
        return has_tasks || !rollouts.empty();
    }

    bool is_surely_dead(const std::vector<Index>& region) const {
        const Location& first = representative_of(graph_, region);
        return !first.info.level->has_scripts() || first.info.in_the_void || waited_at_.contains(first.node);
    }

    void find_dead_ends() {
        // The search neither digs nor aims, and either may be a way out.
        const bool knows_all_moves = is_course_ || (sand::World::in(*context_.start) == nullptr &&
                                                    !simulation_of(*context_.start)->scripts().input_use.pointer);
        report_.looked_for_dead_ends = knows_all_moves;
        report_.undecided = knows_all_moves ? std::ranges::count(graph_.locations, false, &Location::safe) : 0;
        for (std::vector<Index>& region : knows_all_moves ? graph_.dead_regions() : std::vector<std::vector<Index>>()) {
            std::set<Hash> cells;
            bool may_lose = false;
            for (const Index index : region) {
                cells.insert(cell_of(graph_.locations[index].info.at));
                may_lose = may_lose || graph_.locations[index].may_lose;
            }
            // If the start is in it, that says no more than that the goal was not found.
            if (!is_surely_dead(region) || (!is_course_ && region.front() == 0)) {
                continue;
            }
            report_.undecided -= std::ssize(region);
            if (!may_lose || cells.size() > most_doomed_cells) {
                seen_.dead_regions.push_back(std::move(region));
            }
        }
    }

    /// Of the whole budget, while no way to finish has been found.
    const double share_;
};

/// Keeps the first search's report, unless the second answers more.
void search_finely(SearchContext& context) {
    Report& report = context.report;
    Report first = report;
    report.breaches.clear();
    report.unbreached.clear();
    report.dead_ends.clear();
    report.plans.clear();
    report.coverage = {};
    if (RouteSearch fine(context, true); fine.begin()) {
        fine.search();
    }
    const auto answers = [](const Report& each) {
        return std::ranges::count_if(each.goals, &Finding::reached) + std::ssize(each.breaches);
    };
    if (answers(report) <= answers(first)) {
        first.ticks = report.ticks;
        first.interrupted = report.interrupted;
        first.errors = std::move(report.errors);
        first.greatest = std::move(report.greatest);
        report = std::move(first);
    }
}

} // namespace

bool search_routes(SearchContext& context) {
    Report& report = context.report;
    const course::World* course = walked_course(*context.start);
    const bool is_bare = course != nullptr && course->simulation() == nullptr;
    const bool is_sand = sand::World::in(*context.start) != nullptr;
    context.set_default_budget(is_bare && course->state.npcs.all.empty()
                                   ? default_budget
                                   : (is_sand ? default_sand_budget : default_scripted_budget));
    bool has_tried_everything = false;
    if (RouteSearch search(context, false); search.begin()) {
        report.method = Report::Method::routes;
        if (report.goals.empty() && context.wants_dead_ends()) {
            context.warn({}, "it has no goal, so only dead ends and breaches are looked for",
                         "add a line such as 'goal end at=0,20,0 kind=exit'");
        }
        search.search();
        has_tried_everything = search.has_tried_everything();
    } else {
        return false;
    }
    if (!is_bare && !context.is_answered() && (has_tried_everything || course == nullptr) &&
        context.can_continue(fine_share)) {
        search_finely(context);
    }
    return course != nullptr || context.is_answered();
}

} // namespace tickyard::solve
