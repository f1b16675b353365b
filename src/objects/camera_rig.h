// How a camera follows, keeps inside a level, shakes and fades, for every kind of game. A kind chooses only its target.
#pragma once

#include "core/field_list.h"
#include "core/function_ref.h"
#include "tickyard/sim/scene.h"

namespace tickyard::objects {

/// How a camera trails its target, on each axis.
struct Follow {
    /// Of the way to the target, in one tick. At 1 it keeps up, and near 0 it loses the target.
    float share = 1;
    /// The target may be this far from the middle before the camera moves at all.
    float dead_zone = 0;
    /// With a limit, the camera moves at this steady speed a tick, in place of easing by a share.
    float longest_step = infinity;
};

/// Where the camera is after one tick.
Vec3 follow(Vec3 camera, Vec3 target, const Follow& rule);

/// On one axis: keeps a picture that reaches `half` each way inside a level that runs from 0 to `size`. A level that is
/// smaller than the picture is centred.
template <class Number>
Number confine(Number camera, Number half, Number size) {
    return size > 2 * half ? std::clamp(camera, half, size - half) : size / 2;
}

/// Draws a camera in along the arm from what it follows, so that no wall comes between the two.
///
/// A camera that waits until something is in the way must jump past it. So this also tries the arm where it will be in
/// a moment, and starts early. It goes out again gently.
struct CameraArm {
    /// Metres that it has come in by, and that it is going to.
    float pulled = 0;
    float goal = 0;
    /// Seconds for which it keeps to that goal, until the wall that it foresaw has come.
    float hold = 0;

    /// The share of a move from a point that the camera has room for.
    using Clearance = FunctionRef<float(Vec3 from, Vec3 move)>;

    /// One tick. `velocity` is the pivot's.
    void advance(Vec3 pivot, Vec3 arm, Vec3 velocity, float dt, Clearance clearance);

    TICKYARD_FIELDS(pulled, goal, hold)
};

/// Throws the picture up to `strength` aside, another way on each tick. It is for the view, and changes no state.
void shake(Camera& camera, float strength, std::int64_t tick);

/// A shake that dies away.
struct Shake {
    float strength = 0;
    float seconds = 0;
    float seconds_left = 0;

    float present_strength() const { return seconds_left > 0 && seconds > 0 ? strength * seconds_left / seconds : 0; }
    /// Unless a stronger one is under way.
    void start(float of_strength, float for_seconds);
    void advance(float by_seconds) { seconds_left = std::max(seconds_left - by_seconds, 0.0f); }

    TICKYARD_FIELDS(strength, seconds, seconds_left)
};

/// A fade to or from black.
struct Fade {
    /// From 0 to 1, which is black.
    float dark = 0;
    float fading_to = 0;
    std::int32_t fade_left = 0;

    void start(float to, int ticks);
    void advance();
    void draw(Scene& scene) const;

    TICKYARD_FIELDS(dark, fading_to, fade_left)
};

} // namespace tickyard::objects
