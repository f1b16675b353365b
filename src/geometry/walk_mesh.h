// What the `mesh` encoding of a passability grid asks near walls and edges: could a body have walked this line?
//
// The body is followed in short strides, over steps and slopes and off edges, so its storey is always known. A client
// that reports its height may be in the air, up to the arc of a sprinting jump. One that does not is taken to fall
// freely wherever the ground ends. There is no clock here, so time in the air is reckoned from the distance gone.
//
// The body is half as wide as the real one. That lets the straight line between two reports cut a corner which the real
// one went round, and still keeps it out of cracks.
#pragma once

#include "core/field_list.h"
#include "geometry/support.h"
#include "tickyard/geometry/grid.h"

namespace tickyard {

struct WalkRules {
    float radius = 0;
    float height = 0;
    float step = 0;
    /// The least normal z of a floor.
    float floor_z = 0;
    /// How far beyond an edge the real body still stands.
    float sole = 0;
    /// How far down it finds the ground at once, even from the air.
    float snap = 0;
    float jump = 0;
    float gravity = 0;
    float top_speed = 0;
    /// Nothing lower counts as a floor.
    float kill_z = 0;

    /// Nothing further than this from a walker, seen from above, can stop it or hold it up.
    float reach() const { return radius + 4 * walker_slop; }

    TICKYARD_FIELDS(radius, height, step, floor_z, sole, snap, jump, gravity, top_speed, kill_z)
};

/// Shapes are closed, so every floor ends at a face that is not level. Where there is no such face, a walker can
/// neither be stopped nor change its height.
inline bool is_level(const Triangle& triangle) {
    return triangle.a.z == triangle.b.z && triangle.a.z == triangle.c.z;
}

class WalkMesh {
public:
    /// Metres from the origin that any corner or rule may be.
    static constexpr float farthest = 50'000;

    /// A triangle with this flag stops nobody, though it may be stood on.
    static constexpr std::uint16_t no_wall_flag = 0x1;

    /// Throws an Error if the rules or the triangles make no sense.
    WalkMesh(const WalkRules& rules, std::span<const Triangle> triangles, std::vector<Vec3> spawns);
    WalkMesh(const WalkMesh&) = delete;
    WalkMesh& operator=(const WalkMesh&) = delete;

    /// A block of a grid file. Throws an Error if it is anything else.
    static std::shared_ptr<const WalkMesh> from_block(const Value& block);
    Value block() const;

    const WalkRules& rules() const { return rules_; }
    std::span<const Triangle> triangles() const { return mesh_.triangles(); }

    /// As `PassabilityGrid::place`.
    GridWalker place(Vec2 point, std::optional<float> z) const;

    /// Whether a walker that reports this height is still on the floor that it was on.
    static bool stays_down(const GridWalker& walker, std::optional<float> z);

    /// Whether a reported height is about where the walker has got to, and not through a floor or above any jump.
    bool agrees(const GridWalker& walker, float z) const;

    /// For one that is put back in the air, where it might be refused again for ever: lets it drop by its own height.
    void let_down(GridWalker& walker) const;

    /// Moves the walker and returns true, or returns false and leaves it part of the way.
    bool walk(GridWalker& walker, Vec2 to, std::optional<float> z) const;

private:
    Bounds column_over(Vec2 from, Vec2 to) const;
    float height_in_air(const GridWalker& walker, std::optional<float> z) const;
    bool stride(const NearbyTriangles& near, GridWalker& walker, Vec2 to, std::optional<float> z) const;
    float floor_under(const NearbyTriangles& near, Vec3 feet, float rise, bool may_overhang) const;

    WalkRules rules_;
    CollisionMesh mesh_;
    std::array<const CollisionMesh*, 1> meshes_{&mesh_};
    std::vector<Vec3> spawns_;
};

} // namespace tickyard
