#pragma once

#include "adventure/world.h"

namespace tickyard::adventure {

/// The camera and all that is in the room. Words are left to the interface, which knows the player's language.
void draw_room(Scene& scene, const World& world);

void draw_debug_layers(Scene& scene, const Viewer& viewer, const World& world);

/// Without its shake.
Camera camera_of(const World& world);

/// The part of the room that is seen.
struct RoomFrame {
    /// The point of the room that is at the top left of the picture.
    Vec2 corner;
    float zoom = 1;

    Vec2 to_room(Vec2 in_picture) const { return corner + in_picture * (1 / zoom); }
    Rect to_picture(Rect in_room) const { return {(in_room.corner - corner) * zoom, in_room.size * zoom}; }
};

RoomFrame frame_of(const World& world);

} // namespace tickyard::adventure
