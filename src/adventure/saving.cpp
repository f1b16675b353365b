// States and integers are saved by name, so that a save opens whatever has been added to the story or moved in it.
#include "adventure/rules/action_runner.h"
#include "adventure/rules/staging.h"
#include "core/field_list.h"
#include "core/hash_mixing.h"
#include "core/json.h"
#include "core/state_ranges.h"

#include <fmt/core.h>

#include <set>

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
    for (const ElementOverride& change : state.changes) {
        tick(change.since);
        point(change.at.value_or(Vec2{}));
    }
    std::ranges::for_each(state.sounds, tick, &PlayingSound::since);
    for (const RunningAction& task : state.tasks) {
        for_each_step(task.steps, [&](const Step& step) { std::ranges::for_each(step.numbers, number); });
    }
    for (const Glide& glide : state.glides) {
        point(glide.from);
        point(glide.to);
    }
    for (const float zoom : {state.camera.zoom, state.camera.zooming_to}) {
        sane = sane && zoom >= 1 && zoom <= closest_zoom;
    }
    if (!sane || state.locks < 0 || state.locks > 1'000'000) {
        throw Error("the state holds a number that is out of range");
    }
}

void warn_of(World& world, std::string_view what) {
    world.warnings.push_back(no_place_for({world.story->title}, what));
}

/// Nothing if the element is gone, is of another type, or has no such state.
std::optional<std::int32_t> fitted_value(const Element* element, const Value& value) {
    if (element != nullptr && element->type == Type::integer && value.is_number()) {
        return from_value<std::int32_t>(value);
    }
    return element != nullptr && value.as<std::string>() != nullptr ? element->state_named(*value.as<std::string>())
                                                                    : std::nullopt;
}

void read_values(World& world, const Value& saved) {
    const Value* values = saved.child("values");
    if (values == nullptr || values->as<Value::Map>() == nullptr) {
        throw Error("this is no state of an adventure");
    }
    // A save that does not list them may have played any.
    const Value* listed = saved.child("played");
    const auto ids = from_value<std::vector<std::string>>(listed != nullptr ? *listed : Value::List{});
    const std::set<std::string_view> played(ids.begin(), ids.end());
    for (const auto& [id, value] : *values->as<Value::Map>()) {
        const Element* element = world.story->element(id);
        if (const std::optional<std::int32_t> fitted = fitted_value(element, value)) {
            world.values[element->index] = *fitted;
        } else if (listed == nullptr || played.contains(id)) {
            world.set_aside.keep("=" + id, value);
            warn_of(world, fmt::format("the played {} '{}' of '{}'", value.is_number() ? "value" : "state",
                                       to_text(value), id));
        }
    }
    for (const std::string& name : world.set_aside.names()) {
        const Element* element = name.starts_with('=') ? world.story->element(name.substr(1)) : nullptr;
        if (const std::optional<std::int32_t> fitted = fitted_value(element, *world.set_aside.find(name))) {
            // What has been played since wins.
            std::int32_t& value = world.values[element->index];
            value = value == element->value ? *fitted : value;
            world.set_aside.take(name);
        }
    }
}

std::string id_of(const std::string& id) {
    return id;
}

std::string id_of(const auto& item) {
    return item.id;
}

template <class Item>
struct ListItem {
    std::uint32_t index = 0;
    Item item;

    TICKYARD_FIELDS(index, item)
};

/// Sets aside the items of one of the state's lists that have no place, and puts back those that have one again.
/// Returns the ids of the first.
template <class Item>
std::vector<std::string> sort_out(SetAside& set_aside, const std::string& name, std::vector<Item>& list,
                                  const auto& has_place) {
    auto waiting = from_value<std::vector<ListItem<Item>>>(set_aside.take(name).value_or(Value::List{}));
    if (!is_in_safe_range(waiting)) {
        throw Error("the state holds a number that is out of range");
    }
    std::set<std::string> present;
    std::ranges::transform(list, std::inserter(present, present.end()), [](const Item& each) { return id_of(each); });
    std::erase_if(waiting, [&](const ListItem<Item>& each) { return present.contains(id_of(each.item)); });
    std::vector<ListItem<Item>> left;
    std::vector<std::string> ids;
    for (std::uint32_t index = 0; index < list.size(); ++index) {
        if (!has_place(list[index])) {
            left.push_back({index, list[index]});
            ids.push_back(id_of(list[index]));
        }
    }
    std::erase_if(list, std::not_fn(has_place));
    for (ListItem<Item>& each : waiting) {
        if (!has_place(each.item)) {
            left.push_back(std::move(each));
        } else if (present.insert(id_of(each.item)).second) {
            list.insert(list.begin() + std::min<std::ptrdiff_t>(each.index, std::ssize(list)), std::move(each.item));
        }
    }
    if (!left.empty()) {
        set_aside.keep(name, to_value(left));
    }
    return ids;
}

void sort_out_lists(World& world) {
    const Story& story = *world.story;
    State& state = world.state;
    std::erase_if(state.belongings, [&](const Belonging& each) {
        const Element* item = story.element(each.id, Type::object);
        return !story.is_playable(each.owner) || each.owner == state.player.id ||
               (item != nullptr && world.element_state(*item).id != carried_state);
    });
    std::erase_if(state.people, [&](const Person& each) { return each.roams && each.id == state.player.id; });
    // The order of the inventory is all that is kept here. The states say what is in it.
    sort_out(world.set_aside, "inventory", state.inventory, [&](const std::string& id) {
        return story.element(id) != nullptr && world.is_carried(*story.element(id));
    });
    for (const Element& element : story.elements) {
        if (world.is_carried(element) && std::ranges::count(state.inventory, element.id) == 0) {
            state.inventory.push_back(element.id);
        }
    }
    for (const std::string& id : sort_out(world.set_aside, "people", state.people, [&](const Person& each) {
             return story.element(each.id, Type::character) != nullptr && story.room(each.room) != nullptr;
         })) {
        warn_of(world, fmt::format("where '{}' had gone", id));
    }
    for (const std::string& id : sort_out(world.set_aside, "changes", state.changes, [&](const ElementOverride& each) {
             return story.element(each.id) != nullptr;
         })) {
        warn_of(world, fmt::format("how '{}' had been moved, shown or hidden", id));
    }
}

