// A software renderer takes several times as long to filter a texture as to work out the built-in grid from scratch.
#pragma once

#include "tickyard/core/image.h"
#include "tickyard/core/vector.h"

#include <optional>
#include <string_view>

namespace tickyard {

struct GridPaint {
    Vec3 ground;
    /// The colour of the strongest lines.
    Vec3 line;
};

/// Nothing unless the picture is one that `grid_image` makes.
std::optional<GridPaint> grid_paint_of(const Image& image);

/// Gives a fragment shader `grid_at`, which is close to what trilinear filtering finds in that picture. Its uniforms
/// are `grid_ground` and `grid_line`.
std::string_view grid_shader();

} // namespace tickyard
