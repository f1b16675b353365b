#include "sand/arena/targets.h"

#include "objects/space/collider.h"

namespace tickyard::sand {
namespace {

/// In place of the objects' own layers.
constexpr std::uint64_t stops_shots = 1;
constexpr std::uint64_t hears_shots = 2;

} // namespace

ColliderSet list_targets(const World& world) {
    ColliderSet set;
    if (!world.design().scripts) {
        return set;
    }
    const objects::Store& store = world.objects().objects.store;
    const std::span<const objects::Slot> listeners = world.design().scripts->components_with(objects::Hook::on_shot);
    std::vector<Collider> targets;
    store.for_each_with(objects::Slot::collider, [&](const objects::Object& object) {
        const bool listens = std::ranges::any_of(listeners, [&](objects::Slot slot) { return object.has(slot); });
        const std::uint64_t layers = (is_solid(store, object) ? stops_shots : 0) | (listens ? hears_shots : 0);
        if (const auto collider = layers != 0 ? collider_of(store, object, true) : std::nullopt) {
            targets.push_back({collider->id, collider->shape, layers});
        }
    });
    set.assign(targets);
    return set;
}

bool is_solid(const Collider& target) {
    return (target.layers & stops_shots) != 0;
}

bool has_on_shot(const Collider& target) {
    return (target.layers & hears_shots) != 0;
}

void kick_target(World& world, const Collider& target, Vec2 kick) {
    if (const auto found = std::ranges::find(world.obstacles, target.id, &Collider::id);
        found != world.obstacles.end()) {
        Vec2& sum = world.obstacle_kicks[static_cast<std::size_t>(found - world.obstacles.begin())];
        sum = sum + kick;
    }
}

void report(World& world, ShotHit hit) {
    constexpr std::size_t most_a_tick = 4000;
    if (world.design().scripts && (hit.is_heard || !hit.hooks.empty()) && world.state.hits.size() < most_a_tick) {
        world.state.hits.push_back(std::move(hit));
    }
}

} // namespace tickyard::sand
