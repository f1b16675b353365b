#include "objects/api/api.h"
#include "objects/lua/machine.h"
#include "objects/systems/systems.h"

namespace tickyard::objects {
namespace {

void report(Turn& turn, Hook hook, Slot component) {
    std::vector<ContactOwner> owners;
    for (const Id id : turn.store.ids_with(component)) {
        owners.push_back({id, hook == Hook::on_player ? player_layer : object_layer});
    }
    if (owners.empty()) {
        return;
    }
    for (const auto& [a, b, contact] : turn.space.colliders().contacts(owners)) {
        if (hook == Hook::on_player) {
            turn.machine.call_hook(hook, component, std::array{b}, std::array{turn.terrain.player_handle(a)});
            continue;
        }
        // Both hear of it, unless the first to hear destroys one of them.
        for (const auto& [self, other, normal] :
             {std::tuple(a, b, contact.normal), std::tuple(b, a, -contact.normal)}) {
            if (turn.store.find(other) != nullptr) {
                turn.machine.call_hook(hook, component, std::array{self},
                                       std::array{object_handle(other), Data(normal), Data(contact.depth)});
            }
        }
    }
}

} // namespace

void report_touches(Turn& turn) {
    for (const Hook hook : {Hook::on_touch, Hook::on_player}) {
        for (const Slot component : turn.machine.components_with(hook)) {
            report(turn, hook, component);
        }
    }
}

} // namespace tickyard::objects
