#include "objects/components/mover.h"

#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

void add_with_children(const Store& store, Id id, std::vector<Id>& ids) {
    ids.push_back(id);
    for (const Id child : store.find(id)->children()) {
        add_with_children(store, child, ids);
    }
}

float least_floor_of(float slope) {
    // Nearly all have the default, and a cosine would be a twentieth of a move.
    static const float usual = sin_cos(45).cos;
    return (slope == 45 ? usual : sin_cos(slope).cos) - 2e-4f;
}

} // namespace

Mover::Mover(ScriptContext& of, Id its_id)
    : context(of), id(its_id), object(of.store.pin(its_id)), flat(of.scripts.is_flat()), dt(of.dt_of(object)) {
    gravity = or_else(Slot::gravity, 20, 0);
    if (const std::optional<Collider> collider = collider_of(context.store, object, flat)) {
        shape = collider->shape;
        layers = collider->layers;
    }
    if (!object.children().empty()) {
        add_with_children(context.store, id, group_);
        family = group_;
    }
    for (const Squeeze& squeeze : context.state.squeezes.value) {
        if (squeeze.body == id) {
            squeezers.push_back(squeeze.solid);
        }
    }
    rules = {.up = gravity == 0 ? Vec3{} : (flat ? Vec3{0, -1, 0} : up) * (gravity > 0 ? 1.0f : -1.0f),
             .step = static_cast<float>(or_else(Slot::step, 0.3, 0)),
             .least_floor = least_floor_of(context.store.number(object, Slot::slope)),
             .bounce = context.store.number(object, Slot::bounce),
             .filter = {solid_layer, family},
             .squeezers = squeezers};
    if (const Data& mask = get(Slot::stopped_by); !mask.is_nil()) {
        rules.filter.also = static_cast<std::uint64_t>(mask.get<std::int64_t>());
    }
}

const Data& Mover::follow_binding(Slot slot) const {
    return followed_.emplace_front(context.store.get(object, slot));
}

Id Mover::goal_id() const {
    const Data& goal = get(Slot::goal);
    if (!goal.is_text()) {
        return goal.get<Id>();
    }
    const auto named = context.store.names().find(goal.text());
    return named != context.store.names().end() ? named->second : 0;
}

Vector Mover::position() const {
    return object.parent == 0 ? context.store.vector(object, Slot::position)
                              : widen(context.store.world_pose(object).position);
}

} // namespace tickyard::objects
