#pragma once

#include <atomic>
#include <memory>

namespace tickyard {

/// Copy on write: makes a part that copies of a state may share this owner's alone, so that it can be changed.
template <class Part>
Part& writable(std::shared_ptr<Part>& part) {
    if (part.use_count() != 1) [[unlikely]] {
        part = part ? std::make_shared<Part>(*part) : std::make_shared<Part>();
    }
    // Another thread may only just have finished with it.
    std::atomic_thread_fence(std::memory_order_acquire);
    return *part;
}

} // namespace tickyard
