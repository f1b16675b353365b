// Finds a frame in a sprite sheet.
#pragma once

#include "assets/asset_cache.h"
#include "tickyard/sim/scene.h"

namespace tickyard::objects {

/// One frame of a sheet, or a plain box, about its own middle.
struct SpriteLook {
    std::string_view image;
    /// From 1, along the rows.
    std::int64_t frame = 1;
    Vec2 sheet_corner;
    /// Zero for the whole picture, or for the frames of an Aseprite file.
    Vec2 frame_size;
    /// Zero for the frame's own.
    Vec2 size;
    Vec2 scale{1, 1};
    bool flip_x = false;
    bool flip_y = false;
    Colour tint;
    /// Between one cell of the sheet and the next.
    Vec2 spacing;
};

/// It has no place yet. One whose picture is missing has no `image`.
Panel panel_of(const SpriteLook& look, const AssetCache& assets);

/// How many frames its sheet has; 0 if its picture is missing.
std::int64_t frames_in(const SpriteLook& look, const AssetCache& assets);

} // namespace tickyard::objects
