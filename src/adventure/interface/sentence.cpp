#include "adventure/interface/sentence.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

bool needs_target(const World& world, const Verb& verb, const Element& item) {
    const bool has_targets = std::ranges::any_of(item.actions, [&](const Action& action) {
        return !action.targets.empty() && std::ranges::count(action.verbs, verb.id) > 0;
    });
    return has_targets || (!verb.with.empty() && world.action_for(verb.id, item, nullptr) == nullptr);
}

/// What a click on a carried thing begins when no verb has been chosen. Null if no verb takes a target.
const Verb* verb_for_items(const Story& story) {
    const auto found = std::ranges::find_if(story.verbs, [](const Verb& verb) { return !verb.with.empty(); });
    return story.verb("use") != nullptr ? story.verb("use") : (found != story.verbs.end() ? &*found : nullptr);
}

} // namespace

std::string sentence_of(const World& world, const Selection& selection, const Element* hovered,
                        const Translator& translate) {
    std::string name = hovered != nullptr ? translate(hovered->name) : "";
    const Verb* verb = world.story->verb(selection.verb);
    if (verb == nullptr) {
        return name;
    }
    const Element* held = world.element(selection.held);
    name = name.empty() ? "…" : name;
    if (held == nullptr || held == hovered) {
        return translate(verb->sentence, name);
    }
    if (!verb->with.empty()) {
        return translate(verb->with, translate(held->name), name);
    }
    return fmt::format("{} → {}", translate(verb->sentence, translate(held->name)), name);
}

std::optional<std::string> add_to_sentence(const World& world, Selection& selection, const Element& clicked) {
    const Element* held = world.element(selection.held);
    const Verb* chosen = world.story->verb(selection.verb);
    if (const Verb* verb = chosen != nullptr ? chosen : verb_for_items(*world.story);
        verb != nullptr && held == nullptr && world.is_carried(clicked) &&
        (chosen == nullptr || needs_target(world, *verb, clicked))) {
        selection.verb = verb->id;
        selection.held = clicked.id;
        return std::nullopt;
    }
    const std::string_view verb = chosen != nullptr ? std::string_view(chosen->id) : go_verb;
    selection.verb.clear();
    selection.held.clear();
    if (held == nullptr || held == &clicked) {
        return fmt::format("{} {}", verb, clicked.id);
    }
    return fmt::format("{} {} {}", verb, held->id, clicked.id);
}

} // namespace tickyard::adventure
