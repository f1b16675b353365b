#include "render/surface_painter.h"

#include "render/large_images.h"
#include "render/projection.h"
#include "render/sky.h"
#include "render/surface_shaders.h"
#include "sim/draws.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

using Feature = SurfaceFeature;

/// What is held by the viewer has its depths squeezed into this share of their range, at the near end.
constexpr float on_top_share = 0.05f;

const Material& material_of(const Draw& draw) {
    static const Material usual;
    return draw.material ? *draw.material : usual;
}

bool is_see_through(const Draw& draw) {
    return draw.shading == Shading::glass || draw.tint.a < 1 || material_of(draw).blends;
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
    return std::tuple(draw->mesh.get(), draw->texture.get(), draw->material.get(), draw->skeleton.get(), draw->shading,
                      is_mirrored(*draw), draw->on_top);
}

gl::Geometry upload_mesh(const Mesh& mesh) {
    gl::Geometry geometry{3, 3, 2, 3, 3};
    geometry.upload(std::span(mesh.vertices), mesh.indices);
    if (!mesh.weights.empty()) {
        geometry.add_vectors(weights_location, 2, std::as_bytes(std::span(mesh.weights)));
    }
    return geometry;
}

gl::Texture upload_skeleton(const Skeleton& skeleton) {
    std::vector<float> rows;
    for (const auto& [axes, origin] : skeleton.joints) {
        for (int row = 0; row < 3; ++row) {
            rows.insert(rows.end(), {axes[0][row], axes[1][row], axes[2][row], origin[row]});
        }
    }
    gl::Texture texture;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3, static_cast<GLsizei>(skeleton.joints.size()), 0, GL_RGBA, GL_FLOAT,
                 rows.data());
    gl::set_sampling(GL_NEAREST);
    return texture;
}

/// Binds it to the active unit.
void bind_sampled(const gl::Texture& texture, const Draw& draw) {
    constexpr std::array wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const Material& material = material_of(draw);
    // A sprite in 3D stays as crisp as a flat one.
    const bool crisp = draw.material ? material.crisp : draw.shading == Shading::glow;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, crisp ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps.at(static_cast<std::size_t>(material.wrap[0])));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps.at(static_cast<std::size_t>(material.wrap[1])));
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
    const float farthest = length(max(lens_->position - box.low, box.high - lens_->position));
    return (farthest > scene_->atmosphere.fog_start ? Feature::fog : 0) | (near_a_light ? Feature::lights : 0) |
           (any_shadows_ && shadow_map_->may_shade(box) ? Feature::shadows : 0);
}

std::vector<SurfacePainter::Batch> SurfacePainter::batches_of(std::span<const Draw* const> draws) {
    std::vector<Batch> batches;
    for (const Draw* draw : draws) {
        if (batches.empty() || batch_key(batches.back().like) != batch_key(draw)) {
            batches.push_back({draw, instances_.size(), 0, 0});
        }
        batches.back().features |= lighting_of(bounds_of(*draw)) | (draw->lamplight != Vec3{} ? Feature::lamps : 0);
        ++batches.back().count;
        const Transform& transform = draw->transform;
        instances_.push_back({transform.position - lens_->position, draw->sunlight, transform.rotation, transform.scale,
                              draw->texture_by_metre ? 1.0f : 0.0f, draw->tint, draw->texture_corner,
                              draw->texture_size, draw->lamplight, 0, draw->to_lamps, 0});
    }
    return batches;
}

