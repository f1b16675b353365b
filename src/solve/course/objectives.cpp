#include "solve/course/objectives.h"

#include "core/json.h"

#include <fmt/core.h>

namespace tickyard::solve {

bool Objective::is_met(const Bot& bot) const {
    switch (kind) {
    case Kind::goal:
        // If it loads another level, the last known position is that of the tick before.
        return bot.has_left() ? length(bot.feet() - *at) < radius + 0.5f : bot.world().state.progress.has_reached(name);
    case Kind::forbid:
        return !bot.has_left() && bot.world().state.progress.has_entered(name);
    case Kind::finish:
        return bot.has_finished();
    default:
        return solve::is_met(*condition, bot.game());
    }
}

std::string Objective::proof(const Bot& bot) const {
    if (condition != nullptr) {
        return text_of(*condition);
    }
    if (bot.has_left()) {
        return "level == " + to_json(bot.game().probe("level").value_or(Value()));
    }
    return kind == Kind::finish ? "finished == true"
                                : fmt::format("{}.{} == true", kind == Kind::goal ? "goals" : "forbidden", name);
}

bool has_way_out(const course::World& world) {
    const auto& scripts = world.course().scripts();
    return std::ranges::any_of(world.layout().goals, &course::Goal::exit) ||
           (scripts && (scripts->reads_global("Finish") || scripts->reads_global("LoadLevel")));
}

std::vector<Objective> objectives_of(const SearchContext& context, const course::World& world) {
    const course::Layout& layout = world.layout();
    const bool asked = !context.has_conditions();
    std::vector<Objective> objectives;
    objectives.reserve(layout.goals.size() + layout.forbids.size() + 2);
    for (const course::Goal& goal : layout.goals) {
        objectives.push_back(
            {Objective::Kind::goal, goal.name, goal.at, goal.radius, layout.place(goal.line), nullptr, asked});
    }
    for (const auto& [name, box] : layout.forbids) {
        objectives.push_back({Objective::Kind::forbid, name, box.at, 0, layout.place(box.line), nullptr, asked});
    }
    if (asked && has_way_out(world) && std::ranges::none_of(layout.goals, &course::Goal::exit)) {
        objectives.push_back({Objective::Kind::finish, "finished"});
    }
    if (context.options.until) {
        objectives.push_back({.kind = Objective::Kind::until, .name = "until", .condition = &*context.options.until});
    }
    if (context.options.never) {
        objectives.push_back({.kind = Objective::Kind::never, .name = "never", .condition = &*context.options.never});
    }
    return objectives;
}

} // namespace tickyard::solve
