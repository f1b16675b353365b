#include "render/world_painter.h"

#include "render/ribbons.h"

#include <GLES2/gl2ext.h>

namespace tickyard {
namespace {

constexpr float near_plane = 0.08f;

// Places reach the shaders as offsets from the camera, which keeps them precise far from the world's origin.
constexpr std::string_view projection = R"(
uniform vec3 right, top, forward;
uniform vec2 depth_range;
vec4 project(vec3 offset) {
    float ahead = dot(offset, forward);
    return vec4(dot(offset, right), dot(offset, top), ahead * depth_range.x + depth_range.y, ahead);
}
)";

constexpr std::string_view surface_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 colour;
uniform vec3 translation, scale, to_sun, sun, ambient_sky, ambient_ground;
uniform vec4 rotation, tint;
uniform float lit;
out vec3 v_offset;
out vec2 v_uv;
centroid out vec4 v_colour;
vec3 turn(vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + v * rotation.w); }
void main() {
    v_offset = turn(position * scale) + translation;
    v_uv = uv;
    vec3 light = vec3(1.0);
    if (lit > 0.0) {
        vec3 n = normalize(turn(normal / scale));
        light = mix(ambient_ground, ambient_sky, 0.5 + 0.5 * n.z) + sun * max(dot(n, to_sun), 0.0);
        // A little light from the camera keeps a figure's form readable in shadow.
        light += 0.2 * max(dot(n, -normalize(v_offset)), 0.0);
    }
    v_colour = vec4(colour * light, 1.0) * tint;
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
out vec4 pixel;
void main() {
    float haze = clamp((length(v_offset) - fog.x) * fog.y, 0.0, 1.0);
    vec4 texel = texture(picture, v_uv);
#ifdef HOLES
    if (texel.a < 0.5) discard;
#endif
    pixel = vec4(mix(texel.rgb * v_colour.rgb, sky, haze), v_colour.a);
}
)";

constexpr std::string_view shadow_vertex = R"(
layout(location = 0) in vec3 position;
uniform vec3 camera, centre;
uniform float radius;
out vec2 v_spot;
void main() {
    v_spot = (position.xy - centre.xy) / radius;
    gl_Position = project(position - camera);
}
)";

constexpr std::string_view shadow_fragment = R"(
uniform float strength;
in vec2 v_spot;
out vec4 pixel;
void main() { pixel = vec4(0.0, 0.0, 0.03, strength * (1.0 - smoothstep(0.25, 1.0, length(v_spot)))); }
)";

constexpr std::string_view line_vertex = R"(
layout(location = 0) in vec3 offset;
layout(location = 1) in vec4 colour;
out vec4 v_colour;
void main() {
    v_colour = colour;
    gl_Position = project(offset);
}
)";

constexpr std::string_view line_fragment = R"(
uniform float strength;
in vec4 v_colour;
out vec4 pixel;
void main() { pixel = vec4(v_colour.rgb, v_colour.a * strength); }
)";

std::string with_projection(std::string_view shader) {
    return std::string(projection) + std::string(shader);
}

void aim(const gl::Program& program, const Lens& lens, float far) {
    program.use();
    program.set("right", lens.right / lens.half_size.x);
    program.set("top", lens.top / lens.half_size.y);
    program.set("forward", lens.forward);
    program.set("depth_range", Vec2{far + near_plane, -2 * far * near_plane} * (1 / (far - near_plane)));
}

void set_atmosphere(const gl::Program& program, const Atmosphere& air) {
    program.use();
    program.set("sky", air.sky);
    program.set("fog", Vec2{air.fog_start, 1 / (air.fog_end - air.fog_start)});
    program.set("to_sun", -normalised(air.sun_direction));
    program.set("ambient_sky", air.ambient_sky);
    program.set("ambient_ground", air.ambient_ground);
}

Bounds bounds_of(const Draw& draw) {
    const Transform& transform = draw.transform;
    const Vec3 centre = transform.position + transform.rotation * (draw.mesh->bounds.centre() * transform.scale);
    const Vec3 half = draw.mesh->bounds.size() * transform.scale / 2;
    return transform.rotation.w == 1 ? Bounds{centre - half, centre + half}
                                     : Bounds{centre, centre}.grown(length(half));
}

