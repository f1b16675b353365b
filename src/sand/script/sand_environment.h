#pragma once

#include "sand/script/ground_blocks.h"
#include "sand/world.h"

namespace tickyard::sand {

/// A sand level as its scripts and their objects meet it, for one turn. In a tick it moves the level after the objects.
class SandEnvironment final : public objects::Environment {
public:
    explicit SandEnvironment(World& world, std::span<const Input> inputs = {}) : world_(world), inputs_(inputs) {}

    World& world() const { return world_; }

    /// What a perk's function has been given. Null outside one.
    Stats* shot() const { return shot_; }

    /// Throws an Error if the enemies are being gone through, so that none may come or go.
    void check_enemies_may_change() const;

    /// A player, or an enemy up to the end of the tick in which it dies. Null if there is none.
    Combatant* character_with(objects::Id id) const;

    const ColliderSet* blocks() const override;
    void add_blocks_along(const Convex& shape, Vec3 direction, float distance) const override;
    objects::Surface surface_of_block(ColliderId block) const override;
    float cell_size() const override { return 1; }

    std::vector<Collider> players() const override;
    std::vector<Collider> other_bodies() const override;
    std::optional<Pose> player_pose(objects::Id id) const override;
    bool remove_body(objects::Id id) override;
    objects::Data player_handle(objects::Id id) const override;
    Camera camera(const objects::ScriptContext& context, int player) const override;

    void populate(objects::ScriptContext& context) override;
    void move(objects::ScriptContext& context) override;
    void push_bodies(objects::ScriptContext& context, objects::BodyForces& forces) override;
    void press_level(Vec3 point, Vec3 impulse, float speed) override;

private:
    /// With the ground near each object that has a collider.
    GroundBlocks& ground() const;

    World& world_;
    std::span<const Input> inputs_;
    Stats* shot_ = nullptr;
    mutable std::optional<GroundBlocks> ground_;
};

} // namespace tickyard::sand
