#include "render/surface_shaders.h"

#include "render/computed_grid.h"
#include "render/projection.h"
#include "render/shadow_map.h"
#include "render/sky.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

// A joint is a row of three texels, each of which is a row of its matrix.
constexpr std::string_view placing = R"(
layout(location = 0) in vec3 position;
layout(location = 5) in vec4 translation;
layout(location = 6) in vec4 rotation;
layout(location = 7) in vec4 scale;
#ifdef SKINNED
layout(location = 12) in vec4 joints;
layout(location = 13) in vec4 shares;
uniform highp sampler2D skeleton;
vec4 skin_row(int row) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) sum += shares[i] * texelFetch(skeleton, ivec2(row, int(joints[i])), 0);
    return sum;
}
mat3x4 skin() { return mat3x4(skin_row(0), skin_row(1), skin_row(2)); }
#else
mat3x4 skin() { return mat3x4(1.0); }
#endif
vec3 turn(vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + v * rotation.w); }
vec3 placed(mat3x4 bend) { return turn(vec4(position, 1.0) * bend * scale.xyz) + translation.xyz; }
)";

// What is nearer to the sun than the map reaches is pressed flat against its near side.
constexpr std::string_view caster_vertex = R"(
void main() {
    vec3 place = sun_place(placed(skin()));
    gl_Position = vec4(place.xy, max(place.z, -1.0), 1.0);
}
)";

// A baked vertex does not say how much of its light is the sun's, so whatever is above the ambient light is taken to
// be, up to all that the sun could give. The rest is the lamps'.
constexpr std::string_view surface_vertex = R"(
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 colour;
layout(location = 4) in vec3 baked;
layout(location = 8) in vec4 tint;
layout(location = 9) in vec4 part;
#ifdef LAMPS
layout(location = 10) in vec4 lamplight;
layout(location = 11) in vec4 to_lamps;
#endif
uniform vec3 to_sun, sun, ambient_sky, ambient_ground;
uniform float lit, unlit, depth_share;
out vec3 v_offset;
out vec2 v_uv;
centroid out vec4 v_colour;
#ifdef TWO_SIDED
centroid out vec3 v_back;
#endif
#ifdef SHADOWS
centroid out vec3 v_sunlight;
out vec3 v_sun_place;
#endif
#ifdef LIGHTS
centroid out vec3 v_albedo;
out vec3 v_normal;
#endif
vec3 ambient_on(vec3 n) { return mix(ambient_ground, ambient_sky, 0.5 + 0.5 * n.z); }
vec3 sun_on(vec3 n) { return sun * translation.w * max(dot(n, to_sun), 0.0); }
vec3 shade_on(vec3 n) {
    // A little light from the camera keeps a figure's form readable in shadow.
    vec3 light = ambient_on(n) + 0.2 * max(dot(n, -normalize(v_offset)), 0.0);
#ifdef LAMPS
    light += lamplight.rgb * max(0.5 + 0.55 * dot(n, to_lamps.xyz), 0.0);
#endif
    return light;
}
void main() {
    mat3x4 bend = skin();
    v_offset = placed(bend);
    vec3 metres = (position + 0.5) * scale.xyz;
    vec3 side = abs(normal);
    v_uv = scale.w == 0.0 ? uv : side.z > max(side.x, side.y) ? metres.xy : side.x > side.y ? metres.yz : metres.xz;
    v_uv = part.xy + v_uv * part.zw;
    vec3 n = normalize(turn(vec4(normal, 0.0) * bend * scale.yzx * scale.zxy));
    n *= scale.x * scale.y * scale.z < 0.0 ? -1.0 : 1.0;
    vec3 sunlight = lit > 0.0 ? sun_on(n) : clamp(baked - ambient_on(n), vec3(0.0), sun_on(n));
    vec3 shade = lit > 0.0 ? shade_on(n) : baked - sunlight;
    vec3 albedo = colour * tint.rgb;
    v_colour = vec4(albedo * (unlit > 0.0 ? vec3(1.0) : shade + sunlight), tint.a);
#ifdef TWO_SIDED
    v_back = albedo * (unlit > 0.0 ? vec3(1.0) : shade_on(-n) + sun_on(-n));
#endif
#ifdef SHADOWS
    v_sunlight = albedo * sunlight * (1.0 - unlit);
    v_sun_place = sun_place(v_offset + (n + to_sun) * sun_texel);
#endif
#ifdef LIGHTS
    v_albedo = albedo * (1.0 - unlit);
    v_normal = n;
#endif
    gl_Position = project(v_offset);
    gl_Position.z -= (gl_Position.z + gl_Position.w) * (1.0 - depth_share);
}
)";

