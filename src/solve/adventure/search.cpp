// The search of an adventure: breadth first over the states in which the game waits for the player, with a command on
// each edge. It first searches the slice that the ending depends on, which model checkers call cone-of-influence
// reduction. It then searches a slice for each other puzzle, only to learn what can occur.
//
// A state's first incoming edge is from an earlier state, so those edges form a tree of routes from the start. A state
// holds its game until it is expanded. Dead ends are found by walking the edges backwards from every state that is
// finished or unexpanded, so a search that is cut short can miss one but never invents one.
#include "adventure/world.h"
#include "core/assert.h"
#include "core/json.h"
#include "solve/adventure/conditions.h"
#include "solve/adventure/findings.h"
#include "solve/adventure/scripts.h"
#include "timeline/input_script_writer.h"

#include <fmt/core.h>

#include <deque>
#include <unordered_map>

namespace tickyard::solve {
namespace {

using adventure::World;

constexpr std::int64_t default_budget = 200'000'000;
constexpr std::size_t states_a_batch = 32;

/// The memory for the states of one slice, in bytes.
constexpr std::size_t memory = std::size_t{512} << 20;
constexpr std::size_t most_dead_ends = 50;

class SliceSearch {
public:
    SliceSearch(SearchContext& context, SliceContext& slice_context)
        : context_(context), slice_context_(slice_context), start_(*World::in(*context.start)) {
        states_.push_back({.game = context.start->clone()});
        waiting_.push_back(0);
    }

    PuzzleGraph* graph = nullptr;

    /// Returns whether it visited every state, or `is_enough` ended it.
    bool run(const std::function<bool()>& is_enough) {
        const std::size_t most_states = memory / (2000 + 4 * start_.values.size());
        while (!waiting_.empty() && !is_enough()) {
            if (!context_.can_continue() || states_.size() > most_states) {
                return false;
            }
            // When all cannot be visited, a walkthrough is still worth having: the states with most done go first.
            best_first_ = best_first_ || (graph != nullptr && !ending_ &&
                                          (!context_.can_continue(0.5) || states_.size() > most_states / 2));
            if (best_first_ && !ending_) {
                const auto first =
                    waiting_.begin() + static_cast<std::ptrdiff_t>(std::min(states_a_batch, waiting_.size()));
                std::partial_sort(waiting_.begin(), first, waiting_.end(), [&](std::size_t a, std::size_t b) {
                    return std::tie(states_[b].done, a) < std::tie(states_[a].done, b);
                });
            }
            run_batch();
        }
        return true;
    }

    bool is_complete() const { return waiting_.empty(); }
    bool is_breadth_first() const { return !best_first_; }

    void report_ending(Finding& goal) const {
        if (ending_) {
            goal.route = route_to(*ending_, nullptr, fmt::format("then expect {}\n", text_of(*context_.goal())));
            goal.detail = best_first_ ? "perhaps not the shortest" : goal.detail;
            warn_of_gaps(*ending_);
        }
    }

    void report_greatest() const {
        if (greatest_) {
            const auto& [from, peak, score] = *greatest_;
            const std::string proof = fmt::format("+{} expect {}\n", peak.after, context_.proof_of(score));
            context_.set_greatest(score, route_to(from, &peak.transition, proof));
        }
    }

    /// One for each action or choice that leads from a state with a way to the end into one with none.
    void report_dead_ends() const {
        std::vector<bool> alive(states_.size());
        std::vector<std::size_t> waiting;
        for (std::size_t state = 0; state < states_.size(); ++state) {
            if (states_[state].game || states_[state].finished) {
                waiting.push_back(state);
            }
        }
        while (!waiting.empty()) {
            const std::size_t state = waiting.back();
            waiting.pop_back();
            if (!alive[state]) {
                alive[state] = true;
                std::ranges::transform(states_[state].in_edges, std::back_inserter(waiting),
                                       [&](std::size_t edge) { return edges_[edge].from; });
            }
        }
        std::set<std::size_t> reported;
        for (const Edge& edge : edges_) {
            if (alive[edge.from] && !alive[edge.to] && reported.insert(edge.kind).second &&
                reported.size() <= most_dead_ends) {
                const Transition transition = transition_of(edge);
                context_.report.dead_ends.push_back(
                    {.name = "dead end",
                     .route = route_to(edge.from, &transition, proof_of(edge.from, transition)),
                     .detail = transition.text(),
                     .place = transition.spot.line > 0 ? start_.story->place(transition.spot) : Place{}});
            }
        }
    }

private:
    /// State 0 is the game before its opening.
    struct State {
        /// Null once the state has been expanded.
        std::unique_ptr<Game> game;
        std::vector<std::size_t> in_edges;
        int done = 0;
        bool finished = false;
    };

