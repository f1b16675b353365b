#include "render/occlusion.h"

#include "render/projection.h"

#include <algorithm>

namespace tickyard {
namespace {

/// Each layer ends this many times as far away as it starts. Nothing hides what is in its own layer, but with thinner
/// layers each occluder is cut into more pieces.
constexpr float layer_growth = 1.15f;

/// An occluder counts only this many times as far away as it is, so that a patch never hides itself or its like.
constexpr float depth_margin = 1.001f;

/// It keeps the number of layers small, however far the fog is.
constexpr float farthest_occluder = 10'000;

/// A quad gains at most one corner from each of two cuts, and rounding can add as many again.
struct CutQuad {
    std::array<Vec3, 12> corners;
    std::size_t count = 0;
};

/// The part of a polygon on one side of a depth. `side` is 1 for beyond it and -1 for before it.
CutQuad cut_at(std::span<const Vec3> corners, float depth, float side) {
    CutQuad kept;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Vec3 from = corners[index];
        const Vec3 to = corners[(index + 1) % corners.size()];
        const bool inside = side * (from.z - depth) >= 0;
        if (inside) {
            kept.corners[kept.count++] = from;
        }
        if (inside != (side * (to.z - depth) >= 0)) {
            kept.corners[kept.count++] = mix(from, to, (depth - from.z) / (to.z - from.z));
        }
    }
    return kept;
}

Vec2 to_pixels(Vec3 view) {
    return Vec2{view.x, view.y} * (1 / view.z);
}

} // namespace

void OcclusionCuller::begin(const Lens& lens, float far) {
    eye_ = lens.position;
    axes_ = {(lens.right / lens.half_size.x + lens.forward) * (lens.screen.x / 2),
             (lens.top / lens.half_size.y + lens.forward) * (lens.screen.y / 2), lens.forward};
    patch_count_ = 0;
    ends_ = {4 * near_plane};
    while (ends_.back() < std::min(far, farthest_occluder)) {
        ends_.push_back(ends_.back() * layer_growth);
    }
    layers_.resize(ends_.size());
    for (Layer& layer : layers_) {
        layer.candidates.clear();
        layer.occluders.clear();
    }
    coverage_.clear(lens.screen);
}

/// The last layer takes all that is beyond the others.
std::size_t OcclusionCuller::layer_at(float depth) const {
    return static_cast<std::size_t>(std::lower_bound(ends_.begin(), ends_.end() - 1, depth) - ends_.begin());
}

void OcclusionCuller::add(std::span<const Occluder> occluders) {
    for (const Occluder& occluder : occluders) {
        if (occluder.plane.clearance_of(eye_) <= 1) {
            continue;
        }
        ViewQuad quad;
        std::ranges::transform(occluder.corners, quad.begin(),
                               [&](Vec3 corner) { return to_view(corner - eye_) * depth_margin; });
        const auto [nearest, farthest] = std::ranges::minmax(quad, {}, &Vec3::z);
        for (std::size_t layer = layer_at(nearest.z), last = layer_at(farthest.z); layer <= last; ++layer) {
            layers_[layer].occluders.push_back(quad);
        }
    }
}

void OcclusionCuller::add(std::span<const MeshPatch> patches) {
    const std::array edges{to_view({1, 0, 0}), to_view({0, 1, 0}), to_view({0, 0, 1})};
    for (const MeshPatch& patch : patches) {
        Candidate candidate{patch_count_++, {-infinity, -infinity}, {infinity, infinity}};
        if (patch.plane.is_turned_from(eye_)) {
            continue;
        }
        const Vec3 size = patch.bounds.size();
        std::array<Vec3, 8> corners{to_view(patch.bounds.low - eye_)};
        for (std::size_t made = 1; const Vec3 edge : {edges[0] * size.x, edges[1] * size.y, edges[2] * size.z}) {
            std::transform(corners.begin(), corners.begin() + made, corners.begin() + made,
                           [&](Vec3 each) { return each + edge; });
            made *= 2;
        }
        const auto [nearest, farthest] = std::ranges::minmax(corners, {}, &Vec3::z);
        if (nearest.z > near_plane) {
            std::swap(candidate.low, candidate.high);
            for (const Vec3 corner : corners) {
                const Vec2 pixel = to_pixels(corner);
                candidate.low = {std::min(candidate.low.x, pixel.x), std::min(candidate.low.y, pixel.y)};
                candidate.high = {std::max(candidate.high.x, pixel.x), std::max(candidate.high.y, pixel.y)};
            }
        }
        if (farthest.z > 0) {
            layers_[layer_at(nearest.z)].candidates.push_back(candidate);
        }
    }
}

void OcclusionCuller::cover(const ViewQuad& quad, float nearest, float farthest) {
    const CutQuad beyond = cut_at(quad, nearest, 1);
    const CutQuad between = cut_at({beyond.corners.data(), beyond.count}, farthest, -1);
    std::array<Vec2, std::tuple_size_v<decltype(between.corners)>> pixels;
    std::transform(between.corners.begin(), between.corners.begin() + between.count, pixels.begin(), to_pixels);
    coverage_.cover({pixels.data(), between.count});
}

std::vector<bool> OcclusionCuller::find_visible() {
    std::vector<bool> visible(patch_count_);
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        for (const Candidate& candidate : layers_[index].candidates) {
            visible[candidate.number] = !coverage_.covers(candidate.low, candidate.high);
        }
        if (index > 0) {
            for (const ViewQuad& quad : layers_[index].occluders) {
                // It starts a little early, so that no crack opens between its pieces.
                cover(quad, ends_[index - 1] / depth_margin, ends_[index]);
            }
        }
    }
    return visible;
}

} // namespace tickyard
