#include "render/ribbons.h"

#include <array>

namespace tickyard {

std::vector<RibbonCorner> ribbons_of(std::span<const Line> lines, const Lens& lens, float near, bool only_x_ray) {
    // A line usually lies on a surface, so it is drawn a little nearer than it is.
    constexpr float nearer = 0.996f;
    const float metres_per_pixel = 2 * lens.half_size.y / 720;
    std::vector<RibbonCorner> corners;
    for (const Line& line : lines) {
        std::array ends{(line.from - lens.position) * nearer, (line.to - lens.position) * nearer};
        if (dot(ends[0], lens.forward) > dot(ends[1], lens.forward)) {
            std::swap(ends[0], ends[1]);
        }
        const float closest = dot(ends[0], lens.forward);
        const float furthest = dot(ends[1], lens.forward);
        if ((only_x_ray && !line.x_ray) || furthest <= near) {
            continue;
        }
        if (closest < near) {
            ends[0] = mix(ends[0], ends[1], (near - closest) / (furthest - closest));
        }

        // At right angles to the line as it is on the screen.
        const Vec3 normal = cross(ends[0], ends[1]);
        const Vec3 side =
            normalised(normal - lens.forward * dot(normal, lens.forward)) * (line.width * metres_per_pixel / 2);
        const Vec3 near_side = side * std::max(closest, near);
        const Vec3 far_side = side * furthest;
        for (const Vec3 offset : {ends[0] - near_side, ends[0] + near_side, ends[1] + far_side, ends[0] - near_side,
                                  ends[1] + far_side, ends[1] - far_side}) {
            corners.push_back({offset, line.colour});
        }
    }
    return corners;
}

} // namespace tickyard
