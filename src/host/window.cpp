#include "host/window.h"

#include "core/disk.h"
#include "core/platform.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#ifdef __EMSCRIPTEN__
#include <emscripten/em_asm.h>
#endif

namespace tickyard {

bool has_display() {
    return !on_linux ||
           std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}, [](const char* name) {
               const char* value = SDL_getenv(name);
               return value != nullptr && *value != '\0';
           });
}

bool copy_to_clipboard(const std::string& text) {
#ifdef __EMSCRIPTEN__
    return EM_ASM_INT({ return Module.copyText(UTF8ToString($0)); }, text.c_str()) != 0;
#else
    return SDL_SetClipboardText(text.c_str()) == 0;
#endif
}

std::string clipboard_text() {
    return std::unique_ptr<char, decltype(&SDL_free)>(SDL_GetClipboardText(), SDL_free).get();
}

std::string window_title(const LoadedGame& game) {
    return game.content->info().title +
           (in_browser || game.edition == Edition::exported || game.edition == Edition::release ? "" : " - Tickyard");
}

void show_folder(const std::filesystem::path& folder) {
    SDL_OpenURL(full_path(folder / ".").string().c_str());
}

void show_error_box(const std::string& text) {
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Error", text.c_str(), nullptr);
}

std::optional<std::filesystem::path> take_dropped_file(const SDL_Event& event) {
    if (event.type != SDL_DROPFILE && event.type != SDL_DROPTEXT) {
        return std::nullopt;
    }
    const std::unique_ptr<char, decltype(&SDL_free)> text(event.drop.file, SDL_free);
    return event.type == SDL_DROPFILE ? std::optional<std::filesystem::path>(text.get()) : std::nullopt;
}

SdlSubsystem::SdlSubsystem(Uint32 flags) : flags_(flags) {
    // Games ask for a pad's buttons by their places. By label, a Switch pad's would be swapped.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    // Sizes are then in points on Windows too, so that a window is not tiny on a dense screen.
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    if (SDL_InitSubSystem(flags) != 0) {
        throw Error(fmt::format("cannot start SDL: {}", SDL_GetError()), "--headless runs with no window");
    }
}

Window::Window(const std::string& title, Size size)
    : Window(title, size, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI) {
    // Left to itself SDL falls back on a driver that shows nothing, and the game would run for ever unseen.
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen" && SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
        throw Error("cannot open a window on this display", "check DISPLAY, or run with --headless");
    }
    if constexpr (!in_browser) {
        SDL_GL_SetSwapInterval(1);
    }
}

Window::Window(const std::string& title, Size size, Uint32 flags) {
    if constexpr (in_browser) {
        // The rest of the page keeps its own keys.
        SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
    }
    const auto open_with = [&](SDL_GLprofile profile, int minor_version) {
        context_.reset();
        window_.reset();
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor_version);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                       size.height, flags | SDL_WINDOW_OPENGL));
        context_.reset(window_ ? SDL_GL_CreateContext(window_.get()) : nullptr);
        return context_ && gl::load_functions();
    };
    // A browser has only ES, and so have many small Arm computers.
    if ((in_browser || !open_with(SDL_GL_CONTEXT_PROFILE_CORE, 3)) && !open_with(SDL_GL_CONTEXT_PROFILE_ES, 0)) {
        throw Error(fmt::format("cannot start OpenGL 3.3 or OpenGL ES 3: {}", SDL_GetError()),
                    on_windows ? "install the graphics card's driver"
                               : "install a graphics driver; Mesa's software one will do");
    }
    // SDL starts with it on, and an input method would then take a game's keys.
    SDL_StopTextInput();
}

Window Window::offscreen() {
    // Elsewhere there is always a desktop, on which a hidden window does as well.
    if constexpr (on_linux) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    }
    // Nobody reads this window's events, so Ctrl-C must not become one.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    return {"", {16, 16}, SDL_WINDOW_HIDDEN};
}

Size Window::size() const {
    Size size;
    SDL_GL_GetDrawableSize(window_.get(), &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

Size Window::points() const {
    Size size;
    SDL_GetWindowSize(window_.get(), &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

Vec2 Window::pixel_at(int mouse_x, int mouse_y) const {
    return Vec2{static_cast<float>(mouse_x), static_cast<float>(mouse_y)} *
           (static_cast<float>(size().width) / static_cast<float>(points().width));
}

OverlayScale Window::overlay_scale() const {
    // In CSS pixels to an overlay's. The first makes our smallest text 12 high, and our smallest target 40.
    constexpr float for_fingers = 1.1f;
    constexpr float for_a_mouse = 0.8f;
    // The widest overlay that cannot be laid out any narrower, which is the perk editor.
    constexpr float narrowest_screen = 344;
    const auto width = static_cast<float>(points().width);
    const float least = std::min(compact_ ? for_fingers : for_a_mouse, width / narrowest_screen);
    return OverlayScale(size(), in_browser ? least * screen().x / width : 0);
}

void Window::set_title(const std::string& title) const {
    SDL_SetWindowTitle(window_.get(), title.c_str());
}

bool Window::is_full_screen() const {
#ifdef __EMSCRIPTEN__
    return window_ && EM_ASM_INT({ return document.fullscreenElement ? 1 : 0; }) != 0;
#else
    return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
#endif
}

void Window::set_full_screen(bool full) const {
    if (full != is_full_screen()) {
#ifdef __EMSCRIPTEN__
        EM_ASM(Module.toggleFullScreen());
#else
        SDL_SetWindowFullscreen(window_.get(), full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
#endif
    }
}

} // namespace tickyard
