// What to draw, as data. The renderer knows no kind of game, and a game knows no renderer.
#pragma once

#include "tickyard/core/image.h"
#include "tickyard/core/mesh.h"

#include <array>
#include <memory>
#include <optional>
#include <string>

namespace tickyard {

/// A ball of radius 1, about the origin.
const std::shared_ptr<const Mesh>& ball_mesh();

/// A box of side 1 that stands on the origin.
const std::shared_ptr<const Mesh>& box_mesh();

enum class Shading : std::uint8_t {
    /// The vertices already hold the sun and the ambient light.
    baked,
    /// Lit by the scene's sun and ambient light. With an alpha below 1 it is see-through.
    lit,
    /// Unlit and see-through, by the tint's alpha.
    glass,
    /// Unlit.
    glow,
};

struct Draw {
    /// Draws with the same id in two ticks are blended. 0 is for what does not move.
    std::uint64_t id = 0;
    std::shared_ptr<const Mesh> mesh;
    /// Repeats. May be null.
    std::shared_ptr<const Image> texture;
    Transform transform;
    Colour tint;
    Shading shading = Shading::lit;
    /// How much of the sun reaches a lit draw, 0..1.
    float sunlight = 1;
    /// Unless it is baked or see-through.
    bool casts_shadow = true;
    /// The texture repeats every metre at any scale, whatever the vertices say.
    bool texture_by_metre = false;
    /// The part of the texture that is used, as shares of it.
    Vec2 texture_corner;
    Vec2 texture_size{1, 1};
    /// Null for the default one.
    std::shared_ptr<const Material> material;
    /// It must be there if the mesh has weights.
    std::shared_ptr<const Skeleton> skeleton;
    /// The light of a level's baked lamps on a lit draw, and the way to them. That is shorter if they are all round it.
    Vec3 lamplight;
    Vec3 to_lamps;
    /// It is held by the viewer, so no wall hides it.
    bool on_top = false;
    /// It is part of the level itself.
    bool scenery = false;
    /// It is part of a body that fades as a whole, so that only the nearest of its surfaces shows.
    bool fading = false;
};

/// A point light or a spot light. It casts no shadows.
struct Light {
    std::uint64_t id = 0;
    Vec3 position;
    Vec3 colour{1, 1, 1};
    /// Where it has faded to nothing.
    float range = 6;
    /// In 3D, it shines in a cone of this whole angle round a unit direction.
    float angle = 360;
    Vec3 direction = down;
};

class Recording;

struct Clip {
    int rate = 44100;
    /// 1 or 2.
    int channels = 1;
    /// Left and right take turns.
    std::vector<std::int16_t> samples;
    /// In place of `samples`: a long file that is decoded as it plays.
    const Recording* stream = nullptr;
};

struct Sound {
    /// One in a scene starts when its id comes and stops when it goes.
    std::uint64_t id = 0;
    std::shared_ptr<const Clip> clip;
    /// With none it is the same everywhere.
    std::optional<Vec3> position;
    /// From the listener to where it has faded to nothing.
    float range = 30;
    float volume = 1;
    float pitch = 1;
    bool loop = false;
    /// Seconds. One in a scene starts this far in, so that it is in its place after a load or a rewind.
    float played = 0;
    /// One in a scene follows the player's volume for music, unless it has a position or this is set.
    bool is_effect = false;
};

/// A soft dark spot straight under something.
struct Shadow {
    std::uint64_t id = 0;
    Vec3 centre;
    float radius = 0.5f;
    float strength = 0.5f;
    /// The ground it falls on, three corners a triangle.
    std::vector<Vec3> ground;
};

/// For showing what is otherwise unseen: paths, rays and outlines.
struct Line {
    Vec3 from;
    Vec3 to;
    Colour colour;
    /// In an overlay's pixels, at any distance.
    float width = 1.5f;
    /// It shows faintly through whatever is in front of it.
    bool x_ray = false;
};

struct Camera {
    Vec3 position;
    float heading = 0;
    float pitch = 0;
    /// From the bottom of the picture to its top, in degrees.
    float field_of_view = 55;
    /// Changes when the camera or what it follows jumps. Ticks on either side of a cut are not blended.
    std::uint32_t cut = 0;
    /// Zero in 3D. In a flat game, the size of its picture: the world is then pixels with y down, `position` is the
    /// point at the middle, and `zoom` enlarges it.
    Vec2 pixels;
    float zoom = 1;
    /// The point of a flat picture that the pointer counts from.
    Vec2 pointer_origin;
    /// A flat picture is made as large as fits, and not only a whole number of times its size.
    bool scales_to_fit = false;
};

/// The light and the air. The defaults are a clear afternoon.
struct Atmosphere {
    /// The background, and the fog's colour. In 3D it is the colour at the horizon.
    Vec3 sky{0.62f, 0.72f, 0.84f};
    /// The way the light travels; any length.
    Vec3 sun_direction{-0.5f, 0.45f, -0.74f};
    Vec3 sun_colour{0.62f, 0.58f, 0.50f};
    Vec3 ambient_sky{0.36f, 0.40f, 0.48f};
    Vec3 ambient_ground{0.20f, 0.19f, 0.18f};
    float fog_start = 80;
    /// Nothing is drawn beyond it.
    float fog_end = 220;
    /// The sky's colour straight up. Without one it is a deeper shade of `sky`.
    std::optional<Vec3> zenith;
    /// An equirectangular picture of the whole sky, whose middle is towards +y. Fog keeps to the two colours.
    std::shared_ptr<const Image> panorama;
};

/// A place on the screen: `offset` from the point `anchor`, which runs from (0, 0) at the top left to (1, 1). Offsets
/// and sizes are the pixels of a 1280 x 720 screen, and scale with the real one.
struct ScreenPoint {
    Vec2 anchor;
    Vec2 offset;
};

struct Effects;
struct Font;

struct Panel {
    /// Its top left corner.
    ScreenPoint at;
    Vec2 size;
    Colour colour;
    float corner_radius = 0;
    /// Degrees clockwise, about its middle.
    float angle = 0;
    /// With one, it shows those pixels of it, crisply and tinted. A negative size mirrors them.
    std::shared_ptr<const Image> image;
    Vec2 source;
    Vec2 source_size;
    /// As for a draw, among a scene's sprites.
    std::uint64_t id = 0;
    /// Its image is a painting, whose pixels are blended and not kept crisp.
    bool smooth = false;
    /// Above 0, a panel with no image is only a rim of this width.
    float outline = 0;
    /// Null for most.
    std::shared_ptr<const Effects> effects;
};

enum class Align : std::uint8_t { left, centre, right };

/// One line of UTF-8.
struct Text {
    /// The middle of the line's height, at its left, centre or right.
    ScreenPoint at;
    std::string text;
    float size = 18;
    Colour colour;
    Align align = Align::left;
    /// A dark edge, so that it reads on any background.
    bool outlined = false;
    /// Null for the built-in one.
    std::shared_ptr<const Font> font;
    /// Above 0, the letters have a rim of this width.
    float outline = 0;
    Colour outline_colour{0, 0, 0};
    /// How many of its bytes are drawn. The rest still take their room.
    std::size_t shown = std::string::npos;
    /// Null for most.
    std::shared_ptr<const Effects> effects;
};

/// How a colour is put over what is already there.
enum class BlendMode : std::uint8_t { normal, add, multiply, screen };

/// GLSL that defines `vec4 effect(vec2 uv)`, and the values of its uniforms.
struct ShaderCall {
    struct Uniform {
        std::string name;
        std::array<float, 4> value{};

