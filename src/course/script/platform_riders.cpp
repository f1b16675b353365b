#include "course/script/platform_riders.h"

#include "course/movement/classic_walls.h"
#include "course/movement/modern.h"
#include "course/npc_list.h"
#include "geometry/support.h"
#include "objects/components/pushing.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// A platform that jumps further than this leaves its riders behind.
constexpr float longest_ride = 4;

Capsule capsule_of(const Body& body, const Tuning& tuning) {
    const Vec3 feet = body.motion.position;
    return {feet + up * tuning.radius, feet + up * (tuning.height - tuning.radius), tuning.radius - walker_slop};
}

Convex shape_of(const Body& body, const Tuning& tuning) {
    // A classic body sinks into floors by design.
    const Vec3 feet = body.classic.crossed ? body.visible_feet() : body.motion.position;
    return capsule_at({feet + up * (tuning.height / 2)}, tuning.radius - walker_slop,
                      tuning.height / 2 - tuning.radius);
}

/// Moves a rider as far as the level allows. A lift cannot take anyone through a ceiling or a floor.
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
        // The rider moves as if in the air, and the rider's own move then decides whether there is still a floor.
        moved.grounded = false;
        walk(moved, move, walker_shape(tuning), solids);
    }
    body.motion.position = level(moved.position) + up * body.motion.position.z;
}

/// Returns how far the person went.
Vec3 displace(Body& body, Vec3 move, const Tuning& tuning, const Solids& solids) {
    const Vec3 start = body.motion.position;
    lift(body, move.z, tuning, solids);
    shift(body, level(move), tuning, solids);
    return body.motion.position - start;
}

void ride(Body& body, const Convex& before, const Convex& after, bool jumped, const Tuning& tuning,
          const Solids& solids) {
    const Vec3 local = before.to_local(body.motion.position - before.centre);
    const Vec3 move = after.centre - before.centre + (after.to_world(local) - before.to_world(local));
    if (jumped && length(move) > longest_ride) {
        return;
    }
    displace(body, move, tuning, solids);
    const Vec3 facing = after.to_world(before.to_local(direction_of(body.heading)));
    body.heading = after.axes == before.axes ? body.heading : heading_of(facing);
}

void for_each_person(CourseState& state, auto&& visit) {
    for (Player& player : state.players) {
        if (!player.noclip) {
            visit(player);
        }
    }
    std::ranges::for_each(state.npcs.all, visit);
}

} // namespace

OwnSolids::OwnSolids(const World& world, const Person& person, objects::Id also_without) : world_(world) {
    if (also_without == 0 && world.objects().squeezes.value.empty()) {
        return;
    }
    const Solids level = world.level_solids();
    meshes_.assign(level.meshes().begin(), level.meshes().end());
    const Convex shape = shape_of(person.body, world.tuning_of(person));
    for (const auto& solid : world.solid_objects()) {
        const objects::Id id = solid->collider.id;
        if (id != also_without && !(objects::is_squeezed(world.objects(), person.id, id) &&
                                    objects::has_swallowed(solid->collider.shape, shape))) {
            meshes_.push_back(&solid->mesh);
        }
    }
}

std::optional<Hit> ground_under(const World& world, const Person& person) {
    const Body& body = person.body;
    if (!body.motion.grounded || body.climb) {
        return std::nullopt;
    }
    constexpr float margin = 0.06f;
    const Vec3 feet = body.visible_feet();
    if (const std::optional<Hit> hit = world.solids().cast({feet + up * margin, down, 2 * margin})) {
        return hit;
    }
    // On the very edge of something.
    const float radius = world.tuning_of(person).radius - walker_slop;
    return world.solids().sweep(sphere(body.motion.position + up * (radius + margin), radius),
                                down * (radius + 2 * margin));
}

void PlatformRiders::begin() {
    before_ = world_.solid_objects();
    for_each_person(world_.state, [&](const Person& person) {
        const std::optional<Hit> ground = before_.empty() ? std::nullopt : ground_under(world_, person);
        if (const SolidObject* solid = ground ? owner_of(before_, ground->triangle) : nullptr) {
            ridden_[person.id] = solid;
        }
    });
}

void PlatformRiders::move(objects::ScriptContext& context, Person& person, std::span<const Trail> moved) {
    Body& body = person.body;
    const Tuning& tuning = world_.tuning_of(person);
    const auto ridden = ridden_.find(person.id);
    for (const Trail& solid : body.climb ? std::span<const Trail>() : moved) {
        const bool carries = ridden != ridden_.end() && ridden->second->collider.id == solid.id && body.motion.grounded;
        if ((!carries && !solid.bounds().overlaps(shape_of(body, tuning).bounds())) ||
            objects::is_squeezed(context.state, person.id, solid.id)) {
            continue;
        }
        const OwnSolids others(world_, person, solid.id);
        if (carries) {
            const Vec3 start = body.motion.position;
            const Convex& before = ridden->second->collider.shape;
            ride(body, before, solid.last(), solid.appeared, tuning, others.solids());
            if (person.is_player()) {
                carry(world_.state.players[objects::player_of_id(person.id)].camera, body.motion.position - start);
            }
        }
        const auto push = [&](Vec3 by) {
            body.motion.position = body.classic.crossed ? body.visible_feet() : body.motion.position;
            body.classic.crossed.reset();
            return displace(body, by, tuning, others.solids());
        };
        // One who has been carried as far as there was room is inside it by as much as there was not.
        const Convex shape = shape_of(body, tuning);
        const bool has_room = carries ? !objects::has_swallowed(solid.last(), shape)
                                      : push_ahead(solid, false, {shape, up, tuning.floor_z(), push});
        if (!has_room) {
            context.state.squeezes.value.push_back({person.id, solid.id});
        }
    }
}

void PlatformRiders::move_people(objects::ScriptContext& context) {
    std::vector<Trail> moved = context.trails.so_far(objects::solid_layer);
    // A solid that has just been made, switched on or resized also pushes the person out.
    for (const auto& solid : world_.solid_objects()) {
        const SolidObject* old = find_solid(before_, solid->collider.id);
        if ((old == nullptr || old->collider != solid->collider) &&
            std::ranges::count(moved, solid->collider.id, &Trail::id) == 0) {
            moved.push_back(Trail::standing(solid->collider));
        }
    }
    // A rider goes with the platform before any other solid pushes.
    for_each_person(world_.state, [&](Person& person) {
        const auto ridden = ridden_.find(person.id);
        const auto platform =
            ridden != ridden_.end() ? std::ranges::find(moved, ridden->second->collider.id, &Trail::id) : moved.end();
        const std::span<const Trail> all = moved;
        const auto place = static_cast<std::size_t>(platform - moved.begin());
        move(context, person, all.subspan(place));
        move(context, person, all.first(place));
    });
    objects::end_squeezes(context, [&](objects::Id id) {
        const Person* person = id < 0 ? find_person(world_.state, id) : nullptr;
        return person != nullptr ? std::optional(shape_of(person->body, world_.tuning_of(*person))) : std::nullopt;
    });
}

} // namespace tickyard::course
