// A .layout file as data, with every default filled in and every `repeat` unrolled.
#pragma once

#include "core/source_text.h"
#include "course/movement/tuning.h"
#include "objects/placement.h"
#include "tickyard/sim/scene.h"

namespace tickyard::course {

inline constexpr float farthest_coordinate = 10'000;
inline constexpr std::size_t most_shapes = 100'000;
inline constexpr std::size_t most_triangles = 12'000'000;
inline constexpr std::size_t most_dummies = 1'000;

inline constexpr int usual_money = 20;

/// Of a target, or else a fighter.
constexpr int usual_health(bool passive) {
    return passive ? 600 : 1400;
}

inline constexpr std::uint16_t player_climb_flag = 0x4;
inline constexpr std::uint16_t climb_flag = 0x80;
inline constexpr std::uint16_t camera_ignores_flag = 0x200;

inline constexpr int concrete_material = 5;
inline constexpr int fence_material = 30;

enum class ShapeKind : std::uint8_t { box, ramp, stairs, cylinder, capsule, sphere };

constexpr std::array<std::string_view, 6> names_of(ShapeKind /*unused*/) {
    return {"box", "ramp", "stairs", "cylinder", "capsule", "sphere"};
}

struct Shape {
    static constexpr int no_texture = -1;

    ShapeKind kind = ShapeKind::box;
    /// The middle of its footprint, at its bottom.
    Vec3 at;
    /// Width, depth and height before the yaw, whatever the kind.
    Vec3 size{1, 1, 1};
    float yaw = 0;
    /// The steps of stairs, or the segments round a round shape.
    int divisions = 1;

    /// A place in `Layout::textures`.
    int texture = 0;
    float uv = 1;
    Vec3 tint{1, 1, 1};

    bool solid = true;
    std::uint16_t flags = 0;
    int material = concrete_material;
    int area = 1;
    std::string tag;
    int line = 0;

    Vec3 centre() const { return at + up * (size.z / 2); }
};

struct Texture {
    std::string name;
    /// A PNG; empty for a generated grid.
    std::string file;
    /// The grid's colour, or that of the grid that stands in for a missing file.
    Vec3 colour;
    int line = 0;
};

/// A spawn, a view, a target or a fighter.
struct Marker {
    std::string name;
    Vec3 at;
    float heading = 0;
    float pitch = 0;
    int health = 0;
    int money = 0;
    /// 0 for one that was not written but filled in.
    int line = 0;
};

struct Goal {
    std::string name;
    Vec3 at;
    float radius = 1;
    bool exit = false;
    int line = 0;
};

struct Forbid {
    std::string name;
    Shape box;
};

struct BakeSettings {
    bool shadows = true;
    bool occlusion = true;
    float occlusion_radius = 1.5f;
    float occlusion_strength = 0.65f;
    /// The longest edge between two lit vertices.
    float edge = 1;
};

struct Layout {
    SourceText source;
    std::string title;
    std::string id;
    Atmosphere atmosphere;
    BakeSettings bake;
    Tuning tuning;

    /// None of these three is ever empty.
    std::vector<Texture> textures;
    std::vector<Marker> spawns;
    std::vector<Marker> views;

    std::vector<Marker> targets;
    std::vector<Marker> fighters;
    std::vector<Goal> goals;
    std::vector<Forbid> forbids;
    std::vector<objects::ScriptName> scripts;
    /// The file of a `moves` line.
    std::optional<objects::ScriptName> moves;
    std::vector<objects::Placement> objects;
    std::vector<Shape> shapes;
};

/// Reports every mistake. After an error the result is only good for finding more of them.
Layout parse_layout(SourceText source, Diagnostics& diagnostics);

} // namespace tickyard::course
