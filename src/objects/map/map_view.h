#pragma once

#include "objects/loaded_scripts.h"
#include "objects/state.h"

namespace tickyard::objects {

/// A map's layers lie behind its objects or in front of them.
enum class MapSide : std::uint8_t { behind, in_front };

/// Adds to a flat scene the tiles of those layers that are in sight.
void draw_map(Scene& scene, const LoadedScripts& scripts, const ObjectState& state, MapSide side);

} // namespace tickyard::objects
