// A .layout file as data, with every default filled in and every `repeat`, `place` and `include` unrolled.
#pragma once

#include "core/source_text.h"
#include "course/layout/prefab.h"
#include "course/movement/tuning.h"

#include <deque>

namespace tickyard::course {

inline constexpr float farthest_coordinate = 10'000;
inline constexpr std::size_t most_shapes = 100'000;
inline constexpr std::size_t most_triangles = 12'000'000;
inline constexpr std::size_t most_lamps = 5'000;
inline constexpr std::size_t most_dummies = 1'000;

inline constexpr int usual_money = 20;

/// Of a target, or else a fighter.
constexpr int usual_health(bool passive) {
    return passive ? 600 : 1400;
}

struct Texture {
    std::string name;
    /// A PNG; empty for a generated grid.
    std::string file;
    /// The grid's colour, or that of the grid that stands in for a missing file, or the picture's mean.
    Vec3 colour;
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
    /// Multiplies the lamplight that reaches a surface by way of another.
    float bounce = 1;
};

using Prefabs = std::map<std::string, std::shared_ptr<const Prefab>, std::less<>>;

struct Layout {
    SourceText source;
    /// The files of its `include` lines. Their lines are numbered on from its own, in this order.
    std::deque<SourceText> included;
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
    std::vector<Lamp> lamps;
    std::optional<Look> player_look;
    std::optional<Look> fighters_look;

    /// What `place` can name, and what has been read from other files. An editor reads single lines against these.
    Prefabs parts;
    Prefabs imports;

    /// Of a line, in whichever file it is.
    Place place(int line) const;
    std::string statement(int line) const;
};

/// Reports every mistake. After an error the result is only good for finding more of them. Without `files`, a line that
/// names one is only checked.
Layout parse_layout(SourceText source, Diagnostics& diagnostics, Files* files = nullptr, AssetCache* assets = nullptr);

} // namespace tickyard::course
