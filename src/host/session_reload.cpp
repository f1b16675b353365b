// Going on with the same game when its files change.
#include "core/platform.h"
#include "host/session.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

constexpr int compared_seconds = 4;

} // namespace

void Session::reload() {
    if (online() != nullptr) {
        notices_.warn("The game's files have changed. An online game goes on with those that it began with");
        watcher_.watch({});
        return;
    }
    // Some editors empty a file before they write it.
    std::error_code ignored;
    const std::string empty =
        fmt::format("{} is empty, so the last version plays on", display_path(run_.loaded().file));
    if (fs::file_size(run_.loaded().file, ignored) == 0) {
        notices_.warn(empty);
        return;
    }
    notices_.withdraw(empty);
    const std::vector<FileStamp>& sources = run_.loaded().sources;
    const auto stale = std::ranges::find_if(sources, [&](const FileStamp& each) {
        return each != stamp_of(each.path) && !fs::is_directory(each.path, ignored);
    });
    const fs::path changed = stale != sources.end() ? stale->path : run_.loaded().file;
    const bool apart = editing_ && !in_browser;
    const auto load = [&loader = loader_, file = run_.loaded().file, changed, apart] {
        Reload result{.changed = changed};
        result.loaded = loader.load(file, result.diagnostics);
        if (result.loaded.content && apart) {
            result.loaded.content->sketch_view();
        }
        return result;
    };
    if (apart) {
        reloading_ = std::async(std::launch::async, load);
    } else {
        take_reload(load());
    }
}

void Session::take_reload(Reload reload) {
    auto& [loaded, diagnostics, changed] = reload;
    const bool failed = playback_.failure().has_value();
    fmt::print(stderr, "{}", diagnostics.describe());
    watcher_.watch(loaded.sources);
    if (!loaded.content) {
        load_errors_ = diagnostics;
        return;
    }
    load_errors_ = {};
    if (loaded.identity.kind != run_.loaded().identity.kind) {
        start(std::move(loaded), {.seed = run_.setup().seed});
    } else if (loaded.identity.fingerprint != run_.loaded().identity.fingerprint ||
               loaded.lazy_times != run_.loaded().lazy_times) {
        timeline_.reload(std::move(loaded));
        adopt();
    }
    notices_.announce(fmt::format("Reloaded {}", display_path(changed)));
    constexpr std::size_t most_shown = 3;
    for (std::size_t index = 0; index < std::min(diagnostics.all().size(), most_shown); ++index) {
        notices_.warn(one_line(diagnostics.all()[index]));
    }
    if (editing_) {
        return;
    }
    if (failed) {
        playback_.set_paused(false);
    } else if (playback_.paused()) {
        comparison_ = timeline_.compare_paths(compared_seconds);
        compared_at_ = timeline_.cursor();
    }
}

void Session::set_editing(bool editing) {
    if (!editing) {
        attempt([this] {
            if (reloading_.valid()) {
                take_reload(reloading_.get());
            }
        });
    }
    editing_ = editing;
    playback_.set_paused(editing);
    if (!editing && watcher_.is_behind()) {
        attempt([this] { reload(); });
    }
}

void Session::move_to(const fs::path& file) {
    reloading_ = {};
    Diagnostics diagnostics;
    LoadedGame loaded = loader_.load(file, diagnostics);
    if (!loaded.content) {
        throw Error(one_line(*diagnostics.first_error()));
    }
    timeline_.reload(std::move(loaded));
    adopt();
}

} // namespace tickyard