    /// There are many edges, so they share their transitions by index.
    struct Edge {
        std::size_t from;
        std::size_t to;
        Hash kind;
        std::uint32_t transition;
        int interrupted_after;
        int ticks;
    };

    /// A counter that grows without end sets a record in every state, so only the last record's route is written.
    struct ScoreRecord {
        std::size_t from;
        Expansion::ConditionHit peak;
        double score;
    };

    Transition transition_of(const Edge& edge) const {
        Transition transition = transitions_[edge.transition];
        transition.interrupted_after = edge.interrupted_after;
        transition.ticks = edge.ticks;
        return transition;
    }

    std::vector<Transition> transitions_to(std::size_t state, const Transition* last) const {
        std::vector<Transition> transitions(last != nullptr ? 1 : 0, last != nullptr ? *last : Transition{});
        for (; state != 0; state = edges_[states_[state].in_edges.front()].from) {
            TICKYARD_ASSERT(edges_[states_[state].in_edges.front()].from < state);
            transitions.push_back(transition_of(edges_[states_[state].in_edges.front()]));
        }
        std::ranges::reverse(transitions);
        return transitions;
    }

    Route route_to(std::size_t state, const Transition* last, const std::string& ending) const {
        Route route{setup_lines(context_.options.setup) + "\n"};
        for (const Transition& transition : transitions_to(state, last)) {
            route.play_lines += transition.play_lines();
            route.ticks += transition.ticks;
            if (!transition.play_lines().empty()) {
                route.steps.push_back(transition.text());
            }
        }
        route.play_lines += ending;
        return route;
    }

    /// One can look at or talk to what is across a river, but hardly take it.
    void warn_of_gaps(std::size_t state) const {
        const std::unique_ptr<Game> game = context_.start->clone();
        for (const Transition& transition : transitions_to(state, nullptr)) {
            const World& world = *World::in(*game);
            const std::vector<std::string_view> words = words_of(transition.command);
            const bool handles = words.size() > 1 && world.story->verb(words.front()) != nullptr &&
                                 words.front() != "look" && words.front() != "talk";
            if (handles && is_across_gap(world, *world.element(words.back()))) {
                context_.warn(
                    world.story->place(transition.spot),
                    fmt::format("the walkthrough does '{}' from across ground that cannot be walked",
                                transition.command),
                    "join the two parts of the ground, or give the element a 'view' that the player can get to");
            }
            transition.replay(*game);
        }
    }

    /// Expects what the transition has changed.
    std::string proof_of(std::size_t state, const Transition& transition) const {
        const std::unique_ptr<Game> game = context_.start->clone();
        std::ranges::for_each(transitions_to(state, nullptr), [&](const Transition& each) { each.replay(*game); });
        const std::unique_ptr<Game> before = game->clone();
        transition.replay(*game);
        std::set<std::string> paths;
        for (const Game* each : {before.get(), game.get()}) {
            std::ranges::copy(each->inspectable()->probes_to_expect(), std::inserter(paths, paths.end()));
        }
        std::string proof = "then expect finished == false\n";
        for (const std::string& path : paths) {
            if (const std::optional<Value> value = game->probe(path); value && value != before->probe(path)) {
                proof += fmt::format("+0 expect {}\n", text_of({.path = path, .wanted = to_text(*value)}));
            }
        }
        return proof;
    }

    void run_batch() {
        const std::vector batch(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(
                                                                         std::min(states_a_batch, waiting_.size())));
        waiting_.erase(waiting_.begin(), waiting_.begin() + std::ssize(batch));
        std::vector<Expansion> expansions(batch.size());
        context_.jobs.for_each(batch.size(), [&](std::size_t at) {
            TICKYARD_ASSERT(states_[batch[at]].game);
            expansions[at] = expand(*states_[batch[at]].game, slice_context_, batch[at] == 0);
        });
        for (std::size_t at = 0; at < batch.size(); ++at) {
            merge(batch[at], expansions[at]);
            states_[batch[at]].game.reset();
        }
    }

