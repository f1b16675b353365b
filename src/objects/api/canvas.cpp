// What `draw` can put in a picture.
#include "objects/api/canvas.h"

#include "objects/components/systems.h"
#include "objects/view/effects.h"
#include "objects/view/models.h"
#include "objects/view/sprites.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

constexpr std::array<std::string_view, 9> anchors{"top_left", "top",         "top_right", "left",        "centre",
                                                  "right",    "bottom_left", "bottom",    "bottom_right"};

/// Does nothing if the option is not an effect.
void take_effect_option(EffectsLook& look, std::string_view name, const Data& value) {
    if (name == "blend") {
        look.blend = value;
    } else if (name == "glow") {
        look.glow = value;
    } else if (name == "flash") {
        look.flash = value;
    } else if (name == "flash_colour") {
        look.flash_colour = value;
    } else if (name == "slice") {
        look.slice = value;
    } else if (name == "shader") {
        look.shader = value;
    } else if (name == "uniforms") {
        look.uniforms = value;
    }
}

std::shared_ptr<const Effects> effects_for(const ScriptContext& context, const EffectsLook& look, Vec2 scale) {
    if (!look.shader.is_nil()) {
        context.check_asset(look.shader.string());
    }
    return effects_of(look, scale, context.scripts.assets, context.state.clock);
}

std::shared_ptr<const Effects> effects_in(const ScriptContext& context, const Data& options) {
    EffectsLook look;
    for (const auto& [key, value] : options.get<Table>().rest) {
        take_effect_option(look, key.text(), value);
    }
    return effects_for(context, look, {1, 1});
}

Data rect(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    context.canvas->panel(spot_of(arguments, arguments[1]), {.size = flat_in(arguments[2]),
                                                             .colour = colour_in(options),
                                                             .corner_radius = options["round"].narrow(),
                                                             .angle = options["angle"].narrow(),
                                                             .outline = options["outline"].narrow(),
                                                             .effects = effects_in(context, options)});
    return {};
}

Data circle(ScriptContext& context, Arguments arguments) {
    const float radius = arguments[2].narrow();
    context.canvas->panel(spot_of(arguments, arguments[1]),
                          {.size = Vec2{2, 2} * radius,
                           .colour = colour_in(arguments.back()),
                           .corner_radius = radius,
                           .outline = arguments.back()["outline"].narrow(),
                           .effects = effects_in(context, arguments.back())},
                          Vec2{0.5f, 0.5f});
    return {};
}

Data bar(ScriptContext& context, Arguments arguments) {
    context.canvas->bar(spot_of(arguments, arguments[1]), flat_in(arguments[2]), arguments[3].narrow(),
                        colour_in(arguments.back()));
    return {};
}

Data line(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    context.canvas->line(spot_of(arguments, arguments[1]), arguments[2].get<Vector>().narrow(),
                         options["width"].is_nil() ? context.canvas->usual_text_size() / 8 : options["width"].narrow(),
                         colour_in(options), effects_in(context, options));
    return {};
}

Data polygon(ScriptContext& context, Arguments arguments) {
    constexpr std::size_t most_corners = 1000;
    const Data& options = arguments.back();
    const std::vector<Data>& given = arguments[1].get<Table>().list;
    if (given.size() < 3 || given.size() > most_corners) {
        throw Error(fmt::format("a polygon has from 3 to {} corners, not {}", most_corners, given.size()));
    }
    const Field corner_field = required("a corner", Type::vector);
    std::vector<Data> points;
    std::vector<Vec2> corners;
    for (const Data& each : given) {
        points.push_back(conform(corner_field, each, "Canvas:polygon: "));
        corners.push_back(flat_in(points.back()) - flat_in(points.front()));
    }
    const Panel like{.colour = colour_in(options), .effects = effects_in(context, options)};
    const float outline = options["outline"].narrow();
    for (std::size_t at = 0; outline > 0 && at < points.size(); ++at) {
        context.canvas->line(spot_of(arguments, points[at]), points[(at + 1) % points.size()].get<Vector>().narrow(),
                             outline, like.colour, like.effects);
    }
    if (outline == 0 && in_world(arguments) && !context.scripts.is_flat()) {
        throw Error("a polygon in a 3D world can only be an outline", "give it an outline, or use canvas:mesh");
    }
    if (outline == 0) {
        context.canvas->polygon(spot_of(arguments, points.front()), std::move(corners), like);
    }
    return {};
}

