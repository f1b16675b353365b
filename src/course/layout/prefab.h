// Things that are put into a course together: a `define`, a room, or all that is in a file.
#pragma once

#include "course/layout/look.h"
#include "course/layout/shape.h"
#include "objects/placement.h"
#include "tickyard/sim/scene.h"

namespace tickyard::course {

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
    /// Of a target or a fighter that has a model of its own.
    std::optional<Look> look;
};

struct Goal {
    std::string name;
    Vec3 at;
    float radius = 1;
    bool exit = false;
    int line = 0;
    bool visible = true;
};

/// A light that is baked, and so casts shadows.
struct Lamp {
    Light light;
    /// Nothing within this distance of it casts a shadow, so it can be inside its own bulb.
    float radius = 0.1f;
    int line = 0;
};

struct Prefab {
    std::vector<Shape> shapes;
    std::vector<Lamp> lamps;
    std::vector<Marker> spawns;
    std::vector<Goal> goals;
    std::vector<objects::Placement> objects;

    /// Of its shapes and its lamps. It is a point at the origin if it has neither.
    Bounds bounds() const;
};

/// The same things, taken as local to a frame.
Prefab placed(Prefab prefab, const Frame& frame);

/// Stretched about the origin. Its shapes must be meshes, or upright.
Prefab scaled(Prefab prefab, Vec3 scale);

} // namespace tickyard::course
