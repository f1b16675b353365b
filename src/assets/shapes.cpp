#include "assets/shapes.h"

#include "assets/model_surfaces.h"
#include "core/transformed.h"
#include "sim/solid_meshes.h"
#include "tickyard/core/maths.h"

#include <array>

namespace tickyard {
namespace {

constexpr std::uint32_t segments = 20;
constexpr Vec3 outwards{1, 0, 0};

/// Part of a circle in the outline's plane, in degrees up from facing outwards.
void add_arc(std::vector<Vertex>& outline, Vec3 centre, float radius, int from, int to, int step) {
    for (int degrees = from; degrees <= to; degrees += step) {
        const SinCos angle = sin_cos(static_cast<float>(degrees));
        const Vec3 normal{angle.cos, 0, angle.sin};
        outline.push_back({centre + normal * radius, normal});
    }
}

std::shared_ptr<const Mesh> round_mesh(float radius) {
    std::vector<Vertex> outline;
    add_arc(outline, down * (0.5f - radius), radius, -90, 0, 18);
    add_arc(outline, up * (0.5f - radius), radius, 0, 90, 18);
    return lathe(outline, segments);
}

/// A cylinder, or with no top a cone.
std::shared_ptr<const Mesh> tapered_mesh(float top) {
    const Vec3 side = normalised(outwards + up * (0.5f - top));
    const Vec3 foot{0.5f, 0, -0.5f};
    const Vec3 rim{top, 0, 0.5f};
    return lathe({{down / 2, down}, {foot, down}, {foot, side}, {rim, side}, {rim, up}, {up / 2, up}}, segments);
}

std::shared_ptr<const Mesh> ring_mesh() {
    std::vector<Vertex> outline;
    add_arc(outline, outwards * 0.41f, 0.09f, -180, 180, 45);
    return lathe(outline, 24);
}

std::shared_ptr<const Mesh> gem_mesh() {
    auto mesh = std::make_shared<Mesh>();
    for (const float heading : {0.0f, 60.0f, 120.0f, 180.0f, 240.0f, 300.0f}) {
        const Vec3 left = direction_of(heading) * 0.42f + up * 0.1f;
        const Vec3 right = direction_of(heading + 60) * 0.42f + up * 0.1f;
        add_flat_triangle(*mesh, left, right, up / 2);
        add_flat_triangle(*mesh, right, left, down / 2);
    }
    return mesh;
}

/// It rises towards +y.
std::shared_ptr<const Mesh> ramp_mesh() {
    auto mesh = std::make_shared<Mesh>();
    add_flat_quad(*mesh, {-0.5f, -0.5f, -0.5f}, outwards, {0, 1, 1});
    add_flat_quad(*mesh, {0.5f, 0.5f, -0.5f}, -outwards, up);
    add_flat_quad(*mesh, {-0.5f, 0.5f, -0.5f}, outwards, {0, -1, 0});
    add_flat_triangle(*mesh, {0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, -0.5f}, {0.5f, 0.5f, 0.5f});
    add_flat_triangle(*mesh, {-0.5f, 0.5f, -0.5f}, {-0.5f, -0.5f, -0.5f}, {-0.5f, 0.5f, 0.5f});
    return mesh;
}

std::shared_ptr<const Mesh> plane_mesh() {
    auto mesh = std::make_shared<Mesh>();
    add_flat_quad(*mesh, {-0.5f, -0.5f, 0}, outwards, {0, 1, 0});
    add_flat_quad(*mesh, {0.5f, -0.5f, 0}, -outwards, {0, 1, 0});
    return mesh;
}

struct Shape {
    std::string_view name;
    std::shared_ptr<const Mesh> mesh;
    UnitMesh collider = unit_mesh_of(std::array{ModelSurface{mesh}}, [](const ModelSurface&) { return true; });
};

const std::array<Shape, 9>& shapes() {
    static const std::array<Shape, 9> all{{{"box", make_box_mesh(-0.5f)},
                                           {"sphere", round_mesh(0.5f)},
                                           {"cylinder", tapered_mesh(0.5f)},
                                           {"capsule", round_mesh(0.25f)},
                                           {"cone", tapered_mesh(0)},
                                           {"ramp", ramp_mesh()},
                                           {"gem", gem_mesh()},
                                           {"ring", ring_mesh()},
                                           {"plane", plane_mesh()}}};
    return all;
}

} // namespace

std::vector<std::string_view> shape_names() {
    return transformed(shapes(), &Shape::name);
}

std::shared_ptr<const Mesh> shape_named(std::string_view name) {
    const auto found = std::ranges::find(shapes(), name, &Shape::name);
    return found != shapes().end() ? found->mesh : nullptr;
}

const UnitMesh* shape_collider(std::string_view name) {
    const auto found = std::ranges::find(shapes(), name, &Shape::name);
    return found != shapes().end() ? &found->collider : nullptr;
}

} // namespace tickyard
