#include "render/quad_programs.h"

#include "core/source_text.h"
#include "core/text.h"

#include <fmt/core.h>

#include <charconv>

namespace tickyard {
namespace {

// A game's shader shares these programs, so their own names all start with `ty_`.
constexpr std::string_view quad_vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 inside;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec3 shape;
layout(location = 4) in vec3 texel;
uniform vec2 ty_screen;
out vec3 ty_texel;
out vec2 ty_inside;
out vec4 ty_colour;
out vec3 ty_shape;
void main() {
    ty_inside = inside;
    ty_colour = colour;
    ty_shape = shape;
    ty_texel = texel;
    gl_Position = vec4((position.xy / ty_screen * 2.0 - 1.0) * vec2(1.0, -1.0), position.z, 1.0);
}
)";

constexpr std::string_view quad_fragment_parts = R"(
uniform sampler2D ty_atlas, ty_picture, ty_light;
uniform vec2 ty_screen;
uniform vec4 ty_flash, ty_frame;
in vec3 ty_texel;
in vec2 ty_inside;
in vec4 ty_colour;
in vec3 ty_shape;
out vec4 ty_pixel;
vec4 ty_sample(vec2 at) {
#if TY_PICTURE == 0
    return vec4(1.0);
#elif TY_PICTURE == 1
    return texelFetch(ty_picture, clamp(ivec2(at), ivec2(0), textureSize(ty_picture, 0) - 1), 0);
#else
    vec4 paint = texture(ty_picture, at / vec2(textureSize(ty_picture, 0)), -0.5);
    return vec4(paint.rgb / max(paint.a, 0.004), paint.a);
#endif
}
vec4 ty_cut_out() {
    vec2 beyond = abs(ty_inside) - ty_shape.xy + ty_shape.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - ty_shape.z;
    float hole = ty_texel.z < 0.0 ? clamp(0.5 - outside + ty_texel.z, 0.0, 1.0) : 0.0;
#if TY_FILTERED
    vec4 glyph = textureLod(ty_atlas, ty_inside / vec2(textureSize(ty_atlas, 0)), 0.0);
#else
    vec4 glyph = texelFetch(ty_atlas, ivec2(ty_inside), 0);
#endif
    return ty_shape.x > 0.0 ? vec4(1.0, 1.0, 1.0, clamp(0.5 - outside, 0.0, 1.0) - hole) : glyph;
}
vec4 pixel_at(vec2 uv) {
#if TY_PICTURE == 3
    vec2 edge = 0.5 / abs(ty_frame.zw);
    return ty_sample(ty_frame.xy + clamp(uv, edge, 1.0 - edge) * ty_frame.zw);
#else
    vec4 found = ty_sample(ty_frame.xy + uv * ty_frame.zw);
    return uv == clamp(uv, 0.0, 1.0) ? found : vec4(0.0);
#endif
}
)";

constexpr std::string_view quad_fragment_main = R"(
void main() {
#if TY_SHADED
    vec4 colour = effect((ty_texel.xy - ty_frame.xy) / ty_frame.zw);
#elif TY_PLAIN
    vec4 colour = ty_sample(ty_texel.xy);
#else
    vec4 colour = ty_texel.z > 0.0 ? ty_sample(ty_texel.xy) : vec4(1.0);
#endif
#if !TY_PLAIN
    colour *= ty_cut_out();
#endif
    colour *= ty_colour;
#if TY_LIT
    colour.rgb *= 2.0 * textureLod(ty_light, gl_FragCoord.xy / ty_screen, 0.0).rgb;
#endif
#if TY_PREMULTIPLIED
    colour = clamp(colour, 0.0, 1.0);
    colour.rgb = mix(colour.rgb, ty_flash.rgb, ty_flash.a) * colour.a;
#endif
    ty_pixel = colour;
}
)";

constexpr std::string_view copy_vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 4) in vec3 texel;
uniform vec2 ty_screen, ty_picture_size;
out vec2 ty_uv;
void main() {
    ty_uv = texel.xy / ty_picture_size;
    gl_Position = vec4((position.xy / ty_screen * 2.0 - 1.0) * vec2(1.0, -1.0), position.z, 1.0);
}
)";