std::vector<SurfacePainter::Batch> SurfacePainter::without_hidden(std::span<const Batch> batches) {
    const auto patches_in = [&](const Batch& batch) {
        const PatchedMesh* mesh =
            batch.count == 1 && is_scenery(*batch.like) ? &patches_.get(batch.like->mesh, patches_of) : nullptr;
        return mesh != nullptr && !mesh->patches.empty() ? mesh : nullptr;
    };
    culler_.begin(*lens_, scene_->atmosphere.fog_end);
    for (const Batch& batch : batches) {
        if (const PatchedMesh* mesh = patches_in(batch)) {
            culler_.add(mesh->patches);
            if (!has_holes(*batch.like)) {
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
    skeletons_.drop_orphans();
    scene_ = &scene;
    lens_ = lens;
    programs_set_.clear();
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
        if (scene.shadow_reach > 0 && draw.casts_shadow && draw.sunlight > 0 && draw.shading != Shading::baked &&
            !is_see_through(draw) && shadow_map_->covers(box)) {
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
    std::vector<const Draw*> fading;
    for (const auto& [distance, draw] : seen) {
        if (is_see_through(*draw)) {
            (draw->fading ? fading : see_through).push_back(draw);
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
    solid_ = batches_of(solid);
    see_through_ = batches_of(see_through);
    fading_ = batches_of(fading);
    const std::vector<Batch> casters = batches_of(casting);
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_.name());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(instances_))), instances_.data(), GL_STREAM_DRAW);
    if (any_shadows_) {
        cast_shadows(casters);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(target));
    if (quality_.culls_hidden) {
        // The driver's other threads draw the shadows in the meantime.
        glFlush();
        solid_ = without_hidden(solid_);
    }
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
    shadow_map_->begin();
    glDisable(GL_CULL_FACE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    for (const Batch& batch : casters) {
        use_program(Feature::caster, *batch.like);
        draw(batch);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glEnable(GL_CULL_FACE);
}

const gl::Program& SurfacePainter::use_program(unsigned features, const Draw& like) {
    features |= like.skeleton && !like.mesh->weights.empty() ? Feature::skinned : 0;
    if (!programs_.contains(features)) {
        const ShaderSources sources = surface_shader(features);
        programs_.try_emplace(features, sources.vertex, sources.fragment);
    }
    const gl::Program& program = programs_.at(features);
    program.use();
    if (programs_set_.insert(features).second) {
        set_frame_uniforms(program, features);
    }
    if ((features & Feature::skinned) != 0) {
        program.set_texture("skeleton", 3, skeletons_.get(like.skeleton, upload_skeleton).name());
    }
    return program;
}

void SurfacePainter::set_frame_uniforms(const gl::Program& program, unsigned features) const {
    if ((features & (Feature::shadows | Feature::caster)) != 0) {
        shadow_map_->set_uniforms(program);
    }
    if ((features & Feature::caster) != 0) {
        return;
    }
    if ((features & Feature::shadows) != 0) {
        program.set_texture("sun_map", 1, shadow_map_->texture());
    }
    const Atmosphere& air = scene_->atmosphere;
    aim(program, *lens_, air.fog_end);
    set_sky_uniforms(program, air);
    program.set("fog", Vec2{air.fog_start, 1 / (air.fog_end - air.fog_start)});
    program.set("to_sun", -normalised(air.sun_direction));
    program.set("sun", air.sun_colour);
    program.set("ambient_sky", air.ambient_sky);
    program.set("ambient_ground", air.ambient_ground);
    program.set("light_count", static_cast<float>(lights_.size()));
    for (std::size_t i = 0; i < lights_.size(); ++i) {
        const Light& light = *lights_[i];
        const Cone cone = cone_of(light);
        program.set(fmt::format("light_places[{}]", i).c_str(), light.position - lens_->position, 1 / light.range);
        program.set(fmt::format("light_colours[{}]", i).c_str(), light.colour, cone.full);
        program.set(fmt::format("light_cones[{}]", i).c_str(), light.direction, cone.edge);
    }
}

const SurfacePainter::Picture& SurfacePainter::picture_of(const std::shared_ptr<const Image>& texture) {
    return textures_.get(texture ? texture : white_, [this](const Image& image) {
        std::uint8_t least_alpha = 255;
        for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) {
            least_alpha = std::min(least_alpha, image.pixels[alpha]);
        }
        return Picture{fits_texture(image, quality_.largest_side)
                           ? upload_picture(image, quality_.anisotropy)
                           : upload_picture(shrunk_to_fit(image, quality_.largest_side), quality_.anisotropy),
                       static_cast<float>(least_alpha) / 255,
                       quality_.computes_grids ? grid_paint_of(image) : std::nullopt};
    });
}

bool SurfacePainter::has_holes(const Draw& draw) {
    return picture_of(draw.texture).least_alpha < material_of(draw).cutoff;
}

void SurfacePainter::paint_see_through() {
    paint(see_through_);
    // The first pass leaves only depths, which keep the second to the nearest surface.
    for (const bool depths : {true, false}) {
        const GLboolean colours = depths ? GL_FALSE : GL_TRUE;
        glColorMask(colours, colours, colours, colours);
        glDepthMask(depths ? GL_TRUE : GL_FALSE);
        glDepthFunc(depths ? GL_LESS : GL_LEQUAL);
        paint(fading_);
    }
    glDepthFunc(GL_LESS);
}

void SurfacePainter::paint(std::span<const Batch> batches) {
    for (const Batch& batch : batches) {
        const Draw& like = *batch.like;
        const Material& material = material_of(like);
        const Picture& picture = picture_of(like.texture);
        const bool emits = material.emissive != Vec3{};
        // A bake gives the backs that can be seen triangles of their own.
        const bool two_sided = material.two_sided && like.shading != Shading::baked;
        const unsigned colouring = picture.grid ? Feature::grid : Feature::textured;
        const gl::Program& shader =
            use_program(batch.features | (like.texture ? colouring : 0) | (has_holes(like) ? Feature::holes : 0) |
                            (emits ? Feature::emissive : 0) | (two_sided ? Feature::two_sided : 0),
                        like);
        if (picture.grid) {
            shader.set("grid_ground", picture.grid->ground);
            shader.set("grid_line", picture.grid->line);
        }
        if (emits) {
            const gl::Texture& glow = texture_of(material.emissive_texture);
            bind_sampled(glow, like);
            shader.set("emissive", material.emissive);
            shader.set_texture("emissive_picture", 2, glow.name());
        }
        shader.set("lit", like.shading == Shading::lit ? 1.0f : 0.0f);
        shader.set("unlit", like.shading == Shading::glass || like.shading == Shading::glow ? 1.0f : 0.0f);
        shader.set("cutoff", material.cutoff);
        shader.set("blends", material.blends ? 1.0f : 0.0f);
        shader.set("depth_share", like.on_top ? on_top_share : 1);
        bind_sampled(picture.texture, like);
        glFrontFace(is_mirrored(like) ? GL_CW : GL_CCW);
        (two_sided ? glDisable : glEnable)(GL_CULL_FACE);
        draw(batch);
    }
    glFrontFace(GL_CCW);
    glEnable(GL_CULL_FACE);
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
