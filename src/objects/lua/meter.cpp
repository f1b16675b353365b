#include "objects/lua/meter.h"

#include "core/recycling.h"
#include "objects/lua/stack.h"

#include <fmt/core.h>

#include <cstring>

namespace tickyard::objects {
namespace {

constexpr int instructions_a_count = 1000;
constexpr std::string_view too_large = "the script uses more than";
constexpr std::string_view too_long = "the script ran past its budget of";

/// As `realloc` does it.
void* resized(void* block, std::size_t old_size, std::size_t size) noexcept {
    try {
        void* moved = take_recycled(size);
        if (block != nullptr) {
            std::memcpy(moved, block, std::min(old_size, size));
            recycle(block, old_size);
        }
        return moved;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

} // namespace

lua_State* Meter::open() {
    main_ = lua_newstate(allocate, this);
    if (main_ == nullptr) {
        throw std::bad_alloc();
    }
    return main_;
}

void Meter::reset(std::int64_t budget) {
    budget_ = left_ = budget;
    out_of_memory_ = starved_ = false;
    stopped_at_ = {};
    lua_sethook(main_, on_count, LUA_MASKCOUNT, instructions_a_count);
}

void* Meter::allocate(void* meter, void* block, std::size_t old_size, std::size_t size) {
    Meter& self = *static_cast<Meter*>(meter);
    // For a new block, Lua passes its type in place of its old size.
    const bool long_text = block == nullptr && old_size == LUA_TSTRING && size > 1024;
    const std::size_t held = block != nullptr ? old_size : 0;
    if (size == 0) {
        self.bytes_ -= held;
        if (block != nullptr) {
            recycle(block, held);
        }
        return nullptr;
    }
    // An error cannot be raised from here, and much of the total may be garbage. So going over the limit only calls the
    // hook early, which collects and then judges. Beyond a margin for that, Lua is refused.
    if (size > held && (size > 4 * most_bytes || self.bytes_ + size > 5 * most_bytes)) {
        self.out_of_memory_ = true;
        return nullptr;
    }
    void* moved = resized(block, held, size);
    if (moved == nullptr) {
        self.out_of_memory_ = self.starved_ = true;
        return nullptr;
    }
    self.bytes_ += size - held;
    self.left_ -= long_text ? static_cast<std::int64_t>(size / 32) : 0;
    if (self.main_ != nullptr && size > held && (self.bytes_ > most_bytes || self.left_ < 0)) {
        lua_sethook(self.main_, on_count, LUA_MASKCOUNT, 1);
    }
    return moved;
}

void Meter::on_count(lua_State* lua, lua_Debug* /*event*/) {
    Meter& self = machine_of(lua).meter();
    const int counted = lua_gethookcount(lua);
    if (counted != instructions_a_count) {
        lua_sethook(lua, on_count, LUA_MASKCOUNT, instructions_a_count);
    }
    self.reserve(lua, 0);
    self.charge(lua, counted);
}

void Meter::reserve(lua_State* lua, double bytes) {
    const auto over = [&] { return static_cast<double>(bytes_) + bytes > most_bytes; };
    if (over()) {
        lua_gc(lua, LUA_GCCOLLECT);
        out_of_memory_ = out_of_memory_ || over();
        charge(lua, 0);
    }
}

void Meter::starve(lua_State* lua) {
    out_of_memory_ = starved_ = true;
    stop(lua);
}

int run_out_of_memory(lua_State* lua) {
    machine_of(lua).meter().starve(lua);
    return 0;
}

void Meter::stop(lua_State* lua) {
    if (stopped_at_.file.empty()) {
        stopped_at_ = place_in(lua);
    }
    lua_pushnil(lua);
    lua_error(lua);
}

Error Meter::error() const {
    if (starved_) {
        return {stopped_at_, "the system has no more memory for the script", "close other programs, or keep less data"};
    }
    if (out_of_memory_) {
        return {stopped_at_, fmt::format("{} {} MB of memory", too_large, most_bytes >> 20),
                "look for a table or some text that grows without end"};
    }
    return {stopped_at_, fmt::format("{} {} million instructions", too_long, budget_ / 1'000'000),
            "look for a loop that never ends. To wait, return from step: it is called again on the next tick"};
}

bool Meter::is_limit(const Error& error) {
    const std::string_view text = error.what();
    return text.starts_with(too_large) || text.starts_with(too_long);
}

} // namespace tickyard::objects
