#include "render/world_painter.h"

#include "render/projection.h"
#include "render/ribbons.h"

namespace tickyard {
namespace {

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

} // namespace

WorldPainter::WorldPainter(Quality quality)
    : surfaces_(quality), shadow_(with_projection(shadow_vertex), shadow_fragment),
      line_(with_projection(line_vertex), line_fragment) {}

void WorldPainter::paint(const Scene& scene, const Lens& lens, Size size) {
    const Atmosphere& air = scene.atmosphere;
    glDepthMask(GL_TRUE);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    surfaces_.prepare(scene, lens);

    glViewport(0, 0, size.width, size.height);
    glClearColor(air.sky.x, air.sky.y, air.sky.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    surfaces_.paint_solid();
    glDepthMask(GL_FALSE);
    sky_.paint(air, lens, air.panorama ? &surfaces_.texture_of(air.panorama) : nullptr);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    aim(shadow_, lens, air.fog_end);
    paint_shadows(scene);
    surfaces_.paint_see_through();
    aim(line_, lens, air.fog_end);
    paint_lines(scene, lens);
}

void WorldPainter::paint_lines(const Scene& scene, const Lens& lens) {
    if (scene.lines.empty()) {
        return;
    }
    glDisable(GL_CULL_FACE);
    for (const bool hidden : {true, false}) {
        const std::vector<RibbonCorner> corners = ribbons_of(scene.lines, lens, 1.01f * near_plane, hidden);
        glDepthFunc(hidden ? GL_GEQUAL : GL_LESS);
        line_.set("strength", hidden ? 0.4f : 1.0f);
        ribbons_.upload(std::span(corners));
        ribbons_.draw();
    }
}

void WorldPainter::paint_shadows(const Scene& scene) {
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
