#include "render/quad_batcher.h"

namespace tickyard {
namespace {

/// Up to this many pixels, shading them dearly costs less than another batch would.
constexpr float small_area = 16'000;

/// llvmpipe finds rectangles only in a draw of up to this many indices, which it does not have to split.
constexpr std::size_t longest_unsplit = 1020;

/// `order` is the order of the bytes in the texture.
gl::Texture upload(const Image& image, GLenum order = GL_RGBA) {
    gl::Texture texture;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image.width, image.height, 0, order, GL_UNSIGNED_BYTE, nullptr);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    gl::set_sampling(GL_NEAREST);
    return texture;
}

/// Weighted by alpha, so that the colour of clear pixels does not bleed into edges.
gl::Texture upload_smooth(const Image& image) {
    Image weighted = image;
    for (std::size_t at = 0; at < weighted.pixels.size(); ++at) {
        const int alpha = at % 4 == 3 ? 255 : image.pixels[at | 3];
        weighted.pixels[at] = static_cast<std::uint8_t>((image.pixels[at] * alpha + 127) / 255);
    }
    gl::Texture texture = upload(weighted);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    return texture;
}

void set_blending(BlendMode mode, bool premultiplied) {
    const GLenum own = premultiplied ? GL_ONE : GL_SRC_ALPHA;
    // In the order of BlendMode.
    const std::array<std::array<GLenum, 2>, 4> factors{{{own, GL_ONE_MINUS_SRC_ALPHA},
                                                        {own, GL_ONE},
                                                        {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
                                                        {GL_ONE, GL_ONE_MINUS_SRC_COLOR}}};
    const auto [source, destination] = factors.at(static_cast<std::size_t>(mode));
    glBlendFuncSeparate(source, destination, GL_ZERO, GL_ONE);
}

} // namespace

void QuadBatcher::start_frame() {
    textures_.drop_orphans();
    smooth_textures_.drop_orphans();
    programs_.start_frame();
}

void QuadBatcher::begin(Size size, bool depth_tested) {
    size_ = size;
    depth_tested_ = depth_tested;
}

void QuadBatcher::set(State state) {
    if (state != states_.back()) {
        states_.push_back(std::move(state));
    }
}

void QuadBatcher::use(const std::shared_ptr<const Image>& image, bool smooth, bool plain, float area) {
    const std::size_t state = states_.size() - 1;
    if (!batches_.empty() && batches_.back().state == state && !states_.back().backdrop) {
        Batch& last = batches_.back();
        const bool same_picture = last.image == image && (!image || last.smooth == smooth);
        if (same_picture && last.plain == plain) {
            last.area += area;
            return;
        }
        if ((same_picture || ((!image || !last.image) && !states_.back().shader.source)) &&
            last.area + area < small_area) {
            last = {last.first, state,           image ? image : last.image, image ? smooth : last.smooth,
                    false,      last.area + area};
            return;
        }
    }
    batches_.push_back({index_count(), state, image, smooth, plain, area});
}

void QuadBatcher::add(const Corner& top_left, Vec2 size, const Warp& warp, Vec2 texels, Vec2 from, Vec2 to) {
    const bool warped = !warp.is_none();
    const Vec2 at = top_left.position;
    const Vec2 screen{static_cast<float>(size_.width), static_cast<float>(size_.height)};
    // A quad that the driver has to clip is no longer a rectangle to it, and nor are its neighbours.
    const bool cropped = !warped && size.x > 0 && size.y > 0 &&
                         (at.x < 0 || at.y < 0 || at.x + size.x > screen.x || at.y + size.y > screen.y);
    if (cropped) {
        from = {std::max(from.x, -at.x / size.x), std::max(from.y, -at.y / size.y)};
        to = {std::min(to.x, (screen.x - at.x) / size.x), std::min(to.y, (screen.y - at.y) / size.y)};
        if (from.x >= to.x || from.y >= to.y) {
            return;
        }
    }
    batches_.back().tinted |= top_left.colour != Colour{};
    for (const Vec2 share : {from, {from.x, to.y}, to, {to.x, from.y}}) {
        const Vec2 step{size.x * share.x, size.y * share.y};
        Corner& corner = corners_.emplace_back(top_left);
        corner.position = warped ? warp(at + step) : at + step;
        if (cropped) {
            corner.position = {std::clamp(corner.position.x, 0.0f, screen.x),
                               std::clamp(corner.position.y, 0.0f, screen.y)};
        }
        corner.inside = top_left.inside + step;
        corner.texel = top_left.texel + Vec2{texels.x * share.x, texels.y * share.y};
    }
}

void QuadBatcher::add(const std::array<Corner, 4>& corners) {
    batches_.back().tinted = true;
    corners_.insert(corners_.end(), corners.begin(), corners.end());
}

GLuint QuadBatcher::texture_of(const Batch& batch) {
    if (states_[batch.state].backdrop) {
        glDisable(GL_SCISSOR_TEST);
        backdrop_.copy_bound(size_);
        glEnable(GL_SCISSOR_TEST);
        return backdrop_.texture();
    }
    if (!batch.image) {
        return atlas_.texture();
    }
    const auto crisp = [this](const Image& image) { return upload(image, fills_rectangles_ ? GL_BGRA_EXT : GL_RGBA); };
    return (batch.smooth ? smooth_textures_.get(batch.image, upload_smooth) : textures_.get(batch.image, crisp)).name();
}

void QuadBatcher::prepare(const Batch& batch) {
    using Picture = QuadFeatures::Picture;
    const State& state = states_[batch.state];
    const Picture picture = batch.image ? (batch.smooth ? Picture::smooth : Picture::crisp) : Picture::none;
    const bool premultiplied =
        state.flash.a > 0 || state.blend == BlendMode::multiply || state.blend == BlendMode::screen;
    QuadFeatures features{state.backdrop ? Picture::backdrop : picture, batch.plain, state.filtered, state.light != 0,
                          premultiplied};
    features.copies =
        fills_rectangles_ && features == QuadFeatures{Picture::crisp, true} && !batch.tinted && !state.shader.source;
    const gl::Program& program = programs_.use(features, state.shader, state.frame_size);
    if (features.copies) {
        program.set("ty_picture_size",
                    Vec2{static_cast<float>(batch.image->width), static_cast<float>(batch.image->height)});
    }
    program.set("ty_screen", Vec2{static_cast<float>(size_.width), static_cast<float>(size_.height)});
    program.set_texture("ty_picture", 1, texture_of(batch));
    glBindTexture(GL_TEXTURE_2D, atlas_.texture());
    if (state.light != 0) {
        program.set_texture("ty_light", 2, state.light);
    }
    if (premultiplied) {
        program.set("ty_flash", {state.flash.r, state.flash.g, state.flash.b}, state.flash.a);
    }
    if (state.shader.source) {
        program.set("ty_frame", {state.frame.corner.x, state.frame.corner.y, state.frame.size.x}, state.frame.size.y);
    }
    set_blending(state.blend, premultiplied);
    const auto whole = [](float pixels) { return static_cast<GLint>(pixels); };
    glScissor(whole(state.clip.corner.x), size_.height - whole(state.clip.end().y), whole(state.clip.size.x),
              whole(state.clip.size.y));
}

void QuadBatcher::flush() {
    gl::start_flat_drawing(size_);
    if (depth_tested_) {
        glEnable(GL_DEPTH_TEST);
    }
    for (auto first = static_cast<std::uint32_t>(indices_.size() / 6 * 4); first < corners_.size(); first += 4) {
        indices_.insert(indices_.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    geometry_.upload(std::span<const Corner>(corners_), std::span(indices_).first(index_count()));
    glEnable(GL_SCISSOR_TEST);
    for (std::size_t index = 0; index < batches_.size(); ++index) {
        const Batch& batch = batches_[index];
        prepare(batch);
        const std::size_t end = index + 1 < batches_.size() ? batches_[index + 1].first : index_count();
        const std::size_t longest = fills_rectangles_ ? longest_unsplit : end;
        for (std::size_t first = batch.first; first < end; first += longest) {
            geometry_.draw_part(first, std::min(end - first, longest));
        }
    }
    glDisable(GL_SCISSOR_TEST);
    batches_.clear();
    corners_.clear();
    states_.erase(states_.begin(), states_.end() - 1);
}

} // namespace tickyard
