// The light at one point of a course.
#pragma once

#include "course/layout/layout.h"
#include "geometry/collision_mesh.h"

namespace tickyard::course {

inline constexpr std::size_t occlusion_ray_count = 16;

/// The rays that judge how hemmed in a point is: cosine-weighted, and the same for every point with this normal.
std::array<Ray, occlusion_ray_count> occlusion_rays(Vec3 point, Vec3 normal, float radius);

enum class Exposure : std::uint8_t {
    sunlit,
    shaded,
    /// Inside some other shape, and so never seen.
    buried,
};

class Lighting {
public:
    Lighting(const Atmosphere& atmosphere, const BakeSettings& settings, const CollisionMesh& casters);

    /// The mean of 1 - distance / radius over the occlusion rays, a miss counting 0.
    float occlusion(Vec3 point, Vec3 normal) const;

    bool faces_sun(Vec3 normal) const { return dot(normal, to_sun_) > 0; }

    /// The exposure of a point just off a face.
    Exposure exposure(Vec3 point, Vec3 normal) const;

    /// `sunlit` is the share of the point's surroundings that is out of shadow.
    Vec3 colour(Vec3 normal, float occlusion, float sunlit) const;

    /// Whether nothing can shade any of a flat area, which then needs no rays. It errs towards no.
    bool is_in_the_open(const Bounds& face_grid, Vec3 point, Vec3 normal) const;

private:
    bool is_buried(Vec3 point, Vec3 normal) const;
    bool is_behind(std::uint32_t triangle, Vec3 point, Vec3 normal) const;

    const Atmosphere& atmosphere_;
    BakeSettings settings_;
    const CollisionMesh& casters_;
    Vec3 to_sun_;
};

} // namespace tickyard::course
