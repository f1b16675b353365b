#include "objects/api/api.h"
#include "objects/components/systems.h"
#include "objects/components/touch_tracker.h"
#include "objects/lua/lua_vm.h"

namespace tickyard::objects {
namespace {

Data handle_of(const ScriptContext& context, Id id) {
    return id < 0 ? context.terrain.player_handle(id) : object_handle(id);
}

void report_overlaps(ScriptContext& context, const TouchTracker& tracker) {
    for (const Slot component : context.scripts.components_with(Hook::on_touch)) {
        for (const auto& [a, b, contact] : tracker.touches_of(component, object_layer)) {
            // Both hear of it, unless the first to hear destroys one of them.
            for (const auto& [self, other, normal] :
                 {std::tuple(a, b, contact.normal), std::tuple(b, a, -contact.normal)}) {
                if (context.store.find(other) != nullptr) {
                    context.vm.call_hook(Hook::on_touch, component, std::array{self},
                                         std::array{object_handle(other), Data(normal), Data(contact.depth)});
                }
            }
        }
    }
    for (const Slot component : context.scripts.components_with(Hook::on_player)) {
        for (const ColliderContact& touch : tracker.touches_of(component, player_layer)) {
            const auto [player, self] = std::minmax(touch.a, touch.b);
            context.vm.call_hook(Hook::on_player, component, std::array{self}, std::array{handle_of(context, player)});
        }
    }
}

void report_comings_and_goings(ScriptContext& context, const TouchTracker& tracker) {
    std::vector<TouchPair> now;
    for (const Hook hook : {Hook::on_enter, Hook::on_leave}) {
        for (const Slot component : context.scripts.components_with(hook)) {
            for (const ColliderContact& touch : tracker.touches_of(component, object_layer | player_layer)) {
                now.insert(now.end(), {{touch.a, touch.b}, {touch.b, touch.a}});
            }
        }
    }
    const auto is_there = [&](Id id) { return id < 0 || context.store.find(id) != nullptr; };
    const auto tell = [&](Hook hook, TouchPair pair) {
        const auto [self, other] = pair;
        for (const Slot component : context.scripts.components_with(hook)) {
            if (is_there(other) || hook == Hook::on_leave) {
                context.vm.call_hook(hook, component, std::array{self},
                                     std::array{is_there(other) ? handle_of(context, other) : Data()});
            }
        }
    };
    const std::set<TouchPair> touching(now.begin(), now.end());
    std::set<TouchPair> met;
    for (const TouchPair pair : std::exchange(context.state.touch_pairs, {})) {
        if (touching.contains(pair)) {
            met.insert(pair);
        } else {
            tell(Hook::on_leave, pair);
        }
    }
    // One that is destroyed before its turn was never met, so it is never left either.
    for (const TouchPair pair : now) {
        if (is_there(pair.other) && met.insert(pair).second) {
            tell(Hook::on_enter, pair);
        }
    }
    context.state.touch_pairs.assign(met.begin(), met.end());
}

void report_walls(ScriptContext& context) {
    for (const Slot component : context.scripts.components_with(Hook::on_wall)) {
        for (const Id id : context.store.ids_with(component)) {
            const Object* object = context.store.find(id);
            if (object != nullptr && object->has(Slot::locomotion) && !object->raw(Slot::wall).is_nil()) {
                context.vm.call_hook(Hook::on_wall, component, std::array{id}, std::array{object->raw(Slot::wall)});
            }
        }
    }
}

} // namespace

std::vector<Trail> trails_for_touches(ScriptContext& context) {
    const bool listens =
        std::ranges::any_of(std::array{Hook::on_touch, Hook::on_player, Hook::on_enter, Hook::on_leave},
                            [&](Hook hook) { return !context.scripts.components_with(hook).empty(); });
    return listens ? context.trails.so_far(object_layer) : std::vector<Trail>();
}

void report_touches(ScriptContext& context, std::vector<Trail> trails) {
    std::ranges::copy(context.trails.added(), std::back_inserter(trails));
    const TouchTracker tracker(context, std::move(trails));
    report_overlaps(context, tracker);
    report_comings_and_goings(context, tracker);
    report_walls(context);
}

} // namespace tickyard::objects
