// Rigid bodies, as a system of the tick.
#pragma once

#include "objects/simulation.h"

namespace tickyard::objects {

/// What the components' hooks are told of at the end of the tick.
struct BodyEvents {
    struct Impact {
        /// A body, and what it hit: another, an object, a player or the level.
        Id a = 0;
        Id b = 0;
        float impulse = 0;
        Vec3 point;
    };

    std::vector<Impact> impacts;
    /// The objects whose joints broke.
    std::vector<Id> breaks;
};

BodyEvents run_bodies(ScriptContext& context, Environment& environment);

void report_body_events(ScriptContext& context, const BodyEvents& events);

/// Each two objects or players that rest or press on each other, one of them being a body with this component or a part
/// of one. They are in order of `a` and then of `b`.
std::vector<ColliderContact> body_touches(const ScriptContext& context, Slot component);

} // namespace tickyard::objects
