#include "solve/search_context.h"

#include "adventure/world.h"
#include "course/world.h"
#include "script/vm/vm.h"
#include "sim/probe.h"
#include "tickyard/core/fields.h"
#include "timeline/input_script_writer.h"

#include <fmt/core.h>

namespace tickyard::solve {
namespace {

constexpr std::size_t most_errors = 10;

/// The ticks that may be spent on shrinking the input of each error.
constexpr std::int64_t shrinking_budget = 200'000;

bool is_same_place(const Place& a, const Place& b) {
    return a.file == b.file && a.line == b.line;
}

/// Plays and draws them. If that meets an error, those after it are dropped.
std::optional<Error> play_and_draw(const Game& start, std::vector<Input>& inputs) {
    const std::unique_ptr<Game> game = start.clone();
    for (std::size_t frame = 0; frame < inputs.size(); ++frame) {
        try {
            step_alone(*game, inputs[frame]);
            game->rehearse_view();
        } catch (const Error& error) {
            inputs.resize(frame + 1);
            return error;
        }
    }
    return std::nullopt;
}

/// Delta debugging: removes and then blanks stretches of input, from long to short, while the error still occurs.
std::vector<Input> shrunk(std::vector<Input> inputs, const Error& wanted, SearchContext& context) {
    std::int64_t ticks = 0;
    const auto accept = [&](std::vector<Input> tried) {
        // An input script cannot take the pointer away again.
        for (std::size_t frame = 1; frame < tried.size(); ++frame) {
            tried[frame].pointer = tried[frame].pointer ? tried[frame].pointer : tried[frame - 1].pointer;
        }
        const std::optional<Error> error = play_and_draw(*context.start, tried);
        ticks += std::ssize(tried) + (error ? cost_of(*error) : 0);
        if (!error || !is_same_place(error->place(), wanted.place())) {
            return false;
        }
        inputs = std::move(tried);
        return true;
    };
    for (const bool blank : {false, true}) {
        for (std::ptrdiff_t size = std::ssize(inputs); size > 0; size /= 2) {
            for (std::ptrdiff_t at = 0;
                 at + size <= std::ssize(inputs) && ticks < shrinking_budget && !context.is_interrupted();) {
                std::vector<Input> tried = inputs;
                const auto gap = tried.erase(tried.begin() + at, tried.begin() + at + size);
                tried.insert(gap, static_cast<std::size_t>(blank ? size : 0), Input{});
                at += tried != inputs && accept(std::move(tried)) && !blank ? 0 : size;
            }
        }
    }
    return inputs;
}

} // namespace

void step_alone(Game& game, const Input& input) {
    // The search has the cores already.
    thread_local JobPool alone(1);
    Tick tick{alone};
    game.step({&input, 1}, tick);
}

std::optional<Error> error_in_view(const Game& game) {
    try {
        game.rehearse_view();
        return std::nullopt;
    } catch (const Error& error) {
        return error;
    }
}

int cost_of(const Error& error) {
    return script::is_limit(error) ? 10'000 : 20;
}

std::string text_of(const Expectation& condition) {
    const bool plain = !condition.wanted.empty() && condition.wanted.find_first_of(" \t#") == std::string::npos;
    const bool quoted = condition.wanted.starts_with('"');
    return fmt::format("{0} {1} {2}{3}{2}{4}", condition.path, name_of(condition.comparison),
                       plain || quoted ? "" : "\"", condition.wanted,
                       condition.tolerance > 0 ? fmt::format(" +- {}", condition.tolerance) : "");
}

bool is_met(const SearchCondition& condition, const Game& game) {
    try {
        const std::optional<Value> value = game.probe(condition.path);
        const bool met = value && holds(condition, *value);
        if (value && !*condition.was_compared) {
            *condition.was_compared = true;
        }
        return met;
    } catch (const Error&) {
        return false;
    }
}

SearchContext::SearchContext(const Content& of, const Options& asked, JobPool& pool)
    : content(of), options(asked), jobs(pool), start(of.start(asked.setup)) {
    report.rate = start->rate();
    for (const std::optional<SearchCondition>& condition : {options.until, options.never}) {
        if (!condition) {
            continue;
        }
        check_choice(*condition, *start);
        const std::optional<Value> value = start->probe(condition->path);
        *condition->was_compared = value.has_value();
        if (value) {
            holds(*condition, *value);
            continue;
        }
        // Only a script or a list can make a probe that is not there at the start.
        const std::string_view first = split_path(condition->path).first;
        const std::string hint = probe_suggestion(all_probes(*start), condition->path);
        const std::optional<Value> branch = start->probe(first);
        const bool may_come = branch && (branch->as<Value::List>() != nullptr ||
                                         (adventure::World::in(*start) == nullptr && first != "player" &&
                                          first != "goals" && first != "forbidden"));
        if (!may_come) {
            throw Error(fmt::format("there is no probe '{}'", condition->path), hint);
        }
    }
}

bool SearchContext::is_interrupted() {
    const Progress progress{report.ticks, report.budget,
                            static_cast<int>(std::ranges::count_if(report.goals, &Finding::reached)),
                            static_cast<int>(report.goals.size())};
    report.interrupted = report.interrupted || (options.on_progress && !options.on_progress(progress));
    return report.interrupted;
}

bool SearchContext::can_continue(double share) {
    return !is_interrupted() && static_cast<double>(report.ticks) < share * static_cast<double>(report.budget);
}

Route SearchContext::route_of(std::span<const Input> inputs, const std::string& ending) const {
    Route route{setup_lines(options.setup) + "\n", static_cast<int>(inputs.size())};
    Input held;
    for (std::size_t frame = 0; frame < inputs.size(); ++frame) {
        route.play_lines += input_lines(std::to_string(frame), held, inputs[frame]);
    }
    route.play_lines += fmt::format("{} expect {}\n", std::max(route.ticks - 1, 0), ending);
    route.inputs.assign(inputs.begin(), inputs.end());
    return route;
}

bool SearchContext::is_new_error(const Error& error) const {
    return report.errors.size() < most_errors &&
           std::ranges::none_of(
               report.errors, [&](const Finding& each) { return is_same_place(each.place, error.place()); });
}

void SearchContext::add_error(const Error& error, std::vector<Input> inputs) {
    report.errors.push_back(
        {.name = "error",
         .route = route_of(shrunk(std::move(inputs), error, *this), "time >= 0  # the error comes on this frame"),
         .found_after = report.ticks,
         .detail = error.what(),
         .place = error.place()});
}

void SearchContext::draw_routes() {
    for (const std::vector<Finding>* findings : {&report.goals, &report.breaches, &report.dead_ends}) {
        for (const Finding& finding : *findings) {
            std::vector<Input> inputs = finding.route ? finding.route->inputs : std::vector<Input>();
            if (const std::optional<Error> error = play_and_draw(*start, inputs); error && is_new_error(*error)) {
                add_error(*error, std::move(inputs));
            }
        }
    }
}

Report solve(const Content& content, const Options& options, JobPool& jobs) {
    SearchContext context(content, options, jobs);
    if (const auto* course = course::World::in(*context.start); course != nullptr && course->tuning().walks) {
        search_course(context);
    } else if (adventure::World::in(*context.start) != nullptr) {
        search_adventure(context);
    } else {
        search_any(context);
    }
    context.draw_routes();
    for (const std::optional<SearchCondition>& condition : {options.until, options.never}) {
        if (condition && !*condition->was_compared && !context.report.interrupted) {
            context.report.unchecked = Error(
                fmt::format("'{}' was never checked: no state that was reached has such a value", text_of(*condition)),
                probe_suggestion(all_probes(*context.start), condition->path) +
                    "\nif a script makes it only later, give it a first value in init");
        }
    }
    return std::move(context.report);
}

} // namespace tickyard::solve
