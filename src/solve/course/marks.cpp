#include "solve/course/marks.h"

#include "core/json.h"

#include <fmt/core.h>

namespace tickyard::solve {

bool Mark::is_met(const Pilot& pilot) const {
    switch (kind) {
    case Kind::goal:
        // If it loads another level, the last that is known of him is the tick before.
        return pilot.has_left() ? length(pilot.feet() - *at) < radius + 0.5f
                                : pilot.world().state.progress.has_reached(name);
    case Kind::forbid:
        return !pilot.has_left() && pilot.world().state.progress.has_entered(name);
    case Kind::finish:
        return pilot.has_finished();
    default:
        return solve::is_met(*condition, pilot.game());
    }
}

std::string Mark::proof(const Pilot& pilot) const {
    if (condition != nullptr) {
        return text_of(*condition);
    }
    if (pilot.has_left()) {
        return "level == " + to_json(pilot.game().probe("level").value_or(Value()));
    }
    return kind == Kind::finish ? "finished == true"
                                : fmt::format("{}.{} == true", kind == Kind::goal ? "goals" : "forbidden", name);
}

bool has_way_out(const course::World& world) {
    const auto& rules = world.course().rules();
    return std::ranges::any_of(world.layout().goals, &course::Goal::exit) ||
           (rules && (rules->reads_global("Finish") || rules->reads_global("LoadLevel")));
}

std::vector<Mark> marks_of(const Quest& quest, const course::World& world) {
    const course::Layout& layout = world.layout();
    const bool asked = !quest.has_conditions();
    std::vector<Mark> marks;
    marks.reserve(layout.goals.size() + layout.forbids.size() + 2);
    for (const course::Goal& goal : layout.goals) {
        marks.push_back(
            {Mark::Kind::goal, goal.name, goal.at, goal.radius, layout.source.place(goal.line), nullptr, asked});
    }
    for (const auto& [name, box] : layout.forbids) {
        marks.push_back({Mark::Kind::forbid, name, box.at, 0, layout.source.place(box.line), nullptr, asked});
    }
    if (asked && has_way_out(world) && std::ranges::none_of(layout.goals, &course::Goal::exit)) {
        marks.push_back({Mark::Kind::finish, "finished"});
    }
    if (quest.options.until) {
        marks.push_back({.kind = Mark::Kind::until, .name = "until", .condition = &*quest.options.until});
    }
    if (quest.options.never) {
        marks.push_back({.kind = Mark::Kind::never, .name = "never", .condition = &*quest.options.never});
    }
    return marks;
}

} // namespace tickyard::solve
