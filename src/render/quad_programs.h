#pragma once

#include "render/gl.h"
#include "render/gpu_cache.h"
#include "tickyard/core/error.h"
#include "tickyard/sim/scene.h"

namespace tickyard {

/// What a batch of quads needs of its shader. A software renderer pays for all that a shader can do.
struct QuadFeatures {
    enum class Picture : std::uint8_t { none, crisp, smooth, backdrop };

    Picture picture = Picture::none;
    /// It is only rectangles on whole pixels, and all show the picture if there is one.
    bool plain = false;
    /// Its glyphs are turned or stretched, and so are filtered.
    bool filtered = false;
    bool lit = false;
    /// It can flash, and its colours come out multiplied by their alpha, as blend modes need.
    bool premultiplied = false;
    /// It shows a crisp picture as it is, with none of the above and no tint. llvmpipe runs so short a shader in bytes,
    /// and not in floats.
    bool copies = false;

    auto operator<=>(const QuadFeatures&) const = default;
};

/// The programs that draw quads, each compiled when it is first needed.
class QuadPrograms {
public:
    /// Puts one to use. With a game's shader, it also sets that one's uniforms; `size` goes to one of that name. If the
    /// shader does not compile, the quads are drawn without it, and `fault` says why.
    const gl::Program& use(QuadFeatures features, const ShaderCall& shader, Vec2 size);

    /// Forgets the fault, and the shaders that no game has any more.
    void start_frame();

    const std::optional<Error>& fault() const { return fault_; }

private:
    using Variants = std::map<QuadFeatures, gl::Program>;

    struct GameShader {
        Variants variants;
        std::optional<Error> fault;
    };

    Variants built_in_;
    GpuCache<std::string, std::unique_ptr<GameShader>> shaders_;
    std::optional<Error> fault_;
};

} // namespace tickyard
