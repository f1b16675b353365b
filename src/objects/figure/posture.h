// Procedural poses for a figure 1.8 m tall that faces +y, with its feet at the origin.
#pragma once

#include "core/field_list.h"
#include "tickyard/core/vector.h"

#include <array>

namespace tickyard::objects {

/// Bone lengths, m.
namespace bones {
inline constexpr float thigh = 0.43f;
inline constexpr float shin = 0.42f;
inline constexpr float ankle = 0.08f;
inline constexpr float waist = 0.08f;
inline constexpr float spine = 0.44f;
inline constexpr float upper_arm = 0.29f;
inline constexpr float forearm = 0.27f;
inline constexpr float standing_hips = thigh + shin + ankle;
} // namespace bones

/// An arm or a leg, in degrees from hanging straight down.
struct Limb {
    /// Forwards.
    float swing = 0;
    /// Away from the body.
    float spread = 0;
    /// The elbow or the knee.
    float bend = 0;
};

struct Posture {
    Vec3 hips{0, 0, bones::standing_hips};
    /// Degrees. The whole body tips forwards and rolls to its left; the chest leans and twists on top of that.
    float tip = 0;
    float roll = 0;
    float lean = 0;
    float twist = 0;
    float nod = 0;
    /// Left, then right.
    std::array<Limb, 2> arms{};
    std::array<Limb, 2> legs{};
};

/// What animation remembers from one tick to the next. It is state so that a rewind shows the very same poses.
struct Figure {
    /// How far through a pair of steps the figure is, 0..1.
    float stride = 0;
    /// The figure's speed, smoothed.
    float pace = 0;
    /// 0..1: how much of the pose is the airborne one, and how far a landing has bent the knees.
    float air = 0;
    float squat = 0;
    /// Degrees that the figure leans into a turn.
    float bank = 0;
    /// How far the figure is drawn above its feet. A step moves the feet at once, and this makes it seem gradual.
    float lag = 0;

    TICKYARD_FIELDS(stride, pace, air, squat, bank, lag)
};

/// Metres that a pair of steps covers. Faster is partly longer steps and partly more of them.
constexpr float stride_length(float pace) {
    return 1.0f + 0.36f * pace;
}

Limb blended(const Limb& a, const Limb& b, float t);
Posture blended(const Posture& a, const Posture& b, float t);

/// Standing, walking and running are one cycle whose swing grows with the pace. `seconds` drives breathing.
Posture on_foot(const Figure& figure, float seconds);

Posture in_the_air(float rising_speed, const Figure& figure);

/// Blends any pose into lying flat on the back, as `amount` goes from 0 to 1.
Posture collapsed(const Posture& pose, float amount);

} // namespace tickyard::objects
