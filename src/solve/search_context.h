// What the three searches share.
#pragma once

#include "core/hash_mixing.h"
#include "solve/solve.h"

namespace tickyard::solve {

/// One tick of the one player. Throws as `Game::step` does.
void step_alone(Game& game, const Input& input);

/// What goes wrong when a script draws the game, if anything does.
std::optional<Error> error_in_view(const Game& game);

/// What an error costs the budget, in ticks. An endless loop is stopped only after half a second.
int cost_of(const Error& error);

/// As it is typed: `player.z > 3`.
std::string text_of(const Expectation& condition);

/// False if there is no such probe just now, or it cannot be compared.
bool is_met(const SearchCondition& condition, const Game& game);

/// The inputs and the growing report of a search that is under way.
class SearchContext {
public:
    /// Throws an Error for a condition that the game could never be asked.
    SearchContext(const Content& of, const Options& asked, JobPool& pool);

    const Content& content;
    const Options& options;
    JobPool& jobs;
    const std::unique_ptr<const Game> start;
    Report report;

    bool has_conditions() const { return options.until || options.never; }

    void set_default_budget(std::int64_t ticks) { report.budget = options.budget.value_or(ticks); }

    /// Reports progress, and returns whether the caller wants the search to end.
    bool is_interrupted();

    /// False if the search is interrupted, or has spent that share of its budget.
    bool can_continue(double share = 1);

    /// `ending` is an expectation for the last tick.
    Route route_of(std::span<const Input> inputs, const std::string& ending) const;

    /// Whether no other error has had that place, and there is room for one more.
    bool is_new_error(const Error& error) const;

    /// Reports an error that the last of these inputs causes, after shrinking them as far as it still occurs.
    void add_error(const Error& error, std::vector<Input> inputs);

    /// Draws each tick of the routes, as `tickyard test` will. The search itself draws only a few.
    void draw_routes();
};

// Each fills in the context's report.
void search_course(SearchContext& context);
void search_adventure(SearchContext& context);
void search_any(SearchContext& context);

} // namespace tickyard::solve
