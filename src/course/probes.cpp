#include "course/probes.h"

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

Value player_probe(const Player& player) {
    const Body& body = player.body;
    Value::Map map = place_probe(body.motion.position, body.heading);
    map.insert(map.end(), {{"speed", Value::rounded(body.speed())},
                           {"vz", Value::rounded(body.motion.velocity.z)},
                           {"grounded", body.motion.grounded},
                           {"traversal", name_of(body.traversal)},
                           {"stamina", Value::rounded(body.stamina)},
                           {"health", Value::rounded(body.health)},
                           {"respawns", player.respawns}});
    return map;
}

template <class Places>
Value places_probe(const Places& places, const std::vector<std::string>& entered) {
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
    if (const auto [first, rest] = split_path(path); simulation && first == "objects") {
        return simulation->objects_probe(rest);
    }
    const auto camera = [&] {
        const std::optional<Camera> scripted = simulation ? scripted_camera(simulation->state()) : std::nullopt;
        return camera_probe(scripted ? *scripted
                                     : lens_of(state.players.front().camera, world.tuning(0), world.solids()));
    };
    const auto players = [&] {
        Value::List list;
        for (const Player& player : state.players) {
            list.push_back(player_probe(player));
        }
        return Value(list);
    };
    return probe_branches(path,
                          {{"player", [&] { return player_probe(state.players.front()); }},
                           {"players", players},
                           {"camera", camera},
                           {"goals", [&] { return places_probe(layout.goals, state.progress.goals); }},
                           {"forbidden", [&] { return places_probe(layout.forbids, state.progress.forbidden); }},
                           {"props", [&] { return Value(state.props.size()); }},
                           {"state", [&] { return simulation ? simulation->state_probe() : Value::Map{}; }},
                           {"objects", [&] { return simulation ? *simulation->objects_probe("") : Value::Map{}; }},
                           {"saved", [&] { return simulation ? simulation->saved_probe() : Value::Map{}; }},
                           {"object_count", [&] { return Value(simulation ? simulation->store().size() : 0); }},
                           {"finished", [&] { return Value(state.progress.finished); }},
                           {"time", [&] { return Value(static_cast<double>(state.progress.ticks) / tuning.rate); }}});
}

std::vector<std::string> telling_probes(const World& world) {
    std::vector<std::string> paths;
    for (std::size_t player = 1; player <= world.state.players.size(); ++player) {
        const std::string prefix = player == 1 ? "player." : "players." + std::to_string(player) + ".";
        for (const char* name : {"x", "y", "z", "traversal", "health", "respawns"}) {
            paths.push_back(prefix + name);
        }
    }
    for (const Goal& goal : world.layout().goals) {
        paths.push_back("goals." + goal.name);
    }
    for (const Forbid& forbid : world.layout().forbids) {
        paths.push_back("forbidden." + forbid.name);
    }
    if (world.simulation) {
        std::ranges::move(world.simulation->telling_probes(), std::back_inserter(paths));
    }
    return paths;
}

} // namespace tickyard::course