    void merge(std::size_t from, Expansion& expansion) {
        Report& report = context_.report;
        report.ticks += expansion.ticks;
        slice_context_.shown.insert(expansion.shown.begin(), expansion.shown.end());
        slice_context_.occurred.insert(expansion.occurred.begin(), expansion.occurred.end());
        for (auto& [element, obstacle] : expansion.obstacles) {
            if (const auto [known, is_new] = slice_context_.obstacles.try_emplace(element, obstacle);
                obstacle.empty()) {
                known->second.clear();
            }
        }
        if (expansion.score > (greatest_ ? greatest_->score : no_score)) {
            greatest_ = {from, expansion.peak, expansion.score};
        }
        for (Expansion::Successor& successor : expansion.successors) {
            merge(from, successor);
        }
        for (std::size_t which = 0; which < expansion.met.size(); ++which) {
            if (const auto& met = expansion.met[which];
                met && (which == 0 ? !report.goals.front().reached : report.breaches.empty())) {
                Route route =
                    route_to(from, &met->transition,
                             fmt::format("+{} expect {}\n", met->after, text_of(*slice_context_.watched[which])));
                which == 0 ? context_.reach_goal(std::move(route)) : context_.add_breach(std::move(route));
            }
        }
        if (expansion.error && context_.is_new_error(expansion.error->first)) {
            const auto& [error, transition] = *expansion.error;
            report.errors.push_back({.name = "error",
                                     .route = route_to(from, &transition, ""),
                                     .detail = error.what(),
                                     .place = error.place()});
        }
    }

    void merge(std::size_t from, Expansion::Successor& successor) {
        const World& after = *World::in(*successor.game);
        if (graph != nullptr) {
            graph->note(successor.transition, *World::in(*states_[from].game), after);
        }
        const auto [place, is_new] = places_.try_emplace(successor.key, states_.size());
        const std::size_t to = place->second;
        if (is_new) {
            const auto changed = [&](std::size_t element) {
                return element < after.values.size() && after.values[element] != start_.values[element];
            };
            states_.push_back({.done = static_cast<int>(std::ranges::count_if(slice_context_.slice, changed)),
                               .finished = is_met(*context_.options.goal, *successor.game)});
            context_.report.places += graph != nullptr ? 1 : 0;
            if (states_.back().finished && !ending_ && !context_.has_conditions()) {
                ending_ = to;
                Finding& goal = context_.report.goals.front();
                goal.found_after = std::exchange(goal.reached, true) ? goal.found_after : context_.report.ticks;
            }
            states_.back().game = std::move(successor.game);
            waiting_.push_back(to);
        }
        if (to != from) {
            const Transition& transition = successor.transition;
            const Hash spot =
                hash_combine(static_cast<Hash>(transition.spot.file), static_cast<Hash>(transition.spot.line));
            const auto known =
                transition_indices_
                    .try_emplace(hash_bytes(transition.text() + transition.command + transition.interruption,
                                            spot + static_cast<Hash>(transition.delay)),
                                 transitions_.size())
                    .first;
            if (known->second == transitions_.size()) {
                transitions_.push_back(transition);
            }
            states_[to].in_edges.push_back(edges_.size());
            edges_.push_back({from, to, hash_bytes(transition.text(), spot), static_cast<std::uint32_t>(known->second),
                              transition.interrupted_after, transition.ticks});
        }
    }

