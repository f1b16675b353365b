#pragma once

#include "geometry/solids.h"
#include "objects/figure/posture.h"
#include "tickyard/sim/scene.h"

namespace tickyard::objects {

struct Mannequin {
    /// Its parts take this id and up to 42 after it.
    std::uint64_t id = 0;
    Vec3 feet;
    float heading = 0;
    /// Its height over 1.8 m.
    float scale = 1;
    Colour colour;
    Posture pose;
};

/// Adds its jointed body, lit to match the place where it stands, and its contact shadow.
void draw_mannequin(Scene& scene, const Mannequin& mannequin, const Solids& solids, bool sun_shadows);

/// The same in a few dozen triangles, for the back of a crowd.
void draw_peg(Scene& scene, const Mannequin& mannequin);

} // namespace tickyard::objects
