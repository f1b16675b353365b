#include "objects/components/mover.h"

#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

void add_with_children(const Store& store, Id id, std::vector<Id>& ids) {
    ids.push_back(id);
    for (const Id child : store.find(id)->children) {
        add_with_children(store, child, ids);
    }
}

} // namespace

Mover::Mover(ScriptContext& of, Id its_id)
    : context(of), id(its_id), flat(of.scripts.is_flat()), gravity(or_else(Slot::gravity, 20, 0)) {
    if (const std::optional<Collider> collider = collider_of(context.store, object(), flat)) {
        shape = collider->shape;
        layers = collider->layers;
    }
    add_with_children(context.store, id, family);
    for (const Squeeze& squeeze : context.state.squeezes.value) {
        if (squeeze.body == id) {
            squeezers.push_back(squeeze.solid);
        }
    }
    rules = {.up = gravity == 0 ? Vec3{} : (flat ? Vec3{0, -1, 0} : up) * (gravity > 0 ? 1.0f : -1.0f),
             .step = static_cast<float>(or_else(Slot::step, 0.3, 0)),
             .least_floor = sin_cos(get(Slot::slope).narrow()).cos - 2e-4f,
             .bounce = get(Slot::bounce).narrow(),
             .filter = {solid_layer, family},
             .squeezers = squeezers};
    if (const Data mask = get(Slot::stopped_by); !mask.is_nil()) {
        rules.filter.also = static_cast<std::uint64_t>(mask.get<std::int64_t>());
    }
}

double Mover::or_else(Slot slot, double in_space, double on_flat) const {
    const Data value = get(slot);
    return value.is_nil() ? (flat ? on_flat : in_space) : value.number();
}

Vector Mover::position() const {
    return object().parent == 0 ? get(Slot::position).get<Vector>()
                                : widen(context.store.world_pose(object()).position);
}

} // namespace tickyard::objects
