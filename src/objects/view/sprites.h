#pragma once

#include "objects/loaded_scripts.h"
#include "objects/state.h"
#include "objects/view/sheets.h"

namespace tickyard::objects {

/// In 3D, the pixels of a sprite that has no size, to a metre.
inline constexpr float pixels_a_metre = 16;

/// Adds a flat game's map and sprites that are in sight; or, in 3D, the sprites as cards that face the camera.
void draw_sprites(Scene& scene, const LoadedScripts& scripts, const ObjectState& state);

} // namespace tickyard::objects
