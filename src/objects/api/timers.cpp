#include "objects/api/timers.h"

#include "core/suggest.h"
#include "objects/lua/stack.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

/// In place of a wait's seconds.
constexpr double until_woken = -1;

ScriptContext::TimerBase base_of(const ScriptContext& context) {
    const ObjectState& state = context.state;
    const double fraction = state.game_ticks() - static_cast<double>(state.whole_game_ticks());
    return context.timer_base.value_or(ScriptContext::TimerBase{state.whole_game_ticks(), fraction});
}

void schedule(ScriptContext& context, Timer timer, double seconds) {
    const ScriptContext::TimerBase base = base_of(context);
    const double exact = seconds * context.rate + base.rounding;
    const std::int64_t wait = std::max<std::int64_t>(std::llround(exact), 1);
    timer.due = base.tick + wait;
    timer.rounding.value = seconds * context.rate < 1 ? 0 : std::max(exact - static_cast<double>(wait), -0.5);
    (base.unscaled ? context.state.unscaled_timers : context.state.timers).add(std::move(timer));
}

double seconds_at(lua_State* lua, int index, std::string_view function) {
    static const Field parameter = required("seconds", Type::number, "", 0);
    return conform(parameter, read(lua, index, "seconds"), function).number();
}

/// Pops what the timer is to run, or nil.
void set_work(lua_State* lua, std::int64_t id) {
    push_root_part(lua, "timers");
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, id);
    lua_pop(lua, 1);
}

int push_work(lua_State* lua, std::int64_t id) {
    push_root_part(lua, "timers");
    const int type = lua_rawgeti(lua, -1, id);
    lua_remove(lua, -2);
    return type;
}

Error no_such_function(lua_State* lua, const std::string& name) {
    std::vector<std::string_view> names;
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        if (lua_isfunction(lua, -1) && lua_iscfunction(lua, -1) == 0) {
            names.push_back(text_at(lua, -2));
        }
    }
    return Error(fmt::format("there is no global function '{}'", name),
                 vm_of(lua).scripts().guess_place(name).line > 0 ? "if it is local, give it without the quotes"
                                                                 : suggestion(name, names));
}

int after(lua_State* lua) {
    ScriptContext& context = context_of(lua);
    if (lua_isfunction(lua, 1)) {
        throw Error("After takes the seconds first", "write After(2, function() ... end)");
    }
    const double seconds = seconds_at(lua, 1, "After: ");
    Timer timer{context.state.next_timer};
    lua_settop(lua, 3);
    if (lua_isfunction(lua, 2)) {
        lua_createtable(lua, 2, 0);
        lua_insert(lua, 2);
        lua_rawseti(lua, 2, 2);
        lua_rawseti(lua, 2, 1);
        set_work(lua, timer.id);
    } else if (lua_type(lua, 2) == LUA_TSTRING) {
        timer.function = text_at(lua, 2);
        timer.data.data = read_plain(lua, 3, "data", {});
        if (!push_function(lua, timer.function)) {
            throw no_such_function(lua, timer.function);
        }
    } else {
        throw Error(fmt::format("After takes a function, not {}", luaL_typename(lua, 2)),
                    "write After(2, open_door), with no brackets after it, or After(2, function() ... end)");
    }
    lua_pushinteger(lua, context.state.next_timer++);
    schedule(context, std::move(timer), seconds);
    return 1;
}

/// Runs it up to its next wait. It is on the stack of `lua`, and its arguments are on its own.
void resume_task(lua_State* lua, lua_State* task, std::int64_t id, int arguments) {
    ScriptContext& context = context_of(lua);
    lua_State* const outer = std::exchange(context.task, task);
    const std::int64_t outer_id = std::exchange(context.task_id, id);
    int results = 0;
    const int status = lua_resume(task, lua, arguments, &results);
    context_of(lua).task = outer;
    context.task_id = outer_id;
    const bool cancelled = push_work(lua, id) == LUA_TNIL;
    lua_pop(lua, 1);
    if (status == LUA_YIELD) {
        // A bare `coroutine.yield` waits for a tick, whatever it gives.
        const double seconds = std::exchange(context.task_wait, 0);
        lua_pop(task, results);
        if (!cancelled && seconds != until_woken) {
            schedule(context, {id}, seconds);
        }
        return;
    }
    lua_pushnil(lua);
    set_work(lua, id);
    if (status == LUA_OK) {
        lua_pop(task, results);
        return;
    }
    lua_xmove(task, lua, 1);
    const Error failure = failure_in(lua, task, 0);
    vm_of(lua).note_failure(failure);
    push_text(lua, failure.what());
    lua_error(lua);
}

