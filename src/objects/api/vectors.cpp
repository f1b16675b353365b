// Vectors, orientations, and a little more for `math`.
#include "core/perlin_noise.h"
#include "objects/lua/stack.h"
#include "objects/model/tracks.h"
#include "tickyard/core/maths.h"

#include <numbers>

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

int make_vector(lua_State* lua) {
    if (lua_istable(lua, 1) || lua_isuserdata(lua, 1) != 0) {
        push(lua, conform(required("x", Type::vector), read(lua, 1, "x"), "Vector: "));
    } else {
        push_vector(lua, {luaL_optnumber(lua, 1, 0), luaL_optnumber(lua, 2, 0), luaL_optnumber(lua, 3, 0)});
    }
    return 1;
}

Vector vector(Arguments arguments, std::size_t index) {
    return arguments[index].get<Vector>();
}

Vector no_longer_than(Vector a, double most) {
    return length(a) > most ? a * (most / length(a)) : a;
}

double degrees_of(double y, double x) {
    return portable::atan2(y, x) * (180 / std::numbers::pi) + 0.0;
}

Data normalise(ScriptContext& /*context*/, Arguments arguments) {
    const Vector a = vector(arguments, 0);
    const double size = length(a);
    return size > 0 ? Vector{a.x / size, a.y / size, a.z / size} : Vector{};
}

Data cross_product(ScriptContext& /*context*/, Arguments arguments) {
    const Vector a = vector(arguments, 0);
    const Vector b = vector(arguments, 1);
    return Vector{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Data towards(ScriptContext& /*context*/, Arguments arguments) {
    const Vector gap = vector(arguments, 1) - vector(arguments, 0);
    return length(gap) <= arguments[2].number() ? arguments[1]
                                                : vector(arguments, 0) + no_longer_than(gap, arguments[2].number());
}

Data turn_about_z(ScriptContext& /*context*/, Arguments arguments) {
    const Vector a = vector(arguments, 0);
    const SinCos angle = sin_cos(static_cast<float>(std::fmod(arguments[1].number(), 360)));
    return Vector{a.x * angle.cos - a.y * angle.sin + 0.0, a.x * angle.sin + a.y * angle.cos + 0.0, a.z};
}

Data heading(ScriptContext& /*context*/, Arguments arguments) {
    const Vector a = vector(arguments, 0);
    return a.x == 0 && a.y == 0 ? 0.0 : degrees_of(0 - a.x, a.y);
}

Data facing(ScriptContext& context, Arguments arguments) {
    const Vector a = vector(arguments, 0);
    return Angles{heading(context, arguments).number(), degrees_of(a.z, length(Vector{a.x, a.y, 0})), 0};
}

Data clamp(ScriptContext& /*context*/, Arguments arguments) {
    const double x = arguments[0].number();
    return arguments[x < arguments[1].number() ? 1 : (x > arguments[2].number() ? 2 : 0)];
}

Data approach_number(ScriptContext& /*context*/, Arguments arguments) {
    const double from = arguments[0].number();
    const double step = arguments[2].number();
    return std::clamp(arguments[1].number(), from - step, from + step);
}

Field any_number(const char* name) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    return within(required(name, Type::number), -endless, endless);
}

const Class& vector_class() {
    static const Class type{"Vector",
                            "Wherever one is wanted, two or three numbers in a table will do. Vectors add and "
                            "subtract, and multiply and divide by numbers or part by part. "
                            "Changing a part of one that was read from a property changes the property, as it would a "
                            "table: `:copy()` is one of your own.",
                            {{required("x", Type::number, "Also `r` and `[1]`.")},
                             {required("y", Type::number, "Also `g` and `[2]`.")},
                             {required("z", Type::number, "Also `b` and `[3]`.")}}};
    return type;
}

Data vector_key(ScriptContext& /*context*/, Arguments arguments) {
    // Adding zero turns -0 into 0.
    const Vector cell = vector(arguments, 0) + Vector{};
    return fmt::format("{},{},{}", cell.x, cell.y, cell.z);
}

const Class& orientation_class() {
    static const Class type{"Orientation",
                            "`orientation * vector` turns a vector, and `a * b` turns by `b` and then by `a`. `x`, "
                            "`y`, `z` and `w` read its quaternion.",
                            {{required("yaw", Type::number, "Degrees counter-clockwise from +y, seen from above.")},
                             {required("pitch", Type::number, "Degrees up.")},
                             {required("roll", Type::number, "Degrees to the right.")},
                             {required("forward", Type::vector, "Where it turns +y.")},
                             {required("right", Type::vector, "Where it turns +x.")},
                             {required("up", Type::vector, "Where it turns +z.")}}};
    return type;
}

Data noise_at(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments[2];
    const PerlinNoise noise{static_cast<std::uint64_t>(options["seed"].get<std::int64_t>()),
                            static_cast<int>(options["octaves"].number())};
    context.vm.charge(std::int64_t{4} * noise.octaves);
    const double scale = options["scale"].number();
    return noise.at(arguments[0].number() / scale, arguments[1].number() / scale, options["z"].number() / scale);
}

} // namespace

std::vector<Field> noise_options(double usual_scale) {
    return {
        {"seed", Type::whole, 0, "Each gives another pattern."},
        within({"scale", Type::number, usual_scale, "About how wide its hills are."}, 1e-3, 1e6),
        within({"octaves", Type::whole, 1, "Each one more adds detail of half the size and half the strength."}, 1, 8)};
}

