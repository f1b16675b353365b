#include "course/bake/leaks.h"

#include "geometry/clip.h"

namespace tickyard::course {
namespace {

/// More light than this that has no way to be there is a leak: about 5 steps in 255.
constexpr float faintest_leak = 0.02f;

/// Metres. A smaller triangle carries light no further than the thinnest wall is thick.
constexpr float smallest_leaky = 0.08f;

/// Two walls that meet have four faces, and one more cut may be needed to reach them.
constexpr int most_splits = 5;

float brightest(Vec3 light) {
    return std::max({light.x, light.y, light.z});
}

Vec3 middle_of(const Facet& facet) {
    Vec3 sum;
    for (const Vertex& corner : facet) {
        sum += corner.position;
    }
    return sum / static_cast<float>(facet.size());
}

/// One triangle, and the pieces that walls divide it into.
class Divider {
public:
    Divider(const Facet& triangle, const Lighting& lighting)
        : triangle_(triangle), lighting_(lighting), normal_(normalised(area_normal(triangle))) {
        divide(triangle, 0);
    }

    /// Empty if nothing leaks.
    std::vector<Facet> mended() {
        bool any = false;
        for (Facet& piece : pieces_.size() > 1 ? pieces_ : std::span<Facet>()) {
            any = relight_if_leaking(piece) || any;
        }
        return any ? std::move(pieces_) : std::vector<Facet>();
    }

private:
    Vec3 sample_at(const Vertex& corner, Vec3 middle) const {
        return approach(corner.position, middle, 2 * ray_offset) + normal_ * ray_offset;
    }

    void divide(const Facet& facet, int splits) {
        const Vec3 middle = middle_of(facet);
        const Vec3 from = middle + normal_ * ray_offset;
        for (const Vertex& corner : splits < most_splits ? facet : std::span<const Vertex>()) {
            const Vec3 way = sample_at(corner, middle) - from;
            const std::optional<Hit> wall = lighting_.casters().cast({from, normalised(way), length(way), 0, true});
            if (!wall || std::abs(dot(wall->normal, normal_)) > 0.9f) {
                continue;
            }
            const auto [behind, ahead] = split(facet, {wall->triangle->normal, wall->triangle->a}, 1e-3f);
            if (!behind.empty() && !ahead.empty()) {
                divide(behind, splits + 1);
                divide(ahead, splits + 1);
                return;
            }
        }
        pieces_.push_back(facet);
    }

    bool relight_if_leaking(Facet& piece) const {
        const Vec3 middle = middle_of(piece);
        if (lighting_.exposure(middle + normal_ * ray_offset, normal_) == Exposure::buried) {
            return false;
        }
        // A corner of the triangle itself is shared with its neighbours, and was lit from this side of the wall.
        const auto is_new = [&](const Vertex& corner) {
            return std::ranges::count(triangle_, corner.position, &Vertex::position) == 0 ||
                   lighting_.exposure(corner.position + normal_ * ray_offset, normal_) == Exposure::buried;
        };
        const auto exposure_at = [&](Vec3 sample, const Vertex& corner) {
            return lighting_.exposure(sample, corner.normal) == Exposure::sunlit ? Exposure::sunlit : Exposure::shaded;
        };
        const auto leaks = [&](const Vertex& corner) {
            const Vec3 sample = sample_at(corner, middle);
            const Vec3 extra = corner.light - lighting_.colour(corner.normal, 0,
                                                               exposure_at(sample, corner) == Exposure::sunlit ? 1 : 0);
            return brightest(extra) > faintest_leak && is_new(corner) &&
                   brightest(extra - lighting_.lamplight(sample, corner.normal) * 1.5f) > faintest_leak;
        };
        if (std::ranges::none_of(piece, leaks)) {
            return false;
        }
        for (Vertex& corner : piece) {
            const Vec3 sample = sample_at(corner, middle);
            corner.light =
                is_new(corner) ? lighting_.light_at(sample, corner.normal, exposure_at(sample, corner)) : corner.light;
        }
        return true;
    }

    const Facet& triangle_;
    const Lighting& lighting_;
    Vec3 normal_;
    std::vector<Facet> pieces_;
};

bool may_leak(const std::array<Vertex, 3>& corners, const Lighting& lighting) {
    const auto& [a, b, c] = corners;
    const Vec3 spread = max(max(a.light, b.light), c.light) - min(min(a.light, b.light), c.light);
    const Vec3 extra = max(max(a.light, b.light), c.light) - lighting.colour(a.normal, 0, 0);
    return brightest(spread) > faintest_leak && brightest(extra) > faintest_leak &&
           std::max(length(b.position - a.position), length(c.position - a.position)) > smallest_leaky;
}

} // namespace

void stop_leaks(Mesh& mesh, const Lighting& lighting) {
    const std::vector<std::uint32_t> indices = std::exchange(mesh.indices, {});
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const std::array corners{mesh.vertices[indices[first]], mesh.vertices[indices[first + 1]],
                                 mesh.vertices[indices[first + 2]]};
        const std::vector<Facet> pieces = may_leak(corners, lighting)
                                              ? Divider({corners.begin(), corners.end()}, lighting).mended()
                                              : std::vector<Facet>();
        for (const Facet& piece : pieces) {
            add_facet(mesh, piece);
        }
        if (pieces.empty()) {
            mesh.indices.insert(mesh.indices.end(), {indices[first], indices[first + 1], indices[first + 2]});
        }
    }
}

} // namespace tickyard::course
