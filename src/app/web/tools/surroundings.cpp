// What the commands ask of the machine, as a page's worker answers it. tool_worker.js is the other side.
#include "app/display.h"
#include "app/interruption.h"
#include "app/web/tools/flat_picture.h"
#include "core/png.h"
#include "host/folders.h"

#include <emscripten/emscripten.h>

// clang-format off
EM_JS_DEPS(surroundings, "$UTF8ToString");
EM_JS(void, post_progress, (double share, const char* text), { Module["onProgress"](share, UTF8ToString(text)); });
// Where the browser can suspend a command, the worker replaces this import with one that listens to the page.
EM_JS(bool, is_stop_wanted, (), { return false; });
// clang-format on

namespace tickyard {

ProgressBar::ProgressBar() = default;

void ProgressBar::show(std::int64_t done, std::int64_t total, const std::string& text) {
    if (Clock::now() >= next_) {
        next_ = Clock::now() + std::chrono::milliseconds(100);
        post_progress(static_cast<double>(done) / static_cast<double>(total), text.c_str());
    }
}

void ProgressBar::clear() {
    post_progress(1, "");
}

std::string png_of_flat_scene(const Scene& scene) {
    return encode_png(flat_picture_of(scene));
}

/// A worker has no signals. The page's Stop button stands for Ctrl+C.
void catch_signal(int /*signal*/) {}

bool is_interrupted() {
    return is_stop_wanted();
}

/// The worker's files are only those that the page gave it, so there are no examples here.
std::filesystem::path program_folder() {
    return "/";
}

std::filesystem::path data_folder() {
    return "/data";
}

} // namespace tickyard
