#include "tickyard/sim/input.h"

#include "core/text.h"
#include "tickyard/core/fields.h"

namespace tickyard {

std::optional<Button> button_named(std::string_view name) {
    const std::string lower = lower_case(name);
    const std::size_t letter = lower.size() == 1 ? std::string_view("abxy").find(lower) : std::string_view::npos;
    return letter != std::string_view::npos ? static_cast<Button>(letter) : enum_named<Button>(lower);
}

void Input::set_action(std::string_view action, bool held) {
    const auto place = std::ranges::lower_bound(actions, action);
    if (const bool was_held = place != actions.end() && *place == action; held && !was_held) {
        actions.emplace(place, action);
    } else if (!held && was_held) {
        actions.erase(place);
    }
}

} // namespace tickyard
