#pragma once

#include "geometry/collider_set.h"
#include "geometry/solids.h"
#include "objects/space/answers.h"

namespace tickyard::objects {

/// Bits of a collider's `layers` beyond the 32 that are the script's.
inline constexpr std::uint64_t script_layers = 0xffffffff;
inline constexpr std::uint64_t solid_layer = std::uint64_t{1} << 32;
inline constexpr std::uint64_t player_layer = std::uint64_t{1} << 33;
/// On every object, so that one in no layer still has a collider.
inline constexpr std::uint64_t object_layer = std::uint64_t{1} << 34;
/// Solid, and with no `locomotion`: what a way is planned round.
inline constexpr std::uint64_t fixture_layer = std::uint64_t{1} << 35;
inline constexpr std::uint64_t one_way_layer = std::uint64_t{1} << 36;
/// What `locomotion`, `locomotion.pushable` and `locomotion.spacing` put an object in.
inline constexpr std::uint64_t mover_layer = std::uint64_t{1} << 39;
inline constexpr std::uint64_t pushable_layer = std::uint64_t{1} << 37;
inline constexpr std::uint64_t spaced_layer = std::uint64_t{1} << 38;
/// A kind's own bodies other than players, which only a query that asks for them can find.
inline constexpr std::uint64_t npc_layer = std::uint64_t{1} << 40;
inline constexpr std::uint64_t shot_layer = std::uint64_t{1} << 41;
inline constexpr std::uint64_t item_layer = std::uint64_t{1} << 42;
/// A solid part of a rigid body.
inline constexpr std::uint64_t body_layer = std::uint64_t{1} << 43;

/// All that a move can be stopped by, or can push.
inline constexpr std::uint64_t blocking_layers =
    solid_layer | fixture_layer | one_way_layer | pushable_layer | body_layer;

/// What a level's triangles are in.
inline constexpr std::uint64_t level_layers = 1 | solid_layer | fixture_layer;

/// All that objects can meet besides each other. The default has nothing.
class Terrain {
public:
    virtual ~Terrain() = default;

    /// Ticks a second.
    virtual int rate() const { return 60; }

    /// A level made of triangles, and what one of them is part of.
    virtual Solids triangles() const { return Solids({}); }
    virtual Surface surface_of(const Triangle& /*triangle*/) const { return {}; }

    /// A level made of blocks, or null. Their ids are only for `surface_of_block`.
    virtual const ColliderSet* blocks() const { return nullptr; }
    /// A level that makes its blocks on demand adds those that a shape can meet on its way along `direction`.
    virtual void add_blocks_along(const Convex& /*shape*/, Vec3 /*direction*/, float /*distance*/) const {}
    virtual Surface surface_of_block(ColliderId /*block*/) const { return {}; }

    /// Of the grid that the blocks lie on; 0 if there is none.
    virtual float cell_size() const { return 0; }

    /// Bodies that the engine moves, with negative ids.
    virtual std::vector<Collider> players() const { return {}; }
    /// Those of them that rigid bodies meet.
    virtual std::vector<Collider> walkers() const { return players(); }
    /// The rest that it moves, each in `npc_layer`, `shot_layer` or `item_layer`. Their ids are below any player's.
    virtual std::vector<Collider> other_bodies() const { return {}; }

    /// The one of those that has this name, if any.
    virtual std::optional<Id> body_named(std::string_view /*name*/) const { return std::nullopt; }

    /// Of the feet.
    virtual std::optional<Pose> player_pose(Id /*id*/) const { return std::nullopt; }
    /// Of the model that one is drawn as. Throws an Error if that has no such bone.
    virtual std::optional<Transform> bone_of(Id /*id*/, std::string_view /*bone*/) const { return std::nullopt; }
    /// For `Destroy`. False if there is no such body, or it cannot be removed.
    virtual bool remove_body(Id /*id*/) { return false; }
    /// What a script gets for one.
    virtual Data player_handle(Id id) const { return id; }
};

} // namespace tickyard::objects
