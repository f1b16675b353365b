#include "render/surface_painter.h"

#include "render/large_images.h"
#include "render/projection.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

constexpr std::size_t most_lights = 8;

constexpr std::string_view placing = R"(
layout(location = 0) in vec3 position;
layout(location = 5) in vec4 translation;
layout(location = 6) in vec4 rotation;
layout(location = 7) in vec4 scale;
vec3 turn(vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + v * rotation.w); }
vec3 placed() { return turn(position * scale.xyz) + translation.xyz; }
)";

// A baked vertex does not say how much of its light is the sun's, but whatever is above the ambient light must be.
constexpr std::string_view surface_vertex = R"(
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 colour;
layout(location = 4) in vec3 baked;
layout(location = 8) in vec4 tint;
layout(location = 9) in vec4 part;
uniform vec3 to_sun, sun, ambient_sky, ambient_ground;
uniform float lit, unlit;
out vec3 v_offset;
out vec2 v_uv;
centroid out vec4 v_colour;
#ifdef SHADOWS
centroid out vec3 v_sunlight;
out vec3 v_sun_place;
#endif
#ifdef LIGHTS
centroid out vec3 v_albedo;
out vec3 v_normal;
#endif
void main() {
    v_offset = placed();
    vec3 metres = (position + 0.5) * scale.xyz;
    vec3 side = abs(normal);
    v_uv = scale.w == 0.0 ? uv : side.z > max(side.x, side.y) ? metres.xy : side.x > side.y ? metres.yz : metres.xz;
    v_uv = part.xy + v_uv * part.zw;
    vec3 n = normalize(turn(normal * scale.yzx * scale.zxy));
    vec3 ambient = mix(ambient_ground, ambient_sky, 0.5 + 0.5 * n.z);
    vec3 shade = min(baked, ambient);
    vec3 sunlight = baked - shade;
    if (lit > 0.0) {
        // A little light from the camera keeps a figure's form readable in shadow.
        shade = ambient + 0.2 * max(dot(n, -normalize(v_offset)), 0.0);
        sunlight = sun * translation.w * max(dot(n, to_sun), 0.0);
    }
    vec3 albedo = colour * tint.rgb;
    v_colour = vec4(albedo * (unlit > 0.0 ? vec3(1.0) : shade + sunlight), tint.a);
#ifdef SHADOWS
    v_sunlight = albedo * sunlight * (1.0 - unlit);
    v_sun_place = sun_place(v_offset + (n + to_sun) * sun_texel);
#endif
#ifdef LIGHTS
    v_albedo = albedo * (1.0 - unlit);
    v_normal = n;
#endif
    gl_Position = project(v_offset);
}
)";

constexpr std::string_view surface_fragment = R"(
uniform sampler2D picture;
uniform vec3 sky;
uniform vec2 fog;
in vec3 v_offset;
in vec2 v_uv;
centroid in vec4 v_colour;
#ifdef SHADOWS
uniform highp sampler2DShadow sun_map;
centroid in vec3 v_sunlight;
in vec3 v_sun_place;
#endif
#ifdef LIGHTS
uniform vec4 light_places[8], light_colours[8];
uniform float light_count;
centroid in vec3 v_albedo;
in vec3 v_normal;
#endif
out vec4 pixel;
void main() {
    float haze = clamp((length(v_offset) - fog.x) * fog.y, 0.0, 1.0);
#ifdef TEXTURED
    vec4 texel = texture(picture, v_uv);
#elif defined(GRID)
    vec4 texel = vec4(grid_at(v_uv), 1.0);
#else
    vec4 texel = vec4(1.0);
#endif
#ifdef HOLES
    if (texel.a < 0.5) discard;
#endif
    vec3 colour = v_colour.rgb;
#ifdef SHADOWS
    vec3 edge = abs(v_sun_place);
    float within = clamp((1.0 - max(max(edge.x, edge.y), edge.z)) * 6.0, 0.0, 1.0);
    colour -= v_sunlight * within * (1.0 - textureLod(sun_map, 0.5 + 0.5 * v_sun_place, 0.0));
#endif
#ifdef LIGHTS
    for (int i = 0; i < int(light_count); ++i) {
        vec3 way = light_places[i].xyz - v_offset;
        float squared = dot(way, way) + 1e-6;
        float reach = max(1.0 - sqrt(squared) * light_places[i].w, 0.0);
        float facing = clamp(0.25 + 0.75 * dot(v_normal, way) * inversesqrt(squared), 0.0, 1.0);
        colour += v_albedo * light_colours[i].rgb * (reach * reach * facing);
    }
#endif
    pixel = vec4(mix(texel.rgb * min(colour, 1.6), sky, haze), v_colour.a);
}
)";

