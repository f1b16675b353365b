#include "course/view/solid_meshes.h"

#include "course/layout/faces.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// Spins an outline, which goes from the bottom up in the xz plane, round the z axis.
std::shared_ptr<const Mesh> lathe(const std::vector<Vertex>& outline, std::uint32_t segments) {
    auto mesh = std::make_shared<Mesh>();
    for (std::uint32_t ring = 0; ring < outline.size(); ++ring) {
        for (std::uint32_t segment = 0; segment < segments; ++segment) {
            const SinCos turn = sin_cos(360 * static_cast<float>(segment) / static_cast<float>(segments));
            mesh->vertices.push_back({turned(outline[ring].position, turn), turned(outline[ring].normal, turn)});
            mesh->bounds.add(mesh->vertices.back().position);
            if (ring == 0) {
                continue;
            }
            const std::uint32_t left = ring * segments + segment;
            const std::uint32_t right = ring * segments + (segment + 1) % segments;
            mesh->indices.insert(mesh->indices.end(),
                                 {left - segments, right - segments, right, left - segments, right, left});
        }
    }
    return mesh;
}

void add_flat_triangle(Mesh& mesh, Vec3 a, Vec3 b, Vec3 c) {
    for (const Vec3 corner : {a, b, c}) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        mesh.vertices.push_back({corner, normalised(cross(b - a, c - a))});
        mesh.bounds.add(corner);
    }
}

} // namespace

std::shared_ptr<const Mesh> make_limb_mesh(float top_radius, float bottom_radius, float length) {
    std::vector<Vertex> outline;
    for (const float degrees : {-90.0f, -60.0f, -30.0f, 0.0f}) {
        outline.push_back({direction_of(-90, degrees) * bottom_radius + down * length, direction_of(-90, degrees)});
    }
    for (const float degrees : {0.0f, 30.0f, 60.0f, 90.0f}) {
        outline.push_back({direction_of(-90, degrees) * top_radius, direction_of(-90, degrees)});
    }
    return lathe(outline, 14);
}

const std::shared_ptr<const Mesh>& ball_mesh() {
    static const std::shared_ptr<const Mesh> mesh = make_limb_mesh(1, 1, 0);
    return mesh;
}

const std::shared_ptr<const Mesh>& diamond_mesh() {
    static const std::shared_ptr<const Mesh> mesh = [] {
        auto made = std::make_shared<Mesh>();
        for (const float heading : {0.0f, 90.0f, 180.0f, 270.0f}) {
            add_flat_triangle(*made, direction_of(heading), direction_of(heading + 90), up);
            add_flat_triangle(*made, direction_of(heading + 90), direction_of(heading), down);
        }
        return made;
    }();
    return mesh;
}

const std::shared_ptr<const Mesh>& tube_mesh() {
    static const std::shared_ptr<const Mesh> mesh =
        lathe({{{1, 0, 0}, {1, 0, 0}}, {{1, 0, 1}, {1, 0, 0}}, {{1, 0, 0}, {-1, 0, 0}}}, 40);
    return mesh;
}

const std::shared_ptr<const Mesh>& box_mesh() {
    static const std::shared_ptr<const Mesh> mesh = [] {
        auto made = std::make_shared<Mesh>();
        for_each_face(Shape{}, [&](const Face& face) {
            add_flat_triangle(*made, face.corners[0], face.corners[1], face.corners[2]);
            add_flat_triangle(*made, face.corners[0], face.corners[2], face.corners[3]);
        });
        return made;
    }();
    return mesh;
}

} // namespace tickyard::course
