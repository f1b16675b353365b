#include "adventure/adventure_game.h"

#include "adventure/rules/commands.h"
#include "adventure/rules/director.h"
#include "adventure/rules/staging.h"
#include "adventure/view/debug.h"
#include "adventure/view/room_view.h"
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
    if (element.type != Type::character) {
        probes.emplace_back("state", world.guise(element).id);
    }
    if (element.type == Type::action) {
        return probes;
    }
    if (element.type == Type::character) {
        probes.emplace_back("looking_right", world.person(element).looking_right);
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

Value choices_probe(const World& world) {
    Value::List lines;
    for (const Line* choice : world.choices()) {
        lines.emplace_back(choice->text);
    }
    return lines;
}

Value noises_probe(const World& world) {
    Value::List ids;
    for (const Noise& noise : world.state.noises) {
        ids.emplace_back(noise.id);
    }
    return ids;
}

} // namespace

const World* world_of(const Game& game) {
    const auto* adventure = dynamic_cast<const AdventureGame*>(&game.current_level());
    return adventure != nullptr ? &adventure->world() : nullptr;
}

void AdventureGame::step(std::span<const Input> inputs, Tick& tick) {
    std::ranges::move(std::exchange(world_.warnings, {}), std::back_inserter(tick.messages));
    advance_staging(world_);
    for (Task& task : world_.state.tasks) {
        task.sleep = std::max(task.sleep, 1) - 1;
    }
    // All who play share the one character.
    for (std::size_t player = 0; player < inputs.size(); ++player) {
        for (const std::string& command : inputs[player].commands) {
            tick.outcomes.push_back(obey(world_, command));
            tick.outcomes.back().player = static_cast<int>(player);
            direct(world_);
        }
    }
    direct(world_);
}

void AdventureGame::view(Scene& scene, const Viewer& viewer) const {
    draw_room(scene, world_);
    if (!viewer.only_motion) {
        add_sounds(scene, world_);
        draw_debug_layers(scene, viewer, world_);
    }
}

Hash AdventureGame::hash() const {
    const std::span<const std::int32_t> values = world_.values;
    return hash_bytes({reinterpret_cast<const char*>(values.data()), values.size_bytes()}, hash_of(world_.state));
}

std::optional<Value> AdventureGame::probe(std::string_view path) const {
    const State& state = world_.state;
    return probe_branches(
        path,
        {{"room", [&]() -> Value { return state.player.room; }},
         {"player",
          [&] {
              return point_probe(state.player.at, {{"looking_right", state.player.looking_right},
                                                   {"walking", !state.player.route.empty()}});
          }},
         {"inventory", [&] { return to_value(state.inventory); }},
         {"objects",
          [&] { return elements_probe(world_, path, {Type::object, Type::action, Type::scenery, Type::animation}); }},
         {"characters", [&] { return elements_probe(world_, path, {Type::character}); }},
         {"integers", [&] { return elements_probe(world_, path, {Type::integer}); }},
         {"locked", [&]() -> Value { return state.locks > 0; }},
         {"said", [&]() -> Value { return state.said; }},
         {"speaker", [&]() -> Value { return state.speech.empty() ? "" : state.speech.back().who; }},
         {"choices", [&] { return choices_probe(world_); }},
         {"window", [&]() -> Value { return state.windows.empty() ? "" : state.windows.back(); }},
         {"sounds", [&] { return noises_probe(world_); }},
         {"camera",
          [&]() -> Value {
              return Value::Map{{"x", Value::rounded(state.shot.x)}, {"dark", Value::rounded(state.shot.dark)}};
          }},
         {"finished", [&]() -> Value { return state.finished; }}});
}

std::vector<std::string> AdventureGame::probe_choices(std::string_view path) const {
    const Story& story = *world_.story;
    if (path == "room") {
        return names_in(story.rooms, &Room::id);
    }
    if (path_matches(path, "objects.*.state")) {
        const Element* element = world_.element(split_path(split_path(path).second).first);
        return element != nullptr ? names_in(element->states, &Guise::id) : std::vector<std::string>();
    }
    const std::string_view first = split_path(path).first;
    std::vector<std::string> names;
    for (const Element& element : story.elements) {
        const Type type = element.type;
        if ((first == "inventory" && type == Type::object) || (first == "speaker" && type == Type::character) ||
            (first == "window" && (type == Type::window || type == Type::code)) ||
            (first == "sounds" && (type == Type::sound || type == Type::music))) {
            names.push_back(element.id);
        }
    }
    if (first == "speaker" || first == "window") {
        names.emplace_back();
    }
    return names;
}

std::string AdventureGame::summary() const {
    const State& state = world_.state;
    return fmt::format("{} {}, at {:.0f}, {:.0f}\ncarrying: {}\n", state.finished ? "finished in" : "in",
                       state.player.room, state.player.at.x, state.player.at.y,
                       state.inventory.empty() ? "nothing" : fmt::format("{}", fmt::join(state.inventory, ", ")));
}

bool AdventureGame::waits_for_player() const {
    return adventure::waits_for_player(world_);
}

std::vector<DebugPage> AdventureGame::debug_pages(int /*player*/) const {
    return debug_pages_of(world_);
}

std::optional<Vec3> AdventureGame::position(int /*player*/) const {
    return Vec3{world_.state.player.at.x, world_.state.player.at.y, 0};
}

std::optional<Pick> AdventureGame::pick(Vec3 origin, Vec3 /*direction*/) const {
    return pick_in(world_, {origin.x, origin.y});
}

std::vector<std::string> AdventureGame::probes_to_expect() const {
    std::vector<std::string> paths{"room", "finished"};
    for (const Element& element : world_.story->elements) {
        if (world_.values[element.index] != element.value) {
            paths.push_back(element.type == Type::integer ? "integers." + element.id
                                                          : "objects." + element.id + ".state");
        }
    }
    return paths;
}

} // namespace tickyard::adventure
