// The programs that draw meshes. A shader pays for what it can do even when it does not, so each batch gets the least
// that will serve.
#pragma once

#include "render/gl.h"

namespace tickyard {

inline constexpr std::size_t most_lights = 8;

/// Of a mesh's weights. The locations before it are for its vertices and its instances.
inline constexpr GLuint weights_location = 12;

struct SurfaceFeature {
    enum : std::uint16_t {
        textured = 1,
        holes = 2,
        shadows = 4,
        lights = 8,
        grid = 16,
        skinned = 32,
        emissive = 64,
        lamps = 128,
        two_sided = 256,
        fog = 512,
        /// It draws only depth, as seen from the sun.
        caster = 1024,
    };
};

struct ShaderSources {
    std::string vertex;
    std::string fragment;
};

ShaderSources surface_shader(unsigned features);

} // namespace tickyard
