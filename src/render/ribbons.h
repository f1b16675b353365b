#pragma once

#include "sim/lens.h"

#include <span>

namespace tickyard {

struct RibbonCorner {
    /// From the camera.
    Vec3 offset;
    Colour colour;
};

/// Lines as triangles that face the camera, since OpenGL ES draws lines only one pixel wide. `near` is the distance
/// in front of which nothing is drawn.
std::vector<RibbonCorner> ribbons_of(std::span<const Line> lines, const Lens& lens, float near, bool only_x_ray);

} // namespace tickyard
