#include "objects/timer_queue.h"

#include <fmt/core.h>

namespace tickyard::objects {

void TimerQueue::add(Timer timer) {
    constexpr std::size_t most = 100'000;
    if (timers_.size() >= most) {
        throw Error(fmt::format("{} timers and tasks are waiting already", most));
    }
    if (bytes_ + bytes_of(timer.data.data) > most_data_bytes) {
        throw too_much_data("the timers");
    }
    bytes_ += bytes_of(timer.data.data);
    timer.order = next_order_++;
    by_id_.put({timer.id, timer.due, timer.order});
    timers_.put(std::move(timer));
}

std::vector<Timer> TimerQueue::take(std::pair<std::int64_t, std::int64_t> low,
                                    std::pair<std::int64_t, std::int64_t> high) {
    std::vector<Timer> taken = timers_.take(low, high);
    for (const Timer& timer : taken) {
        bytes_ -= bytes_of(timer.data.data);
    }
    return taken;
}

std::vector<Timer> TimerQueue::take_due(std::int64_t tick) {
    return take({std::numeric_limits<std::int64_t>::min(), 0}, {tick + 1, 0});
}

bool TimerQueue::cancel(std::int64_t id) {
    const std::vector<Whereabouts> found =
        by_id_.take(id, id + (id < std::numeric_limits<std::int64_t>::max() ? 1 : 0));
    for (const Whereabouts& each : found) {
        take({each.due, each.order}, {each.due, each.order + 1});
    }
    return !found.empty();
}

void TimerQueue::keep_time(int old_rate, int new_rate) {
    std::exchange(*this, {}).timers_.for_each([&](Timer timer) {
        timer.due = timer.due * new_rate / old_rate;
        add(std::move(timer));
    });
}

std::size_t TimerQueue::unshared_bytes(const TimerQueue* earlier) const {
    const std::size_t own = timers_.unshared_bytes(earlier != nullptr ? &earlier->timers_ : nullptr);
    // Any of the data may be new, unless no timer is.
    const bool has_new = earlier == nullptr || earlier->next_order_ != next_order_;
    return own + by_id_.unshared_bytes(earlier != nullptr ? &earlier->by_id_ : nullptr) +
           (has_new ? bytes_ - timers_.size() * bytes_a_value : 0);
}

void TimerQueue::read(const Value& value) {
    std::vector<Timer> timers;
    detail::read(value, timers);
    *this = {};
    for (Timer& timer : timers) {
        if (!is_in_safe_range(timer) || std::abs(timer.rounding.value) > 1 || cancel(timer.id)) {
            throw Error(" has a timer that is out of range, or two with one id");
        }
        add(std::move(timer));
    }
}

} // namespace tickyard::objects