    SearchContext& context_;
    SliceContext& slice_context_;
    const World& start_;
    std::deque<State> states_;
    std::deque<Edge> edges_;
    std::vector<Transition> transitions_;
    std::unordered_map<Hash, std::size_t> transition_indices_;
    std::unordered_map<Hash, std::size_t> places_;
    std::deque<std::size_t> waiting_;
    std::optional<std::size_t> ending_;
    std::optional<ScoreRecord> greatest_;
    bool best_first_ = false;
};

/// Returns whether all that can occur is known.
bool search_the_rest(SearchContext& context, const Interactions& interactions, SliceContext& core) {
    const auto is_covered = [&](const Interaction& interaction, const SliceContext& slice_context) {
        return std::ranges::all_of(interaction.occurrences,
                                   [&](Hash each) { return slice_context.occurred.contains(each); });
    };
    std::vector<Elements> finished{core.slice};
    for (const Interaction& interaction : interactions.all()) {
        const auto has_it = [&](const Elements& slice) { return std::ranges::includes(slice, interaction.reads); };
        if (is_covered(interaction, core) || std::ranges::any_of(finished, has_it)) {
            continue;
        }
        SliceContext slice_context(context, interactions, core.counters, interactions.slice_with(interaction.reads));
        slice_context.occurred = std::move(core.occurred);
        SliceSearch search(context, slice_context);
        const bool known = search.run([&] { return is_covered(interaction, slice_context); });
        core.occurred = std::move(slice_context.occurred);
        if (!known) {
            return false;
        }
        if (search.is_complete()) {
            finished.push_back(slice_context.slice);
        }
    }
    return true;
}

} // namespace

void search_adventure(SearchContext& context) {
    Report& report = context.report;
    const World& start = *World::in(*context.start);
    context.set_default_budget(default_budget);
    report.method = Report::Method::adventure;
    context.add_goal();
    const bool decidable = check_conditions(context);
    const Interactions interactions(start);
    const std::optional<Elements> asked = elements_asked_of(context.options, *start.story);
    const Counters counters(*start.story, context.options);
    SliceContext core(context, interactions, counters,
                      context.options.reduce && asked && !interactions.is_entangled() ? interactions.slice_with(*asked)
                                                                                      : interactions.everything());
    PuzzleGraph graph(start, core.slice);
    SliceSearch search(context, core);
    search.graph = &graph;
    search.run([&] { return !context.wants_dead_ends() && context.is_answered(); });
    search.report_greatest();
    report.is_shortest = search.is_breadth_first() && decidable && !core.is_loose;
    report.exhaustive = search.is_complete() && decidable && !core.is_loose;
    if (std::optional<Message> reason = interactions.loose_end_in(core.slice)) {
        report.warnings.push_back(
            {reason->place, reason->text + ", so the search is not exhaustive and reports no dead ends", true,
             reason->hint.empty() ? "it tries every action, but not every moment, outcome or place" : reason->hint});
    }
    for (const auto& [index, obstacle] : core.obstacles) {
        if (const adventure::Element& element = start.story->elements[index]; !obstacle.empty()) {
            context.warn(start.story->place(element.spot),
                         fmt::format("no player can point at '{}': it {}", element.id, obstacle),
                         "move it, or give it a greater z than what is over it");
        }
    }
    if (context.has_conditions()) {
        return;
    }
    for (const std::size_t index : counters.unbounded()) {
        if (const adventure::Element& integer = start.story->elements[index];
            !search.is_complete() && core.slice.contains(index)) {
            report.warnings.push_back(
                {start.story->place(integer.spot),
                 fmt::format("'{}' goes both up and down, perhaps without end, so dead ends may be missed", integer.id),
                 true, "give whatever adds to it or takes from it an 'if' that keeps it in a range"});
        }
    }
    search.report_ending(report.goals.front());
    if (!report.goals.front().reached && std::ranges::none_of(interactions.all(), &Interaction::may_finish) &&
        !scripts_touch_story(*start.story)) {
        report.goals.front().detail = "no action leads to a `system: [exit]`";
    }
    report.graph = graph.dot();
    if (core.is_loose || !context.wants_dead_ends()) {
        return;
    }
    report.looked_for_dead_ends = true;
    search.report_dead_ends();
    // What cannot be searched exactly may well occur.
    if (interactions.loose_end_in(interactions.everything())) {
        return;
    }
    for (const Interaction& interaction : interactions.all()) {
        core.occurred.insert(interaction.loose_occurrences.begin(), interaction.loose_occurrences.end());
    }
    report.exhaustive = report.exhaustive && search_the_rest(context, interactions, core);
    if (report.exhaustive) {
        report.unused = unused_in(*start.story, core.occurred);
    }
}

} // namespace tickyard::solve
