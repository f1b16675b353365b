#include "geometry/polygon.h"

namespace tickyard {

std::vector<Vec3> cut_polygon(const std::vector<Vec3>& polygon, int axis, float value, float side) {
    std::vector<Vec3> kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Vec3 from = polygon[index];
        const Vec3 to = polygon[(index + 1) % polygon.size()];
        const bool inside = (from[axis] - value) * side >= 0;
        if (inside) {
            kept.push_back(from);
        }
        if (inside != ((to[axis] - value) * side >= 0)) {
            kept.push_back(mix(from, to, (value - from[axis]) / (to[axis] - from[axis])));
        }
    }
    return kept;
}

} // namespace tickyard