        bool operator==(const Uniform&) const = default;
    };

    /// For messages.
    std::string file;
    /// Null for none.
    std::shared_ptr<const std::string> source;
    std::vector<Uniform> uniforms;

    bool operator==(const ShaderCall&) const = default;
};

/// What few panels and texts need, kept apart so that the others stay small.
struct Effects {
    struct Box {
        ScreenPoint at;
        Vec2 size;
    };

    BlendMode blend = BlendMode::normal;
    /// Its colours are moved towards this one, by this one's alpha.
    Colour flash{1, 1, 1, 0};
    /// It keeps its full colour in any light.
    bool glow = false;
    /// Where a step to the right and a step down lead. They turn and stretch it about a panel's middle, or a text's
    /// `at`.
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    /// It is drawn only where it is inside all of these.
    std::vector<Box> clips;

    // The rest are for panels only.

    /// The left, top, right and bottom borders of a nine-slice, in the image's pixels, and how large one of those is.
    std::array<float, 4> slice{};
    Vec2 slice_scale{1, 1};
    ShaderCall shader;
    /// The panel fills the picture, and its shader's image is all that has been drawn before it.
    bool backdrop = false;
    /// In place of the rectangle: a polygon, whose corners count from the panel's middle.
    std::vector<Vec2> polygon;
    /// In place of the rectangle: a line of text at the panel's corner. This puts text among a world's sprites.
    std::optional<Text> text;
};

/// Flat things over the picture: its panels in order, then its text.
struct Overlay {
    std::vector<Panel> panels;
    std::vector<Text> texts;
    /// Its anchors and units are those of a flat game's picture, not the screen's.
    bool in_picture = false;
    /// The smallest screen that it fits on, in its own units. On a screen so small that text would be hard to read,
    /// an overlay that needs less than 1280 x 720 is shrunk less, as far as this allows.
    Vec2 least_screen{1280, 720};
};

/// Something in the picture that can be clicked. A phone lists these beside the picture, as buttons for a finger.
struct TapTarget {
    /// A `caption` cannot be pressed, and says what the buttons after it are for.
    enum class State : std::uint8_t { normal, chosen, disabled, caption };

    std::string label;
    /// Where a click would press it, in the units of `Pointer`.
    Vec2 pointer;
    State state = State::normal;
    std::optional<Colour> swatch;
};

/// An overlay that is pinned to a point of the world. That point stands in for every anchor.
struct Label {
    std::uint64_t id = 0;
    Vec3 position;
    Overlay overlay;
    /// In 3D it covers the labels before it, however near they are.
    bool in_order = false;
};

/// A panel in a 3D world, whose size is in metres. It faces the camera, and whatever is nearer hides it.
struct Billboard {
    std::uint64_t id = 0;
    /// Of its middle.
    Vec3 position;
    Panel panel;
};

struct Scene {
    Camera camera;
    Atmosphere atmosphere;
    std::vector<Draw> draws;
    std::vector<Shadow> shadows;
    /// Draws cast shadows from the sun up to about this far from the camera. At 0 none does.
    float shadow_reach = 0;
    std::vector<Light> lights;
    std::vector<Line> lines;
    /// A flat game's world, from the back to the front. Their offsets are places in it.
    std::vector<Panel> sprites;
    std::vector<Label> labels;
    std::vector<Sound> sounds;
    /// Where sounds are heard from, if not from the camera. Left and right are always the camera's.
    std::optional<Vec3> listener;
    /// Each covers the one before.
    std::vector<Overlay> overlays;
    std::vector<Billboard> billboards;
    /// In a flat game, the light on its sprites, to which `lights` add. Without it that is white.
    std::optional<Vec3> flat_ambient;
    /// These are wanted only if `Viewer::lists_targets`.
    std::vector<TapTarget> targets;
};

} // namespace tickyard
