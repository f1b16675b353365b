#include "course/commands.h"

#include "core/point.h"
#include "core/suggest.h"
#include "core/text.h"
#include "course/movement/mover.h"
#include "course/script/course_stage.h"
#include "course/troupe.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

bool is_yes(std::string_view written, std::string_view command) {
    const std::optional<bool> yes = parse_yes_or_no(written);
    if (!yes) {
        throw Error(fmt::format("{} takes yes or no", command));
    }
    return *yes;
}

// Each returns whether it changed anything, or throws an Error to refuse.

bool teleport(World& world, std::size_t index, std::string_view where) {
    const std::vector<Marker>& spawns = world.layout().spawns;
    Player& player = world.state.players[index];
    if (const auto spawn = std::ranges::find(spawns, where, &Marker::name); spawn != spawns.end()) {
        // He respawns there too, so that a jump can be tried again and again.
        world.state.home = {spawn->name, spawn->at, spawn->heading};
        world.scripted.checkpoint.reset();
        world.send_home(index);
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
                 world.tuning(index), world.solids());
    return true;
}

bool noclip(World& world, std::size_t index, std::string_view word) {
    const bool on = is_yes(word, "noclip");
    Player& player = world.state.players[index];
    return std::exchange(player.noclip, on) != on;
}

bool heal(World& world, std::size_t index, std::string_view /*unused*/) {
    Player& player = world.state.players[index];
    const bool needed =
        player.body.health < full_health || player.body.stamina < full_stamina || player.fight.fatigue > 0;
    player.fight.fatigue = 0;
    player.body.health = full_health;
    player.body.stamina = full_stamina;
    player.dead_ticks = 0;
    return needed;
}

bool restart(World& world, std::size_t /*unused*/, std::string_view /*unused*/) {
    world.restart();
    return true;
}

bool recentre(World& world, std::size_t index, std::string_view /*unused*/) {
    Player& player = world.state.players[index];
    player.camera = camera_behind(drawn_feet(player.figure, player.body), player.body.heading, world.tuning());
    return true;
}

bool spawn(World& world, std::size_t index, std::string_view name) {
    const std::optional<PropKind> kind = enum_named<PropKind>(name);
    if (!kind) {
        throw Error(fmt::format("there is no prop '{}'", name), suggest(name, names_of(PropKind{})));
    }
    if (world.state.props.size() >= most_props) {
        throw Error(fmt::format("there are {} props already", most_props));
    }
    const Body& body = world.state.players[index].body;
    world.state.props.push_back(
        prop_ahead(*kind, body.visible_feet(), body.heading, world.tuning().radius, world.solids()));
    world.refresh();
    return true;
}

bool unspawn(World& world, std::size_t /*unused*/, std::string_view written) {
    const std::string which = lower_case(written);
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

bool tune(World& world, std::size_t /*unused*/, std::string_view arguments) {
    std::vector<Tweak> tweaks;
    if (lower_case(arguments) != "reset") {
        Tuning wanted = world.tuning();
        tweak(wanted, arguments);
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

/// What a referee's correction comes to. It knows no heights, so he keeps his own unless that is inside something.
bool correct(World& world, std::size_t index, std::string_view where) {
    Player& player = world.state.players[index];
    const bool has_height = std::ranges::count(where, ',') == 2;
    const Vec2 flat = has_height ? Vec2{} : parse_flat_point(where);
    const Vec3 point = has_height ? parse_point(where) : Vec3{flat.x, flat.y, player.body.visible_feet().z};
    if (length(has_height ? point : level(point)) > 2 * farthest_coordinate) {
        throw Error("that is too far away");
    }
    const Tuning& tuning = world.tuning(index);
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

bool add_actors(World& world, std::size_t index, bool passive, std::string_view how_many) {
    Troupe& troupe = world.state.troupe;
    if (lower_case(how_many) == "clear") {
        return remove_actors(troupe, [&](const Actor& actor) { return actor.casting.passive == passive; }) > 0;
    }
    const std::int64_t room = static_cast<std::int64_t>(most_actors) - std::ssize(troupe.actors);
    const std::int64_t count = how_many.empty() ? 1 : parse_whole(how_many).value_or(0);
    if (count < 1 || count > room) {
        throw Error(
            fmt::format("give 'clear', or how many to add: there is room for {}", std::max<std::int64_t>(room, 0)));
    }
    const Player& player = world.state.players[index];
    const std::vector<Vec3> places =
        places_ahead(player, static_cast<std::size_t>(count), troupe, world.tuning(), world.solids());
    if (places.empty()) {
        throw Error("there is no free ground in front of the player");
    }
    for (const Vec3 place : places) {
        add_actor(troupe,
                  {"", passive, false, place, heading_of(player.feet() - place), usual_health(passive), usual_money},
                  world.tuning(), world.solids());
    }
    return true;
}

bool fighters(World& world, std::size_t index, std::string_view how_many) {
    return add_actors(world, index, false, how_many);
}

bool targets(World& world, std::size_t index, std::string_view how_many) {
    return add_actors(world, index, true, how_many);
}

bool engage(World& world, std::size_t /*unused*/, std::string_view word) {
    const bool on = is_yes(word, "engage");
    return std::exchange(world.state.troupe.engaging, on) != on;
}

struct Rule {
    std::string_view name;
    bool (*run)(World& world, std::size_t player, std::string_view arguments);
};

constexpr std::array<Rule, 12> command_rules{{{"teleport", teleport},
                                              {"noclip", noclip},
                                              {"heal", heal},
                                              {"restart", restart},
                                              {"recentre", recentre},
                                              {"spawn", spawn},
                                              {"unspawn", unspawn},
                                              {"tune", tune},
                                              {"correct", correct},
                                              {"fighters", fighters},
                                              {"targets", targets},
                                              {"engage", engage}}};

std::string run_console(World& world, std::string_view code, Tick& tick) {
    if (!world.simulation) {
        throw Error("this course has no script", "add the line 'script rules.lua'");
    }
    return objects::undone_on_error(world, [&] {
        CourseStage stage(world);
        return world.simulation->run_console(code, stage, tick);
    });
}

} // namespace

bool is_own_command(std::string_view command) {
    return objects::Simulation::console_code(command) ||
           std::ranges::count(command_rules, lower_case(take_word(command)), &Rule::name) > 0;
}

bool run_command(World& world, std::size_t player, const std::string& command, Tick& tick) {
    Outcome outcome{static_cast<int>(player), command};
    std::string_view arguments = command;
    const std::string name = lower_case(take_word(arguments));
    const auto rule = std::ranges::find(command_rules, name, &Rule::name);
    try {
        if (const std::optional<std::string_view> code = objects::Simulation::console_code(command)) {
            outcome.reason = run_console(world, *code, tick);
        } else if (rule != command_rules.end()) {
            outcome.result = rule->run(world, player, arguments) ? Outcome::Result::done : Outcome::Result::ignored;
        } else if (world.simulation && world.simulation->takes_commands()) {
            return false;
        } else {
            throw Error(fmt::format("a course has no command '{}'", name), suggest(name, command_rules));
        }
    } catch (const Error& error) {
        // A restart that fails in `init` is the script's mistake, not the command's.
        if (rule != command_rules.end() && !error.place().file.empty()) {
            throw;
        }
        outcome = objects::refusal(outcome.player, command, error);
    }
    tick.outcomes.push_back(std::move(outcome));
    return true;
}

} // namespace tickyard::course
