// Procedural poses for a figure 1.8 m tall that faces +y, with its feet at the origin.
#pragma once

#include "course/view/figure.h"

namespace tickyard::course {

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

/// `seconds` drives breathing. `scale` is his height over 1.8 m.
Posture pose_of(const Body& body, const Figure& figure, float seconds, float scale);

/// From any pose to flat on his back, as `amount` goes from 0 to 1.
Posture collapsed(const Posture& pose, float amount);

} // namespace tickyard::course
