// A 3D model as the engine holds it, whatever file it came from. Its top is +z, and its front is +y.
#pragma once

#include "tickyard/core/mesh.h"

#include <optional>
#include <span>
#include <string>

namespace tickyard {

/// All that colours a surface.
struct Paint {
    std::shared_ptr<const Image> texture;
    Colour tint;
    bool unlit = false;
    Material material;
};

struct Model {
    struct Node {
        std::string name;
        /// It comes earlier in the list. The first node is the root, and is its own parent.
        std::size_t parent = 0;
        Transform rest;
        /// In place of `rest`, for a node that no clip moves.
        std::optional<Affine> matrix;
        /// Of its mesh's morph targets, at rest.
        std::vector<float> weights;
    };

    struct Joint {
        std::size_t node = 0;
        Affine inverse_bind;
        /// Of the vertices that it moves, before it moves them.
        Bounds bounds;
    };

    /// What one morph target adds to each vertex. Either may be empty.
    struct Morph {
        std::vector<Vec3> positions;
        std::vector<Vec3> normals;
    };

    struct Part {
        /// It has weights if the model has clips. Otherwise its vertices are where they belong.
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const Paint> paint;
        std::size_t node = 0;
        bool drawn = true;
        bool solid = true;
        /// The mesh has its node's resting weights of these already.
        std::vector<Morph> morphs;
    };

    /// The keyframes of one property of one node.
    struct Channel {
        enum class Path : std::uint8_t { position, rotation, scale, weights };
        enum class Interpolation : std::uint8_t { step, linear, cubic };

        std::size_t node = 0;
        Path path{};
        Interpolation interpolation{};
        /// There is at least one, and they never fall.
        std::vector<float> times;
        /// So many numbers make one value. A cubic key is three values: the slope in, its own, and the slope out.
        std::size_t width = 0;
        std::vector<float> values;
    };

    struct Animation {
        std::string name;
        float seconds = 0;
        std::vector<Channel> channels;
    };

    /// It shines along its node's -z.
    struct Lamp {
        std::size_t node = 0;
        Vec3 colour;
        float range = 0;
        /// The whole angle of its cone, in degrees.
        float angle = 360;
    };

    std::vector<Node> nodes;
    std::vector<Joint> joints;
    std::vector<Part> parts;
    std::vector<Animation> clips;
    std::vector<Lamp> lamps;
    /// Null if it has no clips.
    std::shared_ptr<const Skeleton> rest;
    /// Of what is drawn, at rest.
    Bounds bounds;
    /// What was left out of it, or is missing.
    std::vector<std::string> warnings;
};

} // namespace tickyard
