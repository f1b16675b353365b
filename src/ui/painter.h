// Everything that the engine draws over a game goes through here: HUDs, menus, help, notices and labels.
//
// Places and sizes are the pixels of a 1280 x 720 screen, counted from an anchor such as a corner. The renderer scales
// them with the window. In a web page it stops shrinking the engine's own overlays where their text would become hard
// to read, so those are laid out for a screen that may be as narrow as a phone's.
#pragma once

#include "tickyard/sim/scene.h"
#include "ui/font.h"
#include "ui/rect.h"

namespace tickyard::ui {

/// Of the dark plates behind text.
constexpr Colour backing(float alpha = 1) {
    return {0.06f, 0.07f, 0.1f, alpha};
}

/// For text that matters less, for keys and whatever is chosen, and for what has gone wrong.
inline constexpr Colour quiet{0.8f, 0.84f, 0.9f};
inline constexpr Colour accent{1, 0.85f, 0.45f};
inline constexpr Colour alarm{1, 0.55f, 0.5f};

struct TextStyle {
    float size = 18;
    Colour colour;
    Align align = Align::left;
    /// A dark edge, so that it reads on any background.
    bool outlined = false;
    /// Null for the built-in one.
    std::shared_ptr<const Font> font;
};

/// A plain rectangle, for a list of sprites or as the start of a picture.
inline Panel block(Rect box, Colour colour, float radius = 0) {
    return {{{}, box.corner}, box.size, colour, radius};
}

/// The top left corner of a box that is docked to a point of the screen. The anchor (1, 0) puts the box's top right
/// corner at the screen's, and (0.5, 0.5) centres it. It keeps `margin` from the edges that it is docked to.
ScreenPoint docked(Vec2 anchor, Vec2 size, float margin = 0);

/// Adds to an overlay, at places that count from an origin. The overlay shows all its panels under all its text.
class Painter {
public:
    explicit Painter(Overlay& overlay, ScreenPoint origin = {}) : overlay_(&overlay), origin_(origin) {}

    /// The same, with its origin moved.
    Painter at(Vec2 offset) const { return Painter(*overlay_, {origin_.anchor, origin_.offset + offset}); }

    void fill(Rect box, Colour colour, float radius = 0) const { panel(block(box, colour, radius)); }
    void panel(Panel panel) const;

    /// One line. `at` is the middle of its height, at the side that it is aligned to. If it is wider than `room`, it
    /// is made smaller.
    void text(Vec2 at, std::string line, TextStyle style = {}, float room = infinity) const;

    /// One line, whose own place counts from the origin.
    void text(Text line) const;

    /// Wrapped, and about the middle of the box. It is made smaller if that is the only way for it to fit.
    void text_within(Rect box, std::string_view words, TextStyle style) const;

    /// One line on a plate that fits it.
    void chip(Vec2 middle, std::string line, TextStyle style, Colour plate = backing(0.8f),
              float room = infinity) const;

    /// A track, of which a share from 0 to 1 is filled.
    void bar(Rect box, float share, Colour colour) const;

    /// All that has been painted on another overlay.
    void paste(const Overlay& other) const;

private:
    Overlay* overlay_;
    ScreenPoint origin_;
};

/// Below this width, things that stand side by side on a monitor must find other places.
inline constexpr float narrow_screen = 640;

/// An overlay that fits any screen, and so stays large enough to read.
inline Overlay legible() {
    return {.least_screen = {}};
}

/// For a new overlay on top of a scene's others.
inline Painter over(Scene& scene, ScreenPoint origin = {}) {
    return Painter(scene.overlays.emplace_back(legible()), origin);
}

/// For a new label, whose origin is a point of the world.
inline Painter label_at(Scene& scene, Vec3 position, std::uint64_t id = 0) {
    return Painter(scene.labels.emplace_back(Label{id, position, legible()}).overlay);
}

} // namespace tickyard::ui
