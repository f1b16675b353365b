#include "host/view_preparer.h"

#include "core/platform.h"

#include <algorithm>
#include <chrono>

namespace tickyard {

void ViewPreparer::stop() {
    stopping_ = true;
    if (thread_.joinable()) {
        thread_.join();
    }
    stopping_ = false;
}

void ViewPreparer::start(std::shared_ptr<const Content> content) {
    if (content == content_) {
        return;
    }
    stop();
    if (content_) {
        content_->release_view();
    }
    content_ = std::move(content);
    done_ = false;
    if constexpr (!in_browser) {
        thread_ = std::thread([this] {
            JobPool jobs;
            done_ = content_->prepare_view(jobs, [this] { return stopping_.load(); });
        });
    }
}

void ViewPreparer::update(double seconds) {
    if (in_browser && !done_) {
        using Clock = std::chrono::steady_clock;
        // A share of the frame, so that a slow machine takes no longer over it than it must.
        const auto end = Clock::now() + std::chrono::duration<double>(std::clamp(seconds * 0.4, 0.004, 0.05));
        JobPool alone(1);
        done_ = content_->prepare_view(alone, [end] { return Clock::now() > end; });
    }
}

} // namespace tickyard
