#include "sand/script/sand_api.h"

#include "objects/lua/lua_vm.h"
#include "sand/brush.h"
#include "sand/probes.h"
#include "sand/script/arguments.h"

namespace tickyard::sand {
namespace {

Area rectangle_of(ScriptContext& context, const Data& corner, const Data& size) {
    return charged(context, {cell_at(point_of(corner)), cell_at(point_of(corner) + point_of(size))});
}

Area disc_of(ScriptContext& context, Vec2 centre, float radius) {
    return charged(context, Area::about(centre, {}).grown(static_cast<int>(radius) + 1));
}

Data atom_at(ScriptContext& context, Arguments arguments) {
    return name_of(context, world_of(context).state.atoms.code(cell_at(point_of(arguments[0]))));
}

Data count_atoms(ScriptContext& context, Arguments arguments) {
    const State& state = world_of(context).state;
    const Code code = code_of(context, arguments[0]);
    if (arguments[1].is_nil() != arguments[2].is_nil()) {
        throw Error("Atoms.count takes a corner and a size, or neither");
    }
    if (arguments[1].is_nil()) {
        context.vm.charge(std::int64_t{state.atoms.area().high.x} * state.atoms.area().high.y / 64);
        return atom_counts(state)[static_cast<std::uint8_t>(code)].count;
    }
    return count_in(state.atoms, rectangle_of(context, arguments[1], arguments[2]),
                    [&](Atom atom) { return atom.code == code; });
}

Data cast_ray(ScriptContext& context, Arguments arguments) {
    const Atoms& atoms = world_of(context).state.atoms;
    const Vec2 from = point_of(arguments[0]);
    const Vec2 along = point_of(arguments[1]) - from;
    // It is stopped by the world's edge long before the limit.
    const float reach = std::min(length(along), 2.0f * largest_side);
    const Vec2 way = along * (1 / std::max(length(along), 1e-6f));
    for (int step = 0; static_cast<float>(step) <= 2 * reach; ++step) {
        const Vec2 point = from + way * (static_cast<float>(step) / 2);
        context.vm.charge(1);
        if (const Code code = atoms.code(cell_at(point)); arguments[2].is_true() ? code > air : is_solid(code)) {
            return objects::record(
                {{"point", data_of(point)}, {"material", name_of(context, code)}, {"distance", step / 2.0}});
        }
    }
    return {};
}

Data paint_disc(ScriptContext& context, Arguments arguments) {
    disc_of(context, point_of(arguments[1]), arguments[2].narrow());
    paint(world_of(context), code_of(context, arguments[0]), point_of(arguments[1]), arguments[2].narrow());
    return {};
}

Data fill(ScriptContext& context, Arguments arguments) {
    paint(world_of(context), code_of(context, arguments[0]), rectangle_of(context, arguments[1], arguments[2]));
    return {};
}

Data throw_atom(ScriptContext& context, Arguments arguments) {
    World& world = world_of(context);
    const Vec2 at = point_of(arguments[1]);
    if (const Code code = code_of(context, arguments[0]);
        code != air && world.state.particles.size() < most_particles && world.state.atoms.area().holds(cell_at(at))) {
        context.vm.charge(100);
        world.state.particles.push_back({at, within_top_speed(point_of(arguments[2]) * (1.0f / tick_rate)),
                                         new_atom(code, world.state.random.next())});
    }
    return {};
}

Data explode(ScriptContext& context, Arguments arguments) {
    world_of(context).explode({point_of(arguments[0]), arguments[1].narrow(), arguments[2].narrow()});
    return {};
}

Data crate(ScriptContext& context, Arguments arguments) {
    const Vec2 at = point_of(arguments[1]);
    const Cell wanted = cell_at(point_of(arguments[2]));
    const Cell size{std::max(wanted.x, 1), std::max(wanted.y, 1)};
    charged(context, Area::about(at, size).grown(64));
    return drop_crate(world_of(context), code_of(context, arguments[0]), at, size);
}

Data world_size(ScriptContext& context, Arguments /*arguments*/) {
    return data_of(world_of(context).state.atoms.area().high.corner());
}

const Class& atom_hit_class() {
    static const Class type{"AtomHit",
                            "What `Atoms.ray` returns.",
                            {{required("point", Type::vector)},
                             {required("material", Type::text)},
                             {required("distance", Type::number, "In cells.")}}};
    return type;
}

} // namespace

void add_sand_api(objects::Api& api) {
    api.pixels = {426, 240};
    api.has_fixed_step = true;
    const Field material = required("material", Type::text);
    api.callbacks.push_back(
        {"on_paint",
         {material, required("position", Type::vector), required("radius", Type::whole),
          required("player", Type::whole)},
         "boolean?",
         "In a sandbox: on each tick of a stroke of the brush. Erasing paints `air`. Returning false refuses it."});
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
         },
         {&atom_hit_class()}});
    add_terrain(api.chapters.back());
    add_players(api.chapters.back());
    add_enemies(api);
}

} // namespace tickyard::sand
