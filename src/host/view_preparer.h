#pragma once

#include "sim/content.h"

#include <atomic>
#include <thread>

namespace tickyard {

/// Prepares a game's view while it is played: on another thread, or in a browser for a part of each frame.
class ViewPreparer {
public:
    ViewPreparer() = default;
    ~ViewPreparer() { stop(); }
    ViewPreparer(const ViewPreparer&) = delete;
    ViewPreparer& operator=(const ViewPreparer&) = delete;

    /// If it is another than the last, that is dropped and its view released.
    void start(std::shared_ptr<const Content> content);

    /// Once a frame, with the length of the last.
    void update(double seconds);

    bool is_done() const { return done_; }

private:
    void stop();

    std::shared_ptr<const Content> content_;
    std::atomic<bool> stopping_ = false;
    std::atomic<bool> done_ = false;
    std::thread thread_;
};

} // namespace tickyard
