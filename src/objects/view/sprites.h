#pragma once

#include "objects/loaded_scripts.h"
#include "objects/state.h"

namespace tickyard::objects {

/// One frame of a sheet, or a plain box, about its own middle.
struct SpriteLook {
    std::string_view image;
    /// From 1, along the rows.
    std::int64_t frame = 1;
    Vec2 sheet_corner;
    /// Zero for the whole picture.
    Vec2 frame_size;
    /// Zero for the frame's own.
    Vec2 size;
    Vec2 scale{1, 1};
    bool flip_x = false;
    bool flip_y = false;
    Colour tint;
};

/// It has no place yet. One whose picture is missing has no `image`.
Panel panel_of(const SpriteLook& look, const AssetCache& assets);

/// Adds a flat game's map and sprites that are in sight; or, in 3D, the sprites as cards that face the camera.
void draw_sprites(Scene& scene, const LoadedScripts& scripts, const ObjectState& state);

} // namespace tickyard::objects
