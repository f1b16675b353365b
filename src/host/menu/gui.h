#pragma once

#include "render/gui_painter.h"
#include "tickyard/sim/input.h"

#include <SDL.h>

#include <memory>
#include <optional>
#include <utility>

struct ImGuiContext;

namespace tickyard {

/// Dear ImGui, fed by our events and drawn by our renderer.
class Gui {
public:
    Gui();
    ~Gui() { take_text(false); }
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    /// Returns whether the event is the interface's alone.
    bool handle(const SDL_Event& event);

    /// Gives it the arrows, Space and Enter, as it has when it opens. A click gives them back to the game.
    void take_keyboard();

    /// Forgets what was held when it was last shown. The arrows are not its own until `take_keyboard`.
    void reset();

    /// For a touch screen: what can be pressed is large enough for a finger, and a drag up or down scrolls.
    void suit_fingers(bool fingers) { fingers_ = fingers; }
    bool suits_fingers() const { return fingers_; }

    /// `points` is the window's size in the mouse's units.
    void begin(Size points, double seconds, Buttons pad);
    void end(Size pixels);

    bool wants_mouse() const;
    bool is_typing() const;

    /// Text input is on only while a field may want it, since an input method would otherwise swallow a game's keys.
    /// Call this with false on each frame in which nothing is shown.
    static void take_text(bool wanted);

    /// For a page, where only the browser can read the clipboard.
    void paste(const std::string& text);

    /// The text of a field that has been clicked since this was last asked.
    std::optional<std::string> take_clicked_field() { return std::exchange(clicked_field_, {}); }

    /// Replaces the text of the field that has the keyboard, and presses Enter.
    void fill_field(const std::string& text);

private:
    void press(SDL_Keycode key, SDL_Keymod modifier = KMOD_NONE);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    GuiPainter painter_;
    /// Events wait their turn, so that a press and its release within one slow frame are both seen.
    std::vector<SDL_Event> queue_;
    /// Since a click or a key was last its own.
    int frames_since_input_ = 1000;
    bool fingers_ = false;
    std::optional<std::string> clicked_field_;
};

} // namespace tickyard
