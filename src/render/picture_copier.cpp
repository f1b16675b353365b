#include "render/picture_copier.h"

#include <array>

namespace tickyard {
namespace {

constexpr std::string_view copy_vertex = R"(
layout(location = 0) in vec2 corner;
out vec2 v_uv;
void main() {
    v_uv = corner;
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
)";

constexpr std::string_view copy_fragment = R"(
uniform sampler2D picture;
in vec2 v_uv;
out vec4 pixel;
void main() { pixel = texture(picture, v_uv); }
)";

} // namespace

PictureCopier::PictureCopier() : program_(copy_vertex, copy_fragment) {
    constexpr std::array<Vec2, 6> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}};
    square_.upload(std::span<const Vec2>(corners));
}

void PictureCopier::copy(const gl::Texture& picture, Size size) const {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    gl::start_flat_drawing(size);
    glDisable(GL_BLEND);
    program_.use();
    glBindTexture(GL_TEXTURE_2D, picture.name());
    square_.draw();
}

} // namespace tickyard
