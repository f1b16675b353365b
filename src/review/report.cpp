#include "review/report.h"

#include "core/transformed.h"
#include "review/error_tests.h"
#include "review/jump_table.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::review {
namespace {

using Kind = Event::Kind;

/// Each takes a second or so.
constexpr std::size_t most_plans = 100;
constexpr std::size_t most_error_tests = 50;

Value moments_value(const std::vector<Moment>& moments) {
    return transformed(moments, [](const Moment& each) { return Value(Value::List{each.playthrough, each.tick}); });
}

Value heat_value(const LevelTotals& level) {
    return transformed(level.heat, [](const auto& cell) {
        return Value(Value::List{point_value(cell.second.at), std::round(cell.second.seconds * 100.0) / 100});
    });
}

Value step_value(const FunnelStep& step) {
    return Value::Map{{"kind", to_value(step.kind)},
                      {"name", step.name},
                      {"level", step.level},
                      {"reached", step.times.count()},
                      {"quit_after", step.last_for},
                      {"fastest", step.times.quantile(0)},
                      {"median", step.times.quantile(0.5)},
                      {"slowest", step.times.quantile(1)}};
}

} // namespace

Report::Report(std::vector<std::filesystem::path> playthroughs) : files_(std::move(playthroughs)) {
    for_each([&](const Playthrough& playthrough, std::size_t index) { totals_.add(playthrough, index); });
    totals_.sort_funnel();
}

void Report::for_each(FunctionRef<void(const Playthrough&, std::size_t)> visit) const {
    for (std::size_t index = 0; index < files_.size(); ++index) {
        visit(read_playthrough(files_[index]), index);
    }
}

void Report::survey_levels(GameCache& games, JobPool& jobs, Diagnostics& diagnostics) {
    std::map<std::string, LevelSurvey> surveys;
    std::map<std::string, JumpTable> tables;
    std::map<Hash, solve::Report> searches;
    for (const LevelTotals& level : totals_.levels) {
        const std::string& name = level.visit.level;
        Value::Map plan{{"level", name},
                        {"is_flat", level.visit.is_flat},
                        {"cell", Value::rounded(level.visit.cell)},
                        {"heat", heat_value(level)}};
        try {
            if (const auto [playthrough, tick] = level.example(); plans_.size() < most_plans) {
                const LevelSurvey& survey =
                    surveys.try_emplace(name, files_[playthrough], tick, name, games, jobs).first->second;
                std::ranges::move(survey.plan(), std::back_inserter(plan));
                if (survey.level() == nullptr || level.flights == 0 ||
                    survey.level()->projection.view == solve::Plan::View::above) {
                    surveys.erase(name);
                } else {
                    JumpTable& table = tables.try_emplace(name, survey).first->second;
                    std::ranges::for_each(survey.solver_jumps(searches),
                                          [&](const auto& jump) { table.add_solver_jump(jump); });
                }
            }
        } catch (const Error& error) {
            diagnostics.warning(error.place(),
                                fmt::format("the level '{}' has no plan: {}", printable(name), error.what()));
        }
        plans_.emplace_back(std::move(plan));
    }

    for (const bool counting : tables.empty() ? std::vector<bool>() : std::vector{false, true}) {
        for_each([&](const Playthrough& playthrough, std::size_t index) {
            for (const Flight& flight : playthrough.flights) {
                if (const auto table = tables.find(flight.level); table != tables.end()) {
                    counting ? table->second.count(flight, index) : table->second.discover(flight);
                }
            }
        });
    }
    for (const auto& [name, table] : tables) {
        const solve::Projection& projection = surveys.at(name).level()->projection;
        for (const JumpRate& jump : table.rates()) {
            jumps_.emplace_back(Value::Map{{"level", name},
                                           {"from", point_value(projection.to_world(jump.from))},
                                           {"to", point_value(projection.to_world(jump.to))},
                                           {"tries", jump.made + jump.missed},
                                           {"made", jump.made},
                                           {"window", to_value(jump.window)}});
            jump_moments_.emplace_back(
                Value::Map{{"made", moments_value(jump.made_at)}, {"missed", moments_value(jump.missed_at)}});
        }
    }
}

void Report::write_error_tests(const std::filesystem::path& folder, GameCache& games, Outputs& outputs,
                               Diagnostics& diagnostics) {
    const std::vector<const Group*> errors = totals_.groups_of(Kind::error);
    for (std::size_t index = 0; index < most_error_tests; ++index) {
        const std::filesystem::path stem = folder / fmt::format("error-{}", index + 1);
        remove_error_test(stem, outputs);
        try {
            if (index < errors.size()) {
                const Group& group = *errors[index];
                tests_[cause_of(group.example)] = display_path(
                    write_error_test(files_[group.moment.playthrough], group.example, stem, games, outputs));
            }
        } catch (const Error& error) {
            diagnostics.warning({display_path(stem)}, fmt::format("no test was written: {}", error.what()));
        }
    }
}

Value::Map Report::summary() const {
    Value::Map goals;
    for (const auto& [name, times] : totals_.goals) {
        goals.emplace_back(name, Value::Map{{"reached", times.count()}, {"median", times.quantile(0.5)}});
    }
    const auto error_value = [&](const Group* group) {
        const Event& error = group->example;
        const auto test = tests_.find(cause_of(error));
        return Value(Value::Map{{"message", error.text},
                                {"file", error.file},
                                {"line", error.line},
                                {"code", error.line_text},
                                {"cause", cause_of(error)},
                                {"count", group->count},
                                {"sessions", group->sessions},
                                {"test", test != tests_.end() ? Value(test->second) : Value()}});
    };
    const auto try_value = [](const Group* group) {
        return Value(Value::Map{{"tried", group->example.text},
                                {"level", group->example.level},
                                {"count", group->count},
                                {"sessions", group->sessions}});
    };
    return {{"game", totals_.game.title},
            {"versions", totals_.versions.size()},
            {"sessions", totals_.sessions},
            {"finished", totals_.finished},
            {"finished_before", totals_.compared > 0 ? Value(totals_.finished_before) : Value()},
            {"median_seconds", totals_.lengths.quantile(0.5)},
            {"goals", std::move(goals)},
            {"funnel", transformed(totals_.funnel, step_value)},
            {"jumps", jumps_},
            {"errors", transformed(totals_.groups_of(Kind::error), error_value)},
            {"unanswered", transformed(totals_.groups_of(Kind::unanswered), try_value)}};
}

} // namespace tickyard::review
