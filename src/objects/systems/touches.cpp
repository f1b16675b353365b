#include "objects/api/api.h"
#include "objects/lua/machine.h"
#include "objects/systems/systems.h"

namespace tickyard::objects {
namespace {

/// What the objects with a component touch among `layers`. What was flown through comes first, in the order it was met.
RecycledVector<ColliderContact> touches_of(Turn& turn, Slot component, std::uint64_t layers, const Flights& flights) {
    RecycledVector<ContactOwner> owners;
    for (const Id id : turn.store.ids_with(component)) {
        owners.push_back({id, layers});
    }
    if (owners.empty()) {
        return {};
    }
    const ColliderSet& colliders = turn.space.colliders();
    const auto listens = [&](Id id) { return std::ranges::binary_search(owners, id, {}, &ContactOwner::id); };
    std::multimap<float, ColliderContact, std::less<>, Recycler<std::pair<const float, ColliderContact>>> passed;
    for (const auto& [id, path] : flights) {
        const Collider* flier = colliders.find(id);
        for (std::size_t leg = 1; flier != nullptr && leg < path.size(); ++leg) {
            const Convex start = flier->shape.moved(path[leg - 1] - path.back());
            const Vec3 move = path[leg] - path[leg - 1];
            Bounds swept = start.bounds();
            swept.add(start.moved(move).bounds());
            for (const Collider* other : colliders.near(swept, {layers, std::array{id}})) {
                // What stopped it, or could have, is for `on_wall`.
                const bool counts = (listens(id) || listens(other->id)) && (other->layers & solid_layer) == 0 &&
                                    !contact(start, other->shape) && !contact(flier->shape, other->shape);
                if (const std::optional<Hit> hit = counts ? sweep(start, move, other->shape) : std::nullopt) {
                    passed.emplace(static_cast<float>(leg) + hit->at,
                                   ColliderContact{id, other->id, {-hit->normal, 0}});
                }
            }
        }
    }
    RecycledVector<ColliderContact> touches;
    RecycledSet<std::pair<Id, Id>> told;
    for (const auto& [when, touch] : passed) {
        if (told.emplace(std::minmax(touch.a, touch.b)).second) {
            touches.push_back(touch);
        }
    }
    std::ranges::copy(colliders.contacts(owners), std::back_inserter(touches));
    return touches;
}

Data handle_of(const Turn& turn, Id id) {
    return id < 0 ? turn.terrain.player_handle(id) : object_handle(id);
}

void report_overlaps(Turn& turn, const Flights& flights) {
    for (const Slot component : turn.machine.components_with(Hook::on_touch)) {
        for (const auto& [a, b, contact] : touches_of(turn, component, object_layer, flights)) {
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
    for (const Slot component : turn.machine.components_with(Hook::on_player)) {
        for (const ColliderContact& touch : touches_of(turn, component, player_layer, flights)) {
            const auto [player, self] = std::minmax(touch.a, touch.b);
            turn.machine.call_hook(Hook::on_player, component, std::array{self}, std::array{handle_of(turn, player)});
        }
    }
}

void report_comings_and_goings(Turn& turn, const Flights& flights) {
    RecycledVector<Meeting> now;
    for (const Hook hook : {Hook::on_enter, Hook::on_leave}) {
        for (const Slot component : turn.machine.components_with(hook)) {
            for (const ColliderContact& touch : touches_of(turn, component, object_layer | player_layer, flights)) {
                now.insert(now.end(), {{touch.a, touch.b}, {touch.b, touch.a}});
            }
        }
    }
    const auto is_there = [&](Id id) { return id < 0 || turn.store.find(id) != nullptr; };
    const auto tell = [&](Hook hook, Meeting meeting) {
        const auto [self, other] = meeting;
        for (const Slot component : turn.machine.components_with(hook)) {
            if (is_there(other) || hook == Hook::on_leave) {
                turn.machine.call_hook(hook, component, std::array{self},
                                       std::array{is_there(other) ? handle_of(turn, other) : Data()});
            }
        }
    };
    const RecycledSet<Meeting> touching(now.begin(), now.end());
    RecycledSet<Meeting> met;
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
    for (const Slot component : turn.machine.components_with(Hook::on_wall)) {
        for (const Id id : turn.store.ids_with(component)) {
            const Object* object = turn.store.find(id);
            if (object != nullptr && object->has(Slot::locomotion) && !object->raw(Slot::wall).is_nil()) {
                turn.machine.call_hook(Hook::on_wall, component, std::array{id}, std::array{object->raw(Slot::wall)});
            }
        }
    }
}

} // namespace

void report_touches(Turn& turn, const Flights& flights) {
    report_overlaps(turn, flights);
    report_comings_and_goings(turn, flights);
    report_walls(turn);
}

} // namespace tickyard::objects
