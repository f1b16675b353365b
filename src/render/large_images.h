// Pictures that are larger than the graphics card's largest texture.
#pragma once

#include "tickyard/core/image.h"
#include "tickyard/core/vector.h"

#include <memory>

namespace tickyard {

inline bool fits_texture(const Image& image, int largest_side) {
    return image.width <= largest_side && image.height <= largest_side;
}

/// For a surface in 3D: halved until it fits, as its mipmaps would be.
Image shrunk_to_fit(const Image& image, int largest_side);

/// A part of a picture that fits.
struct ImageTile {
    std::shared_ptr<const Image> image;
    /// Of its image in the whole picture, in pixels.
    Vec2 corner;
    /// What is drawn from it. Its image reaches a little further, so that smoothing leaves no seam.
    Vec2 low;
    Vec2 high;
};

/// For a flat picture, which must keep every pixel.
std::vector<ImageTile> tiles_of(const Image& image, int largest_side);

} // namespace tickyard
