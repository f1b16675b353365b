// Finds the patches that cannot be seen. A software renderer pays for every triangle, and most of a level's are hidden.
//
// It sweeps away from the camera in layers of depth. A patch is tested in the layer where it begins, against the pixels
// that occluders have covered in the layers before. So one bit for each pixel does the work of a depth buffer, and a
// patch is dropped only if something nearer is drawn over every pixel of it. That is not so with multisampling, which
// sees through gaps between the centres of pixels.
#pragma once

#include "render/coverage.h"
#include "render/patches.h"
#include "sim/lens.h"

namespace tickyard {

class OcclusionCuller {
public:
    /// Starts a frame. Nothing is drawn beyond `far`.
    void begin(const Lens& lens, float far);

    void add(std::span<const Occluder> occluders);

    /// The patches are numbered from 0, in the order that they are added.
    void add(std::span<const MeshPatch> patches);

    /// By number, whether each might be seen.
    std::vector<bool> find_visible();

private:
    struct Candidate {
        std::size_t number = 0;
        /// Its bounds in the picture.
        Vec2 low;
        Vec2 high;
    };

    /// Its corners are as `to_view` gives them.
    using ViewQuad = std::array<Vec3, 4>;

    struct Layer {
        std::vector<Candidate> candidates;
        std::vector<ViewQuad> occluders;
    };

    /// Its z is the depth, and x and y are in pixels once they are divided by that.
    Vec3 to_view(Vec3 offset) const { return {dot(offset, axes_[0]), dot(offset, axes_[1]), dot(offset, axes_[2])}; }
    std::size_t layer_at(float depth) const;
    void cover(const ViewQuad& quad, float nearest, float farthest);

    Vec3 eye_;
    std::array<Vec3, 3> axes_;
    std::size_t patch_count_ = 0;
    /// Where each layer ends. The first is all that is too near to be an occluder.
    std::vector<float> ends_;
    std::vector<Layer> layers_;
    Coverage coverage_;
};

} // namespace tickyard
