// Breadth first over an adventure's states: first those of the slice that the ending depends on, and then, only to see
// what can occur, those of each slice that holds one of the other puzzles too.
#include "adventure/world.h"
#include "core/json.h"
#include "solve/adventure/conditions.h"
#include "solve/adventure/findings.h"
#include "timeline/script_writer.h"

#include <fmt/core.h>

#include <deque>
#include <unordered_map>

namespace tickyard::solve {
namespace {

using adventure::World;

constexpr std::int64_t usual_budget = 200'000'000;
constexpr std::size_t states_a_batch = 32;

/// Bytes, for the states of one slice.
constexpr std::size_t memory = std::size_t{512} << 20;
constexpr std::size_t most_dead_ends = 50;

class SliceSearch {
public:
    SliceSearch(Quest& quest, Scope& scope) : quest_(quest), scope_(scope), start_(*World::in(*quest.start)) {
        states_.push_back({.game = quest.start->clone()});
        waiting_.push_back(0);
    }

    PuzzleGraph* graph = nullptr;

    /// Returns whether it visited every state, or `is_enough` ended it.
    bool run(const std::function<bool()>& is_enough) {
        const std::size_t most_states = memory / (2000 + 4 * start_.values.size());
        while (!waiting_.empty() && !is_enough()) {
            if (!quest_.may_go_on() || states_.size() > most_states) {
                return false;
            }
            // When all cannot be visited, a walkthrough is still worth having: the states with most done go first.
            hurried_ = hurried_ ||
                       (graph != nullptr && !ending_ && (!quest_.may_go_on(0.5) || states_.size() > most_states / 2));
            if (hurried_ && !ending_) {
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

    std::size_t size() const { return states_.size() - 1; }
    bool is_complete() const { return waiting_.empty(); }

    void report_ending(Finding& goal) const {
        if (ending_) {
            goal.route = route_to(*ending_, nullptr, "then expect finished == true\n");
            goal.detail = hurried_ ? "perhaps not the shortest" : "";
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
                std::ranges::transform(states_[state].ways_in, std::back_inserter(waiting),
                                       [&](std::size_t edge) { return edges_[edge].from; });
            }
        }
        std::set<std::size_t> told;
        for (const Edge& edge : edges_) {
            if (alive[edge.from] && !alive[edge.to] && told.insert(edge.kind).second && told.size() <= most_dead_ends) {
                const Turn turn = turn_of(edge);
                quest_.report.dead_ends.push_back(
                    {.name = "dead end",
                     .route = route_to(edge.from, &turn, proof_of(edge.from, turn)),
                     .detail = turn.text(),
                     .place = turn.spot.line > 0 ? start_.story->place(turn.spot) : Place{}});
            }
        }
    }

private:
    /// The first is the game before its opening.
    struct State {
        /// Until it has been expanded.
        std::unique_ptr<Game> game;
        std::vector<std::size_t> ways_in;
        int done = 0;
        bool finished = false;
    };

    /// There are many, so what the turns of one kind share is kept once.
    struct Edge {
        std::size_t from;
        std::size_t to;
        Hash kind;
        std::uint32_t turn;
        int interrupted_after;
        int ticks;
    };

    Turn turn_of(const Edge& edge) const {
        Turn turn = turns_[edge.turn];
        turn.interrupted_after = edge.interrupted_after;
        turn.ticks = edge.ticks;
        return turn;
    }

    std::vector<Turn> turns_to(std::size_t state, const Turn* last) const {
        std::vector<Turn> turns(last != nullptr ? 1 : 0, last != nullptr ? *last : Turn{});
        for (; state != 0; state = edges_[states_[state].ways_in.front()].from) {
            turns.push_back(turn_of(edges_[states_[state].ways_in.front()]));
        }
        std::ranges::reverse(turns);
        return turns;
    }

    Route route_to(std::size_t state, const Turn* last, const std::string& ending) const {
        Route route{setup_lines(quest_.options.setup) + "\n"};
        for (const Turn& turn : turns_to(state, last)) {
            route.script += turn.script();
            route.ticks += turn.ticks;
            if (!turn.script().empty()) {
                route.steps.push_back(turn.text());
            }
        }
        route.script += ending;
        return route;
    }

    /// Expects what the turn has changed.
    std::string proof_of(std::size_t state, const Turn& turn) const {
        const std::unique_ptr<Game> game = quest_.start->clone();
        std::ranges::for_each(turns_to(state, nullptr), [&](const Turn& each) { each.play_again(*game); });
        const std::unique_ptr<Game> before = game->clone();
        turn.play_again(*game);
        std::set<std::string> paths;
        for (const Game* each : {before.get(), game.get()}) {
            std::ranges::copy(each->inspectable()->telling_probes(), std::inserter(paths, paths.end()));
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
        quest_.jobs.for_each(batch.size(), [&](std::size_t at) {
            expansions[at] = expand(*states_[batch[at]].game, scope_, batch[at] == 0);
        });
        for (std::size_t at = 0; at < batch.size(); ++at) {
            take_in(batch[at], expansions[at]);
            states_[batch[at]].game.reset();
        }
    }

    void take_in(std::size_t from, Expansion& expansion) {
        Report& report = quest_.report;
        report.ticks += expansion.ticks;
        scope_.shown.insert(expansion.shown.begin(), expansion.shown.end());
        scope_.occurred.insert(expansion.occurred.begin(), expansion.occurred.end());
        for (Expansion::Successor& successor : expansion.successors) {
            take_in(from, successor);
        }
        for (std::size_t which = 0; which < expansion.met.size(); ++which) {
            if (const auto& met = expansion.met[which];
                met && (which == 0 ? !report.goals.front().reached : report.breaches.empty())) {
                Finding& finding = which == 0 ? report.goals.front() : report.breaches.emplace_back(Finding{"never"});
                finding.reached = true;
                finding.found_after = report.ticks;
                finding.detail = text_of(*(which == 0 ? quest_.options.until : quest_.options.never));
                finding.route = route_to(from, &met->turn, fmt::format("+{} expect {}\n", met->after, finding.detail));
            }
        }
        if (expansion.error && quest_.is_news(expansion.error->first)) {
            const auto& [error, turn] = *expansion.error;
            report.errors.push_back(
                {.name = "error", .route = route_to(from, &turn, ""), .detail = error.what(), .place = error.place()});
        }
    }

    void take_in(std::size_t from, Expansion::Successor& successor) {
        const World& after = *World::in(*successor.game);
        if (graph != nullptr) {
            graph->note(successor.turn, *World::in(*states_[from].game), after);
        }
        const auto [place, is_new] = places_.try_emplace(successor.key, states_.size());
        const std::size_t to = place->second;
        if (is_new) {
            const auto changed = [&](std::size_t element) {
                return element < after.values.size() && after.values[element] != start_.values[element];
            };
            states_.push_back({.done = static_cast<int>(std::ranges::count_if(scope_.slice, changed)),
                               .finished = after.state.finished});
            if (after.state.finished && !ending_ && !quest_.has_conditions()) {
                ending_ = to;
                Finding& goal = quest_.report.goals.front();
                goal.found_after = std::exchange(goal.reached, true) ? goal.found_after : quest_.report.ticks;
            }
            states_.back().game = std::move(successor.game);
            waiting_.push_back(to);
        }
        if (to != from) {
            const Turn& turn = successor.turn;
            const Hash spot = mixed(static_cast<Hash>(turn.spot.file), static_cast<Hash>(turn.spot.line));
            const auto known =
                turn_places_.try_emplace(hash_bytes(turn.command + turn.words + turn.interruption, spot), turns_.size())
                    .first;
            if (known->second == turns_.size()) {
                turns_.push_back(turn);
            }
            states_[to].ways_in.push_back(edges_.size());
            edges_.push_back({from, to, hash_bytes(turn.text(), spot), static_cast<std::uint32_t>(known->second),
                              turn.interrupted_after, turn.ticks});
        }
    }

    Quest& quest_;
    Scope& scope_;
    const World& start_;
    std::deque<State> states_;
    std::deque<Edge> edges_;
    std::vector<Turn> turns_;
    std::unordered_map<Hash, std::size_t> turn_places_;
    std::unordered_map<Hash, std::size_t> places_;
    std::deque<std::size_t> waiting_;
    std::optional<std::size_t> ending_;
    bool hurried_ = false;
};

/// Returns whether all that can occur is known.
bool search_the_rest(Quest& quest, const Deeds& deeds, Scope& core) {
    const auto is_covered = [&](const Deed& deed, const Scope& scope) {
        return std::ranges::all_of(deed.occurrences, [&](Hash each) { return scope.occurred.contains(each); });
    };
    std::vector<Elements> finished{core.slice};
    for (const Deed& deed : deeds.all()) {
        const auto has_it = [&](const Elements& slice) { return std::ranges::includes(slice, deed.reads); };
        if (is_covered(deed, core) || std::ranges::any_of(finished, has_it)) {
            continue;
        }
        Scope scope(quest, deeds, core.counters, deeds.slice_with(deed.reads));
        scope.occurred = std::move(core.occurred);
        SliceSearch search(quest, scope);
        const bool known = search.run([&] { return is_covered(deed, scope); });
        core.occurred = std::move(scope.occurred);
        if (!known) {
            return false;
        }
        if (search.is_complete()) {
            finished.push_back(scope.slice);
        }
    }
    return true;
}

} // namespace

void search_adventure(Quest& quest) {
    Report& report = quest.report;
    const World& start = *World::in(*quest.start);
    quest.set_usual_budget(usual_budget);
    if (quest.options.until || !quest.has_conditions()) {
        report.goals.push_back({.name = quest.options.until ? "until" : "finished",
                                .reached = false,
                                .detail = quest.options.until ? text_of(*quest.options.until) : ""});
    }
    const bool decidable = vet_conditions(quest);
    const Deeds deeds(*start.story);
    const std::optional<Elements> asked = elements_asked_of(quest.options, *start.story);
    const Counters counters(*start.story, quest.options);
    Scope core(quest, deeds, counters,
               quest.options.reduce && asked && !deeds.replies_matter() ? deeds.slice_with(*asked)
                                                                        : deeds.everything());
    PuzzleGraph graph(start, core.slice);
    SliceSearch search(quest, core);
    search.graph = &graph;
    search.run([&] {
        return quest.has_conditions() && (!quest.options.until || report.goals.front().reached) &&
               (!quest.options.never || !report.breaches.empty());
    });
    report.places = static_cast<std::int64_t>(search.size());
    report.exhaustive = search.is_complete() && decidable;
    if (quest.has_conditions()) {
        return;
    }
    for (const std::size_t index : counters.boundless()) {
        if (const adventure::Element& integer = start.story->elements[index];
            !search.is_complete() && core.slice.contains(index)) {
            report.warnings.push_back(
                {start.story->place(integer.spot),
                 fmt::format("'{}' goes both up and down, perhaps without end, so dead ends may be missed", integer.id),
                 true, "give whatever adds to it or takes from it an 'if' that keeps it in a range"});
        }
    }
    search.report_ending(report.goals.front());
    if (!report.goals.front().reached && std::ranges::none_of(deeds.all(), &Deed::may_finish)) {
        report.goals.front().detail = "no action leads to a `system: [exit]`";
    }
    search.report_dead_ends();
    report.graph = graph.dot();
    report.exhaustive = report.exhaustive && search_the_rest(quest, deeds, core);
    if (report.exhaustive) {
        report.unused = unused_in(*start.story, core.occurred);
    }
}

} // namespace tickyard::solve
