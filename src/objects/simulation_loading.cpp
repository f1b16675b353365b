// Brings in a state from elsewhere: a save, or another version of the files.
#include "core/state_ranges.h"
#include "objects/caches.h"
#include "objects/lua/stack.h"
#include "objects/simulation.h"
#include "script/reload/merge.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

Message message_for(const script::MergeNotice& notice, const LoadedScripts& scripts) {
    using Of = script::MergeNotice::Of;
    const Place found = scripts.place_in(notice.chunk, notice.line);
    const Place place = found.file.empty() ? scripts.guess_place("") : found;
    const std::string function = notice.name.empty() ? "a function" : fmt::format("'{}'", notice.name);
    switch (notice.of) {
    case Of::local_set_aside:
        return no_place_for(place, fmt::format("the local '{}'", notice.name));
    case Of::coroutine_in_old_code:
        return {
            place,
            fmt::format("a task or a coroutine is waiting inside {}, and finishes that call in the old code", function),
            true, "what it calls has the new code. In a window, F7 plays the same input again with all of it"};
    case Of::function_gone:
        return {place,
                fmt::format("the game still holds {} that the file no longer has, so it keeps its old code", function),
                true, "in a window, F2 starts afresh"};
    default:
        return {place, fmt::format("a closure that play made did not keep '{}', so it keeps its old code", notice.name),
                true, "those that are made from now on have the new code. In a window, F2 starts afresh"};
    }
}

} // namespace

void Simulation::adopt(const script::Snapshot& played) {
    std::vector<script::MergeNotice> notices;
    state_.lua = script::merged(played, scripts_->program, notices);
    state_.saved_objects = nullptr;
    for (const script::MergeNotice& notice : notices) {
        early_messages_.push_back(message_for(notice, *scripts_));
    }
}

Simulation Simulation::carried_into(std::shared_ptr<const LoadedScripts> scripts) const {
    Simulation next(std::move(scripts));
    next.state_ = state_;
    next.early_messages_ = early_messages_;
    next.adopt(state_.lua);
    next.state_.objects.take(carried_over(store(), next.scripts_->catalogue));
    next.warn_of_set_aside();
    place_objects(*next.scripts_, next.state_);
    next.state_.objects.store.settle();
    return next;
}

void Simulation::keep_time(int old_rate, int new_rate) {
    state_.tick = state_.tick * new_rate / old_rate;
    if (state_.ending) {
        state_.ending->tick = state_.ending->tick * new_rate / old_rate;
    }
    state_.ticks_lost = state_.ticks_lost * new_rate / old_rate;
    state_.set_clocks(new_rate);
    state_.flow_goals.clear();
    state_.unscaled_timers.keep_time(old_rate, new_rate);
    state_.timers.keep_time(old_rate, new_rate);
}

void Simulation::load(const Value& saved, int players, int rate) {
    Simulation loaded = *this;
    ObjectState& state = loaded.state_ = ObjectState(scripts_->catalogue);
    state.lua = {scripts_->program, scripts_->program->base};
    read_state(state, saved);
    const auto in_order = [](const auto& list, auto key) { return std::ranges::is_sorted(list, {}, key); };
    if (state.saved.data.as<Table>() == nullptr || std::ssize(state.held) > players || state.tick < 0 ||
        state.tick > Id{1} << 52 || !in_order(state.touch_pairs, std::identity()) ||
        !in_order(state.answers.others, &Answer::key) || state.time_scale < 0 ||
        state.time_scale > fastest_time_scale || std::abs(state.ticks_lost) > 1e12 ||
        !std::ranges::all_of(state.menus, ui::is_valid)) {
        throw Error("this is not the state of a game of objects");
    }
    state.set_clocks(rate);
    loaded.early_messages_.clear();
    loaded.early_sounds_.clear();
    loaded.early_requests_.clear();
    loaded.adopt(script::Snapshot(state.lua));
    // In a Lua state with no history, as in a new process. The sync test relies on that.
    loaded.caches_ = std::make_shared<CachePool>();
    loaded.caches_->get(*scripts_).vm.restore(state.lua.heap);
    if (const Value* table = saved.child("state")) {
        loaded.migrate_state_table(*table);
    }
    loaded.seat(players);
    loaded.warn_of_set_aside();
    *this = std::move(loaded);
}

/// Format 1 has the table `state` in place of a heap. Nothing else could change once the files had loaded.
void Simulation::migrate_state_table(const Value& table) {
    SavedData state;
    read_into(state, table);
    if (state.data.as<Table>() == nullptr) {
        throw Error("this is not the state of a game of objects");
    }
    LuaVm& vm = caches_->get(*scripts_).vm;
    vm.protect([&](lua_State* lua) {
        // As in that version, only the outer table is the one that the files made.
        push_global(lua, "state");
        assign(lua, Table{});
        fill(lua, state.data.get<Table>());
        lua_setglobal(lua, "state");
    });
    state_.lua.heap = vm.commit();
}

void Simulation::warn_of_set_aside() {
    for (const std::string& what : std::exchange(state_.objects.set_aside_names, {})) {
        early_messages_.push_back(no_place_for(scripts_->guess_place(""), what));
    }
}

} // namespace tickyard::objects
