#include "adventure/script/story_environment.h"

#include "adventure/rules/action_runner.h"
#include "adventure/view/room_view.h"
#include "core/text.h"
#include "core/transformed.h"
#include "objects/api/timers.h"
#include "objects/lua/lua_vm.h"

namespace tickyard::adventure {
namespace {

/// YAML's words are all text, so one that is a number is given as that.
objects::Data argument_of(const std::string& word) {
    if (const std::optional<std::int64_t> whole = parse_whole(word); whole && std::to_string(*whole) == word) {
        return *whole;
    }
    const std::optional<double> number = word.find('.') != std::string::npos ? parse_number(word) : std::nullopt;
    return number ? objects::Data(*number) : objects::Data(word);
}

/// An action outlasts its Lua task only by the steps that it has left.
void part_from_ended_tasks(World& world, objects::ScriptContext& context) {
    for (const std::int64_t id : std::exchange(world.state.abandoned_scripts, {})) {
        objects::cancel_task(context, id);
    }
    for (RunningAction& task : world.state.tasks) {
        if (task.script != 0 && !objects::is_task_alive(context, task.script)) {
            task.script = 0;
            task.script_waits = false;
        }
    }
}

bool is_due(objects::TimerQueue timers, std::int64_t id, std::int64_t by_tick) {
    return std::ranges::count(timers.take_due(by_tick), id, &objects::Timer::id) > 0;
}

} // namespace

Camera StoryEnvironment::camera(const objects::ScriptContext& /*context*/, int /*player*/) const {
    return camera_of(world_);
}

void StoryEnvironment::begin(objects::ScriptContext& context) {
    // The simulation works out the nudges only for `step` and for menus.
    if (std::exchange(world_.state.script_has_input, false) && !context.vm.defines("step") &&
        context.state.menus.empty()) {
        objects::note_nudges(context, inputs_);
    }
    part_from_ended_tasks(world_, context);
}

void StoryEnvironment::move(objects::ScriptContext& context) {
    part_from_ended_tasks(world_, context);
    run_actions(world_, &context);
    // A mini-game is over as soon as its task has ended, or waits for more than a tick.
    const auto asks_again = [&](std::int64_t task) {
        const objects::ObjectState& state = context.state;
        return task == 0 || is_due(state.timers, task, state.whole_game_ticks() + 1) ||
               is_due(state.unscaled_timers, task, state.tick + 1);
    };
    world_.state.script_has_input = std::ranges::any_of(askers_, asks_again);
}

void StoryEnvironment::hand_input_to(std::int64_t task) {
    world_.state.script_has_input = true;
    if (std::ranges::count(askers_, task) == 0) {
        askers_.push_back(task);
    }
}

bool StoryEnvironment::move_alone() {
    const auto needs_scripts = [&] {
        const State& state = world_.state;
        return state.script_has_input || !state.abandoned_scripts.empty() ||
               std::ranges::any_of(state.tasks, [](const RunningAction& task) {
                   return task.script != 0 || (!task.steps.empty() && task.steps.front().op == Op::lua);
               });
    };
    if (!needs_scripts()) {
        run_actions(world_);
    }
    return !needs_scripts();
}

void run_script(World& world, objects::ScriptContext& context, std::size_t index) {
    RunningAction& task = world.state.tasks[index];
    if (task.steps.empty()) {
        task.script_waits = false;
        objects::wake_task(context, task.script);
    } else {
        const Step step = std::move(task.steps.front());
        task.steps.erase(task.steps.begin());
        world.state.tasks.emplace_back(task.child({})).script = context.state.next_timer;
        objects::start_task(context, step.text, transformed(step.arguments, argument_of));
    }
    part_from_ended_tasks(world, context);
}

} // namespace tickyard::adventure
