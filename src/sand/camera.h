// The one camera, which all the players share.
#pragma once

#include "sand/world.h"

namespace tickyard::sand {

/// It draws back this far to keep everyone in sight.
inline constexpr float widest_zoom = 0.5f;

/// In atoms at full size: the part of the picture that shows the world, and the palette's strip above that.
Vec2 view_size(const World& world);
float palette_height(const World& world);

Camera camera_of(const World& world);

/// The place in the world under the pointer, which counts from below the palette.
Vec2 pointed_at(const World& world, Pointer pointer);

/// Takes it a share of the way to where it should be, and keeps it inside the world.
void aim_camera(World& world, float share);

} // namespace tickyard::sand
