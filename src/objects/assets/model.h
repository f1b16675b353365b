#pragma once

#include "tickyard/sim/scene.h"

#include <string_view>

namespace tickyard::objects {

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
/// and their textures are used. Throws an Error that says what is wrong.
Model read_glb(std::string_view bytes);

} // namespace tickyard::objects
