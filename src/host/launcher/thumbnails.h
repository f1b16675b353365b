#pragma once

#include "render/renderer.h"
#include "sim/loader.h"

#include <atomic>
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
    ~Thumbnails();
    Thumbnails(const Thumbnails&) = delete;
    Thumbnails& operator=(const Thumbnails&) = delete;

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

    void work(const std::vector<std::filesystem::path>& games, const Loader& loader);
    void post(Finding finding);

    std::filesystem::path folder_;
    std::vector<Thumbnail> thumbnails_;
    std::mutex mutex_;
    std::vector<Finding> findings_;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

} // namespace tickyard
