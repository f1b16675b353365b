// What casts shadows in a level, and its lamps.
#pragma once

#include "course/layout/layout.h"
#include "geometry/box_tree.h"
#include "geometry/collision_mesh.h"

namespace tickyard::course {

class LevelLights {
public:
    /// No lamps, and nothing that casts a shadow.
    LevelLights() = default;
    /// `solid` is the layout's collision. It casts the shadows too, unless meshes or `shadow=` make those differ.
    LevelLights(const Layout& layout, const CollisionMesh& solid);

    const CollisionMesh& casters() const { return solid_ != nullptr ? *solid_ : seen_; }

    /// Whether any lamplight may come to a box, directly or by a bounce.
    bool may_reach(const Bounds& box) const;

    /// On a surface, straight from the lamps. It is the mean over the samples, which are near each other.
    Vec3 direct(std::span<const Vec3> samples, Vec3 normal) const;

    /// On a surface, from the other surfaces that the lamps light.
    Vec3 bounced(Vec3 point, Vec3 normal) const;

    /// Gives each lit draw the light of the lamps that it can see.
    void shine_on(std::span<Draw> draws) const;

private:
    void add_casters(const Shape& shape, Vec3 own_colour, std::vector<Triangle>& triangles);

    /// Visits each lamp that can see a point, with its colour there and the way to it.
    void for_each_seen(Vec3 point, Vec3 normal, FunctionRef<void(Vec3 colour, Vec3 way)> visit) const;

    const CollisionMesh* solid_ = nullptr;
    CollisionMesh seen_;
    /// Of the surfaces, by the `shape` of a caster.
    std::vector<Vec3> colours_;
    std::span<const Lamp> lamps_;
    BoxTree reaches_;
};

} // namespace tickyard::course
