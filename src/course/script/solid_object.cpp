#include "course/script/solid_object.h"

#include "course/layout/layout.h"
#include "objects/space/space.h"

namespace tickyard::course {
namespace {

using objects::Slot;

/// Past every shape of a layout, and its props.
constexpr std::uint32_t first_shape = 1U << 24;

auto place_of(const SolidObjects& solids, objects::Id id) {
    return std::ranges::lower_bound(solids, id, {}, [](const auto& solid) { return solid->collider.id; });
}

} // namespace

SolidObjects gather_solid_objects(const objects::Store& store, std::span<const Vec3> places, float reach,
                                  const SolidObjects& before) {
    SolidObjects solids;
    store.for_each_with(Slot::collider, [&](const objects::Object& object) {
        const auto collider = is_solid(store, object) ? collider_of(store, object, false) : std::nullopt;
        const auto near = [&](Vec3 place) { return collider->shape.bounds().grown(reach).overlaps({place, place}); };
        if (!collider || std::ranges::none_of(places, near)) {
            return;
        }
        const std::uint16_t flags = store.flag(object, Slot::climb) ? climb_flag : 0;
        if (const auto old = place_of(before, object.id);
            old != before.end() && (*old)->collider == *collider && (*old)->flags == flags) {
            solids.push_back(*old);
            return;
        }
        std::vector<Triangle> triangles;
        add_triangles(collider->shape, first_shape + static_cast<std::uint32_t>(object.id % first_shape), flags,
                      triangles);
        solids.push_back(std::make_shared<SolidObject>(SolidObject{*collider, flags, CollisionMesh(triangles)}));
    });
    return solids;
}

const SolidObject* find_solid(const SolidObjects& solids, objects::Id id) {
    const auto found = place_of(solids, id);
    return found != solids.end() && (*found)->collider.id == id ? found->get() : nullptr;
}

const SolidObject* owner_of(const SolidObjects& solids, const Triangle* triangle) {
    const auto found = std::ranges::find_if(solids, [&](const auto& solid) {
        return !solid->mesh.triangles().empty() && solid->mesh.triangles().front().shape == triangle->shape;
    });
    return found != solids.end() ? found->get() : nullptr;
}

} // namespace tickyard::course
