#pragma once

#include "render/gui_painter.h"
#include "tickyard/sim/input.h"

#include <SDL.h>

#include <memory>

struct ImGuiContext;

namespace tickyard {

/// Dear ImGui, fed by our events and drawn by our renderer.
class Gui {
public:
    Gui();

    /// Returns whether the event is the interface's alone.
    bool handle(const SDL_Event& event);

    /// Gives it the arrows, Space and Enter, as it has when it opens. A click gives them back to the game.
    void take_keyboard();

    /// Forgets what was held when it was last shown. The arrows are not its own until `take_keyboard`.
    void reset();

    /// `points` is the window's size in the mouse's units.
    void begin(Size points, double seconds, Buttons pad);
    void end(Size pixels);

    bool wants_mouse() const;

private:
    void key(SDL_Scancode code, bool pressed);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    GuiPainter painter_;
    /// Events wait their turn, so that a press and its release within one slow frame are both seen.
    std::vector<SDL_Event> queue_;
};

} // namespace tickyard
