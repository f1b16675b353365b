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
    /// Whether the processor finds the hidden parts of a baked level, and leaves them out. It needs `samples` to be 0.
    bool culls_hidden = false;
    /// Whether the built-in grid is worked out by the shader, and not looked up in its texture.
    bool computes_grids = false;
    /// Whether flat drawing is arranged for the fast paths of Mesa's llvmpipe, which need textures in the order BGRA.
    bool fills_rectangles = false;

    /// As much as the current context offers, up to 4 samples and 8 times. Where the processor is doing the drawing,
    /// anisotropic filtering would take 30 times as long as all else, and is left out.
    static Quality best();

    /// The same, but there with no multisampling either, which costs most of the frame rate. It takes every
    /// shortcut.
    static Quality for_play();
};

} // namespace tickyard
