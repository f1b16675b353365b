// The light at one point of a course.
#pragma once

#include "course/bake/level_lights.h"

namespace tickyard::course {

inline constexpr std::size_t occlusion_ray_count = 16;

/// The rays that judge how hemmed in a point is: cosine-weighted, and the same for every point with this normal.
std::array<Ray, occlusion_ray_count> occlusion_rays(Vec3 point, Vec3 normal, float radius);

/// Rays start this far off a face and inside its edges, m. Less, and they hit the face itself or a flush neighbour.
inline constexpr float ray_offset = 0.01f;

enum class Exposure : std::uint8_t {
    sunlit,
    shaded,
    /// Inside some other shape, and so never seen.
    buried,
};

class Lighting {
public:
    Lighting(const Atmosphere& atmosphere, const BakeSettings& settings, const LevelLights& lights);

    const CollisionMesh& casters() const { return casters_; }
    float edge() const { return settings_.edge; }

    /// The mean of 1 - distance / radius over the occlusion rays, a miss counting 0.
    float occlusion(Vec3 point, Vec3 normal) const;

    bool faces_sun(Vec3 normal) const { return dot(normal, to_sun_) > 0; }

    /// The exposure of a point just off a face.
    Exposure exposure(Vec3 point, Vec3 normal) const;

    /// `sunlit` is the share of the point's surroundings that is out of shadow.
    Vec3 colour(Vec3 normal, float occlusion, float sunlit) const;

    /// What the lamps add at a point just off a face, softened over the cell round it.
    Vec3 lamplight(Vec3 point, Vec3 normal) const;

    /// All the light at a point just off a face, with one ray to the sun.
    Vec3 light_at(Vec3 point, Vec3 normal, Exposure exposure) const;

    /// Whether a wall stands between two points.
    bool are_apart(Vec3 a, Vec3 b) const { return casters_.blocks({a, normalised(b - a), length(b - a), 0, true}); }

    /// Whether nothing can shade any of a flat area, which then needs no rays. It errs towards no.
    bool is_in_the_open(const Bounds& face_grid, Vec3 point, Vec3 normal) const;

private:
    /// A buried vertex still colours the parts of its triangles that are seen, so it takes the nearest open spot's.
    Vec3 lamplight_near(Vec3 point, Vec3 normal) const;
    bool is_buried(Vec3 point, Vec3 normal) const;
    bool is_behind(std::uint32_t triangle, Vec3 point, Vec3 normal) const;

    const Atmosphere& atmosphere_;
    BakeSettings settings_;
    const LevelLights& lights_;
    const CollisionMesh& casters_;
    Vec3 to_sun_;
};

} // namespace tickyard::course
