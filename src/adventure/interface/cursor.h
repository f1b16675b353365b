#pragma once

#include "adventure/interface/sheet.h"
#include "tickyard/sim/input.h"

namespace tickyard::adventure {

/// The one place that a player points at. The mouse and the left stick move it freely; the right stick and the d-pad
/// make it jump from one widget to the next.
class Cursor {
public:
    void move(const Sheet& sheet, const Input& input, bool clicked);

    Vec2 at() const { return at_; }

    /// Null if it is on none.
    const Widget* hovered(const Sheet& sheet) const;

    /// The game's own picture for it, if it has one. Otherwise the system draws the mouse's, and only that of keys or a
    /// pad is drawn, if it is `needed`.
    void draw(Overlay& overlay, const World& world, bool over_something, bool needed) const;

private:
    void jump(const Sheet& sheet, Vec2 way);
    void land_on(const Widget& widget);

    Vec2 at_{-1, -1};
    std::optional<Pointer> mouse_;
    bool follows_mouse_ = true;
    /// The widget that it jumped to, whose middle may be a hole in its picture.
    std::optional<WidgetAction> landed_;
    bool pushed_ = false;
};

} // namespace tickyard::adventure
