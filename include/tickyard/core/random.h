#pragma once

#include <cstdint>

namespace tickyard {

/// A SplitMix64 generator: one word of state, so it costs nothing to keep inside a game's.
struct Random {
    std::uint64_t state = 0;

    std::uint64_t next() {
        state += 0x9e3779b97f4a7c15;
        std::uint64_t bits = state;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// A whole number from `low` to `high`, both included.
    int whole(int low, int high) {
        const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
        return static_cast<int>(low + static_cast<std::int64_t>(((next() >> 32) * count) >> 32));
    }

    float between(float low, float high) { return low + (high - low) * (static_cast<float>(next() >> 40) * 0x1p-24f); }

    static void fields(auto& self, auto&& field) { field("state", self.state); }
};

} // namespace tickyard
