#include "objects/api/api.h"
#include "objects/components/passages.h"
#include "objects/components/systems.h"
#include "objects/lua/machine.h"

namespace tickyard::objects {
namespace {

Data handle_of(const Turn& turn, Id id) {
    return id < 0 ? turn.terrain.player_handle(id) : object_handle(id);
}

void report_overlaps(Turn& turn, const Passages& passages) {
    for (const Slot component : turn.rules.components_with(Hook::on_touch)) {
        for (const auto& [a, b, contact] : passages.touches_of(component, object_layer)) {
            // Both hear of it, unless the first to hear destroys one of them.
            for (const auto& [self, other, normal] :
                 {std::tuple(a, b, contact.normal), std::tuple(b, a, -contact.normal)}) {
                if (turn.store.find(other) != nullptr) {
                    turn.machine.call_hook(Hook::on_touch, component, std::array{self},
                                           std::array{object_handle(other), Data(normal), Data(contact.depth)});
                }
            }
        }
    }
    for (const Slot component : turn.rules.components_with(Hook::on_player)) {
        for (const ColliderContact& touch : passages.touches_of(component, player_layer)) {
            const auto [player, self] = std::minmax(touch.a, touch.b);
            turn.machine.call_hook(Hook::on_player, component, std::array{self}, std::array{handle_of(turn, player)});
        }
    }
}

void report_comings_and_goings(Turn& turn, const Passages& passages) {
    std::vector<Meeting> now;
    for (const Hook hook : {Hook::on_enter, Hook::on_leave}) {
        for (const Slot component : turn.rules.components_with(hook)) {
            for (const ColliderContact& touch : passages.touches_of(component, object_layer | player_layer)) {
                now.insert(now.end(), {{touch.a, touch.b}, {touch.b, touch.a}});
            }
        }
    }
    const auto is_there = [&](Id id) { return id < 0 || turn.store.find(id) != nullptr; };
    const auto tell = [&](Hook hook, Meeting meeting) {
        const auto [self, other] = meeting;
        for (const Slot component : turn.rules.components_with(hook)) {
            if (is_there(other) || hook == Hook::on_leave) {
                turn.machine.call_hook(hook, component, std::array{self},
                                       std::array{is_there(other) ? handle_of(turn, other) : Data()});
            }
        }
    };
    const std::set<Meeting> touching(now.begin(), now.end());
    std::set<Meeting> met;
    for (const Meeting meeting : std::exchange(turn.state.meetings, {})) {
        if (touching.contains(meeting)) {
            met.insert(meeting);
        } else {
            tell(Hook::on_leave, meeting);
        }
    }
    // One that is destroyed before its turn was never met, so it is never left either.
    for (const Meeting meeting : now) {
        if (is_there(meeting.other) && met.insert(meeting).second) {
            tell(Hook::on_enter, meeting);
        }
    }
    turn.state.meetings.assign(met.begin(), met.end());
}

void report_walls(Turn& turn) {
    for (const Slot component : turn.rules.components_with(Hook::on_wall)) {
        for (const Id id : turn.store.ids_with(component)) {
            const Object* object = turn.store.find(id);
            if (object != nullptr && object->has(Slot::locomotion) && !object->raw(Slot::wall).is_nil()) {
                turn.machine.call_hook(Hook::on_wall, component, std::array{id}, std::array{object->raw(Slot::wall)});
            }
        }
    }
}

} // namespace

std::vector<Trail> trails_for_touches(Turn& turn) {
    const bool listens =
        std::ranges::any_of(std::array{Hook::on_touch, Hook::on_player, Hook::on_enter, Hook::on_leave},
                            [&](Hook hook) { return !turn.rules.components_with(hook).empty(); });
    return listens ? turn.trails.so_far(object_layer) : std::vector<Trail>();
}

void report_touches(Turn& turn, std::vector<Trail> trails) {
    std::ranges::copy(turn.trails.added(), std::back_inserter(trails));
    const Passages passages(turn, std::move(trails));
    report_overlaps(turn, passages);
    report_comings_and_goings(turn, passages);
    report_walls(turn);
}

} // namespace tickyard::objects