Bounds bounds_of(const Draw& draw) {
    const Transform& transform = draw.transform;
    const Vec3 centre = transform.position + transform.rotation * (draw.mesh->bounds.centre() * transform.scale);
    const Vec3 half = absolute(draw.mesh->bounds.size() * transform.scale) / 2;
    return transform.rotation.w == 1 ? Bounds{centre - half, centre + half}
                                     : Bounds{centre, centre}.grown(length(half));
}

bool is_see_through(const Draw& draw) {
    return draw.shading == Shading::glass || draw.tint.a < 1;
}

/// A negative scale turns triangles inside out.
bool is_mirrored(const Draw& draw) {
    return draw.transform.scale.x * draw.transform.scale.y * draw.transform.scale.z < 0;
}

/// Whether its vertices are places in the world, as those of a baked level are.
bool is_scenery(const Draw& draw) {
    const Transform& transform = draw.transform;
    return draw.shading == Shading::baked && transform.position == Vec3{} && transform.rotation.w == 1 &&
           transform.scale == Vec3{1, 1, 1};
}

auto batch_key(const Draw* draw) {
    return std::tuple(draw->mesh.get(), draw->texture.get(), draw->shading, is_mirrored(*draw));
}

gl::Geometry upload_mesh(const Mesh& mesh) {
    gl::Geometry geometry{3, 3, 2, 3, 3};
    geometry.upload(std::span(mesh.vertices), mesh.indices);
    return geometry;
}

gl::Texture upload_picture(const Image& image, float anisotropy) {
    gl::Texture texture;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    if (anisotropy > 1 && image.width > 1) {
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    }
    return texture;
}

} // namespace

SurfacePainter::SurfacePainter(Quality quality)
    : quality_(quality), white_(std::make_shared<Image>(Image{1, 1, {255, 255, 255, 255}})) {}

unsigned SurfacePainter::lighting_of(const Bounds& box) const {
    const bool near_a_light = std::ranges::any_of(lights_, [&](const Light* light) {
        return length(light->position - min(max(light->position, box.low), box.high)) < light->range;
    });
    return (near_a_light ? lights : 0) | (any_shadows_ && shadow_map_->may_shade(box) ? shadows : 0);
}

std::vector<SurfacePainter::Batch> SurfacePainter::batches_of(std::span<const Draw* const> draws) {
    std::vector<Batch> batches;
    for (const Draw* draw : draws) {
        if (batches.empty() || batch_key(batches.back().like) != batch_key(draw)) {
            batches.push_back({draw, instances_.size(), 0, 0});
        }
        batches.back().features |= lighting_of(bounds_of(*draw));
        ++batches.back().count;
        const Transform& transform = draw->transform;
        instances_.push_back({transform.position - lens_->position, draw->sunlight, transform.rotation, transform.scale,
                              draw->texture_by_metre ? 1.0f : 0.0f, draw->tint, draw->texture_corner,
                              draw->texture_size});
    }
    return batches;
}

std::vector<SurfacePainter::Batch> SurfacePainter::without_hidden(std::span<const Batch> batches) {
    const auto patches_in = [&](const Batch& batch) {
        return batch.count == 1 && is_scenery(*batch.like) ? &patches_.get(batch.like->mesh, patches_of) : nullptr;
    };
    culler_.begin(*lens_, scene_->atmosphere.fog_end);
    for (const Batch& batch : batches) {
        if (const PatchedMesh* mesh = patches_in(batch)) {
            culler_.add(mesh->patches);
            if (!picture_of(*batch.like).has_holes) {
                culler_.add(mesh->occluders);
            }
        }
    }
    const std::vector<bool> visible = culler_.find_visible();

    patch_indices_.clear();
    std::vector<Batch> parts;
    std::vector<const MeshPatch*> seen;
    for (auto is_visible = visible.begin(); const Batch& batch : batches) {
        const PatchedMesh* mesh = patches_in(batch);
        if (mesh == nullptr) {
            parts.push_back(batch);
            continue;
        }
        seen.clear();
        for (const MeshPatch& patch : mesh->patches) {
            if (*is_visible++) {
                seen.push_back(&patch);
            }
        }
        add_parts(batch, seen, parts);
    }
    patch_buffer_.upload(patch_indices_);
    return parts;
}

