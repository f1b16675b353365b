#include "adventure/rules/action_runner.h"

#include "adventure/rules/staging.h"
#include "adventure/rules/steps.h"

namespace tickyard::adventure {
namespace {

constexpr int most_steps_a_tick = 100'000;
constexpr std::size_t most_tasks = 1000;

/// Ticks, for a fade-out that nothing is going to undo.
constexpr int relighting = 20;

bool is_over(const RunningAction& task) {
    return task.steps.empty() && task.sleep <= 0 && task.dialog.empty();
}

bool can_go_on(const World& world, std::size_t index) {
    const RunningAction& task = world.state.tasks[index];
    if (task.sleep > 0) {
        return false;
    }
    if (task.steps.empty() ? task.choosing : task.steps.front().op != Op::wait) {
        return !task.steps.empty() || world.choices(task).empty();
    }
    // A wait, or a dialog's next entry.
    return index + 1 == world.state.tasks.size() && !is_staging(world);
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
        task = {dialog.effect, task.subject};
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
std::optional<std::size_t> next_task(World& world) {
    std::erase_if(world.state.tasks, is_over);
    for (std::size_t index = world.state.tasks.size(); index-- > 0;) {
        if (can_go_on(world, index)) {
            return index;
        }
    }
    return std::nullopt;
}

} // namespace

void run_actions(World& world) {
    State& state = world.state;
    SourceLine last = world.room().spot;
    int count = 0;
    while (const std::optional<std::size_t> index = next_task(world)) {
        if (++count > most_steps_a_tick || state.tasks.size() > most_tasks) {
            throw Error(world.story->place(last), "this is an endless loop: the steps go round without waiting",
                        "on the way round, set an action to a state that does not trigger it again");
        }
        RunningAction& task = state.tasks[*index];
        if (task.steps.empty()) {
            last = world.story->element(task.dialog)->spot;
            next_entry(world, task);
            continue;
        }
        const Step step = std::move(task.steps.front());
        task.steps.erase(task.steps.begin());
        last = step.spot.line > 0 ? step.spot : last;
        perform(world, *index, step);
    }
    if (state.tasks.empty()) {
        state.locks = 0;
    }
    if (state.camera.owes_light && !state.finished && (state.tasks.empty() || world.in_dialog())) {
        fade(state.camera, 0, relighting);
    }
}

void cancel_action(World& world) {
    State& state = world.state;
    if (state.camera.fading_to > 0 && (!state.tasks.empty() || state.camera.fade_left > 0)) {
        fade(state.camera, 0, relighting);
    }
    state.tasks.clear();
    state.speech.clear();
    state.windows.clear();
    state.typed.clear();
    state.player = {state.player.id, state.player.room, state.player.at, state.player.looking_right};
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