Chapter vectors_chapter() {
    constexpr When always = When::always;
    const Field other = required("other", Type::vector);
    const auto first = [](ScriptContext&, Arguments arguments) { return arguments[0]; };
    std::vector<Field> with_depth = noise_options(1);
    with_depth.push_back({"z", Type::number, 0, "A third coordinate, such as a height or a time."});
    return {
        "Vectors and numbers",
        {
            {.name = "Vector",
             .parameters = {{"x", Type::number}, {"y", Type::number}, {"z", Type::number}},
             .returns = "Vector",
             .help = "What is left out is 0.",
             .when = always,
             .raw = make_vector},
            {"Vector:length",
             {},
             "number",
             "How long it is.",
             always,
             [](ScriptContext&, Arguments a) { return Data(length(vector(a, 0))); }},
            {"Vector:distance",
             {other},
             "number",
             "From one point to another.",
             always,
             [](ScriptContext&, Arguments a) { return Data(length(vector(a, 0) - vector(a, 1))); }},
            {"Vector:normalised", {}, "Vector", "Of length 1. Zero stays zero.", always, normalise},
            {"Vector:limited",
             {required("length", Type::number, "", 0)},
             "Vector",
             "No longer than this.",
             always,
             [](ScriptContext&, Arguments a) { return Data(no_longer_than(vector(a, 0), a[1].number())); }},
            {"Vector:key",
             {},
             "string",
             "Text such as `\"3,4,0\"`, to file things under in a table.",
             always,
             vector_key},
            {"Vector:level",
             {},
             "Vector",
             "With its z at 0.",
             always,
             [](ScriptContext&, Arguments a) { return Data(Vector{vector(a, 0).x, vector(a, 0).y, 0}); }},
            {"Vector:dot",
             {other},
             "number",
             "The dot product.",
             always,
             [](ScriptContext&, Arguments a) { return Data(dot(vector(a, 0), vector(a, 1))); }},
            {"Vector:cross", {other}, "Vector", "The cross product.", always, cross_product},
            {"Vector:lerp",
             {other, required("share", Type::number)},
             "Vector",
             "That share of the way to the other.",
             always,
             [](ScriptContext&, Arguments a) {
                 return Data(vector(a, 0) + (vector(a, 1) - vector(a, 0)) * a[2].number());
             }},
            {"Vector:towards",
             {other, required("step", Type::number, "", 0)},
             "Vector",
             "Moved towards the other by no more than `step`.",
             always,
             towards},
            {"Vector:turned",
             {required("degrees", Type::number)},
             "Vector",
             "Turned about z, as a yaw turns it.",
             always,
             turn_about_z},
            {"Vector:heading", {}, "number", "The yaw that faces along it.", always, heading},
            {"Vector:facing", {}, "Orientation", "The yaw and pitch that face along it.", always, facing},
            {"Vector:copy", {}, "Vector", "One that is tied to no property.", always, first},
            {"Orientation",
             {required("angles", Type::orientation)},
             "Orientation",
             "From `{ yaw =, pitch =, roll = }` or a quaternion `{ x, y, z, w }`.",
             always,
             first},
            {"math.clamp",
             {any_number("x"), any_number("low"), any_number("high")},
             "number",
             "`x`, kept from `low` to `high`.",
             always,
             clamp},
            {"math.lerp",
             {any_number("from"), any_number("to"), any_number("share")},
             "number",
             "That share of the way from one to the other.",
             always,
             [](ScriptContext&, Arguments a) {
                 return Data(a[0].number() + (a[1].number() - a[0].number()) * a[2].number());
             }},
            {"math.approach",
             {any_number("from"), any_number("to"), required("step", Type::number, "", 0)},
             "number",
             "`from`, moved towards `to` by no more than `step`.",
             always,
             approach_number},
            {"math.ease",
             {required("name", Type::text).one_of(ease_names()), any_number("share")},
             "number",
             "One of an animation's eases, from 0 to 1.",
             always,
             [](ScriptContext&, Arguments a) { return Data(eased_by(a[0].text(), a[1].number())); }},
            {"math.round",
             {required("x", Type::number)},
             "integer",
             "The nearest whole number; a half goes away from zero.",
             always,
             [](ScriptContext&, Arguments a) { return Data(static_cast<std::int64_t>(std::llround(a[0].number()))); }},
            {"Noise",
             {required("x", Type::number), {"y", Type::number, 0}},
             "number",
             "Perlin noise: a value from -1 to 1 that changes smoothly from place to place, and is the same on every "
             "machine. It repeats after 256 times its scale.",
             always,
             noise_at,
             with_depth},
            {"table.copy",
             {required("of", Type::table)},
             "table",
             "A copy, to any depth, of a table that `state` could hold.",
             always,
             [](ScriptContext&, Arguments a) { return a[0]; }},
            {"math.sign",
             {any_number("x")},
             "integer",
             "-1, 0 or 1.",
             always,
             [](ScriptContext&, Arguments a) { return Data(a[0].number() > 0 ? 1 : (a[0].number() < 0 ? -1 : 0)); }},
        },
        {&vector_class(), &orientation_class()}};
}

} // namespace tickyard::objects
