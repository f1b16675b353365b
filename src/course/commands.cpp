#include "course/commands.h"

#include "core/point.h"
#include "core/suggest.h"
#include "core/text.h"
#include "course/movement/mover.h"
#include "course/npc_list.h"
#include "course/player.h"
#include "course/world.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/ranges.h>

namespace tickyard::course {
namespace {

using objects::CommandCall;

bool is_yes(const CommandCall& call) {
    const std::optional<bool> yes = parse_yes_or_no(call.arguments);
    if (!yes) {
        throw Error(fmt::format("{} takes yes or no", call.name));
    }
    return *yes;
}

bool teleport(World& world, const CommandCall& call) {
    const std::string_view where = call.arguments;
    const std::vector<Marker>& spawns = world.layout().spawns;
    Player& player = world.state.players[call.player];
    if (const auto spawn = std::ranges::find(spawns, where, &Marker::name); spawn != spawns.end()) {
        // The player respawns there too, so that a jump can be tried again and again.
        world.state.home = {spawn->name, spawn->at, spawn->heading};
        world.scripted.checkpoint.reset();
        world.send_home(call.player);
        return true;
    }
    if (where.find(',') == std::string_view::npos) {
        throw Error(fmt::format("there is no spawn '{}'", where), suggest(where, spawns));
    }
    // A last word that no comma leads to is a heading.
    const std::size_t blank = where.find_last_of(blanks);
    const bool turns =
        blank != std::string_view::npos && blank > where.rfind(',') && !trimmed(where.substr(0, blank)).ends_with(',');
    const std::optional<double> heading = turns ? parse_number(where.substr(blank + 1)) : player.body.heading;
    if (!heading || std::abs(*heading) > 3600) {
        throw Error("a heading is a number of degrees");
    }
    const Vec3 point = parse_point(turns ? where.substr(0, blank) : where);
    if (length(point) > 2 * farthest_coordinate) {
        throw Error("that is too far away");
    }
    place_player(player, 0, point, turns ? wrap_degrees(static_cast<float>(*heading)) : player.body.heading,
                 world.tuning(call.player), world.solids());
    return true;
}

bool noclip(World& world, const CommandCall& call) {
    if (!world.tuning().walks) {
        throw Error("this course has no walker to fly");
    }
    const bool on = is_yes(call);
    Player& player = world.state.players[call.player];
    return std::exchange(player.noclip, on) != on;
}

bool heal(World& world, const CommandCall& call) {
    Player& player = world.state.players[call.player];
    const bool needed =
        player.body.health < full_health || player.body.stamina < full_stamina || player.fight.fatigue > 0;
    player.fight.fatigue = 0;
    player.body.health = full_health;
    player.body.stamina = full_stamina;
    player.dead_ticks = 0;
    return needed;
}

bool restart(World& world, const CommandCall& /*call*/) {
    world.restart();
    return true;
}

bool recentre(World& world, const CommandCall& call) {
    Player& player = world.state.players[call.player];
    player.camera = camera_behind(drawn_feet(player.figure, player.body), player.body.heading, world.tuning());
    return true;
}

bool spawn(World& world, const CommandCall& call) {
    const std::string_view name = call.arguments;
    const std::optional<PropKind> kind = enum_named<PropKind>(name);
    if (!kind) {
        throw Error(fmt::format("there is no prop '{}'", name), suggest(name, names_of(PropKind{})));
    }
    if (world.state.props.size() >= most_props) {
        throw Error(fmt::format("there are {} props already", most_props));
    }
    const Body& body = world.state.players[call.player].body;
    world.state.props.push_back(
        prop_ahead(*kind, body.visible_feet(), body.heading, world.tuning().radius, world.solids()));
    world.refresh();
    return true;
}

bool unspawn(World& world, const CommandCall& call) {
    const std::string which = lower_case(call.arguments);
    if (which != "last" && which != "all") {
        throw Error("unspawn takes last or all");
    }
    std::vector<Prop>& props = world.state.props;
    if (props.empty()) {
        return false;
    }
    props.resize(which == "all" ? 0 : props.size() - 1);
    world.refresh();
    return true;
}

bool tune(World& world, const CommandCall& call) {
    std::vector<Tweak> tweaks;
    if (lower_case(call.arguments) != "reset") {
        Tuning wanted = world.tuning();
        tweak(wanted, call.arguments);
        for (const Tunable& tunable : tunables()) {
            std::string value = tunable_text(tunable, wanted);
            if (value != tunable_text(tunable, world.layout().tuning)) {
                tweaks.push_back({std::string(tunable.name), std::move(value)});
            }
        }
    }
    if (tweaks == world.state.tweaks) {
        return false;
    }
    const int rate = world.tuning().rate;
    world.state.tweaks = std::move(tweaks);
    world.refresh();
    world.keep_time(rate);
    return true;
}

/// Applies a referee's correction. That has no height, so the player's own stays unless it is inside something.
bool correct(World& world, const CommandCall& call) {
    const std::string_view where = call.arguments;
    Player& player = world.state.players[call.player];
    const bool has_height = std::ranges::count(where, ',') == 2;
    const Vec2 flat = has_height ? Vec2{} : parse_flat_point(where);
    const Vec3 point = has_height ? parse_point(where) : Vec3{flat.x, flat.y, player.body.visible_feet().z};
    if (length(has_height ? point : level(point)) > 2 * farthest_coordinate) {
        throw Error("that is too far away");
    }
    const Tuning& tuning = world.tuning(call.player);
    const Vec3 before = player.feet();
    put_body(player.body, point, tuning);
    player.body.motion.velocity = up * std::min(player.body.motion.velocity.z, has_height ? 0 : infinity);
    player.body.classic.air_speed = 0;
    if (!player.noclip) {
        dig_out(player.body, tuning, world.solids());
    }
    carry(player.camera, player.feet() - before);
    return true;
}

bool add_npcs(World& world, const CommandCall& call) {
    const bool passive = call.name == "targets";
    const std::string_view how_many = call.arguments;
    NpcList& npcs = world.state.npcs;
    if (lower_case(how_many) == "clear") {
        return remove_npcs(npcs, [&](const Npc& npc) { return npc.origin.passive == passive; }) > 0;
    }
    const std::int64_t room = static_cast<std::int64_t>(most_npcs) - std::ssize(npcs.all);
    const std::int64_t count = how_many.empty() ? 1 : parse_whole(how_many).value_or(0);
    if (count < 1 || count > room) {
        throw Error(
            fmt::format("give 'clear', or how many to add: there is room for {}", std::max<std::int64_t>(room, 0)));
    }
    const Player& player = world.state.players[call.player];
    const std::vector<Vec3> places =
        places_ahead(player, static_cast<std::size_t>(count), npcs, world.tuning(), world.solids());
    if (places.empty()) {
        throw Error("there is no free ground in front of the player");
    }
    for (const Vec3 place : places) {
        add_npc(npcs,
                {"", passive, false, place, heading_of(player.feet() - place), usual_health(passive), usual_money},
                world.tuning(), world.solids());
    }
    return true;
}

bool engage(World& world, const CommandCall& call) {
    const bool on = is_yes(call);
    return std::exchange(world.state.npcs.engaging, on) != on;
}

} // namespace

std::vector<objects::Command> commands() {
    return {
        {"teleport SPAWN|X,Y,Z [HEADING]",
         "Moves the player to a point, or to a spawn. A spawn also becomes the place where players respawn.", teleport},
        {"noclip yes|no", "Lets the player fly through everything. A player who is flying reaches no goal.", noclip},
        {"heal", "Restores the player's health, stamina and power.", heal},
        {"restart", "Sends everyone to the spawn, and resets the goals, the fighters, the clock and the scripts.",
         restart},
        {"recentre", "Puts the camera behind the player.", recentre},
        {"spawn PROP",
         fmt::format("Puts a prop in front of the player: {}. A course can have {} of them.",
                     fmt::join(names_of(PropKind{}), ", "), most_props),
         spawn},
        {"unspawn last|all", "Removes the last prop, or all of them.", unspawn},
        {"tune KEY=VALUE...|reset", "Sets tunables as a profile line does, or goes back to those of the layout.", tune},
        {"correct X,Y[,Z]",
         "Stops the player at that place, or on top of what is in the way. A referee sends this to undo a move.",
         correct},
        {"fighters COUNT|clear",
         "Puts AI fighters in front of the player, named fighter_1 and so on, or removes all fighters.", add_npcs},
        {"targets COUNT|clear", "Puts training targets in front of the player, or removes all targets.", add_npcs},
        {"engage yes|no", "Sets whether fighters start fights.", engage},
    };
}

} // namespace tickyard::course
