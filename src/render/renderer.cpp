#include "render/renderer.h"

#include "tickyard/core/error.h"

#include <GLES2/gl2ext.h>
#include <fmt/core.h>

namespace tickyard {
namespace {

bool mentions(GLenum property, std::string_view word) {
    const auto* text = reinterpret_cast<const char*>(glGetString(property));
    return text != nullptr && std::string_view(text).find(word) != std::string_view::npos;
}

void clear_round_picture(const Lens& lens, Vec3 background) {
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    scissor_to_picture(lens);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace

Quality Quality::best() {
    Quality most;
    glGetIntegerv(GL_MAX_SAMPLES, &most.samples);
    if (mentions(GL_EXTENSIONS, "texture_filter_anisotropic")) {
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &most.anisotropy);
    }
    return {std::min(most.samples, 4), std::min(most.anisotropy, 8.0f), 2048};
}

Quality Quality::for_play() {
    const bool software =
        mentions(GL_RENDERER, "llvmpipe") || mentions(GL_RENDERER, "softpipe") || mentions(GL_RENDERER, "SwiftShader");
    return software ? Quality{} : best();
}

Renderer::Target::Target(Size size, int samples) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    const auto attach = [&](const gl::Renderbuffer& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
    };
    attach(colour, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("the graphics driver cannot draw a picture of {} x {}", size.width, size.height),
                    "choose a smaller --size");
    }
}

Renderer::Renderer(Quality quality) : quality_(quality), world_(quality) {}

void Renderer::draw(const Scene& scene, Size size) {
    if (!picture_ || size != size_) {
        picture_ = std::make_unique<Target>(size, 0);
        multisampled_ = quality_.samples > 1 ? std::make_unique<Target>(size, quality_.samples) : nullptr;
        size_ = size;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, (multisampled_ ? multisampled_ : picture_)->framebuffer.name());
    const Lens lens(scene.camera, {static_cast<float>(size.width), static_cast<float>(size.height)});
    if (lens.is_flat()) {
        glBindFramebuffer(GL_FRAMEBUFFER, picture_->framebuffer.name());
        clear_round_picture(lens, scene.atmosphere.sky);
    } else {
        world_.paint(scene, lens, size);
    }
    if (multisampled_ && !lens.is_flat()) {
        copy(multisampled_->framebuffer.name(), picture_->framebuffer.name());
    }
    glBindFramebuffer(GL_FRAMEBUFFER, picture_->framebuffer.name());
    overlay_.paint(scene, lens, size);
}

void Renderer::copy(GLuint from, GLuint to) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

void Renderer::present() const {
    copy(picture_->framebuffer.name(), 0);
}

Image Renderer::read_pixels() const {
    const std::ptrdiff_t row = std::ptrdiff_t{4} * size_.width;
    Image image{size_.width, size_.height, std::vector<std::uint8_t>(static_cast<std::size_t>(row * size_.height))};
    glBindFramebuffer(GL_FRAMEBUFFER, picture_->framebuffer.name());
    glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    // OpenGL's rows run upwards.
    for (int y = 0; y < size_.height / 2; ++y) {
        const auto upper = image.pixels.begin() + y * row;
        std::swap_ranges(upper, upper + row, image.pixels.end() - (y + 1) * row);
    }
    return image;
}

} // namespace tickyard
