// What a solid that moves does to the objects with `locomotion`.
//
// Things move one after another, each against the rest standing still, and each move is a sweep, so nothing tunnels at
// any speed. Whenever a solid has moved it carries those that stand on it and pushes those in its way. Any of those
// that is solid itself then does the same, which is all that it takes to lift a stack or to shove a row of crates.
#pragma once

#include "objects/components/mover.h"

namespace tickyard::objects {

class Pushing {
public:
    explicit Pushing(ScriptContext& context) : context_(context) {}

    /// For the solids in some layers that have moved in other ways than by `locomotion`.
    void follow_moved_solids(std::uint64_t layers = solid_layer | one_way_layer);

    /// Before a mover's own move: lifts the solids that stand on it, which would otherwise stop it.
    void make_headroom(const Mover& mover, Vec3 move);

    /// Puts a mover `by` further on, at the end of a path with these corners, and takes along what that disturbs.
    void finish_move(const Mover& mover, Vector by, std::span<const Vec3> corners = {});

private:
    enum class Force : std::uint8_t {
        /// It stops at other solids.
        carry,
        /// It pushes those that have `locomotion`.
        shove,
    };

    void follow(const Trail& solid, const Convex& before);
    std::vector<Id> movers_near(const Trail& solid, const Bounds& bounds) const;
    bool stands_on(Id mover, Id solid) const;
    void carry(Id rider, const Trail& solid, const Convex& before);
    void shove(Id body, const Trail& solid, bool notes_squeeze = true);
    Vec3 displace(Id body, Vec3 by, Force force);

    ScriptContext& context_;
    /// The solids whose moves led to the present one. None of them is moved again, or stops anything.
    std::vector<Id> causes_;
};

/// Forgets each squeeze whose two have parted. `shape_of` gives a body's, or nothing to leave it as it is.
void end_squeezes(ScriptContext& context, FunctionRef<std::optional<Convex>(Id)> shape_of);

bool is_squeezed(const ObjectState& state, Id body, Id solid);

/// Whether a solid is so far into a walker that the walker must ignore it, or else be eased out on top.
bool has_swallowed(const Convex& solid, const Convex& walker);

} // namespace tickyard::objects
