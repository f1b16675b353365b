#include "geometry/solids.h"

#include <algorithm>

namespace tickyard {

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
        return height > 0 && std::ranges::none_of(above, [&](const Triangle* bottom) {
                   return bottom->shape == top->shape && bottom->normal.z < 0 &&
                          intersect(upwards, *bottom).value_or(infinity) <= height;
               });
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