/// A picture may have many thousands, so this goes through the options once, and does not search them for each.
Panel sprite_panel(ScriptContext& context, std::string_view image, const Data& options) {
    SpriteLook look{.image = image, .tint = colour_in(options)};
    EffectsLook effects;
    float angle = 0;
    std::optional<std::int64_t> clip_frame;
    for (const auto& [key, value] : options.get<Table>().rest) {
        if (const std::string_view name = key.text(); name == "frame") {
            look.frame = value.get<std::int64_t>();
        } else if (name == "clip") {
            const double time = options["time"].is_nil() ? context.state.clock : options["time"].number();
            clip_frame = frame_of_clip(context, look.image, value.text(), time);
        } else if (name == "corner") {
            look.sheet_corner = flat_in(value);
        } else if (name == "frame_size") {
            look.frame_size = flat_in(value);
        } else if (name == "spacing") {
            look.spacing = flat_in(value);
        } else if (name == "size") {
            look.size = flat_in(value);
        } else if (name == "scale") {
            look.scale = flat_in(value);
        } else if (name == "flip") {
            look.flip_x = value.is_true();
        } else if (name == "flip_y") {
            look.flip_y = value.is_true();
        } else if (name == "angle") {
            angle = value.narrow();
        } else {
            take_effect_option(effects, name, value);
        }
    }
    look.frame = clip_frame.value_or(look.frame);
    Panel panel = panel_of(look, context.scripts.assets);
    panel.angle = angle;
    panel.effects = effects_for(context, effects, look.scale);
    return panel;
}

Data sprite(ScriptContext& context, Arguments arguments) {
    Canvas::LastSprite& last = context.canvas->last_sprite;
    if (arguments[1] != last.image || arguments.back() != last.options || in_world(arguments) != last.spot.in_world) {
        last = {arguments[1], arguments.back(), spot_of(arguments, {}),
                sprite_panel(context, arguments[1].text(), arguments.back())};
    }
    last.spot.position = arguments[2].get<Vector>().narrow();
    context.canvas->panel(last.spot, last.panel);
    return {};
}

Data mesh(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    context.canvas->model(arguments[1].text(), {.transform = {arguments[2].get<Vector>().narrow(),
                                                              rotation_of(options["orientation"].get<Angles>()),
                                                              options["scale"].get<Vector>().narrow()},
                                                .tint = colour_in(options),
                                                .shading = options["glow"].is_true() ? Shading::glow : Shading::lit});
    return {};
}

/// Adds the options of a shape or a sprite.
std::vector<Field> with_blending(std::vector<Field> options) {
    options.insert(options.end(), {Field{"blend", Type::text, {}, "How it is put over what is behind it."}.one_of(
                                       {blend_names.begin(), blend_names.end()}),
                                   {"glow", Type::flag, {}, "In a 2D world, it keeps its full colour in any light."}});
    return with_usual(std::move(options));
}

} // namespace

Colour colour_in(const Data& options, const char* name) {
    return colour_of(options[name].get<Vector>(), options["opacity"].narrow());
}

Vec2 anchor_named(std::string_view name) {
    const auto place = std::ranges::find(anchors, name) - anchors.begin();
    const std::ptrdiff_t row = place / 3;
    return {static_cast<float>(place % 3) / 2, static_cast<float>(row) / 2};
}

CanvasPlace spot_of(Arguments arguments, const Data& position) {
    const Data& given = arguments.back()["anchor"];
    const Vec2 usual = in_world(arguments) ? Vec2{0.5f, 0.5f} : Vec2{};
    return {in_world(arguments), position.get<Vector>().narrow(), given.is_nil() ? usual : anchor_named(given.text()),
            arguments.back()["behind"].is_true()};
}

Field anchor_option() {
    return Field{
        "anchor",
        Type::text,
        {},
        "The point of the screen that the position is measured from, and the point of the thing that is put there: "
        "`top_left` on the HUD and `centre` in the world unless given. From the right or the bottom, positions are "
        "negative."}
        .one_of({anchors.begin(), anchors.end()});
}

std::vector<Field> with_usual(std::vector<Field> options, bool anchored) {
    options.insert(options.end(), {{"colour", Type::colour, Vector{1, 1, 1}, "White unless given.", 0, 4},
                                   {"opacity", Type::number, 1, "From 0 to 1."}});
    if (anchored) {
        options.push_back(anchor_option());
        options.push_back({"behind", Type::flag, false, "In a 2D world, it goes behind the map and every object."});
    }
    return options;
}

