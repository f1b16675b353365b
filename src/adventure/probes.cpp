// What an adventure shows to tests and to the end of a run.
#include "adventure/world.h"
#include "sim/probe.h"
#include "tickyard/core/fields.h"

#include <fmt/format.h>

namespace tickyard::adventure {
namespace {

Value point_probe(Vec2 at, Value::Map more) {
    more.insert(more.end(), {{"x", Value::rounded(at.x)}, {"y", Value::rounded(at.y)}});
    return more;
}

Value element_probe(const World& world, const Element& element) {
    if (element.type == Type::integer) {
        return world.values[element.index];
    }
    Value::Map probes;
    if (element.type == Type::character) {
        const Person person = world.person(element);
        probes = {{"looking_right", person.looking_right},
                  {"facing", name_of(person.facing())},
                  {"room", person.room},
                  {"pose", person.pose},
                  {"costume", element.states.empty() ? "default" : world.element_state(element).id}};
    } else {
        probes.emplace_back("state", world.element_state(element).id);
    }
    if (element.type != Type::character && element.type != Type::object && element.type != Type::scenery &&
        element.type != Type::animation) {
        return probes;
    }
    probes.emplace_back("here", world.is_here(element));
    return point_probe(world.place_of(element), std::move(probes));
}

/// A large story has thousands, so only the one is made that the path goes into.
Value elements_probe(const World& world, std::string_view path, std::initializer_list<Type> types) {
    const std::string_view wanted = split_path(split_path(path).second).first;
    const auto& places = world.story->element_places;
    const auto [first, last] = wanted.empty() ? std::pair(places.begin(), places.end()) : places.equal_range(wanted);
    Value::Map all;
    for (auto each = first; each != last; ++each) {
        if (const Element& element = *world.element(each->first); std::ranges::count(types, element.type) > 0) {
            all.emplace_back(element.id, element_probe(world, element));
        }
    }
    return all;
}

Value background_probe(const State& state) {
    std::set<std::string> threads;
    std::ranges::transform(state.tasks, std::inserter(threads, threads.end()), &RunningAction::thread);
    threads.erase("");
    return Value::List(threads.begin(), threads.end());
}

} // namespace

std::optional<Value> World::own_probe(std::string_view path) const {
    return probe_branches(path,
                          {{"room", [&]() -> Value { return state.player.room; }},
                           {"player",
                            [&] {
                                return point_probe(state.player.at, {{"looking_right", state.player.looking_right},
                                                                     {"walking", !state.player.route.empty()},
                                                                     {"id", state.player.id}});
                            }},
                           {"inventory", [&] { return to_value(state.inventory); }},
                           {"objects",
                            [&] {
                                return elements_probe(*this, path,
                                                      {Type::object, Type::action, Type::scenery, Type::animation,
                                                       Type::timer, Type::code, Type::window});
                            }},
                           {"characters", [&] { return elements_probe(*this, path, {Type::character}); }},
                           {"integers", [&] { return elements_probe(*this, path, {Type::integer}); }},
                           {"locked", [&]() -> Value { return is_locked(); }},
                           {"cutscene", [&]() -> Value { return in_cutscene(); }},
                           {"background", [&] { return background_probe(state); }},
                           {"regions", [&] { return to_value(state.regions); }},
                           {"said", [&]() -> Value { return state.said; }},
                           {"speaker", [&]() -> Value { return state.speech.empty() ? "" : state.speech.back().who; }},
                           {"choices", [&] { return to_value(names_in(choices(), &DialogLine::text)); }},
                           {"window", [&]() -> Value { return state.windows.empty() ? "" : state.windows.back(); }},
                           {"sounds", [&] { return to_value(names_in(state.sounds, &PlayingSound::id)); }},
                           {"camera",
                            [&]() -> Value {
                                return Value::Map{{"x", Value::rounded(state.camera.x)},
                                                  {"dark", Value::rounded(state.camera.dark)},
                                                  {"zoom", Value::rounded(state.camera.zoom)}};
                            }},
                           {"finished", [&]() -> Value { return state.finished; }}});
}

std::vector<std::string> World::own_probe_choices(std::string_view path) const {
    if (path == "room") {
        return names_in(story->rooms, &Room::id);
    }
    if (path == "player.id") {
        return story->players;
    }
    if (path_matches(path, "objects.*.state") || path_matches(path, "characters.*.costume")) {
        const Element* named = element(split_path(split_path(path).second).first);
        return named != nullptr ? names_in(named->states, &ElementState::id) : std::vector<std::string>();
    }
    const std::string_view first = split_path(path).first;
    std::vector<std::string> names;
    for (const Element& element : story->elements) {
        const Type type = element.type;
        if ((first == "inventory" && type == Type::object) || (first == "speaker" && type == Type::character) ||
            (first == "window" && (type == Type::window || type == Type::code)) ||
            (first == "regions" && type == Type::region) ||
            (first == "sounds" && (type == Type::sound || type == Type::music))) {
            names.push_back(element.id);
        }
    }
    if (first == "speaker" || first == "window") {
        names.emplace_back();
    }
    return names;
}

std::string World::own_summary() const {
    return fmt::format("{} {}, at {:.0f}, {:.0f}\ncarrying: {}\n", state.finished ? "finished in" : "in",
                       state.player.room, state.player.at.x, state.player.at.y,
                       state.inventory.empty() ? "nothing" : fmt::format("{}", fmt::join(state.inventory, ", ")));
}

std::vector<std::string> World::own_probes_to_expect() const {
    std::vector<std::string> paths{"room", "finished"};
    for (const Element& element : story->elements) {
        if (values[element.index] != element.value) {
            paths.push_back(element.type == Type::integer     ? "integers." + element.id
                            : element.type == Type::character ? "characters." + element.id + ".costume"
                                                              : "objects." + element.id + ".state");
        }
    }
    return paths;
}

} // namespace tickyard::adventure
