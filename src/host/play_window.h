#pragma once

#include "host/edit/edit_mode.h"
#include "host/menu/debug_menu.h"
#include "host/menu/feedback_dialog.h"
#include "host/preferences.h"
#include "host/seats.h"
#include "host/window.h"
#include "net/online/online_run.h"
#include "render/renderer.h"

#include <chrono>

namespace tickyard {

/// A run, played in real time.
class PlayWindow {
public:
    PlayWindow(const Window& window, Run& run, const Loader& loader, const std::string& language,
               net::OnlineRun* online = nullptr);
    ~PlayWindow() { window_.audio().stop(); }
    PlayWindow(const PlayWindow&) = delete;
    PlayWindow& operator=(const PlayWindow&) = delete;

    /// Until the player closes it or the run stops.
    bool is_open() const { return open_ && !host_.has_quit() && !session_.run().stopped(); }

    /// Handles the events, runs the ticks that are due, and draws unless nobody can see.
    void frame(bool seen = true);

    /// Frames for as long as it is open, or until `open_dropped` has taken a file that was dropped on it.
    void loop(FileOpener open_dropped = {});

    /// Whether the window itself was closed, and not just the game left.
    bool was_closed() const { return closed_; }

    Session& session() { return session_; }
    const Session& session() const { return session_; }
    Devices& devices() { return devices_; }
    Gui& gui() { return menu_.gui(); }
    menu::ReviewPage& review() { return menu_.review(); }

    /// For a page that shows a dialog of its own: the game stands still until it is let go.
    void hold(bool held) { held_ = held; }

    /// Those of the last picture, if the window is compact.
    const std::vector<TapTarget>& targets() const { return targets_; }

    /// Clicks at a target's place. The pointer stays there until the mouse moves.
    void tap(Vec2 pointer);

    /// The size of a flat game's picture, or zero in 3D and while a tool needs the whole window.
    Vec2 picture() const { return edit_.is_on() || menu_.is_open() ? Vec2{} : view_settings_.last_camera.pixels; }
    bool menu_shown() const { return menu_.is_open(); }

    /// Whether the mouse is for pointing, and not for looking round.
    bool points() const;
    bool bar_shown() const;
    bool is_editing() const { return edit_.is_on(); }
    bool help_shown() const { return help_; }

private:
    using Clock = std::chrono::steady_clock;

    Playback& playback() { return session_.playback(); }
    Lens lens() const;
    /// From (0, 0) at the top left to (1, 1).
    Vec2 share_at(int x, int y) const;
    bool takes_input() const;
    std::vector<Input> game_input();
    void handle(const SDL_Event& event);
    /// Whether a key that has gone down is for the window, and not for the game.
    bool is_for_window(const SDL_Keysym& key) const;
    void drop(const std::filesystem::path& file);
    /// The keys for time have other work online. Returns whether it was one of them.
    bool press_online(SDL_Scancode key, OnlinePlayback& online);
    /// The keys that a release lacks.
    void press_for_author(SDL_Scancode key, bool repeat);
    void press(SDL_Scancode key, bool repeat);
    /// Esc undoes one thing at a time, and the last is the window itself, unless that is a page.
    void back_out();
    void toggle_pause();
    void toggle_menu();
    void toggle_editing();
    void open_feedback();
    bool shows_feedback_button();
    void click(const SDL_MouseButtonEvent& event);
    void unclick(const SDL_MouseButtonEvent& event);
    void scrub(int x, int y);
    void update(double seconds);
    void point();
    void follow_requests();
    Overlay reminder();
    /// Empty if nothing has gone wrong.
    Overlay trouble();
    std::vector<Overlay> overlays();
    /// One for each player, but the debug menu and the free camera have the whole window.
    std::vector<Scene> panes();
    void draw_editor(double seconds);
    void draw(double seconds);

    const Window& window_;
    Renderer renderer_;
    Seats seats_;
    Devices& devices_ = seats_.devices();
    ViewSettings view_settings_;
    Session session_;
    WindowHost host_;
    PreferencesSync preferences_;
    DebugMenu menu_;
    EditMode edit_{session_, menu_.gui(), window_};
    menu::FeedbackDialog feedback_{session_, menu_.gui()};
    FileOpener open_dropped_;
    std::vector<TapTarget> targets_;
    std::optional<Vec2> tapped_;
    bool held_ = false;
    bool open_ = true;
    bool closed_ = false;
    bool help_ = false;
    bool figures_shown_ = true;
    bool scrubbing_ = false;
    bool menu_chord_ = false;
    int loads_seen_ = 0;
    Clock::time_point last_frame_ = Clock::now();
};

} // namespace tickyard
