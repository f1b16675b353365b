#include "course/script/riding.h"

#include "course/movement/classic_walls.h"
#include "course/movement/modern.h"
#include "geometry/footing.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// A platform that goes further than this in one tick has been put somewhere else, and leaves its riders behind.
constexpr float longest_ride = 4;

Capsule capsule_of(const Body& body, const Tuning& tuning) {
    const Vec3 feet = body.motion.position;
    return {feet + up * tuning.radius, feet + up * (tuning.height - tuning.radius), tuning.radius - walker_slop};
}

/// As far as the level lets him: a lift cannot push him through a ceiling, nor take him down through a floor.
void lift(Body& body, float height, const Tuning& tuning, const Solids& level) {
    const std::optional<Hit> hit = level.sweep(capsule_of(body, tuning), up * height);
    const float allowed =
        hit ? std::copysign(std::max(std::abs(height) * hit->at - walker_slop, 0.0f), height) : height;
    body.motion.position.z += allowed;
    body.motion.ground_z += allowed;
    body.motion.peak += allowed;
}

void shift(Body& body, Vec3 move, const Tuning& tuning, const Solids& solids) {
    if (move == Vec3{}) {
        return;
    }
    Motion moved = body.motion;
    if (tuning.profile == Profile::classic) {
        slide_along_walls(moved, move, tuning, solids);
    } else {
        // As if in the air, so that whether he still has a floor is left to his own move.
        moved.grounded = false;
        walk(moved, move, walker_shape(tuning), solids);
    }
    body.motion.position = level(moved.position) + up * body.motion.position.z;
}

void ride(Body& body, const Convex& before, const Convex& after, const Tuning& tuning, const World& world) {
    const Vec3 local = before.to_local(body.motion.position - before.centre);
    const Vec3 move = after.centre - before.centre + (after.to_world(local) - before.to_world(local));
    if (length(move) > longest_ride) {
        return;
    }
    lift(body, move.z, tuning, world.level_solids());
    shift(body, level(move), tuning, world.solids());
    const Vec3 facing = after.to_world(before.to_local(direction_of(body.heading)));
    body.heading = after.axes == before.axes ? body.heading : heading_of(facing);
}

void shove(Body& body, const Convex& solid, const Tuning& tuning, const Solids& level_solids) {
    const Capsule core = capsule_of(body, tuning);
    const std::optional<Contact> found =
        contact(solid, capsule_at({mix(core.a, core.b, 0.5f)}, core.radius, (core.b.z - core.a.z) / 2));
    if (!found) {
        return;
    }
    const float depth = found->depth + walker_slop;
    if (std::abs(found->normal.z) < tuning.floor_z()) {
        shift(body, level(found->normal) * (depth / length_squared(level(found->normal))), tuning, level_solids);
    } else if (tuning.profile == Profile::modern) {
        // A classic body sinks into floors by design, and its ground ray lifts it out.
        lift(body, depth / found->normal.z, tuning, level_solids);
    }
}

} // namespace

std::optional<Hit> ground_under(const World& world, std::size_t player) {
    const Body& body = world.state.players[player].body;
    if (!body.motion.grounded || body.climb) {
        return std::nullopt;
    }
    constexpr float margin = 0.06f;
    const Vec3 feet = body.visible_feet();
    if (const std::optional<Hit> hit = world.solids().cast({feet + up * margin, down, 2 * margin})) {
        return hit;
    }
    // On the very edge of something.
    const float radius = world.tuning(player).radius - walker_slop;
    return world.solids().sweep(sphere(body.motion.position + up * (radius + margin), radius),
                                down * (radius + 2 * margin));
}

void move_with_solids(World& world, std::size_t index, const SolidObjects& before, const SolidObject* ridden) {
    Player& player = world.state.players[index];
    Body& body = player.body;
    if (player.noclip || body.climb) {
        return;
    }
    const Tuning& tuning = world.tuning(index);
    const Vec3 start = body.motion.position;
    const SolidObject* platform = ridden != nullptr ? find_solid(world.solid_objects(), ridden->collider.id) : nullptr;
    if (platform != nullptr && platform->collider != ridden->collider && body.motion.grounded) {
        ride(body, ridden->collider.shape, platform->collider.shape, tuning, world);
    }
    carry(player.camera, body.motion.position - start);

    for (const auto& solid : world.solid_objects()) {
        const SolidObject* old = find_solid(before, solid->collider.id);
        if (solid.get() != platform && (old == nullptr || old->collider != solid->collider)) {
            shove(body, solid->collider.shape, tuning, world.level_solids());
        }
    }
}

} // namespace tickyard::course
