// One solid of a course: a box, a round shape, or a mesh from a file.
#pragma once

#include "assets/model_surfaces.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {

inline constexpr std::uint16_t player_climb_flag = 0x4;
inline constexpr std::uint16_t climb_flag = 0x80;
inline constexpr std::uint16_t camera_ignores_flag = 0x200;

inline constexpr int concrete_material = 5;
inline constexpr int fence_material = 30;

/// A place and three turns, in degrees. A thing is rolled about its y axis, then pitched about its x axis, and then
/// turned about the upright.
struct Frame {
    Vec3 at;
    float yaw = 0;
    float pitch = 0;
    float roll = 0;

    bool is_tilted() const { return pitch != 0 || roll != 0; }

    /// Exact for right angles, so that what is flush stays flush.
    Affine matrix() const;
    Rotation rotation() const;
};

/// Where something that is local to `outer` ends up.
Frame operator*(const Frame& outer, const Frame& inner);

/// The surfaces of a shape that comes from a file, in its own axes. A null paint means the shape's own texture.
class ShapeMesh {
public:
    /// If it is `convex`, a cut leaves it closed.
    ShapeMesh(std::vector<ModelSurface> of, bool is_convex);

    const std::vector<ModelSurface> surfaces;
    const bool convex;
    Bounds bounds;
    std::size_t triangles = 0;
    bool any_drawn = false;

    /// What the mouse can hit. It is made when it is first asked for.
    const UnitMesh& for_picking() const;

private:
    mutable std::once_flag made_;
    mutable std::optional<UnitMesh> for_picking_;
};

enum class ShapeKind : std::uint8_t { box, ramp, stairs, cylinder, capsule, sphere, mesh, brush, terrain };

constexpr std::array<std::string_view, 9> names_of(ShapeKind /*unused*/) {
    return {"box", "ramp", "stairs", "cylinder", "capsule", "sphere", "mesh", "brush", "terrain"};
}

constexpr bool is_round(ShapeKind kind) {
    return kind >= ShapeKind::cylinder && kind <= ShapeKind::sphere;
}

struct Shape {
    static constexpr int no_texture = -1;

    ShapeKind kind = ShapeKind::box;
    /// The middle of its footprint, at its bottom. For a mesh, its origin.
    Vec3 at;
    /// Width, depth and height before it is turned. For a mesh, what each of its axes is multiplied by.
    Vec3 size{1, 1, 1};
    float yaw = 0;
    /// The steps of stairs, or the segments round a round shape.
    int divisions = 1;

    /// A place in `Layout::textures`.
    int texture = 0;
    float uv = 1;
    Vec3 tint{1, 1, 1};
    bool glow = false;

    bool solid = true;
    std::uint16_t flags = 0;
    int material = concrete_material;
    int area = 1;
    std::string tag;
    int line = 0;

    float pitch = 0;
    float roll = 0;
    std::shared_ptr<const ShapeMesh> mesh;
    /// The boxes that have been taken out of it, in order.
    std::vector<Convex> cuts;
    /// Its line is in a `define`, and so does not say where it is.
    bool in_part = false;
    /// It stands in for the missing file that its tag names.
    bool stands_in = false;
    /// Whether it casts one, if that does not follow from `solid`.
    std::optional<bool> shadow;

    Frame frame() const { return {at, yaw, pitch, roll}; }
    /// From a mesh's own axes to the world's.
    Affine mesh_matrix() const { return frame().matrix() * Affine::of({.scale = size}); }

    /// Before it is turned and put at `at`.
    Bounds own_bounds() const;
    /// The box that it fills, or that holds it.
    Convex box() const;
    Vec3 centre() const { return box().centre; }

    /// Whether it is as its line's numbers say: upright and whole.
    bool is_plain() const { return !mesh && !frame().is_tilted() && cuts.empty() && !in_part; }
};

/// The same shape and cuts, taken as local to a frame.
Shape placed(Shape shape, const Frame& frame);

} // namespace tickyard::course
