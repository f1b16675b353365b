// What `draw` can put in a picture.
#include "objects/view/canvas.h"

#include "objects/api/api.h"
#include "objects/view/models.h"
#include "objects/view/sprites.h"

namespace tickyard::objects {
namespace {

constexpr std::array<std::string_view, 9> anchors{"top_left", "top",         "top_right", "left",        "centre",
                                                  "right",    "bottom_left", "bottom",    "bottom_right"};

Vec2 flat(const Data& vector) {
    return {vector.get<Vector>().narrow().x, vector.get<Vector>().narrow().y};
}

Colour colour_in(const Data& options, const char* name = "colour") {
    return colour_of(options[name].get<Vector>(), options["opacity"].narrow());
}

bool in_world(Arguments arguments) {
    return arguments.front().get<Handle>().id != 0;
}

CanvasPlace spot_of(Arguments arguments, const Data& position) {
    const Data& given = arguments.back()["anchor"];
    const auto place =
        std::ranges::find(anchors, given.is_nil() ? anchors[in_world(arguments) ? 4 : 0] : given.text()) -
        anchors.begin();
    const std::ptrdiff_t row = place / 3;
    return {in_world(arguments),
            position.get<Vector>().narrow(),
            {static_cast<float>(place % 3) / 2, static_cast<float>(row) / 2},
            arguments.back()["behind"].is_true()};
}

Data text(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    context.canvas->text(spot_of(arguments, arguments[2]), arguments[1].text(),
                         options["size"].is_nil() ? context.canvas->usual_text_size() : options["size"].narrow(),
                         colour_in(options));
    return {};
}

Data rect(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    context.canvas->panel(spot_of(arguments, arguments[1]), {.size = flat(arguments[2]),
                                                             .colour = colour_in(options),
                                                             .corner_radius = options["round"].narrow(),
                                                             .angle = options["angle"].narrow(),
                                                             .outline = options["outline"].narrow()});
    return {};
}

Data circle(ScriptContext& context, Arguments arguments) {
    const float radius = arguments[2].narrow();
    context.canvas->panel(spot_of(arguments, arguments[1]),
                          {.size = Vec2{2, 2} * radius,
                           .colour = colour_in(arguments.back()),
                           .corner_radius = radius,
                           .outline = arguments.back()["outline"].narrow()},
                          Vec2{0.5f, 0.5f});
    return {};
}

Data bar(ScriptContext& context, Arguments arguments) {
    context.canvas->bar(spot_of(arguments, arguments[1]), flat(arguments[2]), arguments[3].narrow(),
                        colour_in(arguments.back()));
    return {};
}

Data line(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    context.canvas->line(spot_of(arguments, arguments[1]), arguments[2].get<Vector>().narrow(),
                         options["width"].is_nil() ? context.canvas->usual_text_size() / 8 : options["width"].narrow(),
                         colour_in(options));
    return {};
}

Data sprite(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    Panel panel = panel_of({.image = arguments[1].text(),
                            .frame = options["frame"].get<std::int64_t>(),
                            .frame_size = flat(options["frame_size"]),
                            .scale = flat(options["scale"]),
                            .flip_x = options["flip"].is_true(),
                            .tint = colour_in(options),
                            .spacing = flat(options["spacing"])},
                           context.scripts.assets);
    panel.angle = options["angle"].narrow();
    context.canvas->panel(spot_of(arguments, arguments[2]), std::move(panel));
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

std::vector<Field> with_usual(std::vector<Field> options, bool anchored = true) {
    options.insert(options.end(), {{"colour", Type::colour, Vector{1, 1, 1}, "White unless given.", 0, 4},
                                   {"opacity", Type::number, 1, "From 0 to 1."}});
    if (anchored) {
        options.push_back(Field{
            "anchor",
            Type::text,
            {},
            "The point of the screen that the position is measured from, and the point of the thing that is put there: "
            "`top_left` on the HUD and `centre` in the world unless given. From the right or the bottom, positions are "
            "negative."}
                              .one_of({anchors.begin(), anchors.end()}));
        options.push_back(
            {"behind", Type::flag, false, "In a 2D world, a shape or a sprite goes behind the map and every object."});
    }
    return options;
}

} // namespace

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
    return {"Drawing",
            {
                {"Canvas:text",
                 {required("text", Type::words), position},
                 "",
                 "One line or several, in any Latin, Greek or Cyrillic script.",
                 drawing,
                 text,
                 with_usual({{"size",
                              Type::number,
                              {},
                              "Of the letters; 22 unless given, or in 2D a size that suits the picture.",
                              0.1,
                              400}})},
                {"Canvas:rect",
                 {position, size},
                 "",
                 "A rectangle.",
                 drawing,
                 rect,
                 with_usual({{"round", Type::number, 0, "The radius of its corners.", 0},
                             {"angle", Type::number, 0, "Degrees clockwise."},
                             outline})},
                {"Canvas:circle",
                 {position, required("radius", Type::number)},
                 "",
                 "A circle about the position.",
                 drawing,
                 circle,
                 with_usual({outline})},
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
                 with_usual({{"width", Type::number, {}, "In HUD units.", 0}})},
                {"Canvas:sprite",
                 {required("image", Type::text).one_of(picture_choices()), position},
                 "",
                 "A picture, or one frame of a sheet.",
                 drawing,
                 sprite,
                 with_usual({{"frame", Type::whole, 1, "From 1, along the rows.", 1},
                             {"frame_size", Type::size, {}, "Of the sheet's cells.", 0, 8192},
                             {"spacing", Type::size, {}, "The gap between one cell and the next.", 0, 8192},
                             {"scale", Type::size, Vector{1, 1, 1}, "Along its own axes."},
                             {"flip", Type::flag, false, "Mirrors left and right."},
                             {"angle", Type::number, 0, "Degrees clockwise."}})},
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
}

} // namespace tickyard::objects
