#include "adventure/story/story.h"

#include "core/png.h"
#include "core/text.h"

#include <fmt/core.h>

namespace tickyard::adventure {

Test::Test(std::string_view text) : value(text) {
    for (const std::string_view sign : {"not ", "!=", "<=", ">=", "<", ">"}) {
        if (text.starts_with(sign)) {
            const bool unequal = sign == "not " || sign == "!=";
            below = unequal || sign.front() == '<';
            above = unequal || sign.front() == '>';
            equal = !unequal && sign.back() == '=';
            value = trimmed(text.substr(sign.size()));
            break;
        }
    }
}

bool Element::can_be_in_a_room() const {
    return type != Type::object || std::ranges::any_of(states, [](const ElementState& element_state) {
               return element_state.id != carried_state && element_state.id != absent_state;
           });
}

std::optional<int> Element::state_named(std::string_view wanted) const {
    const auto found = std::ranges::find(states, wanted, &ElementState::id);
    return found != states.end() ? std::optional(static_cast<int>(found - states.begin())) : std::nullopt;
}

std::optional<int> Element::line_labelled(std::string_view wanted) const {
    const auto found = wanted == end_label ? lines.end() : std::ranges::find(lines, wanted, &DialogLine::label);
    return found != lines.end() || wanted == end_label ? std::optional(static_cast<int>(found - lines.begin()))
                                                       : std::nullopt;
}

const Trigger* Element::trigger_for(int reached) const {
    auto found = std::ranges::find(triggers, std::optional(reached), &Trigger::value);
    found = found != triggers.end() ? found : std::ranges::find(triggers, std::optional<int>(), &Trigger::value);
    return found != triggers.end() ? &*found : nullptr;
}

const Element* Room::origin(std::string_view wanted) const {
    const auto found = std::ranges::find(origins, wanted, &Element::id);
    return found != origins.end() ? &*found : nullptr;
}

const Room* Story::room(std::string_view id) const {
    const auto found = room_places.find(id);
    return found != room_places.end() ? &rooms[found->second] : nullptr;
}

const Element* Story::element(std::string_view id) const {
    const auto found = element_places.find(id);
    return found != element_places.end() ? &elements[found->second] : nullptr;
}

const Element* Story::element(std::string_view id, Type type) const {
    const Element* found = element(id);
    return found != nullptr && found->type == type ? found : nullptr;
}

const Verb* Story::verb(std::string_view id) const {
    const auto found = std::ranges::find(verbs, id, &Verb::id);
    return found != verbs.end() ? &*found : nullptr;
}

bool Character::has_pose(std::string_view pose) const {
    return std::ranges::any_of(costumes, [&](const Costume& costume) { return costume.poses.contains(pose); });
}

const Ground& Story::ground(const Room& room, BarrierSet barriers) const {
    const GroundPlan& plan = *room.plan;
    const std::scoped_lock lock(plan.mutex);
    try {
        if (plan.made.empty()) {
            plan.made.emplace(0, plan.map.empty() ? Ground::of_polygons(plan.walkable, plan.blocked)
                                                  : Ground::of_map(decode_png(plan.map), plan.map_size, plan.blocked));
        }
    } catch (const Error& error) {
        throw Error(place(plan.spot), fmt::format("cannot use the ground map: {}", error.what()), error.hint());
    }
    if (!plan.made.contains(barriers)) {
        std::vector<Ring> blocked;
        for (std::size_t index = 0; index < plan.barriers.size(); ++index) {
            if ((barriers >> index & 1) != 0) {
                blocked.push_back(plan.barriers[index].polygon);
            }
        }
        plan.made.emplace(barriers, plan.made.at(0).without(std::move(blocked)));
    }
    return plan.made.at(barriers);
}

void for_each_effect(const Story& story, FunctionRef<void(const Steps&)> visit) {
    const auto visit_element = [&](const Element& element) {
        visit(element.effect);
        visit(element.other_effect);
        std::ranges::for_each(element.states, visit, &ElementState::effect);
        std::ranges::for_each(element.actions, visit, &Action::effect);
        std::ranges::for_each(element.triggers, visit, &Trigger::effect);
        for (const DialogLine& line : element.lines) {
            visit(line.effect);
            std::ranges::for_each(line.choices, visit, &DialogLine::effect);
        }
    };
    std::ranges::for_each(story.elements, visit_element);
    for (const Room& room : story.rooms) {
        std::ranges::for_each(room.origins, visit_element);
    }
    for (const Verb& verb : story.verbs) {
        std::ranges::for_each(verb.replies, visit);
    }
}

} // namespace tickyard::adventure
