#pragma once

#include "objects/bodies/rigid_body.h"
#include "objects/components/sleepers.h"
#include "objects/lua/lua_vm.h"
#include "objects/paths/flow_field.h"

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

namespace tickyard::objects {

/// All that one thread keeps from one turn to the next. None of it is state: each part is brought to whichever copy of
/// the game is stepped, and changes only how long that takes.
struct Caches {
    explicit Caches(const LoadedScripts& scripts) : vm(scripts) {}

    LuaVm vm;
    ColliderIndexes colliders;
    std::vector<Sleeper> sleepers;
    FlowFields flow_fields;
    RigidBodies bodies;
};

/// What a game and its clones share: the caches of each thread that steps them, and what drawing them has found.
class CachePool {
public:
    Caches& get(const LoadedScripts& scripts) {
        const std::lock_guard lock(mutex_);
        std::unique_ptr<Caches>& caches = by_thread_[std::this_thread::get_id()];
        caches = caches ? std::move(caches) : std::make_unique<Caches>(scripts);
        return *caches;
    }

    /// Whether `draw` has been found to change something, which is told once.
    std::atomic<bool> draw_has_written = false;

    void warn(Message message) {
        const std::lock_guard lock(mutex_);
        warnings_.push_back(std::move(message));
    }

    /// For what every picture would say again. Each line of a script gets one warning.
    void warn_once(Message message) {
        const std::lock_guard lock(mutex_);
        if (warned_of_.emplace(message.place.file, message.place.line).second) {
            warnings_.push_back(std::move(message));
        }
    }

    std::vector<Message> take_warnings() {
        const std::lock_guard lock(mutex_);
        return std::exchange(warnings_, {});
    }

private:
    std::mutex mutex_;
    std::map<std::thread::id, std::unique_ptr<Caches>> by_thread_;
    std::vector<Message> warnings_;
    std::set<std::pair<std::string, int>> warned_of_;
};

} // namespace tickyard::objects
