// Pushing and dragging rigid bodies.
#include "objects/api/api.h"
#include "objects/bodies/forces.h"
#include "objects/bodies/joints.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

const Object& body_at(const Store& store, const Data& reference, std::string_view caller) {
    const Object& object = store.at(reference);
    const Object* body = body_of(store, object);
    if (body == nullptr) {
        throw Error(fmt::format("{}: {} has no body", caller, object.description()),
                    object.has(Slot::locomotion) ? "add to its locomotion.velocity" : "give it body = {}");
    }
    return *body;
}

std::optional<Vec3> point_from(const Data& value) {
    return value.is_nil() ? std::nullopt : std::optional(value.get<Vector>().narrow());
}

Data push_body(ScriptContext& context, Arguments arguments) {
    apply_impulse(context, body_at(context.store, arguments[0], "Push"), arguments[1].get<Vector>(),
                  point_from(arguments[2]));
    return {};
}

Data drag_body(ScriptContext& context, Arguments arguments) {
    Store& store = context.store;
    const Object& body = store.pin(body_at(store, arguments[0], "Drag").id);
    const Pose pose = store.world_pose(body);
    if (const std::optional<Vec3> at = point_from(arguments[2]); at || body.raw(Slot::dragged_to).is_nil()) {
        const Vec3 arm = at.value_or(pose.position) - pose.position;
        const Vec3 grip = physics::reversed(pose.rotation) * (context.scripts.is_flat() ? level(arm) : arm);
        store.set(body.id, Slot::grip, approach({}, grip, 1e6f));
    }
    // It does not last, or a game that was rewound into a drag of the mouse would go on holding the body.
    constexpr double seconds = 0.5;
    store.set(body.id, Slot::dragged_to, arguments[1]);
    store.set(body.id, Slot::drag_time, arguments[1].is_nil() ? 0.0 : seconds);
    return {};
}

Data joint_ends(ScriptContext& context, Arguments arguments) {
    const Object& object = context.store.at(arguments[0]);
    const auto ends = object.has(Slot::joint) ? ends_of_joint(context.store, context.terrain, object) : std::nullopt;
    return ends ? Data(Table{{(*ends)[0], (*ends)[1]}}) : Data();
}

} // namespace

Chapter bodies_chapter() {
    return {"Rigid bodies",
            {
                {"Push",
                 {required("object", Type::object), required("impulse", Type::vector), {"at", Type::vector}},
                 "",
                 "Gives a body an impulse, which is a mass times a change of velocity. `at` is a point of the world, "
                 "and the centre of mass unless given.",
                 When::playing,
                 push_body},
                {"Drag",
                 {required("object", Type::object), {"to", Type::vector}, {"at", Type::vector}},
                 "",
                 "Pulls a body towards a point, so call it on every tick. It lets go half a second after the last "
                 "call, or at once with no point. `at` is where in the world to take hold. Without that it keeps its "
                 "hold, or takes one at the object's position.",
                 When::playing,
                 drag_body},
                {"JointEnds",
                 {required("object", Type::object)},
                 "Vector[]?",
                 "Where its joint's own end and other end are, as for drawing a rope. Nil unless the joint holds.",
                 When::running,
                 joint_ends},
            }};
}

} // namespace tickyard::objects
