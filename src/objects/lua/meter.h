#pragma once

#include "tickyard/core/error.h"

#include <cstdint>

struct lua_State; // NOLINT(readability-identifier-naming)
struct lua_Debug; // NOLINT(readability-identifier-naming)

namespace tickyard::objects {

/// Counts what a Lua state uses, and stops it at a limit. Once it has, every way of catching an error raises it again.
class Meter {
public:
    /// About half a second of plain Lua. `init` and loading get more.
    static constexpr std::int64_t tick_budget = 50'000'000;
    static constexpr std::int64_t start_budget = 200'000'000;
    static constexpr std::size_t most_bytes = std::size_t{256} << 20;

    /// A new state, whose memory this counts.
    lua_State* open();

    void reset(std::int64_t budget);
    std::int64_t left() const { return left_; }

    void spend(std::int64_t instructions) { left_ -= instructions; }

    /// For work done in C++. Raises a Lua error once the budget is spent.
    void charge(lua_State* lua, std::int64_t instructions) {
        left_ -= instructions;
        if (left_ < 0 || out_of_memory_) {
            stop(lua);
        }
    }

    /// Before making something of this size in one go.
    void reserve(lua_State* lua, double bytes);

    /// The system has refused memory, below the limit. Raises a Lua error.
    void starve(lua_State* lua);

    bool stopped() const { return left_ < 0 || out_of_memory_; }

    /// Why it stopped, and where.
    Error error() const;

    /// Whether it is one of those, which take far longer to meet than any other.
    static bool is_limit(const Error& error);

private:
    static void* allocate(void* meter, void* block, std::size_t old_size, std::size_t size);
    static void on_count(lua_State* lua, lua_Debug* event);
    void stop(lua_State* lua);

    lua_State* main_ = nullptr;
    std::int64_t budget_ = 0;
    std::int64_t left_ = 0;
    std::size_t bytes_ = 0;
    bool out_of_memory_ = false;
    bool starved_ = false;
    Place stopped_at_;
};

} // namespace tickyard::objects
