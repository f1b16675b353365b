#include "sim/solid_meshes.h"

#include "tickyard/core/maths.h"

#include <array>

namespace tickyard {

std::shared_ptr<const Mesh> lathe(const std::vector<Vertex>& outline, std::uint32_t segments) {
    constexpr float on_axis = 1e-6f;
    auto mesh = std::make_shared<Mesh>();
    // Each ring ends where it began, so that a texture can too.
    const std::uint32_t corners = segments + 1;
    for (std::uint32_t ring = 0; ring < outline.size(); ++ring) {
        for (std::uint32_t corner = 0; corner < corners; ++corner) {
            const float share = static_cast<float>(corner) / static_cast<float>(segments);
            const SinCos turn = sin_cos(360 * share);
            const Vertex& from = outline[ring];
            mesh->vertices.push_back(
                {turned(from.position, turn), turned(from.normal, turn), {share, 0.5f - from.position.z}});
            mesh->bounds.add(mesh->vertices.back().position);
            if (const std::uint32_t right = ring * corners + corner; ring > 0 && corner > 0) {
                const std::uint32_t left = right - 1;
                // A ring on the axis, or on the one before it, would give triangles with no area.
                const Vec3 below = outline[ring - 1].position;
                if (below != from.position && std::abs(below.x) > on_axis) {
                    mesh->indices.insert(mesh->indices.end(), {left - corners, right - corners, right});
                }
                if (below != from.position && std::abs(from.position.x) > on_axis) {
                    mesh->indices.insert(mesh->indices.end(), {left - corners, right, left});
                }
            }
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

void add_flat_quad(Mesh& mesh, Vec3 corner, Vec3 across, Vec3 upward) {
    add_flat_triangle(mesh, corner, corner + across, corner + across + upward);
    add_flat_triangle(mesh, corner, corner + across + upward, corner + upward);
    constexpr std::array<Vec2, 6> uvs{{{0, 1}, {1, 1}, {1, 0}, {0, 1}, {1, 0}, {0, 0}}};
    for (std::size_t i = 0; i < uvs.size(); ++i) {
        mesh.vertices[mesh.vertices.size() - uvs.size() + i].uv = uvs[i];
    }
}

std::shared_ptr<const Mesh> make_box_mesh(float bottom) {
    auto mesh = std::make_shared<Mesh>();
    for (const float heading : {0.0f, 90.0f, 180.0f, 270.0f}) {
        const SinCos turn = sin_cos(heading);
        add_flat_quad(*mesh, turned({-0.5f, -0.5f, bottom}, turn), turned({1, 0, 0}, turn), up);
    }
    add_flat_quad(*mesh, {-0.5f, -0.5f, bottom + 1}, {1, 0, 0}, {0, 1, 0});
    add_flat_quad(*mesh, {-0.5f, 0.5f, bottom}, {1, 0, 0}, {0, -1, 0});
    return mesh;
}

const std::shared_ptr<const Mesh>& box_mesh() {
    static const std::shared_ptr<const Mesh> mesh = make_box_mesh(0);
    return mesh;
}

} // namespace tickyard