constexpr std::string_view copy_fragment_shader = R"(
uniform sampler2D ty_picture;
in vec2 ty_uv;
out vec4 ty_pixel;
void main() { ty_pixel = texture(ty_picture, ty_uv); }
)";

/// The lines of a game's shader keep their own numbers, and those after it count from here.
constexpr int after_game_shader = 30'000;

const gl::Program& variant_of(std::map<QuadFeatures, gl::Program>& variants, QuadFeatures features,
                              const std::string* game_shader) {
    if (const auto found = variants.find(features); found != variants.end()) {
        return found->second;
    }
    if (features.copies) {
        return variants.try_emplace(features, copy_vertex_shader, copy_fragment_shader).first->second;
    }
    const bool shaded = game_shader != nullptr;
    const std::string fragment =
        fmt::format("#define TY_PICTURE {}\n#define TY_PLAIN {:d}\n#define TY_FILTERED {:d}\n#define TY_LIT {:d}\n"
                    "#define TY_PREMULTIPLIED {:d}\n#define TY_SHADED {:d}\n{}#line 1\n{}\n#line {}\n{}",
                    static_cast<int>(features.picture), features.plain, features.filtered, features.lit,
                    features.premultiplied, shaded, quad_fragment_parts,
                    shaded ? to_utf8(*game_shader).value_or("") : "", after_game_shader, quad_fragment_main);
    return variants.try_emplace(features, quad_vertex_shader, fragment, shaded).first->second;
}

/// Drivers write "0:12(5): error: WHAT", "0(12) : error C0000: WHAT" or "ERROR: 0:12: WHAT".
Error shader_fault(const ShaderCall& shader, std::string_view log) {
    const std::vector<std::string_view> entries = split(log, '\n');
    const auto error = std::ranges::find_if(
        entries, [](std::string_view entry) { return lower_case(entry).find("error") != std::string::npos; });
    std::string_view words = error != entries.end() ? *error : log;
    int line = 0;
    if (const std::size_t at = std::min(words.find("0:"), words.find("0(")); at != std::string_view::npos) {
        words.remove_prefix(at + 2);
        std::from_chars(words.data(), words.data() + words.size(), line);
        words = trimmed(words.substr(words.find(':') + 1));
    }
    words.remove_prefix(words.starts_with("error: ") ? 7 : 0);

    const std::vector<std::string_view> lines = split(*shader.source, '\n');
    if (line >= 1 && line <= std::ssize(lines)) {
        return {{shader.file, line, printable(excerpt_of(lines[static_cast<std::size_t>(line - 1)]))},
                printable(words),
                shader.source->find("Texel") != std::string::npos || shader.source->find("extern") != std::string::npos
                    ? "a shader from LÖVE needs uniform for extern, pixel_at(uv) for Texel, and vec4 effect(vec2 uv)"
                    : "a shader is GLSL ES 3.00, with no #version line, and no whole number where a float belongs"};
    }
    return {{shader.file},
            fmt::format("the shader does not compile: {}", printable(words)),
            "it must close every brace, define vec4 effect(vec2 uv), and have no main"};
}

} // namespace

void QuadPrograms::start_frame() {
    shaders_.drop_orphans();
    fault_.reset();
}

const gl::Program& QuadPrograms::use(QuadFeatures features, const ShaderCall& shader, Vec2 size) {
    if (shader.source) {
        GameShader& known = *shaders_.get(shader.source, [](const auto&) { return std::make_unique<GameShader>(); });
        try {
            if (!known.fault) {
                const gl::Program& program = variant_of(known.variants, features, shader.source.get());
                program.use();
                program.set_each([&](std::string_view name) {
                    const auto given = std::ranges::find(shader.uniforms, name, &ShaderCall::Uniform::name);
                    const Vec2 otherwise = name == "size" ? size : Vec2{};
                    return given != shader.uniforms.end() ? given->value
                                                          : std::array<float, 4>{otherwise.x, otherwise.y};
                });
                return program;
            }
        } catch (const gl::CompileError& error) {
            known.fault = shader_fault(shader, error.log);
        }
        fault_ = known.fault;
    }
    const gl::Program& program = variant_of(built_in_, features, nullptr);
    program.use();
    return program;
}

} // namespace tickyard
