#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace tickyard {

/// Worker threads, started on first use.
class JobPool {
public:
    /// `threads` counts the caller's; 0 means one a core.
    explicit JobPool(int threads = 0);
    ~JobPool();
    JobPool(const JobPool&) = delete;
    JobPool& operator=(const JobPool&) = delete;

    /// Calls `job` with each index below `count`, in any order, and returns when all have ended. If jobs throw, one of
    /// their exceptions is rethrown. While the pool is busy, as it is inside a job, the caller does the work alone.
    void for_each(std::size_t count, const std::function<void(std::size_t)>& job);

private:
    class Workers;
    std::unique_ptr<Workers> workers_;
};

} // namespace tickyard
