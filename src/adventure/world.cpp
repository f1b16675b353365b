#include "adventure/world.h"

#include "adventure/adventure.h"
#include "adventure/rules/action_runner.h"
#include "adventure/rules/commands.h"
#include "adventure/rules/staging.h"
#include "adventure/rules/triggers.h"
#include "adventure/script/story_environment.h"
#include "core/text.h"

#include <fmt/core.h>

namespace tickyard::adventure {
namespace {

/// In ticks. What is left of a longer cutscene has to be skipped again.
constexpr int longest_skip = 600 * tick_rate;

/// The room that lists it. One that no room lists can only be a player.
const std::string& home_of(const Element& character, const Story& story) {
    return character.room ? story.rooms[*character.room].id : story.first_room;
}

template <class People>
auto find_person(People& people, const Element& character, const Story& story) {
    return std::ranges::find_if(people, [&](const Person& each) {
        return each.id == character.id && (each.roams || each.room == home_of(character, story));
    });
}

bool passes(const Test& test, const Element& element, std::int32_t value) {
    const std::int64_t wanted = element.type == Type::integer ? parse_whole(test.value).value_or(0)
                                                              : element.state_named(test.value).value_or(-1);
    return value == wanted ? test.equal : (value < wanted ? test.below : test.above);
}

} // namespace

World::World(std::shared_ptr<const Story> of)
    : WorldOf(kind(), of->scripts), story(std::move(of)), values(story->elements.size()) {
    state.player.id = story->players.front();
    for (const Element& each : story->elements) {
        values[each.index] = each.value;
        if (is_carried(each)) {
            state.inventory.push_back(each.id);
        }
    }
}

void World::start(const Room& first, const Element* origin, std::uint64_t seed) {
    const World fresh(story);
    const std::uint32_t cuts = state.camera.cuts;
    state = fresh.state;
    values = fresh.values;
    state.replies = static_cast<std::uint32_t>(seed);
    state.camera.cuts = cuts;
    enter(*this, first, origin);
    start_scripts(seed);
    state.tasks.push_back({origin != nullptr ? origin->effect : Steps()});
    run_actions(*this);
}

void World::begin_tick(Tick& /*tick*/) {
    const Vec2 before = state.player.at;
    advance_staging(*this);
    for (RunningAction& task : state.tasks) {
        task.sleep = std::max(task.sleep, 1) - 1;
    }
    if (!state.finished) {
        run_timers(*this);
        notice_regions(*this, before);
    }
}

const objects::Command* World::command_named(std::string_view name) const {
    const objects::Command* stock = objects::World::command_named(name);
    return stock == nullptr && story->verb(name) != nullptr ? &verb_command() : stock;
}

void World::with_environment(std::span<const Input> inputs, FunctionRef<void(objects::Environment&)> visit) {
    StoryEnvironment environment(*this, inputs);
    visit(environment);
}

void World::end_tick(Tick& tick) {
    run_actions(*this);
    std::ranges::move(std::exchange(marks, {}), std::back_inserter(tick.marks));
    if (wants_restart()) {
        const std::string& wanted = objects().start.level;
        const Room* first = story->room(wanted.empty() ? story->first_room : wanted);
        if (first == nullptr) {
            throw Error(story->scripts->guess_place("LoadLevel"), fmt::format("there is no room called '{}'", wanted));
        }
        start(*first, first->id == story->first_room ? first->origin(story->first_origin) : first->first_origin(),
              Random(objects().random).next());
    } else if (objects().ending && !state.finished) {
        finish(*this);
    }
    if (std::exchange(skips_, false)) {
        play_cutscene_out(tick);
    }
}

/// It runs the very ticks that watching would, so nothing can come out differently. They are only not heard.
void World::play_cutscene_out(Tick& tick) {
    for (int count = 0; count < longest_skip && in_cutscene() && !waits_for_player() && !tick.next_level; ++count) {
        Tick unheard{tick.jobs};
        step(std::array{Input{}}, unheard);
        std::ranges::move(unheard.messages, std::back_inserter(tick.messages));
        std::ranges::move(unheard.requests, std::back_inserter(tick.requests));
        std::ranges::move(unheard.marks, std::back_inserter(tick.marks));
        tick.next_level = std::move(unheard.next_level);
    }
}

bool World::waits_for_player() const {
    return state.finished || chooser() != nullptr || script_has_input() || (!is_busy() && !is_staging(*this));
}

BarrierSet World::barriers_in(const Room& of) const {
    BarrierSet up = 0;
    for (std::size_t index = 0; index < of.plan->barriers.size(); ++index) {
        up |= holds(of.plan->barriers[index].conditions) ? BarrierSet{1} << index : 0;
    }
    return up;
}

std::size_t World::slot_of(const Element& element) const {
    return element.type == Type::character ? story->element(element.id)->index : element.index;
}

const Element* World::element(std::string_view id) const {
    id = story->means_player(id) ? state.player.id : id;
    const Element* first = story->element(id);
    if (first == nullptr || first->type != Type::character) {
        return first;
    }
    const std::vector<std::size_t>& members = room().members;
    const auto here = std::ranges::find_if(members, [&](std::size_t each) { return story->elements[each].id == id; });
    return here != members.end() ? &story->elements[*here] : first;
}

const ElementState& World::element_state(const Element& element) const {
    return element.states[static_cast<std::size_t>(values[slot_of(element)])];
}

void World::set_state(const Element& element, int element_state) {
    // What another character carries comes to the player.
    const bool changes_hands =
        std::erase_if(state.belongings, [&](const Belonging& each) { return each.id == element.id; }) > 0;
    if (std::exchange(values[slot_of(element)], element_state) == element_state && !changes_hands) {
        return;
    }
    state.hints = element.type == Type::timer ? state.hints : 0;
    std::erase_if(state.timers, [&](const RunningTimer& each) { return each.id == element.id; });
    std::erase(state.inventory, element.id);
    if (is_carried(element)) {
        state.inventory.push_back(element.id);
    }
}

bool World::is_carried(const Element& element) const {
    return element.type == Type::object && element_state(element).id == carried_state &&
           std::ranges::count(state.belongings, element.id, &Belonging::id) == 0;
}

bool World::is_in_room(const Element& element) const {
    if (is_player(element)) {
        return true;
    }
    if (const auto found = find_person(state.people, element, *story); found != state.people.end()) {
        return found->room == state.player.room;
    }
    return element.room && &story->rooms[*element.room] == &room();
}

std::vector<const Element*> World::elements_in_room() const {
    std::vector<const Element*> found;
    for (const std::size_t member : room().members) {
        if (const Element& each = story->elements[member];
            !is_player(each) && (each.type != Type::character || is_in_room(each))) {
            found.push_back(&each);
        }
    }
    for (const Person& each : state.people) {
        if (each.roams && each.room == state.player.room && std::ranges::count(found, element(each.id)) == 0) {
            found.push_back(element(each.id));
        }
    }
    return found;
}

std::vector<const Element*> World::other_players() const {
    std::vector<const Element*> others;
    for (const std::string& id : story->players) {
        if (id != state.player.id && change(*element(id)).visible.value_or(true)) {
            others.push_back(element(id));
        }
    }
    return others;
}

bool World::is_here(const Element& element) const {
    const bool in_room = is_in_room(element);
    const bool visible = change(element).visible.value_or(element.type != Type::animation || is_playing(element));
    switch (element.type) {
    case Type::character:
        return in_room && visible;
    case Type::object:
    case Type::scenery:
    case Type::animation:
        return in_room && visible && element_state(element).id != absent_state &&
               (element.type != Type::object || element_state(element).id != carried_state);
    default:
        return false;
    }
}

bool World::is_playing(const Element& element) const {
    return change(element).playing.value_or(element.type != Type::animation && element.loop);
}

bool World::holds(const Conditions& conditions) const {
    return std::ranges::all_of(conditions, [&](const Condition& condition) {
        const Element* tested = element(condition.id);
        // What another character carries is in no state that the player can test for.
        const bool is_elsewhere = std::ranges::count(state.belongings, condition.id, &Belonging::id) > 0;
        return std::ranges::any_of(condition.tests, [&](const std::string& text) {
            const Test test(text);
            if (tested == nullptr) {
                return (test.value == (condition.id == room_test ? state.player.room : state.player.id)) == test.equal;
            }
            return is_elsewhere ? !test.equal : passes(test, *tested, values[slot_of(*tested)]);
        });
    });
}

Vec2 World::place_of(const Element& element) const {
    return element.type == Type::character ? person(element).at : change(element).at.value_or(element.at);
}

float World::scale_at(Vec2 point) const {
    return mix(room().scales.x, room().scales.y, story->ground(room()).nearness(point));
}

Person World::person(const Element& character) const {
    if (is_player(character)) {
        return state.player;
    }
    const auto found = find_person(state.people, character, *story);
    return found != state.people.end()
               ? *found
               : Person{character.id, home_of(character, *story), character.at, character.looking_right};
}

const Costume& World::costume_of(const Element& character) const {
    return story->characters.find(character.id)->second.costumes[static_cast<std::size_t>(values[slot_of(character)])];
}

Person& World::edit_person(const Element& character) {
    if (is_player(character)) {
        return state.player;
    }
    const auto found = find_person(state.people, character, *story);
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

const Action* World::action_for(std::string_view verb, const Element& owner, const Element* target) const {
    const Element& tested = target != nullptr ? *target : owner;
    const auto is_target = [&](const std::string& id) {
        return id == target->id || (story->means_player(id) && is_player(*target));
    };
    const auto found = std::ranges::find_if(owner.actions, [&](const Action& action) {
        return std::ranges::count(action.verbs, verb) > 0 &&
               (target != nullptr ? std::ranges::any_of(action.targets, is_target) : action.targets.empty()) &&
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

bool World::in_cutscene() const {
    return std::ranges::any_of(state.tasks, &RunningAction::is_cutscene);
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
