#pragma once

#include "sand/world.h"

namespace tickyard::sand {

/// A sand level as its scripts and their objects meet it, for one turn. In a tick it moves the level after the objects.
class SandEnvironment final : public objects::Environment {
public:
    explicit SandEnvironment(World& world, std::span<const Input> inputs = {}) : world_(world), inputs_(inputs) {}

    World& world() const { return world_; }

    /// What a perk's function has been given. Null outside one.
    Stats* shot() const { return shot_; }

    /// The ground near each object that has a collider, as it was when first asked for in this turn.
    const ColliderSet* blocks() const override;
    objects::Surface surface_of_block(ColliderId block) const override;
    float cell_size() const override { return 1; }

    std::vector<Collider> players() const override;
    std::vector<Collider> other_bodies() const override;
    std::optional<Pose> player_pose(objects::Id id) const override;
    objects::Data player_handle(objects::Id id) const override;
    Camera camera(const objects::ScriptContext& context, int player) const override;

    void populate(objects::ScriptContext& context) override;
    void move(objects::ScriptContext& context) override;

private:
    void add_blocks(Area tile, std::vector<Collider>& colliders) const;

    World& world_;
    std::span<const Input> inputs_;
    Stats* shot_ = nullptr;
    mutable std::optional<ColliderSet> blocks_;
    mutable std::vector<Code> block_codes_;
};

} // namespace tickyard::sand
