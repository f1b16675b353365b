#pragma once

namespace tickyard {

struct Quality {
    /// For multisampling; 0 is none.
    int samples = 0;
    /// The most samples to take along a slanting texture; 1 is plain trilinear filtering.
    float anisotropy = 1;
    /// Of the sun's shadow map.
    int shadow_side = 1024;

    /// As much as the current context offers, up to 4 samples and 8 times.
    static Quality best();

    /// The same, unless the processor is doing the drawing: there, smoothing costs most of the frame rate.
    static Quality for_play();
};

} // namespace tickyard
