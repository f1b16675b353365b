#pragma once

#include "render/gl.h"
#include "sim/lens.h"

#include <string>

namespace tickyard {

inline constexpr float near_plane = 0.08f;

/// Gives a vertex shader `project`. Places reach it as offsets from the camera, which keeps them precise far from the
/// world's origin.
inline std::string with_projection(std::string_view shader) {
    return R"(
uniform vec3 right, top, forward;
uniform vec2 depth_range;
vec4 project(vec3 offset) {
    float ahead = dot(offset, forward);
    return vec4(dot(offset, right), dot(offset, top), ahead * depth_range.x + depth_range.y, ahead);
}
)" + std::string(shader);
}

/// Something that is so far `ahead` has the depth x + y / ahead, from -1 to 1.
inline Vec2 depth_range(float far) {
    return Vec2{far + near_plane, -2 * far * near_plane} * (1 / (far - near_plane));
}

/// Leaves the program in use.
inline void aim(const gl::Program& program, const Lens& lens, float far) {
    program.use();
    program.set("right", lens.right / lens.half_size.x);
    program.set("top", lens.top / lens.half_size.y);
    program.set("forward", lens.forward);
    program.set("depth_range", depth_range(far));
}

} // namespace tickyard