int start_given_task(lua_State* lua) {
    if (!lua_isfunction(lua, 1)) {
        throw Error(fmt::format("Task takes a function, not {}", luaL_typename(lua, 1)),
                    "write Task(patrol, guard), with no brackets after the name, or Task(function() ... end)");
    }
    const std::int64_t id = context_of(lua).state.next_timer++;
    const int count = lua_gettop(lua);
    lua_State* task = lua_newthread(lua);
    lua_insert(lua, 1);
    if (lua_checkstack(task, count) == 0) {
        throw Error("Task is given too many arguments");
    }
    lua_xmove(lua, task, count);
    lua_pushvalue(lua, 1);
    set_work(lua, id);
    resume_task(lua, task, id, count - 1);
    lua_pushinteger(lua, id);
    return 1;
}

/// Sets what timers count from, for as long as it lives. A script may catch an error that passes through it.
class TimerScope {
public:
    TimerScope(ScriptContext& context, ScriptContext::TimerBase base)
        : context_(context), outer_(std::exchange(context.timer_base, base)) {}
    ~TimerScope() { context_.timer_base = outer_; }
    TimerScope(const TimerScope&) = delete;
    TimerScope& operator=(const TimerScope&) = delete;

private:
    ScriptContext& context_;
    std::optional<ScriptContext::TimerBase> outer_;
};

int start_unscaled_task(lua_State* lua) {
    ScriptContext& context = context_of(lua);
    if (!lua_isfunction(lua, 1)) {
        throw Error(fmt::format("Unscaled takes a function, not {}", luaL_typename(lua, 1)),
                    "write Unscaled(function() ... end)");
    }
    const TimerScope scope(context, context.is_unscaled() ? *context.timer_base
                                                          : ScriptContext::TimerBase{context.state.tick, 0, true});
    return start_given_task(lua);
}

void need_task(lua_State* lua, std::string_view function) {
    if (const lua_State* task = context_of(lua).task; task != lua) {
        throw Error(fmt::format("{} can only be used in a task", function),
                    task != nullptr
                        ? "here it is in a coroutine of your own: yield from that, and Wait in the task itself"
                        : "write Task(function() Wait(1); ... end)");
    }
}

int yield_for(lua_State* lua, double seconds) {
    context_of(lua).task_wait = lua_isyieldable(lua) != 0 ? seconds : 0;
    lua_settop(lua, 0);
    return lua_yield(lua, 0);
}

int wait(lua_State* lua) {
    need_task(lua, "Wait");
    return yield_for(lua, lua_isnoneornil(lua, 1) ? 0 : seconds_at(lua, 1, "Wait: "));
}

int cancel(lua_State* lua) {
    ScriptContext& context = context_of(lua);
    const auto id = conform({"timer", Type::whole}, read(lua, 1, "timer"), "Cancel: ").get<std::int64_t>();
    const bool waiting = context.state.timers.cancel(id) || context.state.unscaled_timers.cancel(id);
    const bool has_work = push_work(lua, id) != LUA_TNIL;
    lua_pushnil(lua);
    set_work(lua, id);
    if (lua_State* task = lua_tothread(lua, -1); task != nullptr && lua_status(task) == LUA_YIELD) {
        if (lua_closethread(task, lua) != LUA_OK) {
            lua_xmove(task, lua, 1);
            return lua_error(lua);
        }
    }
    lua_pushboolean(lua, waiting || has_work ? 1 : 0);
    return 1;
}

