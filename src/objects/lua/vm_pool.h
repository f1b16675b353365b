#pragma once

#include "objects/lua/lua_vm.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace tickyard::objects {

/// What a game and its clones share: a Lua state for each thread that steps them, and what drawing them has found.
class VmPool {
public:
    LuaVm& get(const LoadedScripts& scripts) {
        const std::lock_guard lock(mutex_);
        std::unique_ptr<LuaVm>& vm = vms_[std::this_thread::get_id()];
        vm = vm ? std::move(vm) : std::make_unique<LuaVm>(scripts);
        return *vm;
    }

    /// Whether `draw` has been found to change something, which is told once.
    std::atomic<bool> draw_has_written = false;

    void warn(Message message) {
        const std::lock_guard lock(mutex_);
        warnings_.push_back(std::move(message));
    }

    std::vector<Message> take_warnings() {
        const std::lock_guard lock(mutex_);
        return std::exchange(warnings_, {});
    }

private:
    std::mutex mutex_;
    std::map<std::thread::id, std::unique_ptr<LuaVm>> vms_;
    std::vector<Message> warnings_;
};

} // namespace tickyard::objects
