#pragma once

#include "course/combat/move_table.h"
#include "objects/figure/posture.h"

namespace tickyard::course {

/// The two ends of a blow.
struct Swing {
    objects::Posture wound;
    objects::Posture landed;
};

const Swing& swing_of(Style style);

/// Left foot forward, with the fists up.
inline constexpr objects::Posture on_guard{.hips = {0, 0, 0.865f},
                                           .lean = 10,
                                           .twist = -14,
                                           .nod = 2,
                                           .arms = {{{42, 8, 112}, {26, 10, 128}}},
                                           .legs = {{{30, 7, 30}, {-6, 8, 26}}}};

/// Kneeling over someone who is lying down.
inline constexpr objects::Posture astride{.hips = {0, -0.02f, 0.44f},
                                          .lean = 26,
                                          .nod = 14,
                                          .arms = {{{58, 6, 16}, {20, 16, 110}}},
                                          .legs = {{{26, 26, 116}, {26, 26, 116}}}};

/// The pose of holding someone in front with both hands.
inline constexpr objects::Posture gripping{.hips = {0, 0.04f, 0.86f},
                                           .lean = 14,
                                           .arms = {{{82, -2, 24}, {82, -2, 24}}},
                                           .legs = {{{30, 8, 30}, {-14, 8, 18}}}};

} // namespace tickyard::course
