#pragma once

#include "render/renderer.h"
#include "sim/loader.h"

#include <mutex>
#include <thread>

namespace tickyard {

/// What the launcher shows of a game.
struct Thumbnail {
    std::string title;
    std::string kind;
    bool broken = false;
    /// Null until it has been taken.
    std::shared_ptr<const Image> picture;
};

/// Loads games on another thread, plays the start of each and takes its picture. A picture is kept until its game's
/// files change.
class Thumbnails {
public:
    Thumbnails(std::vector<std::filesystem::path> games, const Loader& loader, std::filesystem::path kept_in);

    /// Takes in what the other thread has found. Returns whether there was anything.
    bool update(Renderer& renderer);

    const Thumbnail& operator[](std::size_t game) const { return thumbnails_[game]; }

private:
    struct Finding {
        std::size_t game = 0;
        Thumbnail thumbnail;
        /// To be drawn, which only the window's thread can do, and then kept in `file`.
        std::optional<Scene> scene;
        std::filesystem::path file;
    };

    void work(const std::vector<std::filesystem::path>& games, const Loader& loader, const std::stop_token& stop);
    void post(Finding finding);

    std::filesystem::path folder_;
    std::vector<Thumbnail> thumbnails_;
    std::mutex mutex_;
    std::vector<Finding> findings_;
    /// Last, so that it is stopped and joined first.
    std::jthread thread_;
};

} // namespace tickyard
