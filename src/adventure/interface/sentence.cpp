#include "adventure/interface/sentence.h"

#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

bool needs_target(const World& world, Verb verb, const Element& item) {
    const bool has_targets = std::ranges::any_of(item.actions, [&](const Action& action) {
        return !action.targets.empty() && std::ranges::count(action.verbs, verb) > 0;
    });
    return has_targets ||
           ((verb == Verb::use || verb == Verb::give) && world.action_for(verb, item, nullptr) == nullptr);
}

} // namespace

std::string sentence_of(const World& world, const Selection& selection, const Element* hovered,
                        const Translator& translate) {
    std::string name = hovered != nullptr ? translate(hovered->name) : "";
    if (!selection.verb) {
        return name;
    }
    const Element* held = world.element(selection.held);
    const std::string_view action = words::deeds[static_cast<std::size_t>(*selection.verb)];
    name = name.empty() ? "…" : name;
    if (held == nullptr || held == hovered) {
        return translate(action, name);
    }
    if (selection.verb == Verb::use || selection.verb == Verb::give) {
        return translate(selection.verb == Verb::use ? words::use_with : words::give_to, translate(held->name), name);
    }
    return fmt::format("{} → {}", translate(action, translate(held->name)), name);
}

std::optional<std::string> add_to_sentence(const World& world, Selection& selection, const Element& clicked) {
    const Element* held = world.element(selection.held);
    const bool carried = world.is_carried(clicked);
    if (held == nullptr && carried && (!selection.verb || needs_target(world, *selection.verb, clicked))) {
        selection.verb = selection.verb.value_or(Verb::use);
        selection.held = clicked.id;
        return std::nullopt;
    }
    const Verb verb = std::exchange(selection.verb, std::nullopt).value_or(Verb::go);
    selection.held.clear();
    if (held == nullptr || held == &clicked) {
        return fmt::format("{} {}", name_of(verb), clicked.id);
    }
    return fmt::format("{} {} {}", name_of(verb), held->id, clicked.id);
}

} // namespace tickyard::adventure
