// The arrows, the ring and the squares on a selected piece.
#pragma once

#include "edit/course/layout_item.h"
#include "edit/editor.h"

namespace tickyard::edit {

struct Handle {
    /// `slide` is the piece itself, which is dragged on the level.
    enum class Kind : std::uint8_t { side, arrow, ring, slide };

    Kind kind = Kind::slide;
    /// As for `stretched`.
    int side = 0;
    /// A point of the line that it moves along, and that line's way. A ring has its centre.
    Vec3 origin;
    Vec3 way = up;
    /// Where it can be taken hold of. It is drawn along this too.
    std::vector<Vec3> path;
};

/// They keep their size on the screen.
std::vector<Handle> handles_of(const course::Shape& shape, bool can_turn, bool can_resize, const Lens& lens);

/// Null if the mouse is on none.
const Handle* handle_under(const std::vector<Handle>& handles, const Mouse& mouse);

/// The point of its line, or of its level plane, that the mouse points at. Nothing if that is far off or behind.
std::optional<Vec3> point_on(const Handle& handle, const Mouse& mouse);

void draw_handle(Scene& scene, const Handle& handle, bool lit);

} // namespace tickyard::edit