gl::Geometry upload_mesh(const Mesh& mesh) {
    gl::Geometry geometry{3, 3, 2, 3};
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

WorldPainter::WorldPainter(float anisotropy)
    : anisotropy_(anisotropy), surface_(with_projection(surface_vertex), surface_fragment),
      holed_surface_(with_projection(surface_vertex), "#define HOLES" + std::string(surface_fragment)),
      shadow_(with_projection(shadow_vertex), shadow_fragment), line_(with_projection(line_vertex), line_fragment),
      white_(std::make_shared<Image>(Image{1, 1, {255, 255, 255, 255}})) {}

void WorldPainter::paint(const Scene& scene, Size size) {
    meshes_.drop_orphans();
    textures_.drop_orphans();
    const Atmosphere& air = scene.atmosphere;
    const Lens lens(scene.camera, static_cast<float>(size.width) / static_cast<float>(size.height));

    // Near to far: solid things then hide what comes after them before it is shaded. Glass goes the other way.
    std::vector<std::pair<float, const Draw*>> seen;
    for (const Draw& draw : scene.draws) {
        const Bounds box = bounds_of(draw);
        if (lens.sees(box, air.fog_end)) {
            seen.emplace_back(length(box.centre() - lens.position) + length(level(box.size())) / 2, &draw);
        }
    }
    std::ranges::sort(seen);
    std::vector<const Draw*> solid;
    std::vector<const Draw*> glass;
    for (const auto& [distance, draw] : seen) {
        (draw->shading == Shading::glass ? glass : solid).push_back(draw);
    }
    std::ranges::reverse(glass);

    glViewport(0, 0, size.width, size.height);
    glDepthMask(GL_TRUE);
    glClearColor(air.sky.x, air.sky.y, air.sky.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    for (const gl::Program* program : {&surface_, &holed_surface_, &shadow_, &line_}) {
        aim(*program, lens, air.fog_end);
    }
    for (const gl::Program* program : {&surface_, &holed_surface_}) {
        set_atmosphere(*program, air);
    }
    paint_draws(solid, scene);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    paint_shadows(scene);
    paint_draws(glass, scene);
    paint_lines(scene, lens);
}

const WorldPainter::Picture& WorldPainter::picture_of(const Draw& draw) {
    return textures_.get(draw.texture ? draw.texture : white_, [this](const Image& image) {
        bool has_holes = false;
        for (std::size_t alpha = 3; alpha < image.pixels.size() && !has_holes; alpha += 4) {
            has_holes = image.pixels[alpha] < 128;
        }
        return Picture{upload_picture(image, anisotropy_), has_holes};
    });
}

void WorldPainter::paint_draws(std::span<const Draw* const> draws, const Scene& scene) {
    for (const Draw* draw : draws) {
        const Picture& picture = picture_of(*draw);
        const gl::Program& program = picture.has_holes ? holed_surface_ : surface_;
        const Transform& transform = draw->transform;
        program.use();
        program.set("translation", transform.position - scene.camera.position);
        program.set("rotation", transform.rotation.v, transform.rotation.w);
        program.set("scale", transform.scale);
        program.set("tint", {draw->tint.r, draw->tint.g, draw->tint.b}, draw->tint.a);
        program.set("lit", draw->shading == Shading::lit ? 1.0f : 0.0f);
        program.set("sun", scene.atmosphere.sun_colour * draw->sunlight);
        glBindTexture(GL_TEXTURE_2D, picture.texture.name());
        meshes_.get(draw->mesh, upload_mesh).draw();
    }
}

void WorldPainter::paint_lines(const Scene& scene, const Lens& lens) {
    if (scene.lines.empty()) {
        return;
    }
    glDisable(GL_CULL_FACE);
    line_.use();
    for (const bool hidden : {true, false}) {
        const std::vector<RibbonCorner> corners = ribbons_of(scene.lines, lens, 1.01f * near_plane, hidden);
        glDepthFunc(hidden ? GL_GEQUAL : GL_LESS);
        line_.set("strength", hidden ? 0.4f : 1.0f);
        ribbons_.upload(std::span(corners));
        ribbons_.draw();
    }
}

void WorldPainter::paint_shadows(const Scene& scene) {
    shadow_.use();
    shadow_.set("camera", scene.camera.position);
    for (const Shadow& shadow : scene.shadows) {
        shadow_.set("centre", shadow.centre);
        shadow_.set("radius", shadow.radius);
        shadow_.set("strength", shadow.strength * (1 - progress(length(shadow.centre - scene.camera.position),
                                                                scene.atmosphere.fog_start, scene.atmosphere.fog_end)));
        shadow_ground_.upload(std::span(shadow.ground));
        shadow_ground_.draw();
    }
}

} // namespace tickyard
