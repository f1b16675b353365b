#pragma once

#include "tickyard/core/image.h"
#include "tickyard/core/mesh.h"

#include <functional>
#include <memory>
#include <string_view>

namespace tickyard {

/// Meshes that are drawn together, one a material.
struct Model {
    struct Part {
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const Image> texture;
        Colour tint;
    };

    std::vector<Part> parts;
};

/// The default scene of a binary glTF file, at rest, turned so that its top is +z and its front is +y. Base colours
/// and their textures are used. Throws an Error that says what is wrong. `spend` is told of the memory for each large
/// part before it is made, and may throw too.
Model read_glb(std::string_view bytes, const std::function<void(std::uint64_t bytes)>& spend = [](std::uint64_t) {});

} // namespace tickyard
