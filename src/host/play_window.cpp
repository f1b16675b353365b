#include "host/play_window.h"

#include "host/devices.h"
#include "host/help.h"
#include "render/renderer.h"
#include "sim/blend.h"

#include <chrono>
#include <thread>

namespace tickyard {
namespace {

using Clock = std::chrono::steady_clock;

/// After a longer stall the game slows down; catching up would only cause the next one.
constexpr double longest_frame = 0.25;

/// Where the driver does not wait for the screen, this keeps the loop from spinning.
constexpr std::chrono::microseconds shortest_frame{4000};

class PlayWindow {
public:
    PlayWindow(Run& run, Size size)
        : run_(run), window_(run.content()->title() + " - Tickyard", size), renderer_(Quality::for_play()),
          devices_(run.setup().players), before_(run.game().clone()),
          baker_([content = run.content(), &jobs = run.jobs()](const std::stop_token& stop) {
              content->prepare_view(jobs, stop);
          }) {}

    void loop() {
        for (Clock::time_point last = Clock::now(); open_ && !run_.at_frame_limit();) {
            const Clock::time_point now = Clock::now();
            for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
                handle(event);
            }
            advance(std::min(std::chrono::duration<double>(now - std::exchange(last, now)).count(), longest_frame));
            run_.flush();
            draw();
            std::this_thread::sleep_until(now + shortest_frame);
        }
    }

private:
    void handle(const SDL_Event& event) {
        devices_.handle(event);
        if (event.type == SDL_QUIT) {
            open_ = false;
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            devices_.capture_mouse(true);
        } else if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
            press(event.key.keysym.sym);
        }
    }

    void press(SDL_Keycode key) {
        if (key == SDLK_F1 || (key == SDLK_ESCAPE && help_)) {
            help_ = !help_;
        } else if (key == SDLK_F11) {
            window_.toggle_full_screen();
        } else if (key == SDLK_ESCAPE && devices_.mouse_captured()) {
            devices_.capture_mouse(false);
        } else if (key == SDLK_ESCAPE) {
            open_ = false;
        }
    }

    void advance(double seconds) {
        for (owed_ += seconds * run_.game().rate(); owed_ >= 1 && !run_.at_frame_limit(); owed_ -= 1) {
            before_ = run_.game().clone();
            const std::vector<Input> live = devices_.take();
            last_look_ = Vec2{static_cast<float>(live.front().look.x), static_cast<float>(live.front().look.y)} *
                         Look::degrees_per_unit;
            run_.tick(live);
        }
    }

    void draw() {
        // Both ticks are seen with all the mouse movement so far, so blending them never delays the mouse.
        Scene before;
        Scene after;
        before_->view(before, {.unsent_look = last_look_ + devices_.unsent_look()});
        run_.game().view(after, {.unsent_look = devices_.unsent_look()});
        Scene scene = blend(before, std::move(after), static_cast<float>(std::min(owed_, 1.0)));
        scene.overlays.push_back(help_ ? help_page(run_.content()->title(), run_.content()->controls(run_.setup()))
                                       : help_reminder(devices_.mouse_captured()));
        renderer_.draw(scene, window_.size());
        renderer_.present();
        window_.show_frame();
    }

    Run& run_;
    Window window_;
    Renderer renderer_;
    Devices devices_;
    /// The game one tick ago, and the mouse movement that the tick since then took.
    std::unique_ptr<Game> before_;
    Vec2 last_look_;
    /// Ticks that the clock is ahead of the game.
    double owed_ = 0;
    bool open_ = true;
    bool help_ = false;
    std::jthread baker_;
};

} // namespace

void play_in_window(Run& run, Size size) {
    PlayWindow(run, size).loop();
}

} // namespace tickyard
