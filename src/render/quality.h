#pragma once

namespace tickyard {

struct Quality {
    /// For multisampling; 0 is none.
    int samples = 0;
    /// The most samples to take along a slanting texture; 1 is plain trilinear filtering.
    float anisotropy = 1;
    /// Of the sun's shadow map.
    int shadow_side = 1024;
    /// Of a texture, in pixels. OpenGL ES 3 promises this much, and a picture may be four times that.
    int largest_side = 2048;

    /// As much as the current context offers, up to 4 samples and 8 times. Where the processor is doing the drawing,
    /// anisotropic filtering would take 30 times as long as all else, and is left out.
    static Quality best();

    /// The same, but there with no multisampling either, which costs most of the frame rate.
    static Quality for_play();
};

} // namespace tickyard
