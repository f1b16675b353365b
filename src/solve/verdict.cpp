#include "solve/verdict.h"

#include "core/text.h"

#include <fmt/format.h>

namespace tickyard::solve {

namespace {

std::string some_of(const std::set<std::string>& names) {
    constexpr std::size_t most = 6;
    const std::vector<std::string> first(names.begin(),
                                         std::next(names.begin(), std::min<std::ptrdiff_t>(std::ssize(names), most)));
    return fmt::format("{}{}", fmt::join(first, ", "),
                       names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

void judge_goal(const Finding& goal, const Report& report, Verdicts& verdicts) {
    const std::string name =
        goal.name == "until" ? goal.detail : (goal.name == "finished" ? "the end" : "the goal " + goal.name);
    const std::string proviso = report.as_long_as.empty() ? "" : " while " + report.as_long_as;
    if (!goal.reached) {
        report.exhaustive ? verdicts.proved.push_back(fmt::format("there is no way to {}{}", name, proviso))
                          : verdicts.undecided.push_back(fmt::format("whether there is a way to {}{}", name, proviso));
        return;
    }
    verdicts.found.push_back(fmt::format("a way to {}{}", name, proviso));
    if (report.is_shortest) {
        verdicts.proved.push_back(
            fmt::format("no way to {} has fewer than {}", name, counted(std::ssize(goal.route->steps), "move")));
    }
}

void judge_dead_ends(const Report& report, Verdicts& verdicts) {
    if (!report.dead_ends.empty() && std::ranges::all_of(report.goals, &Finding::reached)) {
        verdicts.found.push_back(counted(std::ssize(report.dead_ends), "dead end"));
    }
    // If the game cannot be finished at all, there is no more to say.
    if (report.exhaustive && !report.goals.empty() && !report.goals.front().reached) {
        return;
    }
    if (!report.looked_for_dead_ends) {
        if (report.wanted_dead_ends) {
            verdicts.undecided.emplace_back("whether there is a dead end, which this search cannot tell");
        }
    } else if (report.method == Report::Method::turns) {
        verdicts.proved.push_back(
            fmt::format("{} of the {} are dead ends", report.lost_positions, counted(report.places, "position")));
    } else if (report.exhaustive) {
        verdicts.proved.emplace_back(report.dead_ends.empty() ? "there is no dead end" : "there is no other dead end");
    } else if (report.undecided > 0) {
        verdicts.undecided.push_back(
            fmt::format("whether there is a way out of {} of the {}; a larger --budget may find dead ends there",
                        report.undecided, counted(report.places, "state")));
    } else if (report.method == Report::Method::routes && report.dead_ends.empty()) {
        const bool has_lost = !report.goals.empty() && std::ranges::none_of(report.goals, &Finding::reached);
        verdicts.found.push_back(fmt::format("{} each of the {} that it reached",
                                             has_lost ? "no goal, but at least a respawn from" : "a way out of",
                                             counted(report.places, "state")));
    } else if (report.method != Report::Method::routes) {
        verdicts.undecided.emplace_back("whether the states that it did not visit have a dead end");
    }
}

} // namespace

std::pair<std::int64_t, std::int64_t> floor_covered(const Report& report) {
    std::int64_t unreached = 0;
    std::int64_t all = 0;
    for (const Plan& plan : report.plans) {
        unreached += std::ranges::count(plan.ground, FloorCell::Status::unreached, &FloorCell::status);
        all += std::ssize(plan.ground);
    }
    return {all - unreached, all};
}

Verdicts verdicts_of(const Report& report) {
    Verdicts verdicts;
    std::ranges::for_each(report.goals, [&](const Finding& goal) { judge_goal(goal, report, verdicts); });
    judge_dead_ends(report, verdicts);
    for (const Finding& breach : report.breaches) {
        verdicts.found.push_back("a way to " +
                                 (breach.detail.empty() ? "the forbidden place " + breach.name : breach.detail));
    }
    for (const std::string& name : report.unbreached) {
        verdicts.undecided.push_back("whether there is a way to the forbidden place " + name);
    }
    if (!report.never.empty() && report.breaches.empty() && !report.unchecked) {
        report.exhaustive ? verdicts.proved.push_back("there is no way to " + report.never)
                          : verdicts.undecided.push_back("whether there is a way to " + report.never);
    }
    if (report.greatest) {
        verdicts.found.push_back("a way to where " + report.greatest->detail);
        report.exhaustive ? verdicts.proved.emplace_back("it can be no greater")
                          : verdicts.undecided.emplace_back("whether it can be greater");
    }
    if (!report.errors.empty()) {
        verdicts.found.push_back(counted(std::ssize(report.errors), "script error"));
    }
    if (const auto [reached, all] = floor_covered(report); all > 0) {
        verdicts.covered.push_back(
            fmt::format("it stood on {} of {} ({}%){}", reached, counted(all, "floor cell"), 100 * reached / all,
                        report.plans.size() > 1 ? fmt::format(" in {} levels", report.plans.size()) : ""));
    }
    if (report.coverage.is_by_key) {
        verdicts.covered.emplace_back("it told positions apart by the game's key, so any proof depends on that");
    }
    if (!report.coverage.left_out.empty()) {
        verdicts.covered.push_back("it left out what makes no difference: " + some_of(report.coverage.left_out));
    }
    if (!report.coverage.rough.empty()) {
        verdicts.covered.push_back("it told apart only roughly the values of " + some_of(report.coverage.rough));
    }
    return verdicts;
}

std::string text_of(Vec3 point, const Report& report) {
    if (!report.plans.empty() && report.plans.front().view != Plan::View::space) {
        return fmt::format("{},{}", std::lround(point.x), std::lround(point.y));
    }
    const auto tenths = [](float metres) { return short_number(std::round(metres * 10) / 10 + 0.0); };
    return fmt::format("{},{},{}", tenths(point.x), tenths(point.y), tenths(point.z));
}

std::string verdict_of(const Finding& finding, const Report& report) {
    const std::string detail = finding.detail.empty() ? "" : " (" + finding.detail + ")";
    if (!finding.reached) {
        return fmt::format("{}{}: {}{}", finding.name, detail,
                           report.exhaustive ? "not reached in any state" : "not found within this budget",
                           finding.distance ? fmt::format("; the closest approach is {:.1f} m", *finding.distance)
                                            : "");
    }
    const std::string cost = finding.route->steps.empty()
                                 ? fmt::format("{:.2f} s", static_cast<double>(finding.route->ticks) / report.rate)
                                 : counted(std::ssize(finding.route->steps), "move");
    const std::string level = report.plans.size() > 1 && !finding.level.empty() ? " in " + finding.level : "";
    const bool needs_place = finding.at && finding.place.file.empty();
    return fmt::format("{}{}{}: reached in {}", finding.name,
                       needs_place ? " at " + text_of(*finding.at, report) + level : "", detail, cost);
}

} // namespace tickyard::solve
