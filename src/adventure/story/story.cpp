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

const Ground& Story::ground(const Room& room) const {
    const GroundPlan& plan = *room.plan;
    const std::scoped_lock lock(plan.mutex);
    try {
        if (!plan.made) {
            plan.made = plan.map.empty() ? Ground::of_polygons(plan.walkable, plan.blocked)
                                         : Ground::of_map(decode_png(plan.map), plan.map_size);
        }
    } catch (const Error& error) {
        throw Error(place(plan.spot), fmt::format("cannot use the ground map: {}", error.what()), error.hint());
    }
    return *plan.made;
}

} // namespace tickyard::adventure
