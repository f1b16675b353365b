#pragma once

#include "course/player.h"
#include "course/script/platform_riders.h"

namespace tickyard::course {

/// A course as its scripts' objects meet it.
class CourseTerrain : public objects::Environment {
public:
    explicit CourseTerrain(const World& world) : world_(world) {}

    int rate() const override { return world_.tuning().rate; }
    Solids triangles() const override { return world_.level_solids(); }
    objects::Surface surface_of(const Triangle& triangle) const override;
    std::vector<Collider> players() const override;
    std::vector<Collider> walkers() const override {
        return world_.tuning().walks ? players() : std::vector<Collider>();
    }
    std::vector<Collider> other_bodies() const override;
    std::optional<objects::Id> body_named(std::string_view name) const override;
    std::optional<Pose> player_pose(objects::Id id) const override;
    std::optional<Transform> bone_of(objects::Id id, std::string_view bone) const override;
    Camera camera(const objects::ScriptContext& context, int player) const override;
    objects::Data player_handle(objects::Id id) const override;

private:
    const World& world_;
};

/// The same for one turn of the scripts, which may change it. In a tick it moves the players after the objects.
class CourseEnvironment final : public CourseTerrain {
public:
    /// What a script has asked of one player's next move.
    struct Orders {
        Buttons consumed;
        std::optional<Vec3> drive;
        /// A script has put the player somewhere, so the player is no longer on any platform.
        bool placed = false;
    };

    explicit CourseEnvironment(World& world, std::span<const Input> inputs = {})
        : CourseTerrain(world), world_(world), inputs_(inputs), riders_(world) {}

    World& world() const { return world_; }
    Orders& orders(std::size_t player) { return orders_.at(player); }

    void begin(objects::ScriptContext& context) override;
    void move(objects::ScriptContext& context) override;
    void push_bodies(objects::ScriptContext& context, objects::BodyForces& forces) override;

private:
    Input input_for(std::size_t player);

    World& world_;
    std::span<const Input> inputs_;
    std::array<Orders, most_players> orders_;
    PlatformRiders riders_;
};

inline CourseEnvironment& environment_of(objects::ScriptContext& context) {
    return dynamic_cast<CourseEnvironment&>(context.terrain);
}

inline World& world_of(objects::ScriptContext& context) {
    return environment_of(context).world();
}

} // namespace tickyard::course
