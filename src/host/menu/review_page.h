#pragma once

#include "host/session.h"
#include "review/overlay.h"

#include <atomic>
#include <future>

namespace tickyard::menu {

/// Plays testers' replays in the background, and shows their paths and heat over the level, in the editor too.
class ReviewPage {
public:
    explicit ReviewPage(Session& session) : session_(session) {}
    ~ReviewPage() { cancel(); }
    ReviewPage(const ReviewPage&) = delete;
    ReviewPage& operator=(const ReviewPage&) = delete;

    /// `path` is a replay, or a folder to search for them.
    void start(std::string path);

    /// Once a frame, whether or not the menu is open.
    void draw(Scene& scene);

    void show();

private:
    struct Result {
        std::string summary;
        review::LevelOverlay overlay;
    };

    struct Work {
        std::atomic<bool> stop = false;
        std::atomic<float> share = 0;
        std::future<Result> result;
    };

    void cancel();
    void collect();

    Session& session_;
    std::string path_;
    std::unique_ptr<Work> work_;
    std::optional<Result> result_;
    /// The game that the result is of.
    std::filesystem::path file_;
    review::LevelOverlay::Layers layers_;
};

} // namespace tickyard::menu
