#include "objects/components/components.h"

#include "assets/asset_cache.h"
#include "assets/shapes.h"
#include "assets/stock_sounds.h"
#include "objects/figure/named_poses.h"
#include "objects/model/effect_values.h"
#include "objects/model/tracks.h"
#include "physics/world.h"

#include <stdexcept>

namespace tickyard::objects {
namespace {

enum class Access : std::uint8_t { free, read_only, hidden };

class Builder {
public:
    void component(Slot slot, const char* name, const char* help) {
        component_ = slot;
        add(slot, {name, Type::flag, false, help});
    }

    void add(Slot slot, Field field, Access access = Access::free) {
        if (static_cast<std::size_t>(slot) != all.size()) {
            throw std::logic_error(field.name + " is out of the order of Slot");
        }
        if (slot != component_ && access != Access::hidden && all.back().hidden) {
            throw std::logic_error(field.name + " comes after a hidden property, which would hide it too");
        }
        const std::string owner = slot == component_ ? "" : all[static_cast<std::size_t>(component_)].name + ".";
        const Hash name_hash = hash_bytes(owner + field.name);
        all.push_back(
            {std::move(field), slot, component_, access != Access::free, access == Access::hidden, name_hash});
    }

    std::vector<Property> all;

private:
    Slot component_{};
};

constexpr Access read_only = Access::read_only;
constexpr Access hidden = Access::hidden;
constexpr Vector white{1, 1, 1};
constexpr double smallest_size = 0.0001;

Field blend_field() {
    return Field{"blend", Type::text, "normal",
                 "`normal`, `add`, `multiply` or `screen`: how it is put over what is behind it."}
        .one_of({blend_names.begin(), blend_names.end()});
}

void add_basics(Builder& table) {
    table.component(Slot::posori, "posori", "Where an object is, and which way it faces.");
    table.add(Slot::position, {"position", Type::vector, Vector{}, "In metres, z up."});
    table.add(Slot::orientation, {"orientation", Type::orientation, Angles{}, "With no turn it faces +y."});
    table.add(
        Slot::parent,
        {"parent",
         Type::object,
         {},
         "Makes the pose local to another object, which takes this one along when it moves, turns or is destroyed."});

    table.component(Slot::generic, "generic", "Any properties you like, holding any plain data.");

    table.component(
        Slot::collider, "collider",
        "A shape that queries can find. It has one of `box`, `sphere`, `capsule`, `cylinder`, `hull` and `mesh`: "
        "setting one clears the others. One that has none, and is solid or a body, takes the shape of its "
        "`rendermesh`.");
    table.add(Slot::box, {"box", Type::size, {}, "Half its width, depth and height.", 0});
    table.add(Slot::sphere, {"sphere", Type::number, {}, "Its radius.", smallest_size});
    table.add(Slot::capsule, {"capsule",
                              Type::capsule,
                              {},
                              "Upright until turned. `half_height` is from its middle to the centre of a cap."});
    table.add(Slot::cylinder,
              {"cylinder", Type::capsule, {}, "Upright until turned. `half_height` is from its middle to an end."});
    table.add(Slot::hull,
              {"hull", Type::hull, {}, "The convex polygon, or in 3D the convex solid, round a list of points."});
    table.add(
        Slot::collider_mesh,
        Field{"mesh",
              Type::text,
              {},
              "In 3D, a model's file or a built-in mesh. It has the `scale` and the `offset` of the `rendermesh`."}
            .one_of(mesh_choices()));
    table.add(Slot::collider_offset,
              {"offset", Type::vector, Vector{}, "From the object to the shape's middle, in the object's own axes."});
    table.add(Slot::layer, {"layer", Type::mask, 1, "Bits: 1, 2, 4 and on. A query sees it if its `mask` shares one."});
    table.add(Slot::solid, {"solid", Type::flag, false, "Whatever walks stands on it, rides it and is stopped by it."});
    table.add(Slot::one_way,
              {"one_way", Type::flag, false, "In place of `solid`: it stops only `locomotion` that lands on it."});
    table.add(Slot::climb, {"climb", Type::flag, false, "A course's players can climb it, if it is solid."});
    table.add(
        Slot::sensor,
        {"sensor", Type::flag, {}, "If true, it is no part of a `body` that it belongs to, and only finds touches."});
    table.add(Slot::surface_friction,
              {"friction", Type::number, {}, "For bodies that touch it, or in place of its own body's.", 0, 10});
    table.add(Slot::surface_bounce,
              {"bounce", Type::number, {}, "For bodies that hit it, or in place of its own body's.", 0, 2});
    table.add(Slot::tag, {"tag", Type::text, {}, "A word that hits report."});
    table.add(Slot::collider_enabled, {"enabled", Type::flag, true, "False makes it touch nothing."});

    table.component(Slot::rendermesh, "rendermesh", "Draws a shape or a model.");
    table.add(
        Slot::mesh,
        Field{"mesh",
              Type::text,
              {},
              "`box`, `sphere`, `cylinder`, `capsule`, `cone`, `ramp`, `gem`, `ring` or `plane`, each 1 m across "
              "and about its middle, a `mannequin`, or a `.glb` or `.gltf` file. Without one it draws the collider."}
            .one_of(mesh_choices()));
    table.add(Slot::tint, {"tint", Type::colour, white, "Multiplies its colours.", 0, 4});
    table.add(Slot::opacity, {"opacity", Type::number, 1, "Below 1 it is see-through."});
    table.add(Slot::scale, {"scale", Type::size, white, "Along its own axes."});
    table.add(Slot::mesh_offset, {"offset", Type::vector, Vector{}, "Moves it along its own axes."});
    table.add(Slot::mesh_position,
              {"position", Type::vector, Binding{0, "", "posori", "position"}, "Where it is drawn."});
    table.add(Slot::mesh_orientation,
              {"orientation", Type::orientation, Binding{0, "", "posori", "orientation"}, "How it is turned."});
    table.add(Slot::texture,
              Field{"texture", Type::text, {}, "`grid` for lines a metre apart, or a picture's file."}.one_of(
                  picture_choices({"grid"})));
    table.add(Slot::glow, {"glow", Type::flag, false, "It keeps its full colour in any light."});
    table.add(Slot::shadow, {"shadow", Type::flag, true, "It casts a shadow."});
    table.add(Slot::mesh_visible, {"visible", Type::flag, true, "False hides it."});
    table.add(Slot::hidden_parts,
              Field{"hide", Type::any, {}, "The name of a part of its model to leave out, or a list of them."}.called(
                  "string|string[]"));
    table.add(Slot::first_person,
              {"first_person", Type::flag, false,
               "The viewer holds it: its position and orientation count from the camera, and no wall hides it."});

    table.component(Slot::spawner, "spawner", "Makes objects where it stands, and keeps track of them.");
    table.add(Slot::spawn_template, {"template", Type::text, {}, "What it makes."});
    table.add(Slot::every,
              {"every", Type::number, 1,
               "Seconds before the first, and between one and the next. The wait starts again when there is room.", 0,
               1e6});
    table.add(Slot::max_alive, {"max_alive", Type::whole, {}, "It waits while this many exist.", 0});
    table.add(Slot::total, {"total", Type::whole, {}, "It stops after this many.", 0});
    table.add(Slot::spawner_enabled, {"enabled", Type::flag, true, "False pauses it."});
    table.add(Slot::alive, {"alive", Type::whole, 0, "How many of its objects exist."}, read_only);
    table.add(Slot::spawned, {"spawned", Type::whole, 0, "How many it has made."}, read_only);
    table.add(Slot::brood, {"objects", Type::objects, Table{}, "The ids of those that exist."}, read_only);
    table.add(Slot::waited, {"waited", Type::whole, 0, "Ticks towards the next one."}, hidden);
}

void add_presentation(Builder& table) {
    table.component(
        Slot::light, "light",
        "A point light or a spot light. It casts no shadows. In 3D, the 8 that are nearest to the camera shine.");
    table.add(Slot::light_colour, {"colour", Type::colour, white, "Of the light.", 0, 4});
    table.add(Slot::brightness, {"brightness", Type::number, 1, "1 is about as bright as the sun, close up.", 0, 100});
    table.add(Slot::light_range,
              {"range", Type::number, 6, "Metres, or pixels, to where it has faded away.", smallest_size});
    table.add(Slot::light_offset, {"offset", Type::vector, Vector{}, "From the object, in its own axes."});
    table.add(Slot::light_enabled, {"enabled", Type::flag, true, "False puts it out."});
    table.add(Slot::light_angle, {"angle", Type::number, 360,
                                  "In 3D, it shines in a cone of so many degrees, the way its object faces.", 1, 360});

    table.component(
        Slot::sound, "sound",
        "A sound that goes on while its object does. On an object with no `posori` it is music: the same everywhere.");
    table.add(Slot::clip,
              Field{"clip", Type::text, {}, "A `.wav`, `.ogg`, `.flac` or `.mp3` file, or a stock sound."}.one_of(
                  sound_choices()));
    table.add(Slot::volume, {"volume", Type::number, 1, "1 is as recorded.", 0, 4});
    table.add(Slot::pitch, {"pitch", Type::number, 1, "2 is an octave higher, and twice as fast.", 0.05, 20});
    table.add(Slot::loop, {"loop", Type::flag, true, "False plays it once each time that `playing` comes on."});
    table.add(Slot::playing, {"playing", Type::flag, true, "False stops it."});
    table.add(Slot::sound_range,
              {"range", Type::number, {}, "How far away it can be heard; 30 m unless given.", smallest_size});

    table.component(Slot::label, "label", "Text or a bar over an object, facing the camera.");
    table.add(Slot::label_text, {"text", Type::words, "", "It may have several lines."});
    table.add(
        Slot::label_size,
        {"size", Type::number, {}, "Of the letters: 18 HUD units, or in 2D a size that suits the picture.", 1, 400});
    table.add(Slot::label_colour, {"colour", Type::colour, white, "Of the text and the bar.", 0, 4});
    table.add(
        Slot::label_offset,
        {"offset", Type::vector, {}, "From the object, in the world's axes. Unless given, just above its collider."});
    table.add(Slot::bar, {"bar", Type::number, {}, "Shows a bar that is this full, from 0 to 1."});
    table.add(Slot::label_range,
              {"range", Type::number, 40, "It fades out this many metres from the camera.", smallest_size});
    table.add(Slot::label_visible, {"visible", Type::flag, true, "False hides it."});
    table.add(Slot::label_font,
              Field{"font", Type::text, {}, "A `.ttf`, `.otf` or `.fnt` file, or `built_in`. Unless given, the game's."}
                  .one_of(font_choices()));
    table.add(Slot::label_width, {"width", Type::number, {}, "Longer lines are wrapped.", 0});
    table.add(Slot::label_outline,
              {"outline", Type::number, {}, "The width of a black rim round the letters.", 0, 100});

    table.component(Slot::camera, "camera",
                    "Shows the game from its object's pose. Of several active ones, the newest is used.");
    table.add(Slot::active, {"active", Type::flag, true, "False hands the view back."});
    table.add(Slot::field_of_view,
              {"field_of_view", Type::number, 55, "Degrees, from the bottom of the picture to its top.", 5, 150});
    table.add(Slot::follow,
              {"follow", Type::object, {}, "It moves to keep `offset` from this object or player, and looks at it."});
    table.add(Slot::camera_offset, {"offset", Type::vector, {}, "From what it follows; `{ 0, -8, 6 }` unless given."});
    table.add(Slot::behind,
              {"behind", Type::flag, false, "The offset turns as what it follows yaws, as a chase camera's does."});
    table.add(Slot::lag, {"lag", Type::number, 0.15, "Seconds that it trails by.", 0, 1000});
    table.add(Slot::look_at, {"look_at", Type::target, {}, "It turns to face this."});
    table.add(Slot::aim,
              {"aim", Type::flag, true, "False leaves its orientation to the script, as a first-person view needs."});
    table.add(Slot::zoom, {"zoom", Type::number, 1, "In 2D, 2 shows things twice as large.", 0.01, 100});
    table.add(Slot::confine,
              Field{"confine", Type::any, true,
                    "In 2D, it shows nothing beyond the edges of the map, or of a world of this width and height."}
                  .called("boolean|VectorLike"));
    table.add(Slot::avoid_walls,
              {"avoid_walls", Type::flag, true,
               "In 3D, the view comes forward when the level or a fixed solid would hide what it follows."});
}

void add_locomotion(Builder& table) {
    table.component(Slot::locomotion, "locomotion",
                    "Moves an object after `step`. With a collider, it slides along the level and solid objects, and "
                    "rides what it stands on. Two defaults are for 3D and for 2D.");
    table.add(Slot::velocity, {"velocity", Type::vector, Vector{},
                               "A second, in the world's axes. What stops it is taken out.", -1e6, 1e6});
    table.add(Slot::gravity,
              {"gravity", Type::number, {}, "20, or 0. Down is -z, or +y. With none, nothing is a floor.", -1e6, 1e6});
    table.add(Slot::step, {"step", Type::number, {}, "The highest ledge that it walks onto: 0.3, or 0.", 0, 1e4});
    table.add(Slot::slope, {"slope", Type::number, 45, "The steepest floor, in degrees.", 0, 80});
    table.add(Slot::max_fall, {"max_fall", Type::number, {}, "Its fastest fall: 50, or 1000.", 0, 1e6});
    table.add(Slot::bounce,
              {"bounce", Type::number, 0, "The share of its speed that it comes away from a hit with.", 0, 2});
    table.add(Slot::turn_rate,
              {"turn", Type::number, 0, "Degrees a second at which it yaws to face the way it goes.", 0});
    table.add(Slot::stopped_by,
              {"mask", Type::mask, {}, "Only solid objects in these layers stop it. The level always does."});
    table.add(Slot::pushable,
              {"pushable", Type::flag, false, "If it is solid, other `locomotion` that runs into it pushes it."});
    table.add(Slot::mover_mass,
              {"mass", Type::number, {}, "How hard it pushes bodies, and weighs on them: 70 unless given.", 0, 1e6});
    table.add(Slot::goal, {"goal",
                           Type::target,
                           {},
                           "It finds a way to this point, object or player, in place of its level velocity. Seen from "
                           "the side in 2D, it only walks towards it."});
    table.add(Slot::speed, {"speed", Type::number, {}, "On its way to the goal: 3, or 60.", 0, 1e6});
    table.add(Slot::near, {"near", Type::number, {}, "It stops this far from the goal: 0.01, or 0.1.", 0});
    table.add(Slot::spacing, {"spacing", Type::number, 0,
                              "While it has a goal, it keeps about this far from others that have a spacing.", 0, 1e4});
    table.add(Slot::grounded, {"grounded", Type::flag, false, "Whether it stands on something."}, read_only);
    table.add(Slot::ground, {"ground", Type::table, {}, "The `id`, `normal` and `tag` of what it stands on, or nil."},
              read_only);
    table.add(Slot::wall, {"wall", Type::table, {}, "The same for anything else that its last move ran into."},
              read_only);
    table.add(Slot::arrived, {"arrived", Type::flag, false, "Whether it is at its goal."}, read_only);
    table.add(Slot::route, {"route", Type::table, Table{}, "The corners that it has yet to round."}, read_only);
    table.add(Slot::replan, {"replan", Type::whole, 0}, hidden);
    table.add(Slot::steered, {"steered", Type::vector, {}, "The velocity that its goal left it with."}, hidden);
}

void add_animation(Builder& table) {
    table.component(Slot::animation, "animation",
                    "Plays sprite frames, a model's clip, a mannequin's pose, or keyframes of any property. Other "
                    "`frames` or another "
                    "`pose` start from the beginning; the same ones go on.");
    table.add(Slot::frames, {"frames", Type::table, {}, "A list of numbers for `sprite.frame`."});
    table.add(Slot::frame_rate, {"rate", Type::number, 8, "Frames a second.", 0.001, 1000});
    table.add(Slot::animation_clip, {"clip",
                                     Type::text,
                                     {},
                                     "A clip of its model, or a tag of its sprite's Aseprite file. A model that is "
                                     "given nothing to play stands, walks, runs or jumps as its `locomotion` does."});
    table.add(Slot::clip_blend,
              {"blend", Type::number, 0.15, "Seconds in which a model's clip takes over from the last.", 0, 100});
    table.add(Slot::pose,
              Field{"pose",
                    Type::text,
                    {},
                    "For a `mannequin` mesh. Without one it stands, walks, runs or falls as its `locomotion` does."}
                  .one_of(pose_names()));
    table.add(Slot::keys, {"keys",
                           Type::table,
                           {},
                           "`{ [\"COMPONENT.PROPERTY\"] = { { seconds, value, ease? }, ... } }`. Numbers, vectors, "
                           "colours and orientations glide; other values switch."});
    table.add(
        Slot::ease,
        Field{"ease", Type::text, "linear", "For the way to each key that has none of its own."}.one_of(ease_names()));
    table.add(Slot::relative,
              {"relative", Type::flag, false, "Keys move a property by as much as they change, from wherever it is."});
    table.add(Slot::animation_loop, {"loop", Type::flag, true, "False plays it once."});
    table.add(Slot::and_back, {"and_back", Type::flag, false, "It goes to the end and then back."});
    table.add(Slot::animation_speed, {"speed", Type::number, 1, "2 is twice as fast.", -1000, 1000});
    table.add(Slot::animation_playing, {"playing", Type::flag, true, "False holds it."});
    table.add(Slot::time, {"time", Type::number, 0, "Seconds played. Set it to 0 to start again."});
    table.add(Slot::done,
              {"done", Type::flag, false, "One that does not loop has ended, and leaves its properties alone."},
              read_only);
    table.add(Slot::shown, {"shown", Type::whole}, hidden);
    table.add(Slot::latest_pose, {"latest_pose", Type::text}, hidden);
    table.add(Slot::earlier_pose, {"earlier_pose", Type::text}, hidden);
    // Where in the latest and the earlier clip a model is, and the seconds since it changed from one to the other.
    table.add(Slot::clip_time, {"clip_time", Type::number, 0}, hidden);
    table.add(Slot::earlier_time, {"earlier_time", Type::number, 0}, hidden);
    table.add(Slot::clip_age, {"clip_age", Type::number}, hidden);
}

void add_sprite(Builder& table) {
    table.component(Slot::sprite, "sprite",
                    "Draws a picture about the object's position; in 3D, as a card that faces the camera. With no "
                    "image it is a box of its tint, or the collider's shape.");
    table.add(Slot::image, Field{"image", Type::text, {}, "A PNG, JPEG or Aseprite file."}.one_of(picture_choices()));
    table.add(Slot::frame, {"frame", Type::whole, 1, "Which cell of a sheet, from 1 along the rows.", 1});
    table.add(Slot::frame_size,
              {"frame_size", Type::size, {}, "Of a sheet's cells. Without it the picture is one frame.", 0, 8192});
    table.add(Slot::sheet_corner,
              {"corner", Type::vector, Vector{}, "Where in the picture the first cell is.", 0, 8192});
    table.add(Slot::sheet_spacing, {"spacing", Type::size, {}, "The gap between one cell and the next.", 0, 8192});
    table.add(Slot::sprite_size,
              {"size", Type::size, {}, "As drawn. Without it, a frame's own; in 3D, 16 pixels to the metre.", 0});
    table.add(Slot::sprite_scale, {"scale", Type::size, white, "Multiplies its size."});
    table.add(Slot::flip, {"flip", Type::flag, false, "Mirrors left and right."});
    table.add(Slot::flip_y, {"flip_y", Type::flag, false, "Mirrors top and bottom."});
    table.add(Slot::sprite_tint, {"tint", Type::colour, white, "Multiplies its colours.", 0, 16});
    table.add(Slot::sprite_opacity, {"opacity", Type::number, 1, "Below 1 it is see-through."});
    table.add(Slot::order, {"order", Type::number, 0,
                            "Higher is in front, and then newer. A map's layers are at -1000, or at 1000 if they are "
                            "above its entities."});
    table.add(Slot::sprite_offset, {"offset", Type::vector, Vector{}, "From the object to its middle."});
    table.add(Slot::round, {"round", Type::number, 0, "The radius of its corners.", 0});
    table.add(Slot::sprite_visible, {"visible", Type::flag, true, "False hides it."});
    table.add(Slot::flash,
              {"flash", Type::number, 0, "From 0 to 1: how far its colours are replaced by `flash_colour`."});
    table.add(Slot::flash_colour, {"flash_colour", Type::colour, white, "White unless given.", 0, 4});
    table.add(Slot::blend, blend_field());
    table.add(Slot::sprite_glow, {"glow", Type::flag, false, "In 2D, it keeps its full colour in any light."});
    table.add(Slot::slice, Field{"slice",
                                 Type::any,
                                 {},
                                 "Borders that keep their width at any `size`, in the picture's pixels: one number, `{ "
                                 "across, down }` or `{ left, top, right, bottom }`."}
                               .called("number|number[]"));
    table.add(Slot::shader, Field{"shader", Type::text, {}, "A `.glsl` or `.frag` file that gives its colours."}.one_of(
                                shader_choices()));
    table.add(Slot::uniforms, {"uniforms", Type::table, {}, "The values of the shader's uniforms, by name."});
}

void add_particles(Builder& table) {
    table.component(Slot::particles, "particles",
                    "Gives off particles, which are only drawn and touch nothing. They stay behind as it moves, and "
                    "outlive it. Two defaults are for 3D and for 2D.");
    table.add(Slot::particle_rate, {"rate", Type::number, 20, "Particles a second.", 0, 100'000});
    table.add(Slot::particle_life, {"life", Type::number, 1, "Seconds that one lasts, at most.", 0.01, 60});
    table.add(Slot::particle_speed, {"speed", Type::number, {}, "At birth, at most: 3, or 60.", -1e6, 1e6});
    table.add(Slot::particle_direction, {"direction", Type::vector, {}, "Up unless given. It turns with an object."});
    table.add(Slot::particle_spread,
              {"spread", Type::number, 360, "The whole angle that they leave within, in degrees.", 0, 360});
    table.add(Slot::particle_gravity, {"gravity", Type::number, 0, "Down is -z, or +y. Below 0 they rise.", -1e6, 1e6});
    table.add(Slot::particle_drag,
              {"drag", Type::number, 0, "Slows them: at 4, one comes to rest a quarter of `speed` away.", 0, 1000});
    table.add(Slot::particle_area, {"area", Type::size, Vector{}, "The sides of the box that they are born in.", 0});
    table.add(Slot::particle_vary,
              {"vary", Type::number, 0.5, "Each one's life, speed, size and spin are less by up to this share.", 0, 1});
    table.add(Slot::particle_size,
              {"size", Type::number, {}, "Their width at birth: 0.15, or 3, or their picture's own.", 0, 1e4});
    table.add(Slot::particle_end_size,
              {"end_size", Type::number, {}, "At death. Unless given, it does not change.", 0, 1e4});
    table.add(Slot::particle_colour, {"colour", Type::colour, white, "At birth.", 0, 4});
    table.add(Slot::particle_end_colour,
              {"end_colour", Type::colour, {}, "At death. Unless given, it does not change.", 0, 4});
    table.add(Slot::particle_opacity, {"opacity", Type::number, 1, "At birth.", 0, 1});
    table.add(Slot::particle_end_opacity, {"end_opacity", Type::number, 0, "At death.", 0, 1});
    table.add(Slot::particle_spin,
              {"spin", Type::number, 0, "Degrees a second, either way, from a random angle.", -1e5, 1e5});
    table.add(Slot::particle_shape,
              Field{"shape", Type::text, "circle", "`circle` or `square`, if they have no image."}.one_of(
                  {"circle", "square"}));
    table.add(Slot::particle_image, Field{"image", Type::text, {}, "A picture for each."}.one_of(picture_choices()));
    table.add(Slot::particle_frame_size,
              {"frame_size", Type::size, {}, "Of the cells, if the picture is a sheet.", 0, 8192});
    table.add(Slot::particle_frames,
              {"frames", Type::whole, 1, "Each plays so many cells over its life, from the first.", 1, 256});
    table.add(Slot::particle_blend, blend_field());
    table.add(Slot::particle_glow, {"glow", Type::flag, false, "In 2D, they keep their full colour in any light."});
    table.add(Slot::particle_order,
              {"order",
               Type::number,
               {},
               "In 2D, their place among the sprites. Unless given, they are in front of the whole world."});
    table.add(Slot::particle_offset, {"offset", Type::vector, Vector{}, "From the object, in its own axes."});
    table.add(Slot::emitting, {"emitting", Type::flag, true, "False stops new ones."});
}

void add_attachment(Builder& table) {
    table.component(Slot::attachment, "attachment",
                    "Keeps an object on a bone of a model, by writing its `posori` on every tick.");
    table.add(Slot::attached_to,
              {"to", Type::object, {}, "An object, a player or a fighter. Unless given, its parent."});
    table.add(Slot::bone,
              {"bone",
               Type::text,
               {},
               "The name of a bone, or of any other node of the model. Without one, it follows the whole."});
    table.add(Slot::bone_offset,
              {"offset", Type::vector, Vector{}, "From the bone, in the attached object's own axes."});
    table.add(Slot::bone_orientation, {"orientation", Type::orientation, Angles{},
                                       "Turns it from the way that the bone would hold a model from the same tool."});
    table.add(Slot::bone_scale, {"scale", Type::number, 1}, hidden);
}

void add_body(Builder& table) {
    table.component(Slot::body, "body",
                    "Makes an object a rigid body, which falls, tumbles and collides. Its shape is its collider, with "
                    "those of its children. Two defaults are for 3D and for 2D.");
    table.add(Slot::mass, {"mass", Type::number, 1, "In kilograms.", 0.001, 1e6});
    table.add(Slot::friction, {"friction", Type::number, 0.5, "0 is ice, and 1 is rubber.", 0, 10});
    table.add(Slot::body_bounce,
              {"bounce", Type::number, 0, "The share of its speed that it comes away from a hit with.", 0, 2});
    table.add(Slot::body_gravity, {"gravity", Type::number, {}, "20, or 0. Down is -z, or +y.", -1e6, 1e6});
    table.add(Slot::body_velocity, {"velocity", Type::vector, Vector{}, "Of its centre of mass, a second."});
    table.add(Slot::spin,
              {"spin", Type::spin, Vector{},
               "Degrees a second about each of the world's axes. A number is its z, which in 2D is clockwise."});
    table.add(Slot::force, {"force", Type::vector, Vector{}, "It acts on the centre of mass until it is changed."});
    table.add(Slot::torque,
              {"torque", Type::spin, Vector{}, "It acts until it is changed, and turns the way that `spin` does."});
    table.add(Slot::damping,
              {"damping", Type::number, 0, "Slows it: at 2, it comes to rest half of `velocity` away.", 0, 1000});
    table.add(Slot::spin_damping,
              {"spin_damping", Type::number, 0, "The same for its spin. It stops a ball that rolls.", 0, 1000});
    table.add(Slot::lock_rotation, {"lock_rotation", Type::flag, false, "Nothing turns it."});
    table.add(Slot::body_mask,
              {"mask", Type::mask, {}, "It collides only with objects in these layers, and with the level."});
    table.add(Slot::body_solid, {"solid", Type::flag, true, "False lets players and `locomotion` pass through it."});
    table.add(Slot::sleep, {"sleep", Type::flag, true, "False keeps it awake when it is at rest."});
    table.add(Slot::asleep, {"asleep", Type::flag, false, "It is at rest, and costs nothing until it is disturbed."},
              read_only);
    table.add(Slot::still, {"still", Type::number, 0.0}, hidden);
    table.add(Slot::island, {"island", Type::whole, 0, "", 0, 1e16}, hidden);
    table.add(Slot::grip, {"grip", Type::vector, Vector{}}, hidden);
    table.add(Slot::dragged_to, {"dragged_to", Type::vector}, hidden);
    table.add(Slot::drag_time, {"drag_time", Type::number, 0.0, "Seconds until a drag lets go."}, hidden);
}

void add_joint(Builder& table) {
    const auto kinds = names_of(physics::JointKind{});
    table.component(
        Slot::joint, "joint",
        "Joins an object's body, or that of its parent, to another object or to the world. `at`, `from` and "
        "`axis` are in the world, as it is on the joint's first tick.");
    table.add(
        Slot::joint_kind,
        Field{"kind", Type::text, "hinge", "`hinge`, `ball`, `slider`, `spring`, `rope`, `weld` or `wheel`."}.one_of(
            {kinds.begin(), kinds.end()}));
    table.add(Slot::joined_to, {"to", Type::object, {}, "The world unless given."});
    table.add(Slot::joint_at, {"at",
                               Type::vector,
                               {},
                               "Where it is fixed to that. Unless given, the object's own position, or for a spring or "
                               "a rope that of `to`."});
    table.add(Slot::joint_from,
              {"from",
               Type::vector,
               {},
               "Where a spring or a rope is fixed to this body. Unless given, the object's position."});
    table.add(
        Slot::axis,
        {"axis",
         Type::vector,
         {},
         "What a hinge turns about, or a slider or a wheel moves along. Unless given it is up, or +x for a slider."});
    table.add(Slot::joint_length,
              {"length", Type::number, {}, "Of a rope, or of a spring at rest. Unless given, as it began.", 0, 1e6});
    table.add(Slot::joint_min, {"min",
                                Type::number,
                                {},
                                "The least `angle` of a hinge, or `distance` of a slider, a spring or a wheel.",
                                -1e6,
                                1e6});
    table.add(Slot::joint_max,
              {"max", Type::number, {}, "The greatest, and the `angle` that a ball may lean by.", -1e6, 1e6});
    table.add(Slot::motor_speed, {"speed",
                                  Type::number,
                                  {},
                                  "Gives a hinge or a wheel a motor of so many degrees a second, or a slider one of so "
                                  "many units. 0 is a brake.",
                                  -1e5,
                                  1e5});
    table.add(Slot::motor_force,
              {"force",
               Type::number,
               {},
               "The most torque that the motor has, or for a slider force. It has no limit unless given.",
               0,
               1e15});
    table.add(Slot::frequency,
              {"frequency", Type::number, 2, "Bounces a second, of a spring or of a car on its wheels.", 0.01, 100});
    table.add(Slot::joint_damping,
              {"damping", Type::number, 0.5, "At 0 it bounces on and on, and at 1 not at all.", 0, 100});
    table.add(Slot::steer, {"steer", Type::number, 0, "In 3D, degrees that a wheel is turned to the left.", -90, 90});
    table.add(Slot::collide,
              {"collide", Type::flag, {}, "Whether the two still collide. Unless given, only on a spring or a rope."});
    table.add(Slot::breaks_at, {"breaks_at", Type::number, {}, "It breaks under a `load` above this.", 0, 1e15});
    table.add(Slot::broken, {"broken", Type::flag, false, "It holds nothing. Set it to let go."});
    table.add(Slot::joint_angle, {"angle", Type::number, 0, "Degrees that it has turned since it began."}, read_only);
    table.add(Slot::joint_distance,
              {"distance", Type::number, 0, "Between its ends. For a slider or a wheel, along its axis.", -1e15, 1e15},
              read_only);
    table.add(Slot::joint_load, {"load", Type::number, 0, "The force that it bears.", 0, 1e15}, read_only);
    // What `at`, `from` and `axis` come to in the two objects, and a hash of what those were worked out from.
    table.add(Slot::joint_stamp, {"stamp", Type::whole, {}, "", 0, 1e16}, hidden);
    table.add(Slot::own_anchor, {"own_anchor", Type::vector, Vector{}}, hidden);
    table.add(Slot::other_anchor, {"other_anchor", Type::vector, Vector{}}, hidden);
    table.add(Slot::other_axis, {"other_axis", Type::vector, Vector{}}, hidden);
    table.add(Slot::rest, {"rest", Type::orientation, Angles{}}, hidden);
    table.add(Slot::first_length, {"first_length", Type::number, 0}, hidden);
}

} // namespace

std::vector<std::string_view> mesh_choices() {
    std::vector<std::string_view> choices = shape_names();
    choices.emplace_back("mannequin");
    choices.insert(choices.end(), model_endings.begin(), model_endings.end());
    return choices;
}

std::vector<std::string_view> font_choices() {
    std::vector<std::string_view> choices{"built_in"};
    choices.insert(choices.end(), font_endings.begin(), font_endings.end());
    return choices;
}

std::vector<std::string_view> shader_choices() {
    return {shader_endings.begin(), shader_endings.end()};
}

std::vector<std::string_view> sound_choices() {
    std::vector<std::string_view> choices = stock_sound_names();
    choices.insert(choices.end(), sound_endings.begin(), sound_endings.end());
    return choices;
}

std::vector<std::string_view> picture_choices(std::vector<std::string_view> built_in) {
    built_in.insert(built_in.end(), picture_endings.begin(), picture_endings.end());
    return built_in;
}

const std::vector<Property>& built_in_properties() {
    static const std::vector<Property> all = [] {
        Builder table;
        add_basics(table);
        add_presentation(table);
        add_locomotion(table);
        add_animation(table);
        add_sprite(table);
        add_particles(table);
        table.component(Slot::unscaled, "unscaled",
                        "Exempts an object from `TimeScale`: its motion, animation, tweens, spawner, camera and `dt`.");
        add_attachment(table);
        add_body(table);
        add_joint(table);
        return table.all;
    }();
    return all;
}

} // namespace tickyard::objects
