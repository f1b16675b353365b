#include "app/display.h"

#include "core/os/os.h"
#include "host/screenshot.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

constexpr std::chrono::milliseconds log_interval{10'000};

} // namespace

ProgressBar::ProgressBar() : next_(os::is_terminal(stderr) ? Clock::time_point() : Clock::now() + log_interval) {}

void ProgressBar::show(std::int64_t done, std::int64_t total, const std::string& text) {
    constexpr std::int64_t width = 30;
    if (Clock::now() < next_) {
        return;
    }
    const bool on_terminal = os::is_terminal(stderr);
    next_ = Clock::now() + (on_terminal ? std::chrono::milliseconds(100) : log_interval);
    const auto filled = static_cast<std::size_t>(std::min(done / (total / width + 1), width));
    fmt::print(stderr, "{}[{:<{}}] {}{}", on_terminal ? "\r" : "", std::string(filled, '#'), width, text,
               on_terminal ? "\x1b[K" : "\n");
}

void ProgressBar::clear() {
    fmt::print(stderr, "{}", os::is_terminal(stderr) ? "\r\x1b[K" : "");
}

std::string png_of_flat_scene(const Scene& scene) {
    return ScreenshotRenderer().shoot(scene);
}

} // namespace tickyard
