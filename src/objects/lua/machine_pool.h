#pragma once

#include "objects/lua/machine.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace tickyard::objects {

/// What a game and its clones share: a Lua state for each thread that steps them, and what drawing them has found.
class MachinePool {
public:
    Machine& get(const Rules& rules) {
        const std::lock_guard lock(mutex_);
        std::unique_ptr<Machine>& machine = machines_[std::this_thread::get_id()];
        machine = machine ? std::move(machine) : std::make_unique<Machine>(rules);
        return *machine;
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
    std::map<std::thread::id, std::unique_ptr<Machine>> machines_;
    std::vector<Message> warnings_;
};

} // namespace tickyard::objects
