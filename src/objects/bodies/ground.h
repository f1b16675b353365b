// All that rigid bodies meet but cannot move: the level, solid objects, and those who walk.
#pragma once

#include "objects/bodies/rigid_body.h"
#include "objects/script_context.h"

#include <unordered_set>

namespace tickyard::objects {

/// What decides whether a shape collides with another.
struct ShapeRole {
    enum class Of : std::uint8_t { body, level, solid, walker };

    Of of = Of::level;
    std::uint64_t layers = all_layers;
    /// Its body's object, or its own.
    Id root = 0;
    /// Of a body or a walker: the layers that stop it, and its mass.
    std::uint64_t mask = all_layers;
    float mass = 0;
};

/// One that goes from one place to another in so many seconds, and that nothing can stop. It starts out unturned.
physics::Body moving_between(const Convex& from, const Convex& to, float seconds);

/// It lasts for one tick, and only while no solid changes.
class Ground {
public:
    explicit Ground(ScriptContext& context);

    /// Of all that is solid round a body, but for other bodies. It keeps the answer in the body.
    Hash hash_round(RigidBody& body) const;

    /// Adds what is in any of some boxes, which `tree` was built from, to a world that has no bodies yet.
    void add_to(physics::World& world, std::vector<ShapeRole>& roles, std::span<const Bounds> boxes,
                const BoxTree& tree);

    /// Where a moving shape first meets any of it.
    struct Stop {
        /// Of its move.
        float share = 1;
        /// How far what it met moves in the rest of the tick.
        Vec3 carried;
    };

    /// What it overlaps at the start does not count.
    Stop sweep(const Convex& shape, Vec3 move, std::uint64_t mask, std::span<const Id> exclude) const;

    /// The solids that have moved in this tick, in order of id.
    std::span<const Trail> moved() const { return moved_; }

private:
    void add(physics::Shape shape, const ShapeRole& role, Hash key);
    void add_triangle(const Triangle& triangle, const Vec3& origin, const ShapeRole& role, Hash key);
    void add_collider(const Collider& collider, const ShapeRole& role, const Vec3& origin, const Bounds& box);
    ShapeRole role_of(const Collider& collider) const;
    bool has_moved(const Collider& solid) const { return std::ranges::binary_search(moved_, solid.id, {}, &Trail::id); }
    void add_level(const Bounds& box);
    void add_walkers(std::span<const Bounds> boxes, const BoxTree& tree);

    ScriptContext& context_;
    const bool flat_;
    const ColliderSet& solids_;
    const ColliderSet* blocks_;
    Solids triangles_;
    Hash level_revision_;
    std::vector<Trail> moved_;

    physics::World* world_ = nullptr;
    std::vector<ShapeRole>* roles_ = nullptr;
    std::unordered_set<Hash> added_;
};

} // namespace tickyard::objects
