// States and integers are saved by name, so that a save opens whatever has been added to the story or moved in it.
#include "adventure/rules/staging.h"
#include "core/state_ranges.h"

namespace tickyard::adventure {
namespace {

constexpr std::int64_t most_ticks = std::int64_t{1} << 48;

/// What no play could have left would overflow a sum later.
void refuse_wild_numbers(const State& state) {
    bool sane = true;
    const auto tick = [&](std::int64_t each) { sane = sane && each >= 0 && each <= most_ticks; };
    const auto number = [&](float each) { sane = sane && std::abs(each) <= 4 * largest_number; };
    const auto point = [&](Vec2 each) { number(std::max(std::abs(each.x), std::abs(each.y))); };
    const auto person = [&](const Person& each) {
        tick(each.posed_at);
        point(each.at);
        std::ranges::for_each(each.route, point);
    };
    tick(state.ticks);
    tick(state.mistyped_at.value_or(0));
    person(state.player);
    std::ranges::for_each(state.people, person);
    for (const Change& change : state.changes) {
        tick(change.since);
        point(change.at.value_or(Vec2{}));
    }
    std::ranges::for_each(state.noises, tick, &Noise::since);
    for (const Task& task : state.tasks) {
        for (const Step& step : task.steps) {
            std::ranges::for_each(step.numbers, number);
        }
    }
    if (!sane || state.locks < 0 || state.locks > 1'000'000) {
        throw Error("the state holds a number that is out of range");
    }
}

void read_values(World& world, const Value& saved) {
    const Value* values = saved.child("values");
    if (values == nullptr || values->as<Value::Map>() == nullptr) {
        throw Error("this is no state of an adventure");
    }
    for (const auto& [id, value] : *values->as<Value::Map>()) {
        const Element* element = world.story->element(id);
        if (element != nullptr && element->type == Type::integer && value.is_number()) {
            world.values[element->index] = from_value<std::int32_t>(value);
        } else if (element != nullptr && value.as<std::string>() != nullptr) {
            world.values[element->index] = element->state_named(*value.as<std::string>()).value_or(element->value);
        }
    }
}

void mend_inventory(World& world) {
    std::vector<std::string>& inventory = world.state.inventory;
    std::erase_if(inventory, [&](const std::string& id) {
        return world.story->element(id) == nullptr || !world.is_carried(*world.story->element(id));
    });
    for (const Element& element : world.story->elements) {
        if (world.is_carried(element) && std::ranges::count(inventory, element.id) == 0) {
            inventory.push_back(element.id);
        }
    }
}

void mend_task(Task& task, const Story& story) {
    std::erase_if(task.steps, [&](const Step& step) { return fault_in(step, story).has_value(); });
    const Element* dialog = story.element(task.dialog, Type::dialog);
    if (dialog == nullptr) {
        task = {std::move(task.steps), std::move(task.subject), task.sleep};
        return;
    }
    const int count = static_cast<int>(dialog->lines.size());
    task.line = std::clamp(task.line, 0, count);
    const int was = task.line;
    for (int line = 0; line <= count; ++line) {
        const bool nearer =
            mark_of(*dialog, task.line) != task.mark || std::abs(line - was) < std::abs(task.line - was);
        task.line = nearer && mark_of(*dialog, line) == task.mark ? line : task.line;
    }
    task.mark = mark_of(*dialog, task.line);
    task.choosing =
        task.choosing && task.line < count && !dialog->lines[static_cast<std::size_t>(task.line)].choices.empty();
}

void drop_what_has_gone(State& state, const Story& story) {
    const auto is = [&](const std::string& id, Type type) { return story.element(id, type) != nullptr; };
    std::erase_if(state.people, [&](const Person& each) {
        return !is(each.id, Type::character) || story.room(each.room) == nullptr;
    });
    std::erase_if(state.changes, [&](const Change& each) { return story.element(each.id) == nullptr; });
    std::erase_if(state.speech, [&](const Speech& each) { return !is(each.who, Type::character); });
    std::erase_if(state.windows, [&](const std::string& id) { return !is(id, Type::window) && !is(id, Type::code); });
    std::erase_if(state.noises,
                  [&](const Noise& each) { return !is(each.id, Type::sound) && !is(each.id, Type::music); });
    for (Task& task : state.tasks) {
        mend_task(task, story);
    }
}

} // namespace

Value save_world(const World& world) {
    Value::Map values;
    for (const Element& element : world.story->elements) {
        if (element.type == Type::integer) {
            values.emplace_back(element.id, world.values[element.index]);
        } else if (!element.states.empty()) {
            values.emplace_back(element.id, world.guise(element).id);
        }
    }
    Value::Map saved = *to_value(world.state).as<Value::Map>();
    saved.emplace_back("values", std::move(values));
    return saved;
}

World load_world(std::shared_ptr<const Story> story, const Value& saved) {
    World world(std::move(story));
    const Story& told = *world.story;
    read_values(world, saved);
    read_state(world.state, saved);
    refuse_wild_numbers(world.state);
    world.state.player.id = told.player;
    // A room is named after its file, so one that stands alone has only been renamed.
    if (told.is_lone_room && told.rooms.size() == 1) {
        const std::string was = std::exchange(world.state.player.room, told.first_room);
        for (Person& person : world.state.people) {
            person.room = person.room == was ? told.first_room : person.room;
        }
    }
    mend_inventory(world);
    drop_what_has_gone(world.state, told);
    if (told.room(world.state.player.room) == nullptr) {
        const Room& first = *told.room(told.first_room);
        world.state.tasks.clear();
        enter(world, first, first.origin(told.first_origin));
    }
    return world;
}

} // namespace tickyard::adventure
