#include "course/bake/level_lights.h"

#include "core/transformed.h"
#include "course/bake/light.h"
#include "course/layout/faces.h"
#include "course/layout/placed_surfaces.h"
#include "formats/picture.h"
#include "sim/draws.h"

namespace tickyard::course {
namespace {

/// Metres. A bounce from further away than this would be too faint to see.
constexpr float bounce_reach = 8;

} // namespace

LevelLights::LevelLights(const Layout& layout, const CollisionMesh& solid) : lamps_(layout.lamps) {
    const bool differs =
        std::ranges::any_of(layout.shapes, [](const Shape& shape) { return shape.mesh || shape.shadow.has_value(); });
    std::vector<Triangle> triangles;
    for (const Shape& shape : layout.shapes) {
        const Vec3 colour = shape.texture != Shape::no_texture
                                ? shape.tint * layout.textures[static_cast<std::size_t>(shape.texture)].colour
                                : shape.tint;
        if (differs) {
            add_casters(shape, colour, triangles);
        } else {
            colours_.push_back(colour);
        }
    }
    solid_ = differs ? nullptr : &solid;
    seen_ = CollisionMesh(triangles);
    reaches_.build(transformed(lamps_, [](const Lamp& lamp) {
        return Bounds{lamp.light.position, lamp.light.position}.grown(lamp.light.range);
    }));
}

void LevelLights::add_casters(const Shape& shape, Vec3 own_colour, std::vector<Triangle>& triangles) {
    const auto add_colour = [&](Vec3 colour) {
        colours_.push_back(colour);
        return static_cast<std::uint32_t>(colours_.size() - 1);
    };
    if (!shape.shadow.value_or(shape.solid) || (shape.mesh && !shape.mesh->any_drawn)) {
        return;
    }
    if (!shape.mesh) {
        add_triangles(shape, add_colour(own_colour), triangles);
        return;
    }
    for (const ModelSurface& surface : placed_surfaces(shape)) {
        // A brush's unseen faces still close it.
        const Paint* paint = surface.paint.get();
        if (!shape.mesh->convex && (!surface.drawn || (paint != nullptr && paint->material.blends))) {
            continue;
        }
        const Vec3 picture =
            paint != nullptr && paint->texture && !lamps_.empty() ? mean_colour(*paint->texture) : Vec3{1, 1, 1};
        const std::uint32_t colour = add_colour(
            paint != nullptr ? shape.tint * picture * Vec3{paint->tint.r, paint->tint.g, paint->tint.b} : own_colour);
        const Mesh& mesh = *surface.mesh;
        const auto corner = [&](std::size_t at) { return mesh.vertices[mesh.indices[at]].position; };
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            triangles.push_back(make_triangle(corner(first), corner(first + 1), corner(first + 2), colour,
                                              surface.is_open(first / 3) ? two_sided_flag : 0));
        }
    }
}

bool LevelLights::may_reach(const Bounds& box) const {
    bool any = false;
    if (!lamps_.empty()) {
        reaches_.visit(box.grown(bounce_reach), {}, [&](std::uint32_t /*lamp*/) { any = true; });
    }
    return any;
}

void LevelLights::for_each_seen(Vec3 point, Vec3 normal, FunctionRef<void(Vec3, Vec3)> visit) const {
    reaches_.visit({point, point}, {}, [&](std::uint32_t index) {
        const auto& [light, radius, line] = lamps_[index];
        const float distance = length(light.position - point);
        const Vec3 way = normalised(light.position - point);
        if (distance >= light.range || dot(way, normal) < 0) {
            return;
        }
        const Cone cone = cone_of(light);
        const float reach = 1 - distance / light.range;
        const float strength = reach * reach * eased(-dot(way, light.direction), cone.edge, cone.full);
        if (strength > 0 && !(distance > radius && casters().blocks({point, way, distance - radius, 0, true}))) {
            visit(light.colour * strength, way);
        }
    });
}

Vec3 LevelLights::direct(std::span<const Vec3> samples, Vec3 normal) const {
    Vec3 sum;
    for (const Vec3 point : samples) {
        // It wraps a little, as an object's light does, so that a wall beside its own lamp is not dark.
        for_each_seen(point, normal,
                      [&](Vec3 colour, Vec3 way) { sum += colour * (0.25f + 0.75f * dot(way, normal)); });
    }
    return sum / static_cast<float>(samples.size());
}

Vec3 LevelLights::bounced(Vec3 point, Vec3 normal) const {
    const std::array<Ray, occlusion_ray_count> rays = occlusion_rays(point, normal, bounce_reach);
    std::array<TreeHit, occlusion_ray_count> hits{};
    closest_hits(casters().tree(), rays, hits);
    Vec3 sum;
    for (std::size_t index = 0; index < rays.size(); ++index) {
        if (hits[index].triangle != TreeHit::none) {
            const Triangle& lit = casters().triangles()[hits[index].triangle];
            const Hit hit = hit_of(rays[index], lit, hits[index].distance);
            // It fades out, or the edge of its reach would show.
            sum += direct(std::array{hit.point + hit.normal * 0.01f}, hit.normal) * colours_[lit.shape] *
                   (1 - eased(hit.at, bounce_reach / 2, bounce_reach));
        }
    }
    return sum / occlusion_ray_count;
}

void LevelLights::shine_on(std::span<Draw> draws) const {
    // The parts of one figure have ids that differ in their last byte, and are lit as one.
    const auto is_apart = [](const Draw& a, const Draw& b) { return a.id == 0 || a.id >> 8 != b.id >> 8; };
    for (auto first = draws.begin(); first != draws.end() && !lamps_.empty();) {
        auto end = std::adjacent_find(first, draws.end(), is_apart);
        end += end != draws.end() ? 1 : 0;
        const std::span<Draw> parts(std::exchange(first, end), end);
        Bounds box;
        for (const Draw& part : parts) {
            box.add(part.shading == Shading::lit && !part.scenery ? bounds_of(part) : Bounds{});
        }
        if (box.empty()) {
            continue;
        }
        Vec3 light;
        Vec3 towards;
        for (const Vec3 corner : {Vec3{1, 1, 1}, Vec3{-1, 1, 0}, Vec3{1, -1, 0}, Vec3{-1, -1, 1}}) {
            for_each_seen(box.centre() + corner * box.size() * 0.25f, {}, [&](Vec3 colour, Vec3 way) {
                light += colour / 4;
                towards += way * (length(colour) / 4);
            });
        }
        for (Draw& part : light != Vec3{} ? parts : std::span<Draw>()) {
            part.lamplight = light;
            // The bounce is why a figure's far side is not black.
            part.to_lamps = towards * (0.75f / length(light));
        }
    }
}

} // namespace tickyard::course