void run_work(lua_State* lua, std::int64_t id) {
    const int type = push_work(lua, id);
    if (type == LUA_TTHREAD && lua_status(lua_tothread(lua, -1)) == LUA_YIELD) {
        resume_task(lua, lua_tothread(lua, -1), id, 0);
    } else {
        lua_pushnil(lua);
        set_work(lua, id);
    }
    if (type == LUA_TTABLE) {
        lua_rawgeti(lua, 1, 1);
        if (lua_rawgeti(lua, 1, 2) == LUA_TNIL) {
            lua_pop(lua, 1);
        }
        lua_call(lua, lua_gettop(lua) - 2, 0);
    }
    return_borrowed(lua, true);
}

void run_due(ScriptContext& context, TimerQueue& queue, std::int64_t tick, bool unscaled) {
    for (const Timer& timer : queue.take_due(tick)) {
        // An earlier one may have cancelled it.
        if (!queue.cancel(timer.id)) {
            continue;
        }
        const TimerScope scope(context, {tick, timer.rounding.value, unscaled});
        if (timer.function.empty()) {
            context.vm.protect([&](lua_State* lua) { run_work(lua, timer.id); });
        } else {
            context.vm.call_function(timer.function, timer.data.data);
        }
    }
}

} // namespace

void run_timers(ScriptContext& context) {
    ObjectState& state = context.state;
    run_due(context, state.unscaled_timers, state.tick, true);
    for (int left = context.whole_ticks_passing; left > 0; --left) {
        run_due(context, state.timers, state.whole_game_ticks() + 1 - left, false);
    }
}

void start_task(ScriptContext& context, const std::string& function, std::span<const Data> arguments) {
    context.vm.protect([&](lua_State* lua) {
        if (!push_function(lua, function)) {
            throw no_such_function(lua, function);
        }
        for (const Data& argument : arguments) {
            luaL_checkstack(lua, 2, nullptr);
            push(lua, argument);
        }
        start_given_task(lua);
        return_borrowed(lua, true);
    });
}

int suspend_task(lua_State* lua, std::string_view function) {
    need_task(lua, function);
    return yield_for(lua, until_woken);
}

void wake_task(ScriptContext& context, std::int64_t id) {
    context.vm.protect([&](lua_State* lua) { run_work(lua, id); });
}

bool is_task_alive(ScriptContext& context, std::int64_t id) {
    bool alive = false;
    context.vm.protect([&](lua_State* lua) { alive = push_work(lua, id) == LUA_TTHREAD; });
    return alive;
}

void cancel_task(ScriptContext& context, std::int64_t id) {
    context.vm.protect([&](lua_State* lua) {
        lua_pushinteger(lua, id);
        cancel(lua);
    });
}

std::vector<Function> timer_functions() {
    return {
        {.name = "After",
         .parameters = {required("seconds", Type::number),
                        required("work", Type::any).called("function|string"),
                        {"data", Type::any}},
         .returns = "integer",
         .help = "Calls the function with `data`, at the start of a later tick. Inside it the seconds count from its "
                 "exact time, so a chain does not drift. Given the name of a global function, it passes a copy of "
                 "`data`, which must be plain. Returns an id for `Cancel`.",
         .raw = after},
        {.name = "Task",
         .parameters = {required("work", Type::any).called("function"), required("...", Type::any)},
         .returns = "integer",
         .help = "Calls the function at once with the other arguments, as a coroutine in which `Wait` can be used. "
                 "Returns an id for `Cancel`.",
         .raw = start_given_task},
        {.name = "Unscaled",
         .parameters = {required("work", Type::any).called("function"), required("...", Type::any)},
         .returns = "integer",
         .help =
             "The same as `Task`, but `TimeScale` affects neither it nor the timers, tweens and tasks that it starts.",
         .raw = start_unscaled_task},
        {.name = "Wait",
         .parameters = {{"seconds", Type::number}},
         .help =
             "Suspends the task that calls it, for so long or else for one tick. It goes on at the start of a tick, "
             "with the timers.",
         .raw = wait},
        {.name = "Cancel",
         .parameters = {{"timer", Type::whole}},
         .returns = "boolean",
         .help =
             "Stops a timer or a task. False if it was over already. A task that cancels itself runs up to its next "
             "`Wait`.",
         .raw = cancel},
    };
}

} // namespace tickyard::objects