constexpr std::string_view surface_fragment = R"(
uniform sampler2D picture, emissive_picture;
uniform vec3 emissive;
uniform vec2 fog;
uniform float cutoff, blends;
in vec3 v_offset;
in vec2 v_uv;
centroid in vec4 v_colour;
#ifdef TWO_SIDED
centroid in vec3 v_back;
#endif
#ifdef SHADOWS
uniform highp sampler2DShadow sun_map;
centroid in vec3 v_sunlight;
in vec3 v_sun_place;
#endif
#ifdef LIGHTS
uniform vec4 light_places[8], light_colours[8], light_cones[8];
uniform float light_count;
centroid in vec3 v_albedo;
in vec3 v_normal;
#endif
out vec4 pixel;
void main() {
#ifdef TEXTURED
    vec4 texel = texture(picture, v_uv);
#elif defined(GRID)
    vec4 texel = vec4(grid_at(v_uv), 1.0);
#else
    vec4 texel = vec4(1.0);
#endif
#ifdef HOLES
    if (texel.a < cutoff) discard;
#endif
    vec3 colour = v_colour.rgb;
#ifdef SHADOWS
    vec3 edge = abs(v_sun_place);
    float within = clamp((1.0 - max(max(edge.x, edge.y), edge.z)) * 6.0, 0.0, 1.0);
    colour -= v_sunlight * within * (1.0 - textureLod(sun_map, 0.5 + 0.5 * v_sun_place, 0.0));
#endif
    float side = 1.0;
#ifdef TWO_SIDED
    colour = gl_FrontFacing ? colour : v_back;
    side = gl_FrontFacing ? 1.0 : -1.0;
#endif
#ifdef LIGHTS
    for (int i = 0; i < int(light_count); ++i) {
        vec3 way = light_places[i].xyz - v_offset;
        float squared = dot(way, way) + 1e-6;
        vec3 unit = way * inversesqrt(squared);
        float reach = max(1.0 - sqrt(squared) * light_places[i].w, 0.0);
        float facing = clamp(0.25 + 0.75 * side * dot(v_normal, unit), 0.0, 1.0);
        float cone = smoothstep(light_cones[i].w, light_colours[i].w, -dot(unit, light_cones[i].xyz));
        colour += v_albedo * light_colours[i].rgb * (reach * reach * facing * cone);
    }
#endif
    colour = texel.rgb * min(colour, 1.6);
#ifdef EMISSIVE
    colour += emissive * texture(emissive_picture, v_uv).rgb;
#endif
#ifdef FOG
    float away = length(v_offset);
    colour = mix(colour, sky_towards(v_offset / away), clamp((away - fog.x) * fog.y, 0.0, 1.0));
#endif
    pixel = vec4(colour, v_colour.a * mix(1.0, texel.a, blends));
}
)";

} // namespace

ShaderSources surface_shader(unsigned features) {
    // In the order of the features' bits.
    constexpr std::array names{"TEXTURED", "HOLES",    "SHADOWS", "LIGHTS",    "GRID",
                               "SKINNED",  "EMISSIVE", "LAMPS",   "TWO_SIDED", "FOG"};
    std::string defines;
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
        defines += (features >> bit & 1) != 0 ? fmt::format("#define {}\n", names[bit]) : "";
    }
    const std::string common = fmt::format("{}{}", placing, ShadowMap::shader());
    if ((features & SurfaceFeature::caster) != 0) {
        return {fmt::format("{}{}{}", defines, common, caster_vertex), "void main() {}"};
    }
    return {defines + with_projection(fmt::format("{}{}", common, surface_vertex)),
            fmt::format("{}{}{}{}", defines, grid_shader(), sky_shader(), surface_fragment)};
}

} // namespace tickyard
