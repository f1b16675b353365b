#pragma once

#include "host/audio_output.h"
#include "render/overlay_painter.h"
#include "sim/loader.h"

#include <SDL.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace tickyard {

/// Whether there is a screen to open a window on.
bool has_display();

/// Returns whether it could.
bool copy_to_clipboard(const std::string& text);

/// A page is handed its pastes, and does not ask.
std::string clipboard_text();

std::string window_title(const LoadedGame& game);

/// In the desktop's file manager.
void show_folder(const std::filesystem::path& folder);

/// Waits until it is dismissed. It needs no window.
void show_error_box(const std::string& text);

/// Takes the path out of an event of a file being dropped on the window. Nothing for any other event.
std::optional<std::filesystem::path> take_dropped_file(const SDL_Event& event);

/// Opens a file that the player has chosen, or throws an Error.
using FileOpener = std::function<void(const std::filesystem::path&)>;

/// Keeps parts of SDL running for as long as it lives.
class SdlSubsystem {
public:
    explicit SdlSubsystem(Uint32 flags);
    ~SdlSubsystem() { SDL_QuitSubSystem(flags_); }
    SdlSubsystem(const SdlSubsystem&) = delete;
    SdlSubsystem& operator=(const SdlSubsystem&) = delete;

private:
    Uint32 flags_;
};

/// A window with a current OpenGL context. Failing to get one throws an Error.
class Window {
public:
    Window(const std::string& title, Size size);

    /// One that is never shown and needs no display: only its context is of use.
    static Window offscreen();

    /// In real pixels.
    Size size() const;

    Vec2 screen() const { return {static_cast<float>(size().width), static_cast<float>(size().height)}; }

    /// In the mouse's units, which on a dense screen are larger than pixels.
    Size points() const;
    Vec2 pixel_at(int mouse_x, int mouse_y) const;

    /// A page says whether it is on a phone or a tablet, where all must be large enough for a finger.
    void set_compact(bool compact) { compact_ = compact; }
    bool is_compact() const { return compact_; }

    OverlayScale overlay_scale() const;

    /// These two are in the units of an overlay that fits any screen.
    Vec2 overlay_screen() const { return screen() * (1 / overlay_scale().legible()); }
    Vec2 overlay_point(int mouse_x, int mouse_y) const {
        return pixel_at(mouse_x, mouse_y) * (1 / overlay_scale().legible());
    }

    /// It stays open from one game to the next. In a page, SDL would go on calling a device that has been closed.
    AudioOutput& audio() const { return *audio_; }

    void set_title(const std::string& title) const;
    void show_frame() const { SDL_GL_SwapWindow(window_.get()); }
    bool is_full_screen() const;
    void set_full_screen(bool full) const;
    void toggle_full_screen() const { set_full_screen(!is_full_screen()); }

private:
    Window(const std::string& title, Size size, Uint32 flags);

    SdlSubsystem video_{SDL_INIT_VIDEO};
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_{nullptr, SDL_GL_DeleteContext};
    std::unique_ptr<AudioOutput> audio_ = std::make_unique<AudioOutput>();
    bool compact_ = false;
};

} // namespace tickyard
