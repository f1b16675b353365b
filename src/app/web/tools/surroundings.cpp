// What the commands ask of the machine, as a page's worker answers it. tool_worker.ts is the other side.
#include "app/commands.h"
#include "app/display.h"
#include "app/interruption.h"
#include "app/web/tools/flat_picture.h"
#include "core/json.h"
#include "core/png.h"
#include "tickyard/core/fields.h"

#include <emscripten/emscripten.h>

// clang-format off
EM_JS_DEPS(surroundings, "$UTF8ToString");
EM_JS(void, post_progress, (double share, const char* text), { Module["onProgress"](share, UTF8ToString(text)); });
EM_JS(void, post_play, (const char* request), { Module["onPlay"](JSON.parse(UTF8ToString(request))); });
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

/// The request is one for the runtime's call `open`.
void play_in_page(const PlayOptions& options, const std::filesystem::path& game) {
    const auto whole = [](const std::string& path) { return path.empty() ? path : full_path(path).generic_string(); };
    const bool named_test = is_play_file(options.game) && options.script.empty();
    const Setup start{.fly = options.fly,
                      .spawn = options.spawn,
                      .at = options.at,
                      .level = options.level,
                      .players = options.players.value_or(0),
                      .seed = options.seed.value_or(0)};
    post_play(to_json(Value::Map{{"file", whole(game.string())},
                                 {"script", whole(named_test ? options.game : options.script)},
                                 {"replay", whole(options.replay)},
                                 {"load", whole(options.load)},
                                 {"language", options.language},
                                 {"start", to_value(start)}})
                  .c_str());
}

} // namespace tickyard
