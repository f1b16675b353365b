// Shapes that move during a tick, and when they meet.
#pragma once

#include "core/function_ref.h"
#include "geometry/collider_set.h"

namespace tickyard {

/// Where a collider was all through one tick. From each stop to the next it moves straight, and does not turn.
struct Trail {
    struct Stop {
        /// From 0 to 1.
        float time = 0;
        Convex shape;
    };

    ColliderId id = 0;
    std::uint64_t layers = 1;
    /// In order of time, and never empty. With one it stood still.
    std::vector<Stop> stops;
    /// It was not at its first stop when the last tick ended: it has been made there, or put there.
    bool appeared = false;

    static Trail standing(const Collider& collider) { return {collider.id, collider.layers, {{0, collider.shape}}}; }
    static Trail straight(const Collider& from, const Convex& to) {
        return {from.id, from.layers, {{0, from.shape}, {1, to}}};
    }

    Convex at(float time) const;
    const Convex& first() const { return stops.front().shape; }
    const Convex& last() const { return stops.back().shape; }
    Bounds bounds() const;
};

struct FirstOverlap {
    float time = 0;
    /// From the first shape to the second.
    Vec3 normal;
};

/// When two trails first overlap, going by their relative motion. Shapes that only touch do not.
std::optional<FirstOverlap> first_overlap(const Trail& a, const Trail& b);

/// A body that a moving solid may have to push.
struct PushedBody {
    Convex shape;
    /// Zero for one with no gravity, to which nothing is a floor.
    Vec3 up;
    /// The cosine of its steepest floor.
    float least_floor = 0.707f;
    /// Moves it by as much of this as there is room for, and returns how far it went.
    FunctionRef<Vec3(Vec3)> move;
};

/// Pushes a standing body ahead of a solid, however fast that goes. A floor lifts it straight up. With `only_lifts` the
/// solid is a one-way platform. Returns false if the body had no room, and has been left inside the solid.
bool push_ahead(const Trail& solid, bool only_lifts, PushedBody body);

} // namespace tickyard
