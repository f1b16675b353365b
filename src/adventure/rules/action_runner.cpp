#include "adventure/rules/action_runner.h"

#include "adventure/rules/staging.h"
#include "adventure/rules/steps.h"
#include "adventure/script/story_environment.h"

namespace tickyard::adventure {
namespace {

constexpr int most_steps_a_tick = 100'000;
constexpr std::size_t most_tasks = 1000;

/// Ticks, for a fade-out that nothing is going to undo.
constexpr int relighting = 20;

bool is_over(const RunningAction& task) {
    return task.steps.empty() && task.sleep <= 0 && task.dialog.empty() && !task.is_cutscene && task.script == 0;
}

/// Whether an action that runs behind the player has to take the player's place for this step.
bool needs_the_player(const World& world, const Step& step) {
    const bool opens_window = step.op == Op::show && (world.element(step.id)->type == Type::window ||
                                                      world.element(step.id)->type == Type::code);
    return opens_window || step.op == Op::lock || step.op == Op::dialog || step.op == Op::cutscene ||
           step.op == Op::load || step.op == Op::switch_to;
}

/// Whether all that it has started is over.
bool has_waited(const World& world, std::size_t index) {
    const std::string& thread = world.state.tasks[index].thread;
    return std::ranges::count(std::span(world.state.tasks).subspan(index + 1), thread, &RunningAction::thread) == 0 &&
           !is_staging(world, thread);
}

bool can_go_on(const World& world, std::size_t index) {
    const RunningAction& task = world.state.tasks[index];
    if (task.sleep > 0) {
        return false;
    }
    if (task.steps.empty()) {
        if (task.choosing) {
            return world.choices(task).empty();
        }
        // A dialog's next entry, the end of a cutscene, or a Lua task.
        return (task.script == 0 || task.script_waits) && has_waited(world, index);
    }
    const Step& step = task.steps.front();
    if (step.op == Op::wait) {
        return has_waited(world, index);
    }
    if (task.thread.empty()) {
        return true;
    }
    if (step.op == Op::talk) {
        // It does not cut off another thread's line.
        const std::string& who = step.who.empty() ? world.state.player.id : world.element(step.who)->id;
        return std::ranges::none_of(world.state.speech,
                                    [&](const Speech& each) { return each.who == who && each.thread != task.thread; });
    }
    if (step.op == Op::walk && !step.who.empty()) {
        // Nobody walks in a room that the player is not in.
        return world.is_in_room(*world.element(step.who));
    }
    return !needs_the_player(world, step) || (!world.is_locked() && !world.in_dialog());
}

void go_to(RunningAction& task, const Element& dialog, const std::string& label) {
    task.line = label.empty() ? task.line + 1 : *dialog.line_labelled(label);
    task.mark = mark_of(dialog, task.line);
    task.choosing = false;
}

Steps steps_of(const DialogLine& line) {
    Steps steps;
    if (!line.text.empty()) {
        steps = {{.op = Op::talk, .who = line.who, .text = line.text, .spot = line.spot}, {.op = Op::wait}};
    }
    steps.insert(steps.end(), line.effect.begin(), line.effect.end());
    return steps;
}

void next_entry(const World& world, RunningAction& task) {
    const Element& dialog = *world.story->element(task.dialog);
    if (task.line >= std::ssize(dialog.lines) || dialog.lines[static_cast<std::size_t>(task.line)].label == end_label) {
        task = task.child(dialog.effect);
        return;
    }
    const DialogLine& entry = dialog.lines[static_cast<std::size_t>(task.line)];
    if (task.choosing) {
        go_to(task, dialog, entry.go); // it has nothing left to offer
    } else if (!world.holds(entry.conditions)) {
        go_to(task, dialog, "");
    } else if (entry.choices.empty()) {
        task.steps = steps_of(entry);
        go_to(task, dialog, entry.go);
    } else {
        task.steps = entry.effect;
        task.steps.push_back({.op = Op::wait});
        task.choosing = true;
    }
}

/// The newest task that can go on.
std::optional<std::size_t> next_task(World& world, std::size_t first) {
    std::vector<RunningAction>& tasks = world.state.tasks;
    tasks.erase(std::remove_if(tasks.begin() + static_cast<std::ptrdiff_t>(std::min(first, tasks.size())), tasks.end(),
                               is_over),
                tasks.end());
    for (std::size_t index = tasks.size(); index-- > first;) {
        if (can_go_on(world, index)) {
            return index;
        }
    }
    return std::nullopt;
}

/// Returns where the task then is. What the player was doing is given up.
std::size_t bring_forward(World& world, std::size_t index) {
    std::vector<RunningAction>& tasks = world.state.tasks;
    const std::string thread = tasks[index].thread;
    index -= static_cast<std::size_t>(std::ranges::count(std::span(tasks).first(index), "", &RunningAction::thread));
    cancel_action(world);
    hand_over(world.state, thread);
    return index;
}

} // namespace

void run_actions(World& world, objects::ScriptContext* scripts, std::size_t first) {
    State& state = world.state;
    SourceLine last = world.room().spot;
    int count = 0;
    while (std::optional<std::size_t> index = next_task(world, first)) {
        if (++count > most_steps_a_tick || state.tasks.size() > most_tasks) {
            throw Error(world.story->place(last), "this is an endless loop: the steps go round without waiting",
                        "on the way round, set an action to a state that does not trigger it again");
        }
        RunningAction& task = state.tasks[*index];
        if (task.steps.empty() ? task.script_waits : task.steps.front().op == Op::lua) {
            if (scripts == nullptr) {
                return;
            }
            run_script(world, *scripts, *index);
        } else if (task.steps.empty() && task.dialog.empty()) {
            task.is_cutscene = false;
        } else if (task.steps.empty()) {
            last = world.story->element(task.dialog)->spot;
            next_entry(world, task);
        } else {
            const Step step = std::move(task.steps.front());
            task.steps.erase(task.steps.begin());
            last = step.spot.line > 0 ? step.spot : last;
            if (!task.thread.empty() && needs_the_player(world, step)) {
                index = bring_forward(world, *index);
                first = std::min(first, *index);
            }
            perform(world, *index, step);
        }
    }
    if (!world.is_busy()) {
        state.locks = 0;
    }
    if (state.camera.owes_light && !state.finished && (!world.is_busy() || world.in_dialog())) {
        fade(state.camera, 0, relighting);
    }
}

void drop_actions(World& world, FunctionRef<bool(const RunningAction&)> test) {
    for (const RunningAction& task : world.state.tasks) {
        if (task.script != 0 && test(task)) {
            world.state.abandoned_scripts.push_back(task.script);
        }
    }
    std::erase_if(world.state.tasks, test);
}

void drop_actions(World& world) {
    drop_actions(world, [](const RunningAction& /*task*/) { return true; });
}

void finish(World& world) {
    world.state.finished = true;
    drop_actions(world);
}

void cancel_action(World& world) {
    State& state = world.state;
    if (state.camera.fading_to > 0 && state.camera.fade_thread.empty() &&
        (world.is_busy() || state.camera.fade_left > 0)) {
        fade(state.camera, 0, relighting);
    }
    drop_actions(world, [](const RunningAction& task) { return task.thread.empty(); });
    std::erase_if(state.speech, [](const Speech& speech) { return speech.thread.empty(); });
    state.windows.clear();
    state.typed.clear();
    const Person& was = state.player;
    state.player = {
        .id = was.id, .room = was.room, .at = was.at, .looking_right = was.looking_right, .turned = was.turned};
}

void choose(World& world, const DialogLine& choice) {
    RunningAction& task = world.state.tasks[static_cast<std::size_t>(world.chooser() - world.state.tasks.data())];
    const Element& dialog = *world.story->element(task.dialog);
    const DialogLine& entry = dialog.lines[static_cast<std::size_t>(task.line)];
    if (choice.once) {
        world.state.spent.push_back(key_of(dialog, entry, choice));
    }
    task.steps = steps_of(choice);
    go_to(task, dialog, choice.go.empty() ? entry.go : choice.go);
}

} // namespace tickyard::adventure
