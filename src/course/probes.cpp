#include "course/probes.h"

#include "course/troupe.h"
#include "objects/view/object_view.h"
#include "sim/probe.h"
#include "tickyard/core/fields.h"

namespace tickyard::course {
namespace {

Value::Map place_probe(Vec3 at, float heading) {
    return {{"x", Value::rounded(at.x)},
            {"y", Value::rounded(at.y)},
            {"z", Value::rounded(at.z)},
            {"heading", Value::rounded(heading)}};
}

Value::Map person_probe(const Person& person, const World& world) {
    const Body& body = person.body;
    const Fight& fight = person.fight;
    Value::Map map = place_probe(body.motion.position, body.heading);
    map.insert(map.end(), {{"speed", Value::rounded(body.speed())},
                           {"vz", Value::rounded(body.motion.velocity.z)},
                           {"grounded", body.motion.grounded},
                           {"traversal", name_of(body.traversal)},
                           {"stamina", Value::rounded(body.stamina)},
                           {"health", Value::rounded(body.health)},
                           {"state", state_name(person, world.state)},
                           {"move", fight.move},
                           {"power", Value::rounded(world.power_of(person))},
                           {"money", fight.money},
                           {"hits", fight.hits},
                           {"stuns", fight.stuns},
                           {"knockdowns", fight.knockdowns}});
    return map;
}

Value player_probe(const Player& player, const World& world) {
    Value::Map map = person_probe(player, world);
    map.insert(map.end(),
               {{"respawns", player.respawns}, {"blocking", player.fight.blocking}, {"locked", player.fight.locked}});
    if (const std::optional<Mugging>& mugging = player.fight.mugging) {
        map.emplace_back("mugging",
                         Value::Map{{"angle", Value::rounded(mugging->angle)},
                                    {"seconds", static_cast<double>(mugging->good_ticks) / world.tuning().rate}});
    }
    return map;
}

/// With a name, only that one.
Value actors_probe(const World& world, bool passive, std::string_view name) {
    Value::Map map;
    for (const Actor& actor : world.state.troupe.actors) {
        if (actor.casting.passive == passive && (name.empty() || name == actor.casting.name)) {
            map.emplace_back(actor.casting.name, person_probe(actor, world));
        }
    }
    return map;
}

template <class Places>
Value places_probe(const Places& places, std::span<const std::string> entered) {
    Value::Map map;
    for (const auto& place : places) {
        map.emplace_back(place.name, std::ranges::find(entered, place.name) != entered.end());
    }
    return map;
}

} // namespace

Value camera_probe(const Camera& camera) {
    Value::Map map = place_probe(camera.position, camera.heading);
    map.emplace_back("pitch", Value::rounded(camera.pitch));
    return map;
}

std::optional<Value> probe_course(std::string_view path, const World& world) {
    const CourseState& state = world.state;
    const Layout& layout = world.layout();
    const Tuning& tuning = world.tuning();
    const std::optional<objects::Simulation>& simulation = world.simulation;
    const auto camera = [&] {
        const std::optional<Camera> scripted = simulation ? scripted_camera(simulation->state()) : std::nullopt;
        return camera_probe(scripted ? *scripted
                                     : lens_of(state.players.front().camera, world.tuning(0), world.solids()));
    };
    const auto players = [&] {
        Value::List list;
        for (const Player& player : state.players) {
            list.push_back(player_probe(player, world));
        }
        return Value(list);
    };
    return probe_with_scripts(
        path, simulation ? &*simulation : nullptr,
        {{"player", [&] { return player_probe(state.players.front(), world); }},
         {"players", players},
         {"targets", [&] { return actors_probe(world, true, split_path(split_path(path).second).first); }},
         {"fighters", [&] { return actors_probe(world, false, split_path(split_path(path).second).first); }},
         {"camera", camera},
         {"goals", [&] { return places_probe(layout.goals, state.progress.goals); }},
         {"forbidden", [&] { return places_probe(layout.forbids, state.progress.forbidden); }},
         {"prop_count", [&] { return Value(state.props.size()); }},
         {"finished", [&] { return Value(state.progress.finished); }},
         {"time", [&] { return Value(static_cast<double>(state.progress.ticks) / tuning.rate); }}});
}

std::vector<std::string> probe_choices(std::string_view path, const World& world) {
    const auto is_a_persons = [&](const std::string& name) {
        return std::ranges::any_of(std::array{"player.", "players.*.", "targets.*.", "fighters.*."},
                                   [&](const char* owner) { return path_matches(path, owner + name); });
    };
    if (is_a_persons("traversal")) {
        return names_in(names_of(Traversal{}));
    }
    if (is_a_persons("state")) {
        return names_in(state_names);
    }
    if (is_a_persons("move")) {
        std::vector<std::string> moves = names_in(world.course().moves().moves, &Move::name);
        moves.emplace_back();
        return moves;
    }
    return world.simulation ? world.simulation->probe_choices(path) : std::vector<std::string>();
}

std::vector<std::string> probes_to_expect(const World& world) {
    std::vector<std::string> paths;
    for (std::size_t player = 1; player <= world.state.players.size(); ++player) {
        const std::string prefix = player == 1 ? "player." : "players." + std::to_string(player) + ".";
        for (const char* name : {"x", "y", "z", "traversal", "health", "respawns"}) {
            paths.push_back(prefix + name);
        }
    }
    constexpr std::size_t most_paths = 60;
    for (const Actor& actor : world.state.troupe.actors) {
        for (const char* name : {".health", ".state"}) {
            if (actor.fight.hits > 0 && paths.size() < most_paths) {
                paths.push_back((actor.casting.passive ? "targets." : "fighters.") + actor.casting.name + name);
            }
        }
    }
    for (const Goal& goal : world.layout().goals) {
        paths.push_back("goals." + goal.name);
    }
    for (const Forbid& forbid : world.layout().forbids) {
        paths.push_back("forbidden." + forbid.name);
    }
    if (world.simulation) {
        std::ranges::move(world.simulation->probes_to_expect(), std::back_inserter(paths));
    }
    return paths;
}

} // namespace tickyard::course
