// The strip along the bottom of the window that shows where time is, and can be dragged.
#pragma once

#include "host/bindings.h"
#include "host/session.h"

namespace tickyard {

Overlay timeline_bar(const Session& session, const KeyMap& keys, Vec2 screen);

/// Whether a point of the screen is on the bar. Both are in an overlay's units.
bool is_on_timeline_bar(Vec2 point, Vec2 screen);

/// The moment under a point of the window.
int moment_on_timeline_bar(Vec2 point, Vec2 screen, const Timeline& timeline);

/// A player's path, broken wherever the player was moved in a single tick.
void draw_path(Scene& scene, std::span<const Vec3> path, Colour colour, float width);

/// The path as played and as edited, with a key to the two. A `flat` game measures in pixels.
void draw_comparison(Scene& scene, const PathComparison& comparison, bool flat);

} // namespace tickyard
