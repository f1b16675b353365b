#pragma once

#include <algorithm>

namespace tickyard::net {

/// A time on any steady clock, or a duration.
using Seconds = double;

/// A rate limit. The bucket starts full, refills with time, and may be overdrawn by one `spend`.
class TokenBucket {
public:
    TokenBucket(double a_second, double most) : a_second_(a_second), most_(most), left_(most) {}

    void set_rate(double a_second) { a_second_ = a_second; }

    double left(Seconds now) {
        left_ = std::min(left_ + std::max(now - filled_at_, 0.0) * a_second_, most_);
        filled_at_ = now;
        return left_;
    }

    bool has_tokens(Seconds now) { return left(now) > 0; }

    void spend(double amount) { left_ -= amount; }

private:
    double a_second_;
    double most_;
    double left_;
    Seconds filled_at_ = 0;
};

} // namespace tickyard::net
