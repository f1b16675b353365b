#include "render/shadow_map.h"

namespace tickyard {

ShadowMap::ShadowMap(int side) : side_(side) {
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, side, side, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, nullptr);
    gl::set_sampling(GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture_.name(), 0);
    // Desktop OpenGL 3.3 calls a framebuffer incomplete if it would draw to or read from colours that it lacks.
    constexpr GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(none);
}

void ShadowMap::aim(const Scene& scene, const Lens& lens) {
    const Vec3 along = normalised(scene.atmosphere.sun_direction);
    const Vec3 across = normalised(cross(along, std::abs(along.z) < 0.99f ? up : Vec3{0, 1, 0}));
    axes_ = {across, cross(across, along), along};
    // Its size changes seldom, and it moves by whole texels, so that the edges of shadows do not crawl.
    const float half = 8 * std::ceil(scene.shadow_reach * 0.6f / 8);
    const float texel = 2 * half / static_cast<float>(side_);
    half_ = {half, half, 4 * half};
    camera_ = lens.position;
    casters_ = {};
    centre_ = lens.position + lens.forward * (0.6f * half);
    for (const Vec3 axis : {axes_[0], axes_[1]}) {
        centre_ -= axis * std::remainder(dot(centre_, axis), texel);
    }
}

bool ShadowMap::covers(const Bounds& box) const {
    const Vec3 offset = box.centre() - centre_;
    return std::max(std::abs(dot(offset, axes_[0])), std::abs(dot(offset, axes_[1]))) <
           half_.x + length(box.size()) / 2;
}

ShadowMap::Cells ShadowMap::cells_under(const Bounds& box) const {
    // A surface looks its shadow up a little off itself, and the filter reaches a texel further.
    const float margin = 4 * 2 * half_.x / static_cast<float>(side_);
    const auto range_along = [&](Vec3 axis) {
        const float middle = dot(box.centre() - centre_, axis);
        const float reach = dot(box.size() / 2, absolute(axis)) + margin;
        const auto in_cells = [&](float along) {
            return std::min(float{grid_side}, std::max(0.0f, (along / half_.x + 1) * (float{grid_side} / 2)));
        };
        return std::pair(static_cast<std::size_t>(in_cells(middle - reach)),
                         static_cast<std::size_t>(std::ceil(in_cells(middle + reach))));
    };
    const auto bits_below = [](std::size_t bit) { return (bit < grid_side ? std::uint64_t{1} << bit : 0) - 1; };
    const auto [first_column, end_column] = range_along(axes_[0]);
    const auto [first_row, end_row] = range_along(axes_[1]);
    return {first_row, end_row, bits_below(end_column) & ~bits_below(first_column)};
}

void ShadowMap::add_caster(const Bounds& box) {
    const Cells cells = cells_under(box);
    for (std::size_t row = cells.first_row; row < cells.end_row; ++row) {
        casters_[row] |= cells.columns;
    }
}

bool ShadowMap::may_shade(const Bounds& box) const {
    const Cells cells = cells_under(box);
    std::uint64_t shaded = 0;
    for (std::size_t row = cells.first_row; row < cells.end_row; ++row) {
        shaded |= casters_[row] & cells.columns;
    }
    return shaded != 0;
}

std::string_view ShadowMap::shader() {
    return R"(
uniform vec3 sun_x, sun_y, sun_z, sun_centre;
uniform float sun_texel;
vec3 sun_place(vec3 offset) { return (offset - sun_centre) * mat3(sun_x, sun_y, sun_z); }
)";
}

void ShadowMap::set_uniforms(const gl::Program& program) const {
    program.set("sun_x", axes_[0] / half_.x);
    program.set("sun_y", axes_[1] / half_.y);
    program.set("sun_z", axes_[2] / half_.z);
    program.set("sun_centre", centre_ - camera_);
    program.set("sun_texel", 2 * half_.x / static_cast<float>(side_));
}

void ShadowMap::begin() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, side_, side_);
    glClear(GL_DEPTH_BUFFER_BIT);
}

} // namespace tickyard
