#pragma once

#include "core/function_ref.h"
#include "sand/bodies/solver.h"
#include "sand/bodies/stamp.h"

namespace tickyard::sand {

/// All the rigid bodies of a world.
class RigidBodies {
public:
    /// Any more, and what would have been a body crumbles instead.
    static constexpr std::size_t most = 512;
    /// The longest side, in cells, of a body that a level or a script makes.
    static constexpr int longest_side = 256;

    /// In order of id.
    std::span<const RigidBody> all() const { return bodies_; }
    std::span<RigidBody> all() { return bodies_; }

    /// The terrain outlines that the last tick needed.
    const Outlines& outlines() const { return outlines_; }

    /// A box of one fixed material. Null if there are too many, and it has crumbled.
    RigidBody* add(Area area, Code code, const GridContext& context);

    /// Removes the bodies that pass the test, and their atoms.
    void remove(FunctionRef<bool(const RigidBody&)> test, Atoms& atoms);

    /// Null if none covers it.
    RigidBody* at(Cell cell);

    /// Carries the grid's removals over to the bodies, which may break up, and lets terrain that was cut loose fall.
    void take_removals(const GridContext& context);

    void move(const GridContext& context);

    /// Wakes those whose surroundings have changed. It comes after all else that changes the grid in a tick.
    void wake_disturbed(const Atoms& atoms);

    /// Those that have any atom of a material.
    std::vector<RigidBody> made_of(Code code) const;

    /// Puts back bodies that were saved under other codes, in place of what is left of them.
    void put_back(std::vector<RigidBody> saved, std::span<const Code, 256> codes, const GridContext& context);

    /// Builds the shapes after a load, or again for other materials. Whatever is no longer fixed falls out of them.
    void rebuild(std::span<const Code, 256> codes, const GridContext& context);

    static void fields(auto& self, auto&& field) {
        field("bodies", self.bodies_);
        field("next_id", self.next_id_);
        field("impulses", self.impulses_);
        field("perched", self.perched_);
    }

private:
    /// `like` gives the frame that the piece was cut from, and how that moves.
    void add_piece(Piece piece, const RigidBody& like, bool keeps_identity, const GridContext& context);
    void reshape(std::uint32_t id, const Bitmap& bitmap, const GridContext& context);
    std::vector<RigidBody*> gather_for_solving(std::vector<Area>& reaches);

    std::vector<RigidBody> bodies_;
    std::uint32_t next_id_ = 1;
    std::vector<Impulse> impulses_;
    /// See `watch_perches`.
    std::vector<Cell> perched_;
    Outlines outlines_;
};

} // namespace tickyard::sand
