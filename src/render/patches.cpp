#include "render/patches.h"

#include <algorithm>
#include <optional>
#include <span>

namespace tickyard {
namespace {

/// Larger patches are hidden less often, and smaller ones take longer to test.
constexpr std::uint32_t most_patch_indices = 3 * 24;
constexpr float widest_patch = 3;

/// A curved mesh has one or two triangles to a plane, and is then drawn sooner than its patches are tested.
constexpr std::size_t most_tiny_runs = 2000;
constexpr std::size_t fewest_a_run = 3;

/// In square metres. A smaller face hides too little to be worth its time.
constexpr float smallest_occluder = 0.5f;

/// A run of a mesh's triangles that lie in one plane.
struct FlatRun {
    std::uint32_t first = 0;
    FacePlane plane;
    /// Three for each triangle.
    std::vector<Vec3> points;
    double area = 0;
};

void read_run(const Mesh& mesh, std::uint32_t first, FlatRun& run) {
    run.first = first;
    run.points.clear();
    run.area = 0;
    for (std::size_t index = first; index + 3 <= mesh.indices.size(); index += 3) {
        const auto corner = [&](std::size_t which) { return mesh.vertices[mesh.indices[index + which]].position; };
        const std::array corners{corner(0), corner(1), corner(2)};
        const Vec3 across = cross(corners[1] - corners[0], corners[2] - corners[0]);
        const auto is_off_plane = [&](Vec3 point) { return std::abs(run.plane.clearance_of(point)) > 1; };
        if (index == first) {
            run.plane = {corners[0], length(across) > 0 ? normalised(across) : Vec3{}};
        } else if (dot(across, run.plane.normal) <= 0.999f * length(across) ||
                   std::ranges::any_of(corners, is_off_plane)) {
            return;
        }
        run.points.insert(run.points.end(), corners.begin(), corners.end());
        run.area += length(across) / 2;
    }
}

void add_patches(const FlatRun& run, std::vector<MeshPatch>& patches) {
    for (std::uint32_t index = 0; index < run.points.size(); index += 3) {
        const auto with_triangle = [&](Bounds bounds) {
            for (const Vec3 point : std::span(run.points).subspan(index, 3)) {
                bounds.add(point);
            }
            return bounds;
        };
        if (index == 0 || patches.back().count == most_patch_indices ||
            length(with_triangle(patches.back().bounds).size()) > widest_patch) {
            patches.push_back({.first = run.first + index, .plane = run.plane});
        }
        patches.back().bounds = with_triangle(patches.back().bounds);
        patches.back().count += 3;
    }
}

/// The quad between a run's outermost points, if its triangles fill just that.
std::optional<Occluder> occluder_of(const FlatRun& run) {
    const auto farthest_from = [&](Vec3 from) {
        return std::ranges::max(run.points, {}, [&](Vec3 point) { return length_squared(point - from); });
    };
    const Vec3 start = farthest_from(run.points.front());
    const Vec3 end = farthest_from(start);
    const Vec3 leftwards = cross(run.plane.normal, end - start);
    const auto [right, left] =
        std::ranges::minmax(run.points, {}, [&](Vec3 point) { return dot(point - start, leftwards); });
    const Occluder quad{{start, right, end, left}, run.plane};
    for (std::size_t side = 0; side < 4; ++side) {
        const Vec3 inwards = cross(run.plane.normal, quad.corners[(side + 1) % 4] - quad.corners[side]);
        const float slack = 1e-3f * length(inwards);
        if (std::ranges::any_of(run.points,
                                [&](Vec3 point) { return dot(point - quad.corners[side], inwards) < -slack; })) {
            return std::nullopt;
        }
    }
    const double area = dot(left - right, leftwards) / 2;
    return std::abs(area - run.area) < std::min(1e-4 * area, 0.01) ? std::optional(quad) : std::nullopt;
}

} // namespace

PatchedMesh patches_of(const Mesh& mesh) {
    PatchedMesh made;
    FlatRun run;
    std::size_t runs = 0;
    for (std::uint32_t first = 0; first + 3 <= mesh.indices.size();
         first += static_cast<std::uint32_t>(run.points.size())) {
        read_run(mesh, first, run);
        add_patches(run, made.patches);
        ++runs;
        if (runs > most_tiny_runs && runs * 3 * fewest_a_run > first) {
            return {};
        }
        if (const std::optional<Occluder> occluder = run.area >= smallest_occluder ? occluder_of(run) : std::nullopt) {
            made.occluders.push_back(*occluder);
        }
    }
    return made;
}

} // namespace tickyard
