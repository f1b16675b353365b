// What scripts hear of rigid bodies.
#include "objects/api/api.h"
#include "objects/bodies/bodies.h"
#include "objects/lua/lua_vm.h"

namespace tickyard::objects {

void report_body_events(ScriptContext& context, const BodyEvents& events) {
    for (const auto& [a, b, impulse, point] : events.impacts) {
        // Both hear of it, even if the first to hear destroys one of them.
        for (const auto& [self, other] : {std::pair(a, b), std::pair(b, a)}) {
            for (const Slot component : context.scripts.components_with(Hook::on_impact)) {
                const Data handle = other < 0 ? context.terrain.player_handle(other)
                                              : (context.store.find(other) != nullptr ? object_handle(other) : Data());
                context.vm.call_hook(Hook::on_impact, component, std::array{self},
                                     std::array{handle, Data(static_cast<double>(impulse)), Data(point)});
            }
        }
    }
    for (const Slot component : context.scripts.components_with(Hook::on_break)) {
        context.vm.call_hook(Hook::on_break, component, events.breaks, {});
    }
}

std::vector<ColliderContact> body_touches(const ScriptContext& context, Slot component) {
    const Store& store = context.store;
    // A part speaks for its body, unless it has the component itself.
    const auto listener = [&](Id id) -> std::optional<Id> {
        const Object* part = store.find(id);
        const Object* whole = part != nullptr && !part->has(component) ? body_of(store, *part) : part;
        return whole != nullptr && whole->has(component) ? std::optional(whole->id) : std::nullopt;
    };
    const auto is_there = [&](Id id) { return id < 0 || store.find(id) != nullptr; };
    std::vector<ColliderContact> touches;
    for (const SharedImpulses* impulses : {&context.state.awake_impulses, &context.state.asleep_impulses}) {
        for (const physics::Contact& each : (*impulses)->contacts) {
            const std::optional<Id> one = listener(each.a);
            const std::optional<Id> other = listener(each.b);
            if ((one || other) && is_there(each.a) && is_there(each.b)) {
                const Id a = one.value_or(each.a);
                const Id b = other.value_or(each.b);
                touches.push_back({std::min(a, b),
                                   std::max(a, b),
                                   {a < b ? each.normal : -each.normal, std::max(-each.distance, 0.0f)}});
            }
        }
    }
    const auto pair = [](const ColliderContact& each) { return std::pair(each.a, each.b); };
    std::ranges::stable_sort(touches, {}, pair);
    touches.erase(std::ranges::unique(touches, {}, pair).begin(), touches.end());
    return touches;
}

} // namespace tickyard::objects
