// Bursts and shakes, and what a canvas has beyond its shapes: transforms, clips, lights and shaders.
#include "objects/view/effects.h"

#include "objects/api/canvas.h"
#include "objects/components/systems.h"

namespace tickyard::objects {
namespace {

Data burst(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    const auto* point = arguments[0].as<Vector>();
    const std::optional<Pose> pose =
        point != nullptr ? Pose{point->narrow()} : context.pose_of(context.store.id_of(arguments[0]));
    if (!pose) {
        throw Error("Burst: that object has been destroyed", "make the burst first, or keep the object's position");
    }
    context.check_asset(options["image"].string());
    add_burst(context, pose->position, options["count"].get<std::int64_t>(), options);
    return {};
}

std::vector<Field> burst_options() {
    std::vector<Field> options{{"count", Type::whole, 20, "How many.", 0, 100'000}};
    for (const Property& property : particle_look_properties()) {
        if (property.slot != Slot::particle_rate) {
            options.push_back(property);
        }
    }
    return options;
}

Data start_shake(ScriptContext& context, Arguments arguments) {
    const float usual = context.scripts.is_flat() ? context.scripts.settings.pixels->y / 45 : 0.2f;
    context.state.shake.value.start(arguments[0].is_nil() ? usual : arguments[0].narrow(), arguments[1].narrow());
    return {};
}

Data push_transform(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    context.canvas->push(spot_of(arguments, options["position"]), options["angle"].narrow(), flat_in(options["scale"]));
    return {};
}

Data push_clip(ScriptContext& context, Arguments arguments) {
    context.canvas->clip(spot_of(arguments, arguments[1]), flat_in(arguments[2]));
    return {};
}

Data pop_level(ScriptContext& context, Arguments arguments) {
    context.canvas->pop(in_world(arguments));
    return {};
}

Data add_light(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    context.canvas->light({.position = arguments[1].get<Vector>().narrow(),
                           .colour = options["colour"].get<Vector>().narrow() * options["brightness"].narrow(),
                           .range = arguments[2].narrow()});
    return {};
}

Data set_ambient(ScriptContext& context, Arguments arguments) {
    context.canvas->set_ambient(arguments[1].get<Vector>().narrow());
    return {};
}

Data shade_screen(ScriptContext& context, Arguments arguments) {
    context.check_asset(arguments[1].string());
    context.canvas->shade(
        shader_call(arguments[1].string(), arguments[2], context.scripts.assets, context.state.clock));
    return {};
}

} // namespace

std::vector<Function> effect_functions() {
    const Field position = required("position", Type::vector);
    return {
        {"Canvas:push",
         {},
         "",
         "Until the next `pop`, positions count from a new origin, and all is turned and scaled about that.",
         When::drawing,
         push_transform,
         {{"position", Type::vector, Vector{}, "The new origin."},
          {"angle", Type::number, 0, "Degrees clockwise."},
          {"scale", Type::size, Vector{1, 1, 1}, "Along the turned axes.", -1e4, 1e4},
          anchor_option()}},
        {"Canvas:clip",
         {position, required("size", Type::size)},
         "",
         "Until the next `pop`, nothing is drawn outside this rectangle.",
         When::drawing,
         push_clip,
         {anchor_option()}},
        {"Canvas:pop", {}, "", "Ends the latest `push` or `clip`.", When::drawing, pop_level},
        {"Canvas:light",
         {position, required("range", Type::number, "", 0.0001)},
         "",
         "A point light, always in the world.",
         When::drawing,
         add_light,
         {{"colour", Type::colour, Vector{1, 1, 1}, "White unless given.", 0, 4},
          {"brightness", Type::number, 1, "Multiplies its colour.", 0, 100}}},
        {"Canvas:ambient",
         {within(required("colour", Type::colour), 0, 2)},
         "",
         "The light where no other shines, for this picture. It replaces that of `Game { ambient }`.",
         When::drawing,
         set_ambient},
        {"Canvas:shader",
         {required("file", Type::text).one_of(shader_choices()), {"uniforms", Type::table}},
         "",
         "Puts the world, and as much of the HUD as has been drawn, through a fragment shader.",
         When::drawing,
         shade_screen},
        {"Burst",
         {required("at", Type::target)},
         "",
         "Throws out particles, all at once, from a point, an object or a player.",
         When::playing,
         burst,
         burst_options()},
        {"Shake",
         {{"strength", Type::number, {}, "", 0, 1e4}, {"seconds", Type::number, 0.3, "", 0, 1000}},
         "",
         "Throws the picture this many pixels or metres aside, and less and less for 0.3 seconds unless given. A "
         "weaker "
         "shake does not replace a stronger one.",
         When::playing,
         start_shake},
    };
}

} // namespace tickyard::objects
