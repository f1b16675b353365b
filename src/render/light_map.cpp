#include "render/light_map.h"

#include "sim/flat.h"

namespace tickyard {
namespace {

/// Light changes slowly across the screen, so one texel serves for this many pixels each way.
constexpr int light_map_step = 4;

constexpr std::string_view disc_fragment = R"(
in vec2 v_uv;
in vec4 v_colour;
out vec4 pixel;
void main() { pixel = vec4(0.5 * v_colour.rgb * (1.0 - smoothstep(0.0, 1.0, length(v_uv))), 1.0); }
)";

struct DiscCorner {
    Vec2 position;
    Vec2 inside;
    Vec3 colour;
};

} // namespace

GLuint LightMap::paint(const Scene& scene, const Lens& lens, Size size) {
    std::vector<DiscCorner> corners;
    for (const Light& light : scene.lights) {
        for (const Vec2 way : {Vec2{-1, -1}, {-1, 1}, {1, 1}, {-1, -1}, {1, 1}, {1, -1}}) {
            corners.push_back({lens.world_corner() + (flat(light.position) + way * light.range) * lens.world_scale, way,
                               light.colour});
        }
    }
    const Size small{size.width / light_map_step + 1, size.height / light_map_step + 1};
    const GLuint target = map_.bind(small);
    const Vec3 ambient = scene.flat_ambient.value_or(Vec3{1, 1, 1}) / 2;
    glClearColor(ambient.x, ambient.y, ambient.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    gl::start_flat_drawing(small);
    glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    (program_ ? *program_ : program_.emplace(gl::flat_vertex_shader, disc_fragment)).use();
    program_->set("screen", lens.screen);
    discs_.upload(std::span<const DiscCorner>(corners));
    discs_.draw();
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    return map_.texture();
}

} // namespace tickyard