/// Makes a batch for each kind of lighting that the patches need.
void SurfacePainter::add_parts(const Batch& whole, std::span<const MeshPatch* const> seen, std::vector<Batch>& parts) {
    std::map<unsigned, std::vector<const MeshPatch*>> by_lighting;
    for (const MeshPatch* patch : seen) {
        by_lighting[lighting_of(patch->bounds)].push_back(patch);
    }
    for (const auto& [lighting, patches] : by_lighting) {
        const std::size_t first = patch_indices_.size();
        for (const MeshPatch* patch : patches) {
            const auto indices = std::span(whole.like->mesh->indices).subspan(patch->first, patch->count);
            patch_indices_.insert(patch_indices_.end(), indices.begin(), indices.end());
        }
        parts.push_back({whole.like, whole.first, 1, lighting, first, patch_indices_.size() - first});
    }
}

void SurfacePainter::prepare(const Scene& scene, const Lens& lens) {
    meshes_.drop_orphans();
    patches_.drop_orphans();
    textures_.drop_orphans();
    scene_ = &scene;
    lens_ = lens;
    programs_set_ = 0;
    instances_.clear();
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    if (scene.shadow_reach > 0) {
        (shadow_map_ ? *shadow_map_ : shadow_map_.emplace(quality_.shadow_side)).aim(scene, lens);
    }

    std::vector<std::pair<float, const Draw*>> seen;
    std::vector<const Draw*> casting;
    for (const Draw& draw : scene.draws) {
        const Bounds box = bounds_of(draw);
        if (draw.tint.a > 0 && lens.sees(box, scene.atmosphere.fog_end)) {
            seen.emplace_back(length(box.centre() - lens.position) + length(level(box.size())) / 2, &draw);
        }
        if (scene.shadow_reach > 0 && draw.casts_shadow && draw.shading != Shading::baked && !is_see_through(draw) &&
            shadow_map_->covers(box)) {
            casting.push_back(&draw);
            shadow_map_->add_caster(box);
        }
    }

    // Near to far, so that solid things hide what comes after them before it is shaded: but each kind together, in the
    // turn of its nearest. What is see-through goes strictly the other way.
    std::ranges::sort(seen);
    std::map<decltype(batch_key(nullptr)), std::size_t> turns;
    std::vector<std::pair<std::size_t, const Draw*>> ranked;
    std::vector<const Draw*> see_through;
    for (const auto& [distance, draw] : seen) {
        if (is_see_through(*draw)) {
            see_through.push_back(draw);
        } else {
            ranked.emplace_back(turns.try_emplace(batch_key(draw), turns.size()).first->second, draw);
        }
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
    std::vector<const Draw*> solid(ranked.size());
    std::ranges::transform(ranked, solid.begin(), [](const auto& each) { return each.second; });
    std::ranges::reverse(see_through);
    std::ranges::sort(casting, {}, batch_key);

    choose_lights();
    any_shadows_ = !casting.empty();
    solid_ = quality_.culls_hidden ? without_hidden(batches_of(solid)) : batches_of(solid);
    see_through_ = batches_of(see_through);
    const std::vector<Batch> casters = batches_of(casting);
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_.name());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(instances_))), instances_.data(), GL_STREAM_DRAW);
    if (any_shadows_) {
        cast_shadows(casters);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(target));
}

void SurfacePainter::choose_lights() {
    lights_.clear();
    for (const Light& light : scene_->lights) {
        if (lens_->sees(Bounds{light.position, light.position}.grown(light.range), scene_->atmosphere.fog_end)) {
            lights_.push_back(&light);
        }
    }
    const Vec3 middle = scene_->listener.value_or(lens_->position);
    std::ranges::sort(lights_, {}, [&](const Light* light) { return length(light->position - middle) - light->range; });
    lights_.resize(std::min(lights_.size(), most_lights));
}

