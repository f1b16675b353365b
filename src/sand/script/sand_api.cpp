#include "sand/script/sand_api.h"

#include "objects/lua/machine.h"
#include "sand/arena/loot.h"
#include "sand/brush.h"
#include "sand/probes.h"
#include "sand/script/sand_stage.h"

namespace tickyard::sand {
namespace {

using objects::Arguments;
using objects::Class;
using objects::Data;
using objects::Field;
using objects::Id;
using objects::Member;
using objects::required;
using objects::Turn;
using objects::Type;
using objects::When;

World& world_of(Turn& turn) {
    return dynamic_cast<SandStage&>(turn.terrain).world();
}

Vec2 point_of(const Data& vector) {
    const Vec3 point = vector.get<objects::Vector>().narrow();
    return {point.x, point.y};
}

Data data_of(Vec2 point) {
    return Vec3{point.x, point.y, 0};
}

Code code_of(Turn& turn, const Data& name) {
    return world_of(turn).materials().named(name.get<std::string>());
}

Data name_of(Turn& turn, Code code) {
    return code == air ? Data() : Data(code == wall ? "edge" : world_of(turn).materials()[code].name);
}

/// Work on cells counts against the script's budget, so that no loop of it can hang a tick.
Area charged(Turn& turn, Area area) {
    const Area part = area.within(world_of(turn).state.atoms.area());
    turn.machine.charge(part.empty() ? 0 : std::int64_t{part.size().x} * part.size().y / 4);
    return part;
}

Area rectangle_of(Turn& turn, const Data& corner, const Data& size) {
    return charged(turn, {cell_at(point_of(corner)), cell_at(point_of(corner) + point_of(size))});
}

Area disc_of(Turn& turn, Vec2 centre, float radius) {
    return charged(turn, Area::about(centre, {}).grown(static_cast<int>(radius) + 1));
}

Data atom_at(Turn& turn, Arguments arguments) {
    return name_of(turn, world_of(turn).state.atoms.code(cell_at(point_of(arguments[0]))));
}

Data count_atoms(Turn& turn, Arguments arguments) {
    const State& state = world_of(turn).state;
    const Code code = code_of(turn, arguments[0]);
    if (arguments[1].is_nil() != arguments[2].is_nil()) {
        throw Error("Atoms.count takes a corner and a size, or neither");
    }
    if (arguments[1].is_nil()) {
        turn.machine.charge(std::int64_t{state.atoms.area().high.x} * state.atoms.area().high.y / 64);
        return take_census(state)[static_cast<std::uint8_t>(code)].count;
    }
    return count_in(state.atoms, rectangle_of(turn, arguments[1], arguments[2]),
                    [&](Atom atom) { return atom.code == code; });
}

Data cast_ray(Turn& turn, Arguments arguments) {
    const Atoms& atoms = world_of(turn).state.atoms;
    const Vec2 from = point_of(arguments[0]);
    const Vec2 along = point_of(arguments[1]) - from;
    // It is stopped by the world's edge long before the limit.
    const float reach = std::min(length(along), 2.0f * largest_side);
    const Vec2 way = along * (1 / std::max(length(along), 1e-6f));
    for (int step = 0; static_cast<float>(step) <= 2 * reach; ++step) {
        const Vec2 point = from + way * (static_cast<float>(step) / 2);
        turn.machine.charge(1);
        if (const Code code = atoms.code(cell_at(point)); arguments[2].is_true() ? code > air : is_solid(code)) {
            return objects::record(
                {{"position", data_of(point)}, {"material", name_of(turn, code)}, {"distance", step / 2.0}});
        }
    }
    return {};
}

Data paint_disc(Turn& turn, Arguments arguments) {
    disc_of(turn, point_of(arguments[1]), arguments[2].narrow());
    paint(world_of(turn), code_of(turn, arguments[0]), point_of(arguments[1]), arguments[2].narrow());
    return {};
}

Data fill(Turn& turn, Arguments arguments) {
    paint(world_of(turn), code_of(turn, arguments[0]), rectangle_of(turn, arguments[1], arguments[2]));
    return {};
}

Data throw_atom(Turn& turn, Arguments arguments) {
    World& world = world_of(turn);
    const Vec2 at = point_of(arguments[1]);
    if (const Code code = code_of(turn, arguments[0]);
        code != air && world.state.particles.size() < crowded_air && world.state.atoms.area().holds(cell_at(at))) {
        turn.machine.charge(100);
        world.state.particles.push_back({at, within_top_speed(point_of(arguments[2]) * (1.0f / tick_rate)),
                                         new_atom(code, world.state.random.next())});
    }
    return {};
}

Data explode(Turn& turn, Arguments arguments) {
    world_of(turn).explode({point_of(arguments[0]), arguments[1].narrow(), arguments[2].narrow()});
    return {};
}

Data crate(Turn& turn, Arguments arguments) {
    const Vec2 at = point_of(arguments[1]);
    const Cell wanted = cell_at(point_of(arguments[2]));
    const Cell size{std::max(wanted.x, 1), std::max(wanted.y, 1)};
    charged(turn, Area::about(at, size).grown(64));
    return drop_crate(world_of(turn), code_of(turn, arguments[0]), at, size) != nullptr;
}

Data world_size(Turn& turn, Arguments /*arguments*/) {
    return data_of(world_of(turn).state.atoms.area().high.corner());
}

Data find_character(Turn& turn, Arguments arguments) {
    const Id number = std::abs(arguments[0].get<Id>());
    const std::vector<Player>& players = world_of(turn).state.players;
    return number >= 1 && number <= std::ssize(players) && players[static_cast<std::size_t>(number - 1)].joined
               ? Data(objects::Handle{&character_class(), -number})
               : Data();
}

Player& player_of(Turn& turn, Id id) {
    return world_of(turn).state.players.at(static_cast<std::size_t>(-id - 1));
}

Field within(Field field, double low, double high) {
    field.low = low;
    field.high = high;
    return field;
}

Field place(std::string name, std::string help = {}) {
    return within(required(std::move(name), Type::vector, std::move(help)), -1e5, 1e5);
}

template <std::int32_t Character::* ticks>
Member ailment(std::string name) {
    return {within(required(std::move(name), Type::number, "Seconds left of it."), 0, 3600),
            [](Turn& turn, Id id, const Member&) {
                return Data(static_cast<double>(player_of(turn, id).body.*ticks) / tick_rate);
            },
            [](Turn& turn, Id id, const Member&, const Data& value) {
                player_of(turn, id).body.*ticks = static_cast<std::int32_t>(value.number() * tick_rate);
            }};
}

Class make_character_class() {
    return {"Character",
            "One of a sand level's players.",
            {
                {required("id", Type::whole, "Minus the number: what contacts and hits call the player."),
                 [](Turn&, Id id, const Member&) { return Data(id); }},
                {required("number", Type::whole, "From 1: the place in `inputs`."),
                 [](Turn&, Id id, const Member&) { return Data(-id); }},
                {place("position", "Of the centre. A place that is taken gives the nearest free one."),
                 [](Turn& turn, Id id, const Member&) { return data_of(player_of(turn, id).body.centre()); },
                 [](Turn& turn, Id id, const Member&, const Data& value) {
                     Area& area = player_of(turn, id).body.box.area;
                     const Area wanted = Area::about(point_of(value), character_size);
                     area = nearest_free_place(world_of(turn).state.atoms, wanted).value_or(area);
                 }},
                {place("velocity", "Cells a second."),
                 [](Turn& turn, Id id, const Member&) {
                     return data_of(player_of(turn, id).body.box.velocity * tick_rate);
                 },
                 [](Turn& turn, Id id, const Member&, const Data& value) {
                     Character& body = player_of(turn, id).body;
                     shove(body, point_of(value) * (1.0f / tick_rate) - body.box.velocity);
                 }},
                {required("aim", Type::vector, "Of unit length."),
                 [](Turn& turn, Id id, const Member&) { return data_of(player_of(turn, id).aim); }},
                {required("health", Type::number, "From 0 to 100."),
                 [](Turn& turn, Id id, const Member&) { return Data(player_of(turn, id).body.health); },
                 [](Turn& turn, Id id, const Member&, const Data& value) {
                     Player& player = player_of(turn, id);
                     player.body.health = std::clamp(value.narrow(), 0.0f, full_health);
                     player.dead_ticks = player.body.is_alive() ? 0 : player.dead_ticks;
                 }},
                {required("grounded", Type::flag, "Whether the player stands on something."),
                 [](Turn& turn, Id id, const Member&) { return Data(player_of(turn, id).body.grounded); }},
                {required("swimming", Type::flag, "Whether a third of the body is in liquid."),
                 [](Turn& turn, Id id, const Member&) { return Data(player_of(turn, id).body.swimming); }},
                ailment<&Character::burning>("burning"),
                ailment<&Character::wet>("wet"),
                ailment<&Character::poisoned>("poisoned"),
            }};
}

Data give(Turn& turn, Arguments arguments) {
    return grant(player_of(turn, arguments[0].get<objects::Handle>().id), arguments[1].get<std::string>(),
                 world_of(turn).design().armoury);
}

Stats& stats_of(Turn& turn) {
    Stats* stats = dynamic_cast<SandStage&>(turn.terrain).shot();
    if (stats == nullptr) {
        throw Error("a shot can be used only inside the perk's function that was given it");
    }
    return *stats;
}

float& stat_of(Turn& turn, const Member& member) {
    return stats_of(turn).*std::ranges::find(stat_table, member.name, &Stat::name)->member;
}

template <std::string Stats::* name>
Member material_of_shot(std::string key, std::string help) {
    return {{std::move(key), Type::text, {}, std::move(help)},
            [](Turn& turn, Id, const Member&) {
                return (stats_of(turn).*name).empty() ? Data() : Data(stats_of(turn).*name);
            },
            [](Turn& turn, Id, const Member&, const Data& value) {
                stats_of(turn).*name = value.is_nil() ? "" : name_of(turn, code_of(turn, value)).get<std::string>();
            }};
}

Class make_shot_class() {
    Class type{
        "Shot",
        "What the function that a perk's `lua` names is given, each time its ability is used. Numbers are held to "
        "their ranges afterwards.",
        {{required("level", Type::whole, "The perk's."), [](Turn&, Id level, const Member&) { return Data(level); }},
         {required("colour", Type::colour), [](Turn& turn, Id, const Member&) { return Data(stats_of(turn).colour); },
          [](Turn& turn, Id, const Member&, const Data& value) {
              stats_of(turn).colour = value.get<objects::Vector>().narrow();
          }},
         material_of_shot<&Stats::trail>("trail", "The material that it leaves along its way."),
         material_of_shot<&Stats::leaves>("leaves", "The material that it bursts into.")}};
    // The first three are the ability's, and not the shot's.
    for (const Stat& stat : std::span(stat_table).subspan(3)) {
        type.members.push_back(
            {required(std::string(stat.name), Type::number, std::string(stat.meaning)),
             [](Turn& turn, Id, const Member& member) { return Data(Value::rounded(stat_of(turn, member)).number()); },
             [](Turn& turn, Id, const Member& member, const Data& value) { stat_of(turn, member) = value.narrow(); }});
    }
    return type;
}

const Class& atom_hit_class() {
    static const Class type{"AtomHit",
                            "What `Atoms.ray` returns.",
                            {{required("position", Type::vector)},
                             {required("material", Type::text)},
                             {required("distance", Type::number, "In cells.")}}};
    return type;
}

} // namespace

const Class& character_class() {
    static const Class type = make_character_class();
    return type;
}

const Class& shot_class() {
    static const Class type = make_shot_class();
    return type;
}

void add_sand_api(objects::Api& api) {
    const Field material = required("material", Type::text);
    api.chapters.push_back(
        {"Sand levels",
         {
             {"Atoms.at",
              {place("position")},
              "string?",
              "The material there: nil for air, and `edge` outside the world.",
              When::running,
              atom_at},
             {"Atoms.count",
              {material, {"corner", Type::vector}, {"size", Type::vector}},
              "integer",
              "In a rectangle of the grid. With none, in the whole world, in flight and in bodies.",
              When::running,
              count_atoms},
             {"Atoms.ray",
              {place("from"), place("to"), {"liquids", Type::flag, false}},
              "AtomHit?",
              "The first fixed or powder atom on a line; with `liquids`, those too.",
              When::running,
              cast_ray},
             {"Atoms.size", {}, "Vector", "Of the world, in cells.", When::running, world_size},
             {"Atoms.paint",
              {material, place("centre"), within({"radius", Type::number, 0}, 0, widest_brush)},
              "",
              "Replaces the atoms of a disc, or one atom. `air` erases.",
              When::playing,
              paint_disc},
             {"Atoms.fill",
              {material, place("corner"), place("size")},
              "",
              "The same for a rectangle.",
              When::playing,
              fill},
             {"Atoms.throw",
              {material, place("position"), place("velocity")},
              "",
              "Makes one atom in flight, at so many cells a second. Outside the world, or with 4,000 in flight, it "
              "does nothing.",
              When::playing,
              throw_atom},
             {"Atoms.explode",
              {place("centre"), within({"radius", Type::number, 16}, 1, widest_blast),
               within({"power", Type::number, 4}, 0, 1e4)},
              "",
              "Flings what is loose, and fixed atoms whose `strength` is below its power.",
              When::playing,
              explode},
             {"Atoms.crate",
              {material, place("centre"), within({"size", Type::size, Vec3{12, 12, 12}}, 0, RigidBodies::longest_side)},
              "boolean",
              "Makes a rigid body at the nearest free place. False if there is none, or there are too many bodies.",
              When::playing,
              crate},
             {"Character",
              {{"number", Type::whole, 1}},
              "Character",
              "By number from 1, or by id. Nil if there is none.",
              When::running,
              find_character},
             {"Character:give",
              {required("name", Type::text)},
              "boolean",
              "Adds a perk or an ability. False if there is no room.",
              When::playing,
              give},
         },
         {&character_class(), &shot_class(), &atom_hit_class()}});
}

const objects::Api& sand_api() {
    static const objects::Api api = [] {
        objects::Api made = objects::common_api();
        made.pixels = {426, 240};
        add_sand_api(made);
        return made;
    }();
    return api;
}

} // namespace tickyard::sand
