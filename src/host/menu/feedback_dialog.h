#pragma once

#include "host/menu/gui.h"
#include "host/session.h"

namespace tickyard::menu {

/// An exported program's question about sending replays, and its box for a note. The game waits while it is open. A
/// page has a dialog of its own, which a phone's keyboard can type in.
class FeedbackDialog {
public:
    FeedbackDialog(Session& session, Gui& gui) : session_(session), gui_(gui) {}

    bool is_open() const { return is_open_; }
    void open();

    /// Once a frame.
    void update();

    /// Returns whether the event is the dialog's alone.
    bool handle(const SDL_Event& event);

    /// The button that opens it, at the top of the screen.
    static Overlay button();
    static bool is_on_button(Vec2 pixel, Size screen);

    /// Runs it for a frame, and draws it into the bound framebuffer.
    void show(Size points, Size pixels, double seconds, Buttons pad);

private:
    void show_question();
    void show_note();

    Session& session_;
    Gui& gui_;
    bool is_open_ = false;
    int frames_shown_ = 0;
    std::string note_;
    bool will_send_ = false;
};

} // namespace tickyard::menu
