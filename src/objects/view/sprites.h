#pragma once

#include "objects/loaded_scripts.h"
#include "objects/state.h"
#include "objects/view/sheets.h"

namespace tickyard::objects {

/// Adds a flat game's map and sprites that are in sight; or, in 3D, the sprites as cards that face the camera.
void draw_sprites(Scene& scene, const LoadedScripts& scripts, const ObjectState& state);

} // namespace tickyard::objects
