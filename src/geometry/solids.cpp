#include "geometry/solids.h"

#include <algorithm>

namespace tickyard {
namespace {

/// Whether the first of a shape's faces below a point is turned down. A two-sided surface may be a mere sheet, and
/// nothing is inside one of those.
bool has_bottom_under(const Solids& solids, std::uint32_t shape, Vec3 point) {
    float nearest = infinity;
    bool is_bottom = false;
    for (const Triangle* each : NearbyTriangles(solids, {point + down * 1e6f, point})) {
        const float depth =
            intersect({.origin = point, .direction = down, .hit_backs = true}, *each).value_or(infinity);
        if (each->shape == shape && depth < nearest) {
            nearest = depth;
            is_bottom = each->normal.z < 0;
        }
    }
    return is_bottom;
}

} // namespace

std::optional<Hit> Solids::cast(Ray ray) const {
    std::optional<Hit> first;
    for (const CollisionMesh* mesh : meshes_) {
        const std::optional<Hit> hit = mesh->cast(ray);
        if (hit && (!first || hit->at < first->at)) {
            first = hit;
            ray.length = hit->at;
        }
    }
    return first;
}

bool Solids::blocks(const Ray& ray) const {
    return std::ranges::any_of(meshes_, [&](const CollisionMesh* mesh) { return mesh->blocks(ray); });
}

std::optional<Hit> Solids::sweep(const Capsule& capsule, Vec3 move, std::uint16_t ignore) const {
    std::optional<Hit> first;
    for (const CollisionMesh* mesh : meshes_) {
        const std::optional<Hit> hit = mesh->sweep(capsule, move, ignore);
        if (hit && (!first || hit->at < first->at)) {
            first = hit;
        }
    }
    return first;
}

const Triangle* Solids::enclosing(Vec3 point) const {
    // Shapes overlap and stack, so each is judged alone: from inside one, the first of its faces above is a top.
    const Ray upwards{.origin = point, .direction = up, .hit_backs = true};
    const NearbyTriangles above(*this, {point, point + up * 1e6f});
    const auto found = std::ranges::find_if(above, [&](const Triangle* top) {
        const float height = top->normal.z > 0 ? intersect(upwards, *top).value_or(0) : 0;
        const auto is_between = [&](const Triangle* bottom) {
            return bottom->shape == top->shape && bottom->normal.z < 0 &&
                   intersect(upwards, *bottom).value_or(infinity) <= height;
        };
        return height > 0 && std::ranges::none_of(above, is_between) &&
               (!top->two_sided() || has_bottom_under(*this, top->shape, point));
    });
    return found != above.end() ? *found : nullptr;
}

void NearbyTriangles::gather(const Solids& solids, const Bounds& box) {
    triangles_.clear();
    triangles_.reserve(usual_most);
    for (const CollisionMesh* mesh : solids.meshes()) {
        const std::ptrdiff_t before = std::ssize(triangles_);
        visit_box(mesh->tree(), box, [&](std::uint32_t index) {
            triangles_.push_back(&mesh->triangles()[index]);
            return true;
        });
        std::sort(triangles_.begin() + before, triangles_.end());
    }
}

} // namespace tickyard
