// Collide-and-slide for any shape, flat or not.
#pragma once

#include "objects/space/space.h"

namespace tickyard::objects {

struct SliderRules {
    /// Zero for what has no gravity, to which nothing is a floor.
    Vec3 up;
    float step = 0;
    /// The cosine of the steepest floor.
    float least_floor = 0.707f;
    /// The share of its speed into a surface that it comes away with.
    float bounce = 0;
    ColliderFilter filter;
    /// Solids that it is not to be pushed out of.
    std::span<const Id> squeezers;
};

/// One shape on its way. It moves nothing in the store.
class Slider {
public:
    Slider(Space& space, const Convex& shape, const SliderRules& rules) : space_(space), start_(shape), rules_(rules) {}

    /// Looks once at all that `push_out` and such a `move` could meet, so that they need ask nothing if there is none.
    void look_ahead(Vec3 by, bool was_grounded);

    /// Leaves whatever it is inside, by the shortest way.
    void push_out();

    /// With `was_grounded` it climbs steps and keeps to the floor. What stops it is taken out of `velocity`.
    void move(Vec3 by, bool was_grounded);

    /// How far it has gone.
    Vec3 moved;
    /// How far it had gone each time that it was turned aside.
    std::vector<Vec3> turns;
    Vec3 velocity;
    std::optional<CastHit> ground;
    /// The last thing that it met and could not stand on.
    std::optional<CastHit> wall;

private:
    bool is_floor(const CastHit& hit) const {
        return rules_.up != Vec3{} && dot(hit.normal, rules_.up) >= rules_.least_floor;
    }

    /// Goes until something is in the way, and leaves in `by` what it could not do.
    std::optional<CastHit> advance(Vec3& by);
    std::optional<CastHit> land_on_one_way(const Convex& shape, Vec3 by);
    void slide(Vec3 by, bool level_part);
    void step_up(Vec3 from, Vec3 by, Vec3 velocity_before);
    bool settle(float depth);

    Space& space_;
    Convex start_;
    const SliderRules& rules_;
    bool is_alone_ = false;
};

} // namespace tickyard::objects