/// A player whose room has gone waits in the first room, and returns if the room comes back in the meantime.
void find_the_player_a_room(World& world) {
    const Story& story = *world.story;
    Person& player = world.state.player;
    if (const Value* earlier = world.set_aside.find("player"); earlier != nullptr && player.room != story.first_room) {
        world.set_aside.take("player");
    } else if (const auto then = from_value<Person>(earlier != nullptr ? *earlier : Value::Map{});
               story.room(then.room) != nullptr) {
        world.set_aside.take("player");
        drop_actions(world);
        enter(world, *story.room(then.room), nullptr);
        player = then;
    }
    if (story.room(player.room) == nullptr) {
        warn_of(world, fmt::format("the player's place in the room '{}'", player.room));
        world.set_aside.keep("player", to_value(player));
        const Room& first = *story.room(story.first_room);
        drop_actions(world);
        enter(world, first, first.origin(story.first_origin));
    }
}

void mend_steps(Steps& steps, const Story& story) {
    std::erase_if(steps, [&](const Step& step) { return fault_in(step, story).has_value(); });
    for (Step& step : steps) {
        std::ranges::for_each(step.branches, [&](Steps& branch) { mend_steps(branch, story); });
    }
}

void mend_task(RunningAction& task, const Story& story) {
    mend_steps(task.steps, story);
    task.script = story.scripts ? task.script : 0;
    task.script_waits = task.script_waits && task.script != 0;
    const Element* dialog = story.element(task.dialog, Type::dialog);
    if (dialog == nullptr) {
        task.dialog = task.mark = {};
        task.line = 0;
        task.choosing = false;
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

/// These last only a moment, so they are not kept.
void drop_what_has_gone(State& state, const Story& story) {
    const auto is = [&](const std::string& id, Type type) { return story.element(id, type) != nullptr; };
    std::erase_if(state.speech, [&](const Speech& each) { return !is(each.who, Type::character); });
    std::erase_if(state.windows, [&](const std::string& id) { return !is(id, Type::window) && !is(id, Type::code); });
    std::erase_if(state.sounds,
                  [&](const PlayingSound& each) { return !is(each.id, Type::sound) && !is(each.id, Type::music); });
    std::erase_if(state.glides,
                  [&](const Glide& each) { return fault_in({.op = Op::glide, .id = each.id}, story).has_value(); });
    std::erase_if(state.timers, [&](const RunningTimer& each) { return !is(each.id, Type::timer); });
    std::erase_if(state.regions, [&](const std::string& id) { return !is(id, Type::region); });
    if (!story.scripts) {
        state.script_has_input = false;
        state.abandoned_scripts.clear();
    }
    for (RunningAction& task : state.tasks) {
        mend_task(task, story);
    }
}

} // namespace

Value::Map World::save_own() const {
    Value::Map by_id;
    Value::List played;
    for (const Element& element : story->elements) {
        if (element.type == Type::integer) {
            by_id.emplace_back(element.id, values[element.index]);
        } else if (!element.states.empty() && slot_of(element) == element.index) {
            by_id.emplace_back(element.id, element_state(element).id);
        }
        if (values[element.index] != element.value) {
            played.emplace_back(element.id);
        }
    }
    Value::Map saved = *to_value(state).as<Value::Map>();
    saved.emplace_back("values", std::move(by_id));
    saved.emplace_back("played", std::move(played));
    set_aside.save_into(saved);
    return saved;
}

Hash World::hash() const {
    const Hash own =
        hash_bytes({reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()}, hash_of(state));
    return simulation() != nullptr ? hash_combine(own, objects::World::hash()) : own;
}

void World::load(const Value& saved) {
    World loaded(story);
    loaded.read_story_state(saved);
    loaded.restore_scripts(saved, loaded.set_aside, loaded.state.replies, {story->title});
    *this = std::move(loaded);
}

World World::carried_into(std::shared_ptr<const Story> next) const {
    World world(std::move(next));
    if (simulation() != nullptr && world.simulation() != nullptr) {
        world.read_story_state(save_own());
        world.carry_scripts(*this);
    } else {
        world.load(save());
    }
    std::ranges::copy(warnings, std::back_inserter(world.warnings));
    return world;
}

void World::read_story_state(const Value& saved) {
    set_aside = SetAside(saved);
    read_values(*this, saved);
    read_state(state, saved);
    refuse_wild_numbers(state);
    state.player.id = story->is_playable(state.player.id) ? state.player.id : story->players.front();
    // A room is named after its file, so one that stands alone has only been renamed.
    if (story->is_lone_room && story->rooms.size() == 1) {
        const std::string was = std::exchange(state.player.room, story->first_room);
        for (Person& person : state.people) {
            person.room = person.room == was ? story->first_room : person.room;
        }
    }
    sort_out_lists(*this);
    drop_what_has_gone(state, *story);
    find_the_player_a_room(*this);
    refuse_wild_numbers(state);
}

} // namespace tickyard::adventure
