#include "render/renderer.h"

#include "tickyard/core/error.h"
#include "ui/column.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

void clear_round_picture(const Lens& lens, Vec3 background) {
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const auto whole = [](float pixels) { return static_cast<GLint>(pixels); };
    glEnable(GL_SCISSOR_TEST);
    glScissor(whole(lens.picture_corner.x), whole(lens.screen.y - lens.picture_corner.y - lens.picture_size.y),
              whole(lens.picture_size.x), whole(lens.picture_size.y));
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

Lens lens_for(const Scene& scene, Size size) {
    return {scene.camera, {static_cast<float>(size.width), static_cast<float>(size.height)}};
}

/// Only the driver can judge a shader, so the renderer is the first to know.
Overlay fault_notice(const Error& fault) {
    const Place& place = fault.place();
    ui::Column plate({.plate = ui::backing(0.92f)});
    plate.add_text(
        fmt::format("{}{}: {}", place.file, place.line > 0 ? fmt::format(":{}", place.line) : "", fault.what()),
        {18, ui::alarm});
    plate.add_text(place.text, {16}, 20);
    plate.add_text(fault.hint(), {16, ui::quiet});
    Overlay notice;
    plate.dock(notice, {0.5f, 1}, {0, -20});
    return notice;
}

bool is_software() {
    // A browser gives its own name for GL_RENDERER.
    constexpr GLenum unmasked_renderer = 0x9246;
    const GLenum name = gl::has_extension("WEBGL_debug_renderer_info") ? unmasked_renderer : GL_RENDERER;
    return gl::mentions(name, "llvmpipe") || gl::mentions(name, "softpipe") || gl::mentions(name, "SwiftShader") ||
           gl::mentions(name, "Microsoft Basic Render");
}

} // namespace

Quality Quality::best() {
    Quality most;
    glGetIntegerv(GL_MAX_SAMPLES, &most.samples);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most.largest_side);
    if (gl::has_extension("texture_filter_anisotropic") && !is_software()) {
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &most.anisotropy);
    }
    return {std::min(most.samples, 4), std::min(most.anisotropy, 8.0f), 2048, most.largest_side};
}

Quality Quality::for_play() {
    if (!is_software()) {
        return best();
    }
    // OpenGL ES cannot draw in BGRA.
    return {.largest_side = best().largest_side,
            .culls_hidden = true,
            .computes_grids = true,
            .fills_rectangles = gl::mentions(GL_RENDERER, "llvmpipe") && !gl::mentions(GL_VERSION, "OpenGL ES")};
}

Renderer::Target::Target(Size pixels, int samples, bool as_texture) : size(pixels) {
    const auto allocate = [&](const gl::Renderbuffer& buffer, GLenum format) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    };
    allocate(depth, GL_DEPTH_COMPONENT24);
    if (as_texture) {
        glBindTexture(GL_TEXTURE_2D, texture.name());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.width, size.height, 0, GL_BGRA_EXT, GL_UNSIGNED_BYTE, nullptr);
        gl::set_sampling(GL_NEAREST);
    } else {
        allocate(colour, GL_RGBA8);
    }
    for (const gl::Framebuffer* each : {&flat, &framebuffer}) {
        glBindFramebuffer(GL_FRAMEBUFFER, each->name());
        as_texture ? glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name(), 0)
                   : glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour.name());
    }
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth.name());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("the graphics driver cannot draw a picture of {} x {}", size.width, size.height),
                    "choose a smaller --size");
    }
}

Renderer::Renderer(Quality quality) : quality_(quality), world_(quality), overlay_(quality) {
    if (quality.fills_rectangles) {
        copier_.emplace();
    }
}

void Renderer::Target::copy_to(GLuint other, int x, int y) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other);
    glBlitFramebuffer(0, 0, size.width, size.height, x, y, x + size.width, y + size.height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

const Renderer::Target& Renderer::fit(std::unique_ptr<Target>& target, Size size, int samples) const {
    if (!target || target->size != size) {
        target = std::make_unique<Target>(size, samples, copier_.has_value());
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer.name());
    return *target;
}

void Renderer::paint(const Scene& scene, const Target& target, OverlayScale scale) {
    const Lens lens = lens_for(scene, target.size);
    if (lens.is_flat()) {
        glBindFramebuffer(GL_FRAMEBUFFER, target.flat.name());
        clear_round_picture(lens, scene.atmosphere.sky);
    } else {
        const Target* smooth = quality_.samples > 1 ? &fit(multisampled_, target.size, quality_.samples) : nullptr;
        world_.paint(scene, lens, target.size);
        overlay_.paint_billboards(scene, lens, target.size);
        if (smooth != nullptr) {
            smooth->copy_to(target.framebuffer.name());
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target.flat.name());
    overlay_.paint(scene, lens, target.size, scale);
}

void Renderer::draw(const Scene& scene, Size size, float least_scale) {
    overlay_.start_frame();
    paint(scene, fit(picture_, size), OverlayScale(size, least_scale));
}

void Renderer::draw(std::span<const Scene> panes, std::vector<Overlay> overlays, Size size, float least_scale) {
    constexpr int gap = 2;
    // At a pane's own scale, its text would be too small to read.
    constexpr float text_share = 0.75f;
    const Target& picture = fit(picture_, size);
    if (panes.size() == 1) {
        draw(panes.front(), size, least_scale);
    } else {
        const auto half = [](int pixels) { return std::max((pixels - gap) / 2, 1); };
        const Size part{half(size.width), panes.size() > 2 ? half(size.height) : size.height};
        OverlayScale scale(size);
        scale.usual *= text_share;
        overlay_.start_frame();
        glClearColor(0.04f, 0.05f, 0.07f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        for (std::size_t index = 0; index < panes.size(); ++index) {
            const Target& pane = fit(pane_, part);
            paint(panes[index], pane, scale);
            pane.copy_to(picture.framebuffer.name(), index % 2 == 0 ? 0 : size.width - part.width,
                         index < 2 ? size.height - part.height : 0);
        }
        glBindFramebuffer(GL_FRAMEBUFFER, picture.framebuffer.name());
    }
    if (shader_fault()) {
        overlays.push_back(fault_notice(*shader_fault()));
    }
    const Scene over{.camera = panes.front().camera, .overlays = std::move(overlays)};
    overlay_.paint(over, lens_for(over, size), size, OverlayScale(size, least_scale));
}

void Renderer::present() const {
    if (copier_) {
        copier_->copy(picture_->texture, picture_->size);
    } else {
        picture_->copy_to(0);
    }
}

Image Renderer::read_pixels() const {
    const Size size = picture_->size;
    const std::ptrdiff_t row = std::ptrdiff_t{4} * size.width;
    Image image{size.width, size.height, std::vector<std::uint8_t>(static_cast<std::size_t>(row * size.height))};
    glBindFramebuffer(GL_FRAMEBUFFER, picture_->framebuffer.name());
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    // OpenGL's rows run upwards.
    for (int y = 0; y < size.height / 2; ++y) {
        const auto upper = image.pixels.begin() + y * row;
        std::swap_ranges(upper, upper + row, image.pixels.end() - (y + 1) * row);
    }
    return image;
}

} // namespace tickyard