const Class& canvas_class() {
    static const Class type{
        "Canvas",
        "What `draw` is given: the HUD. Its units are the pixels of a 1280 x 720 window, x right and y down, and scale "
        "with the real one. In 2D they are the game's own pixels. Later things cover earlier ones.",
        {
            {required("world", Type::any,
                      "The same methods, with positions in the world. In 3D, sizes stay in HUD units.")
                 .called("Canvas"),
             [](ScriptContext&, Id, const Member&) { return Data(Handle{&canvas_class(), 1}); }},
            {required("player", Type::whole, "Whose picture this is, from 1."),
             [](ScriptContext& context, Id, const Member&) {
                 return Data(context.canvas != nullptr ? context.canvas->player() + 1 : 1);
             }},
        }};
    return type;
}

Chapter canvas_chapter() {
    constexpr When drawing = When::drawing;
    const Field position = required("position", Type::vector);
    const Field size = required("size", Type::size);
    const Field outline{"outline", Type::number, 0, "Above 0, only a rim of this width is drawn.", 0, 1e4};
    // With no default, an option costs nothing in the calls that leave it out.
    const auto built_in_field = [](Slot slot) {
        Field field = built_in_properties()[static_cast<std::size_t>(slot)];
        field.fallback = {};
        return field;
    };
    const Field shader = built_in_field(Slot::shader);
    const Field uniforms = built_in_field(Slot::uniforms);
    Chapter chapter{
        "Drawing",
        {
            {"Canvas:rect",
             {position, size},
             "",
             "A rectangle.",
             drawing,
             rect,
             with_blending({{"round", Type::number, 0, "The radius of its corners.", 0},
                            {"angle", Type::number, 0, "Degrees clockwise."},
                            outline,
                            shader,
                            uniforms})},
            {"Canvas:circle",
             {position, required("radius", Type::number)},
             "",
             "A circle about the position.",
             drawing,
             circle,
             with_blending({outline})},
            {"Canvas:bar",
             {position, size, required("share", Type::number)},
             "",
             "A bar that is `share` full, from 0 to 1.",
             drawing,
             bar,
             with_usual({})},
            {"Canvas:line",
             {required("from", Type::vector), required("to", Type::vector)},
             "",
             "A straight line.",
             drawing,
             line,
             with_blending({{"width", Type::number, {}, "In HUD units.", 0}})},
            {"Canvas:polygon",
             {required("corners", Type::table).called("VectorLike[]")},
             "",
             "A polygon, which may be concave.",
             drawing,
             polygon,
             with_blending({outline})},
            {"Canvas:sprite",
             {required("image", Type::text).one_of(picture_choices()), position},
             "",
             "A picture, or one frame of a sheet.",
             drawing,
             sprite,
             with_blending({{"frame", Type::whole, {}, "From 1, along the rows.", 1},
                            {"clip", Type::text, {}, "A tag of an Aseprite file, which then chooses the frame."},
                            {"time", Type::number, {}, "Seconds into the `clip`. Unless given, `Time()`."},
                            {"frame_size", Type::size, {}, "Of the sheet's cells.", 0, 8192},
                            {"spacing", Type::size, {}, "The gap between one cell and the next.", 0, 8192},
                            {"scale", Type::size, {}, "Multiplies its size."},
                            {"flip", Type::flag, {}, "Mirrors left and right."},
                            {"flip_y", Type::flag, {}, "Mirrors top and bottom."},
                            {"angle", Type::number, {}, "Degrees clockwise."},
                            {"corner",
                             Type::vector,
                             {},
                             "Where in the picture the first cell is. With `frame_size` it picks any rectangle.",
                             0,
                             8192},
                            {"size", Type::size, {}, "As drawn, before `scale`. Without it, a frame's own.", 0},
                            built_in_field(Slot::slice),
                            built_in_field(Slot::flash),
                            built_in_field(Slot::flash_colour),
                            shader,
                            uniforms})},
            {"Canvas:mesh",
             {required("mesh", Type::text).one_of(mesh_choices()), position},
             "",
             "A shape or a model, always in the world.",
             drawing,
             mesh,
             with_usual({{"scale", Type::size, Vector{1, 1, 1}, "Along its own axes."},
                         {"orientation", Type::orientation, {}, "How it is turned."},
                         {"glow", Type::flag, false, "It keeps its full colour in any light."}},
                        false)},
        },
        {&canvas_class()}};
    const std::vector<Function> for_text = text_functions();
    chapter.functions.insert(chapter.functions.begin(), for_text.begin(), for_text.end());
    std::ranges::move(effect_functions(), std::back_inserter(chapter.functions));
    return chapter;
}

} // namespace tickyard::objects
