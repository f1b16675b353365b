#include "adventure/world.h"

#include "adventure/adventure.h"
#include "adventure/rules/action_runner.h"
#include "adventure/rules/staging.h"
#include "core/text.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

template <class People>
auto find_person(People& people, const std::string& id, const std::string& room) {
    return std::ranges::find_if(people, [&](const Person& each) { return each.id == id && each.room == room; });
}

bool passes(const Test& test, const Element& element, std::int32_t value) {
    const std::int64_t wanted = element.type == Type::integer ? parse_whole(test.value).value_or(0)
                                                              : element.state_named(test.value).value_or(-1);
    return value == wanted ? test.equal : (value < wanted ? test.below : test.above);
}

} // namespace

World::World(std::shared_ptr<const Story> of)
    : WorldOf(kind(), nullptr), story(std::move(of)), values(story->elements.size()) {
    state.player.id = story->player;
    for (const Element& each : story->elements) {
        values[each.index] = each.value;
        if (is_carried(each)) {
            state.inventory.push_back(each.id);
        }
    }
}

void World::begin_tick(Tick& /*tick*/) {
    advance_staging(*this);
    for (RunningAction& task : state.tasks) {
        task.sleep = std::max(task.sleep, 1) - 1;
    }
}

void World::end_tick(Tick& /*tick*/) {
    run_actions(*this);
}

bool World::waits_for_player() const {
    return state.finished || chooser() != nullptr || (state.tasks.empty() && !is_staging(*this));
}

const Element* World::element(std::string_view id) const {
    const Element* first = story->element(id);
    if (first == nullptr || first->type != Type::character) {
        return first;
    }
    const std::vector<std::size_t>& members = room().members;
    const auto here = std::ranges::find_if(members, [&](std::size_t each) { return story->elements[each].id == id; });
    return here != members.end() ? &story->elements[*here] : first;
}

const ElementState& World::element_state(const Element& element) const {
    return element.states[static_cast<std::size_t>(values[element.index])];
}

void World::set_state(const Element& element, int element_state) {
    if (std::exchange(values[element.index], element_state) == element_state) {
        return;
    }
    state.hints = 0;
    std::erase(state.inventory, element.id);
    if (is_carried(element)) {
        state.inventory.push_back(element.id);
    }
}

bool World::is_carried(const Element& element) const {
    return element.type == Type::object && element_state(element).id == carried_state;
}

bool World::is_here(const Element& element) const {
    const bool in_room = is_player(element) || (element.room && &story->rooms[*element.room] == &room());
    const bool visible = change(element).visible.value_or(element.type != Type::animation || is_playing(element));
    switch (element.type) {
    case Type::character:
        return in_room && visible;
    case Type::object:
    case Type::scenery:
    case Type::animation:
        return in_room && visible && element_state(element).id != absent_state && !is_carried(element);
    default:
        return false;
    }
}

bool World::is_playing(const Element& element) const {
    return change(element).playing.value_or(element.type != Type::animation && element.loop);
}

bool World::holds(const Conditions& conditions) const {
    return std::ranges::all_of(conditions, [&](const Condition& condition) {
        const Element& tested = *story->element(condition.id);
        return std::ranges::any_of(
            condition.tests, [&](const std::string& test) { return passes(Test(test), tested, values[tested.index]); });
    });
}

Vec2 World::place_of(const Element& element) const {
    return element.type == Type::character ? person(element).at : change(element).at.value_or(element.at);
}

float World::scale_at(Vec2 point) const {
    return mix(room().scales.x, room().scales.y, ground().nearness(point));
}

Person World::person(const Element& character) const {
    if (is_player(character)) {
        return state.player;
    }
    const std::string& home = story->rooms[*character.room].id;
    const auto found = find_person(state.people, character.id, home);
    return found != state.people.end() ? *found : Person{character.id, home, character.at, character.looking_right};
}

Person& World::edit_person(const Element& character) {
    if (is_player(character)) {
        return state.player;
    }
    const auto found = find_person(state.people, character.id, story->rooms[*character.room].id);
    return found != state.people.end() ? *found : state.people.emplace_back(person(character));
}

const ElementOverride& World::change(const Element& element) const {
    static const ElementOverride none;
    const auto found = std::ranges::find(state.changes, element.id, &ElementOverride::id);
    return found != state.changes.end() ? *found : none;
}

ElementOverride& World::edit_change(const Element& element) {
    const auto found = std::ranges::find(state.changes, element.id, &ElementOverride::id);
    return found != state.changes.end() ? *found : state.changes.emplace_back(ElementOverride{element.id});
}

const Action* World::action_for(Verb verb, const Element& owner, const Element* target) const {
    const Element& tested = target != nullptr ? *target : owner;
    const auto found = std::ranges::find_if(owner.actions, [&](const Action& action) {
        return std::ranges::count(action.verbs, verb) > 0 &&
               (target != nullptr ? std::ranges::count(action.targets, target->id) > 0 : action.targets.empty()) &&
               (action.states.empty() ||
                (!tested.states.empty() && std::ranges::count(action.states, element_state(tested).id) > 0)) &&
               holds(action.conditions);
    });
    return found != owner.actions.end() ? &*found : nullptr;
}

std::vector<const DialogLine*> World::choices(const RunningAction& task) const {
    const Element& dialog = *story->element(task.dialog);
    const DialogLine& entry = dialog.lines[static_cast<std::size_t>(task.line)];
    std::vector<const DialogLine*> open;
    for (const DialogLine& choice : entry.choices) {
        if (holds(choice.conditions) &&
            !(choice.once && std::ranges::count(state.spent, key_of(dialog, entry, choice)) > 0)) {
            open.push_back(&choice);
        }
    }
    return open;
}

const RunningAction* World::chooser() const {
    const auto found = std::find_if(state.tasks.rbegin(), state.tasks.rend(),
                                    [](const RunningAction& task) { return !task.dialog.empty(); });
    return found != state.tasks.rend() && found->choosing && found->steps.empty() && found->sleep == 0 ? &*found
                                                                                                       : nullptr;
}

bool World::in_dialog() const {
    return std::ranges::any_of(state.tasks, [](const RunningAction& task) { return !task.dialog.empty(); });
}

const Element* World::window() const {
    return state.windows.empty() ? nullptr : story->element(state.windows.back());
}

std::string key_of(const Element& dialog, const DialogLine& entry, const DialogLine& choice) {
    return fmt::format("{}.{}.{}", dialog.id, entry.label, choice.text);
}

std::string mark_of(const Element& dialog, int line) {
    if (line < 0 || line >= std::ssize(dialog.lines)) {
        return {};
    }
    const DialogLine& entry = dialog.lines[static_cast<std::size_t>(line)];
    return !entry.label.empty() ? "id " + entry.label
                                : "text " + (entry.choices.empty() ? entry : entry.choices.front()).text;
}

} // namespace tickyard::adventure
