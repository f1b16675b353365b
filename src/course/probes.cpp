// What a course shows to tests, to the end of a run and to the debug menu.
#include "core/transformed.h"
#include "course/debug/pages.h"
#include "course/debug/picking.h"
#include "course/npc_list.h"
#include "objects/view/object_view.h"
#include "sim/probe.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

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
Value npcs_probe(const World& world, bool passive, std::string_view name) {
    Value::Map map;
    for (const Npc& npc : world.state.npcs.all) {
        if (npc.origin.passive == passive && (name.empty() || name == npc.origin.name)) {
            map.emplace_back(npc.origin.name, person_probe(npc, world));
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

std::optional<Value> World::own_probe(std::string_view path) const {
    const auto camera = [&] {
        const std::optional<Camera> chosen = scripted_camera(objects());
        return camera_probe(chosen ? *chosen : lens(0, {}));
    };
    const auto probe_of = [&](const Player& player) { return player_probe(player, *this); };
    return probe_branches(
        path, {{"player", [&] { return probe_of(state.players.front()); }},
               {"players", [&] { return Value(transformed(state.players, probe_of)); }},
               {"targets", [&] { return npcs_probe(*this, true, split_path(split_path(path).second).first); }},
               {"fighters", [&] { return npcs_probe(*this, false, split_path(split_path(path).second).first); }},
               {"camera", camera},
               {"goals", [&] { return places_probe(layout().goals, state.progress.goals); }},
               {"forbidden", [&] { return places_probe(layout().forbids, state.progress.forbidden); }},
               {"prop_count", [&] { return Value(state.props.size()); }},
               {"finished", [&] { return Value(state.progress.finished); }},
               {"time", [&] { return Value(static_cast<double>(state.progress.ticks) / rate()); }}});
}

std::vector<std::string> World::own_probe_choices(std::string_view path) const {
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
        std::vector<std::string> moves = names_in(course().moves().moves, &Move::name);
        moves.emplace_back();
        return moves;
    }
    return {};
}

/// Where each player is and how they are doing, and every goal and forbidden place.
std::vector<std::string> World::own_probes_to_expect() const {
    std::vector<std::string> paths;
    for (std::size_t player = 1; player <= state.players.size(); ++player) {
        const std::string prefix = player == 1 ? "player." : "players." + std::to_string(player) + ".";
        for (const char* name : {"x", "y", "z", "traversal", "health", "respawns"}) {
            paths.push_back(prefix + name);
        }
    }
    constexpr std::size_t most_paths = 60;
    for (const Npc& npc : state.npcs.all) {
        for (const char* name : {".health", ".state"}) {
            if (npc.fight.hits > 0 && paths.size() < most_paths) {
                paths.push_back((npc.origin.passive ? "targets." : "fighters.") + npc.origin.name + name);
            }
        }
    }
    for (const Goal& goal : layout().goals) {
        paths.push_back("goals." + goal.name);
    }
    for (const Forbid& forbid : layout().forbids) {
        paths.push_back("forbidden." + forbid.name);
    }
    return paths;
}

std::string World::own_summary() const {
    std::string text;
    int number = 0;
    for (const Player& each : state.players) {
        const Vec3 at = each.body.motion.position;
        text += fmt::format("player {}: at {:.2f},{:.2f},{:.2f}, {}, health {:.0f}, stamina {:.0f}, respawns {}\n",
                            ++number, at.x, at.y, at.z, name_of(each.body.traversal), each.body.health,
                            each.body.stamina, each.respawns);
    }
    for (const bool passive : {true, false}) {
        const auto& npcs = state.npcs.all;
        const auto all = std::ranges::count(npcs, passive, [](const Npc& each) { return each.origin.passive; });
        const auto alive = std::ranges::count_if(
            npcs, [&](const Npc& each) { return each.origin.passive == passive && each.is_alive(); });
        text += all > 0 ? fmt::format("{}: {} of {} alive\n", passive ? "targets" : "fighters", alive, all) : "";
    }
    const Progress& progress = state.progress;
    if (const std::size_t goals = layout().goals.size(); goals > 0) {
        text += fmt::format("goals: {} of {}\n", progress.goals.size(), goals);
    }
    if (progress.finished) {
        text += fmt::format("finished in {:.2f} s\n", static_cast<double>(progress.ticks) / rate());
    }
    return text;
}

std::vector<DebugPage> World::own_debug_pages(int player) const {
    return playing_pages(*this, seat_of(player));
}

std::optional<Pick> World::own_pick(Vec3 origin, Vec3 direction) const {
    return pick_shape(origin, direction, layout(), props_ ? props_->shapes() : std::span<const Shape>());
}

} // namespace tickyard::course
