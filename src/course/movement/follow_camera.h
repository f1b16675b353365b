// The camera behind a player. It is state, since the stick moves the player relative to it.
#pragma once

#include "core/field_list.h"
#include "core/unhashed.h"
#include "course/movement/body.h"
#include "course/movement/tuning.h"
#include "objects/camera_rig.h"

namespace tickyard::course {

struct FollowCamera {
    /// The way it means to look. The stick is relative to this heading.
    float heading = 0;
    float pitch = 0;
    /// What it looks at.
    Vec3 focus;
    /// Where it would like to be and where it has got to, both as if nothing were in the way.
    Vec3 wanted;
    Vec3 position;
    /// 0..1: how far a sprint has eased it in.
    float sprint = 0;
    /// Ticks until it may swing by itself again, after the player turned it.
    int manual_ticks_left = 0;
    /// It changes only the picture, and where the pointer points in that.
    Unhashed<objects::CameraArm> arm;

    TICKYARD_FIELDS(heading, pitch, focus, wanted, position, sprint, manual_ticks_left, arm)
};

FollowCamera camera_behind(Vec3 feet, float heading, const Tuning& tuning);

/// Turns it round its focus at once, by degrees right and up.
void orbit(FollowCamera& camera, Vec2 look, const Tuning& tuning);

/// Moves it, and what it looks at, with no lag.
inline void carry(FollowCamera& camera, Vec3 by) {
    if (by == Vec3{}) {
        return;
    }
    camera.focus += by;
    camera.wanted += by;
    camera.position += by;
}

/// One tick, after the body has moved. `feet` is the position that it should follow.
void follow(FollowCamera& camera, const Body& body, const Intent& intent, Vec3 feet, const Tuning& tuning);

/// After `follow`.
void avoid_walls(FollowCamera& camera, Vec3 velocity, const Tuning& tuning, const Solids& solids);

/// Where it really is, pulled in front of whatever would hide the player.
Camera lens_of(const FollowCamera& camera, const Tuning& tuning, const Solids& solids);

} // namespace tickyard::course
