// Where a walker stands. Its body is round, but it stands as if its sole were flat: on a ledge the feet are at the
// ledge's height for as long as any of the sole is over it, never rolled part-way round the edge.
#pragma once

#include "geometry/walker.h"

namespace tickyard {

/// Metres by which a walker may sink into a face before it is stopped and put back to touching. Faces that are flush to
/// within this have no seam. More lets it into gaps that are too narrow; less is lost in rounding at 10 km.
inline constexpr float walker_slop = 0.004f;

struct Support {
    /// Where the feet rest. On a slope that is a little above the floor, which the round body touches off-centre.
    float z;
    /// The floor itself, at its nearest to them.
    float ground_z;
    Vec3 normal;
};

/// The highest support under the sole, with its z from `lowest` to `highest`.
std::optional<Support> find_support(const NearbyTriangles& near, const WalkerShape& shape, Vec3 feet, float lowest,
                                    float highest);

/// For a walker stopped by `hit`: the z its feet need to get onto the ledge there, if its top is at most `highest`.
std::optional<float> find_ledge(const Solids& solids, const WalkerShape& shape, Vec3 feet, const Hit& hit,
                                float highest);

} // namespace tickyard
