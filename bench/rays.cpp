// Rays against Embree, which takes them one at a time.
#include "race.h"
#include "yard.h"

#include "course/bake/face_grid.h"
#include "course/bake/light.h"
#include "tickyard/core/maths.h"

#if EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <fmt/core.h>

#include <stdexcept>

namespace tickyard::bench {
namespace {

/// The yard in Embree, built at its highest quality, as triangles or as quads.
class EmbreeScene {
public:
    EmbreeScene(const Yard& yard, bool quads) {
        std::vector<Vec3> corners;
        for (const course::Shape& shape : yard.layout().shapes) {
            course::for_each_face(shape, [&](const course::Face& face) {
                const auto& [a, b, c, d] = face.corners;
                corners.insert(corners.end(), {a, b, c});
                if (quads) {
                    corners.push_back(d);
                } else if (!face.is_triangle()) {
                    corners.insert(corners.end(), {a, c, d});
                }
            });
        }
        const std::size_t sides = quads ? 4 : 3;
        RTCGeometry geometry =
            rtcNewGeometry(device_.get(), quads ? RTC_GEOMETRY_TYPE_QUAD : RTC_GEOMETRY_TYPE_TRIANGLE);
        auto* vertices = static_cast<Vec3*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                                    RTC_FORMAT_FLOAT3, sizeof(Vec3), corners.size()));
        auto* indices = static_cast<unsigned*>(
            rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, quads ? RTC_FORMAT_UINT4 : RTC_FORMAT_UINT3,
                                    sides * sizeof(unsigned), corners.size() / sides));
        for (unsigned i = 0; i < corners.size(); ++i) {
            vertices[i] = corners[i];
            indices[i] = i;
        }
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_.get(), geometry);
        rtcReleaseGeometry(geometry);
        rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_HIGH);
        rtcCommitScene(scene_.get());
    }

    /// The ray's length on a miss.
    float distance(const Ray& ray) const {
        RTCRayHit query;
        query.ray = {ray.origin.x,
                     ray.origin.y,
                     ray.origin.z,
                     0,
                     ray.direction.x,
                     ray.direction.y,
                     ray.direction.z,
                     0,
                     ray.length,
                     ~0U,
                     0,
                     0};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if EMBREE_MAJOR >= 4
        rtcIntersect1(scene_.get(), &query);
#else
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        rtcIntersect1(scene_.get(), &context, &query);
#endif
        return query.ray.tfar;
    }

private:
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
};

/// `cast` fills in our distance for each ray.
Result race_rays(const Yard& yard, const std::vector<Ray>& rays, const std::function<void(std::span<float>)>& cast) {
    const EmbreeScene triangles(yard, false);
    const EmbreeScene quads(yard, true);
    std::vector<float> ours(rays.size());
    std::vector<float> theirs(rays.size());
    const auto origin = [&](const EmbreeScene& scene) {
        return
            [&] { std::ranges::transform(rays, theirs.begin(), [&](const Ray& ray) { return scene.distance(ray); }); };
    };

    // Embree's quick test lets the odd ray through an edge, so a few in a hundred thousand may differ.
    cast(ours);
    for (const EmbreeScene* scene : {&triangles, &quads}) {
        std::invoke(origin(*scene));
        std::size_t differing = 0;
        for (std::size_t index = 0; index < rays.size(); ++index) {
            differing += std::abs(ours[index] - theirs[index]) > 0.005f;
        }
        if (differing > rays.size() / 20'000) {
            throw std::runtime_error(fmt::format("Embree disagrees on {} rays of {}", differing, rays.size()));
        }
    }
    return race(static_cast<double>(rays.size()), [&] { cast(ours); },
                {{"Embree " RTC_VERSION_STRING ", triangles", origin(triangles)},
                 {"Embree " RTC_VERSION_STRING ", quads", origin(quads)}});
}

} // namespace

Result rays() {
    const Yard yard;
    Random random{3};
    std::vector<Ray> rays(400'000);
    for (Ray& ray : rays) {
        // Mostly near the level, where rays meet the most.
        const Vec3 origin = yard.free_point(random, 0.2f, 4, 0.01f);
        const float heading = random.between(0, 360);
        ray = {origin, direction_of(heading, random.between(-30, 15)), 100};
    }
    return race_rays(yard, rays, [&](std::span<float> distances) {
        std::ranges::transform(rays, distances.begin(), [&mesh = yard.mesh()](const Ray& ray) {
            const std::optional<Hit> hit = mesh.cast(ray);
            return hit ? hit->at : ray.length;
        });
    });
}

Result occlusion() {
    const Yard yard;
    std::vector<Ray> rays;
    for (const course::Shape& shape : yard.layout().shapes) {
        course::for_each_face(shape, [&](const course::Face& face) {
            const course::FaceGrid patch(face, 1);
            for (int row = 0; row < patch.whole().rows(); ++row) {
                for (int column = 0; column < patch.whole().columns(); ++column) {
                    const Vec3 normal = face.flat_normal();
                    const Vec3 point =
                        patch.point(static_cast<float>(column) + 0.5f, static_cast<float>(row) + 0.5f) + normal * 0.01f;
                    if (point.z < 0 || yard.solids().contains(point) ||
                        !yard.mesh().overlaps(sphere(point, 0.005f)).empty()) {
                        continue;
                    }
                    for (const Ray& ray : course::occlusion_rays(point, normal, 2)) {
                        rays.push_back(ray);
                    }
                }
            }
        });
    }
    // As the bake does, with the rays of each point together.
    return race_rays(yard, rays, [&](std::span<float> distances) {
        std::array<TreeHit, course::occlusion_ray_count> hits{};
        for (std::size_t first = 0; first < rays.size(); first += hits.size()) {
            closest_hits(yard.mesh().tree(), std::span(rays).subspan(first, hits.size()), hits);
            std::ranges::transform(hits, &distances[first], &TreeHit::distance);
        }
    });
}

} // namespace tickyard::bench
