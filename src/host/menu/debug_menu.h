#pragma once

#include "host/menu/controls_page.h"
#include "host/menu/game_page.h"
#include "host/menu/gui.h"
#include "host/menu/inspector_page.h"
#include "host/menu/measure_page.h"
#include "host/menu/mouse_drag.h"
#include "host/menu/probe_page.h"
#include "host/menu/profiler_view.h"
#include "host/menu/review_page.h"
#include "host/menu/solve_page.h"
#include "host/session.h"
#include "host/view_settings.h"

namespace tickyard {

/// The F4 menu: the pages that every game has, with the game's own among them. A release has only Controls.
class DebugMenu {
public:
    DebugMenu(Session& session, Seats& seats, ViewSettings& view_settings);

    /// There can be only one, so the editor borrows it.
    Gui& gui() { return gui_; }

    menu::ReviewPage& review() { return review_page_; }

    bool is_open() const { return open_; }
    void toggle();

    /// Opens it at that page, or closes it if it is open there.
    void toggle_page(const std::string& title);

    /// Returns whether the event is the menu's alone.
    bool handle(const SDL_Event& event);

    bool wants_mouse() const { return open_ && gui_.wants_mouse(); }

    /// A click in the world. `point` runs from (0, 0) at the picture's top left to (1, 1).
    void click(const Lens& lens, Vec2 point);
    /// With its button still down, the mouse drags what was clicked, if the game allows that.
    void move_mouse(Vec2 point) { drag_.move(point); }
    void unclick() { drag_.release(session_.playback()); }

    /// Adds what the menu shows in the world.
    void decorate(Scene& scene, const Lens& lens);

    /// Runs the menu for a frame, and draws it into the bound framebuffer.
    void show(const Lens& lens, Size points, Size pixels, double seconds, Buttons pad);

private:
    std::vector<DebugPage> pages(bool flat) const;
    void show_tabs(std::span<const DebugPage> all);
    void show_page(const DebugPage& page, const Lens& lens, Buttons pressed);
    void show_levels();
    void show_camera();
    void show_time();

    Session& session_;
    ViewSettings& view_settings_;
    Gui gui_;
    bool open_ = false;
    std::string page_ = "Levels";
    /// Pages to move on by, from the keys and the pad.
    int turn_ = 0;
    /// A pad's press is being rebound, so nothing else hears it until it is let go.
    bool pad_withheld_ = false;
    Buttons last_pad_;
    int loads_seen_ = 0;
    /// The game that the window opened with, so that it can be gone back to.
    std::filesystem::path first_file_;

    menu::ControlsPage controls_page_;
    menu::SolvePage solve_page_;
    menu::ReviewPage review_page_{session_};
    menu::GamePage game_page_;
    menu::ProbePage probe_page_;
    menu::ProfilerView profiler_view_;
    menu::MeasurePage measure_page_;
    menu::InspectorPage inspector_page_;
    menu::MouseDrag drag_;
    menu::Recent<Vec3> path_;
};

} // namespace tickyard
