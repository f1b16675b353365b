#include "tickyard/core/jobs.h"

#include "core/platform.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace tickyard {

class JobPool::Workers {
public:
    using Job = std::function<void(std::size_t)>;

    explicit Workers(int threads) : helpers_(threads - 1) {}

    ~Workers() {
        {
            const std::scoped_lock lock(mutex_);
            quitting_ = true;
        }
        started_.notify_all();
        for (std::thread& thread : threads_) {
            thread.join();
        }
    }

    /// False if there is nobody to share the work with.
    bool try_share(std::size_t count, const Job& job) {
        if (helpers_ == 0 || count < 2 || busy_.exchange(true)) {
            return false;
        }
        std::unique_lock lock(mutex_);
        while (std::ssize(threads_) < helpers_) {
            threads_.emplace_back([this] { serve(); });
        }
        job_ = &job;
        count_ = count;
        next_ = 0;
        working_ = helpers_;
        ++batch_;
        lock.unlock();
        started_.notify_all();

        drain();

        lock.lock();
        finished_.wait(lock, [this] { return working_ == 0; });
        const std::exception_ptr failure = std::exchange(failure_, nullptr);
        busy_ = false;
        if (failure) {
            std::rethrow_exception(failure);
        }
        return true;
    }

private:
    void serve() {
        std::unique_lock lock(mutex_);
        for (unsigned served = 0;; ++served) {
            started_.wait(lock, [&] { return quitting_ || batch_ != served; });
            if (quitting_) {
                return;
            }
            lock.unlock();
            drain();
            lock.lock();
            if (--working_ == 0) {
                finished_.notify_one();
            }
        }
    }

    void drain() {
        try {
            for (std::size_t index = next_++; index < count_; index = next_++) {
                (*job_)(index);
            }
        } catch (...) {
            next_ = count_;
            const std::scoped_lock lock(mutex_);
            failure_ = std::current_exception();
        }
    }

    const int helpers_;
    std::vector<std::thread> threads_;
    std::atomic<bool> busy_ = false;
    std::atomic<std::size_t> next_ = 0;

    std::mutex mutex_; // guards the rest
    std::condition_variable started_;
    std::condition_variable finished_;
    const Job* job_ = nullptr;
    std::size_t count_ = 0;
    unsigned batch_ = 0;
    int working_ = 0;
    bool quitting_ = false;
    std::exception_ptr failure_;
};

JobPool::JobPool(int threads) {
    const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    workers_ = std::make_unique<Workers>(in_browser ? 1 : (threads > 0 ? threads : cores));
}

JobPool::~JobPool() = default;

void JobPool::for_each(std::size_t count, const std::function<void(std::size_t)>& job) {
    if (workers_->try_share(count, job)) {
        return;
    }
    for (std::size_t index = 0; index < count; ++index) {
        job(index);
    }
}

} // namespace tickyard
