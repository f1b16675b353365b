#include "host/reloader.h"

#include "sim/campaign.h"

#include <fmt/format.h>

namespace tickyard {
namespace {

/// Draws the game once in its new files, so that the window's first picture of them finds its meshes made.
void warm_up_view(const Content& content, const Game& game, const Setup& setup) {
    try {
        Scene unseen;
        resumed_in(content, game, setup)->view(unseen, {});
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the window meets it again, and shows it
    }
}

} // namespace

std::optional<Reloader::Result> Reloader::update(double seconds, bool in_background) {
    if (!loading_.valid()) {
        return watcher_.changed(seconds) ? load(in_background) : std::nullopt;
    }
    return loading_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout ? finish() : std::nullopt;
}

std::optional<Reloader::Result> Reloader::finish() {
    return loading_.valid() ? std::optional(watched(loading_.get())) : std::nullopt;
}

Reloader::Result Reloader::watched(Result result) {
    watcher_.watch(result.loaded.sources);
    return result;
}

std::optional<Reloader::Result> Reloader::load(bool in_background) {
    const LoadedGame& current = run_.loaded();
    if (online_) {
        notices_.warn("The game's files have changed. An online game goes on with those that it began with");
        watcher_.watch({});
        return std::nullopt;
    }
    // Some editors empty a file before they write it.
    std::error_code ignored;
    const std::string empty = fmt::format("{} is empty, so the last version plays on", display_path(current.file));
    if (std::filesystem::file_size(current.file, ignored) == 0) {
        notices_.warn(empty);
        return std::nullopt;
    }
    notices_.withdraw(empty);

    const auto stale = std::ranges::find_if(current.sources, [&](const FileStamp& each) {
        return each != stamp_of(each.path) && !std::filesystem::is_directory(each.path, ignored);
    });
    const auto load_files = [&loader = loader_, file = current.file,
                             changed = stale != current.sources.end() ? stale->path : current.file] {
        Result result{.changed = changed};
        result.loaded = loader.load(file, result.diagnostics);
        return result;
    };
    if (!in_background) {
        return watched(load_files());
    }
    loading_ = std::async(std::launch::async,
                          [load_files, kind = current.identity.kind, game = run_.game().clone(), setup = run_.setup()] {
                              Result result = load_files();
                              if (result.loaded.content && result.loaded.identity.kind == kind) {
                                  warm_up_view(*result.loaded.content, *game, setup);
                              }
                              return result;
                          });
    return std::nullopt;
}

} // namespace tickyard