void SurfacePainter::cast_shadows(std::span<const Batch> casters) {
    if (!caster_) {
        // What is nearer to the sun than the map reaches is pressed flat against its near side.
        caster_.emplace(
            fmt::format(
                "{}{}void main() {{ vec3 p = sun_place(placed()); gl_Position = vec4(p.xy, max(p.z, -1.0), 1.0); }}",
                placing, ShadowMap::shader()),
            "void main() {}");
    }
    shadow_map_->begin();
    caster_->use();
    shadow_map_->set_uniforms(*caster_);
    glDisable(GL_CULL_FACE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    for (const Batch& batch : casters) {
        draw(batch);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glEnable(GL_CULL_FACE);
}

const gl::Program& SurfacePainter::program(unsigned features) {
    std::optional<gl::Program>& made = programs_.at(features);
    if (!made) {
        const auto define = [&](Feature feature, const char* name) {
            return (features & feature) != 0 ? fmt::format("#define {}\n", name) : "";
        };
        const std::string defines = define(textured, "TEXTURED") + define(holes, "HOLES") + define(shadows, "SHADOWS") +
                                    define(lights, "LIGHTS") + define(grid, "GRID");
        made.emplace(defines + with_projection(fmt::format("{}{}{}", placing, ShadowMap::shader(), surface_vertex)),
                     fmt::format("{}{}{}", defines, grid_shader(), surface_fragment));
    }
    made->use();
    if ((programs_set_ >> features & 1) != 0) {
        return *made;
    }
    programs_set_ |= 1U << features;
    const Atmosphere& air = scene_->atmosphere;
    aim(*made, *lens_, air.fog_end);
    made->set("sky", air.sky);
    made->set("fog", Vec2{air.fog_start, 1 / (air.fog_end - air.fog_start)});
    made->set("to_sun", -normalised(air.sun_direction));
    made->set("sun", air.sun_colour);
    made->set("ambient_sky", air.ambient_sky);
    made->set("ambient_ground", air.ambient_ground);
    made->set("light_count", static_cast<float>(lights_.size()));
    for (std::size_t i = 0; i < lights_.size(); ++i) {
        made->set(fmt::format("light_places[{}]", i).c_str(), lights_[i]->position - lens_->position,
                  1 / lights_[i]->range);
        made->set(fmt::format("light_colours[{}]", i).c_str(), lights_[i]->colour, 0);
    }
    if ((features & shadows) != 0) {
        shadow_map_->set_uniforms(*made);
        made->set_texture("sun_map", 1, shadow_map_->texture());
    }
    return *made;
}

const SurfacePainter::Picture& SurfacePainter::picture_of(const Draw& draw) {
    return textures_.get(draw.texture ? draw.texture : white_, [this](const Image& image) {
        bool has_holes = false;
        for (std::size_t alpha = 3; alpha < image.pixels.size() && !has_holes; alpha += 4) {
            has_holes = image.pixels[alpha] < 128;
        }
        return Picture{fits_texture(image, quality_.largest_side)
                           ? upload_picture(image, quality_.anisotropy)
                           : upload_picture(shrunk_to_fit(image, quality_.largest_side), quality_.anisotropy),
                       has_holes, quality_.computes_grids ? grid_paint_of(image) : std::nullopt};
    });
}

void SurfacePainter::paint(std::span<const Batch> batches) {
    for (const Batch& batch : batches) {
        const Shading shading = batch.like->shading;
        const Picture& picture = picture_of(*batch.like);
        const Feature colouring = picture.grid ? grid : textured;
        const gl::Program& shader =
            program(batch.features | (batch.like->texture ? colouring : 0) | (picture.has_holes ? holes : 0));
        if (picture.grid) {
            shader.set("grid_ground", picture.grid->ground);
            shader.set("grid_line", picture.grid->line);
        }
        shader.set("lit", shading == Shading::lit ? 1.0f : 0.0f);
        shader.set("unlit", shading == Shading::glass || shading == Shading::glow ? 1.0f : 0.0f);
        glBindTexture(GL_TEXTURE_2D, picture.texture.name());
        // A sprite in 3D stays as crisp as a flat one.
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, shading == Shading::glow ? GL_NEAREST : GL_LINEAR);
        glFrontFace(is_mirrored(*batch.like) ? GL_CW : GL_CCW);
        draw(batch);
    }
    glFrontFace(GL_CCW);
}

void SurfacePainter::draw(const Batch& batch) {
    constexpr int vectors = sizeof(Instance) / (4 * sizeof(float));
    const gl::Geometry& geometry = meshes_.get(batch.like->mesh, upload_mesh);
    geometry.bind_instances(instance_buffer_, vectors, batch.first);
    if (batch.index_count > 0) {
        geometry.draw_with(patch_buffer_, batch.first_index, batch.index_count);
    } else {
        geometry.draw_instances(batch.count);
    }
}

} // namespace tickyard
