#include "render/sky.h"

#include "render/projection.h"

namespace tickyard {
namespace {

constexpr std::string_view sky_vertex = R"(
layout(location = 0) in vec3 direction;
out vec3 v_direction;
void main() {
    v_direction = direction;
    gl_Position = project(direction);
    gl_Position.z = gl_Position.w * 0.999999;
}
)";

constexpr std::string_view gradient_fragment = R"(
uniform vec3 to_sun, glare;
in vec3 v_direction;
out vec4 pixel;
void main() {
    vec3 direction = normalize(v_direction);
    float away = 1.0 - dot(direction, to_sun);
    float halo = 0.5 / (1.0 + 40.0 * away) + clamp(3.0 - 4000.0 * away, 0.0, 1.0);
    pixel = vec4(sky_towards(direction) + glare * (halo * clamp(6.0 * direction.z, 0.0, 1.0)), 1.0);
}
)";

// Mipmaps would show a seam where the picture's two ends meet.
constexpr std::string_view panorama_fragment = R"(
uniform sampler2D panorama;
in vec3 v_direction;
out vec4 pixel;
void main() {
    vec3 direction = normalize(v_direction);
    vec2 place = vec2(0.5 + atan(direction.x, direction.y) / 6.2831853, acos(direction.z) / 3.1415927);
    float half_row = 0.5 / float(textureSize(panorama, 0).y);
    pixel = vec4(textureLod(panorama, vec2(place.x, clamp(place.y, half_row, 1.0 - half_row)), 0.0).rgb, 1.0);
}
)";

} // namespace

std::string_view sky_shader() {
    return R"(
uniform vec3 horizon, zenith;
vec3 sky_towards(vec3 direction) {
    float low = 1.0 - max(direction.z, 0.0);
    return mix(zenith, horizon, low * low * low);
}
)";
}

void set_sky_uniforms(const gl::Program& program, const Atmosphere& air) {
    // Cubing deepens the hue, and leaves black and white nearly alone.
    const float brightest = std::max({air.sky.x, air.sky.y, air.sky.z, 1e-6f});
    const Vec3 hue = air.sky / brightest;
    program.set("horizon", air.sky);
    program.set("zenith", air.zenith.value_or(hue * hue * hue * (0.9f * brightest)));
}

SkyPainter::SkyPainter()
    : gradient_(with_projection(sky_vertex), std::string(sky_shader()) + std::string(gradient_fragment)),
      panorama_(with_projection(sky_vertex), panorama_fragment) {}

void SkyPainter::paint(const Atmosphere& air, const Lens& lens, const gl::Texture* panorama) {
    if (panorama != nullptr) {
        aim(panorama_, lens, air.fog_end);
        panorama_.set_texture("panorama", 0, panorama->name());
    } else {
        aim(gradient_, lens, air.fog_end);
        set_sky_uniforms(gradient_, air);
        gradient_.set("to_sun", -normalised(air.sun_direction));
        // A dark sky has no sun in it, whatever lights the level.
        gradient_.set("glare", air.sun_colour * std::max({air.sky.x, air.sky.y, air.sky.z}));
    }
    // Below the horizon a gradient is the colour that the picture was cleared to.
    const float horizon = 0.5f + lens.forward.z / (2 * std::max(lens.top.z, 1e-6f) * lens.half_size.y);
    const float bottom = panorama != nullptr ? 1.1f : std::clamp(horizon, -0.1f, 1.1f);
    // It is one triangle. A dome would reach behind the camera, which some drivers clip wrongly.
    const std::array corners{lens.direction_through({-0.1f, bottom - 2.4f}), lens.direction_through({-0.1f, bottom}),
                             lens.direction_through({2.2f, bottom})};
    cover_.upload(std::span<const Vec3>(corners));
    cover_.draw();
}

} // namespace tickyard
