#include "solve/technique.h"

#include "core/text.h"
#include "core/transformed.h"
#include "tickyard/core/fields.h"
#include "timeline/input_script_runner.h"

#include <fmt/core.h>

namespace tickyard::solve {
namespace {

constexpr int longest_seconds = 10;

Technique technique_of(const SolverMove& move, const Game& game, std::span<const InputAction> actions) {
    const auto refuse = [&](const std::string& why, const std::string& hint) {
        throw Error(move.place, fmt::format("the solver move '{}' {}", move.name, why), hint);
    };
    std::string text = move.script;
    std::ranges::replace(text, ';', '\n');
    Diagnostics diagnostics;
    const InputScript script = parse_input_script(SourceText(move.name, text, diagnostics), diagnostics);
    for (const InputEvent& event : script.events) {
        if (event.player != 0 || std::holds_alternative<action::Send>(event.action) ||
            std::holds_alternative<Expectation>(event.action) ||
            std::holds_alternative<action::Connect>(event.action)) {
            refuse(fmt::format("cannot have the line '{}'", trimmed(script.source.place(event.line).text)),
                   "a move is what one player does with buttons, sticks and the pointer");
        }
    }
    InputScriptRunner runner(script, 1, actions, diagnostics);
    if (diagnostics.errors() > 0) {
        refuse("has a mistake: " + diagnostics.all().front().message, diagnostics.all().front().hint);
    }
    if (script.events.empty()) {
        refuse("does nothing", "write the lines of an input script, such as \"0 tap square\"");
    }
    Technique technique{.name = move.name, .runs_whole = true};
    technique.steers = std::ranges::any_of(script.events, [](const InputEvent& event) {
        const auto* set = std::get_if<action::SetStick>(&event.action);
        return set != nullptr && set->left;
    });
    // One tick more, in which a tap is over.
    for (bool last = false; !std::exchange(last, runner.has_run_all());) {
        technique.ticks.push_back(runner.inputs(game).front());
        if (std::ssize(technique.ticks) > std::ptrdiff_t{longest_seconds} * game.rate()) {
            refuse(fmt::format("lasts more than {} seconds", longest_seconds), "its frames count from its own start");
        }
    }
    return technique;
}

} // namespace

Buttons Technique::buttons() const {
    Buttons all;
    for (const Input& tick : ticks) {
        all = all.with(tick.buttons);
    }
    return all;
}

std::vector<Technique> declared_techniques(const SearchContext& context) {
    return transformed(context.content.info().solver_hints.moves, [&](const SolverMove& move) {
        return technique_of(move, *context.start, context.content.info().actions);
    });
}

Technique chained(Technique first, const Technique& second, int delay) {
    const Input held = held_part(first.ticks.back());
    first.ticks.resize(static_cast<std::size_t>(std::max(delay, 2)), held);
    const Buttons kept = held.buttons.without(second.buttons());
    // A button that is to be pressed again must be let go first.
    first.ticks.back().buttons = kept;
    for (Input& tick : first.ticks) {
        tick.left = first.steers ? tick.left : Stick{0, 100};
    }
    for (Input tick : second.ticks) {
        tick.buttons = tick.buttons.with(kept);
        tick.left = second.steers ? tick.left : Stick{0, 100};
        first.ticks.push_back(std::move(tick));
    }
    return {first.name + " and " + second.name, std::move(first.ticks), first.steers || second.steers};
}

void warn_of_unpressed(SearchContext& context, Buttons pressed) {
    const std::vector<Technique> moves = declared_techniques(context);
    for (const InputAction& action : context.content.info().actions) {
        const auto presses = [&](const Technique& move) {
            return std::ranges::any_of(move.ticks, [&](const Input& tick) { return tick.holds(action.name); });
        };
        if (!action.built_in && !button_named(action.name) && (action.buttons.bits & pressed.bits) == 0 &&
            std::ranges::none_of(moves, presses)) {
            context.report.warnings.push_back(
                {action.place, fmt::format("the search never presses the action {}", action.name), true,
                 fmt::format("if it is a way to get about, declare it: SolverMove(\"my move\", \"0 tap {}\")",
                             action.name)});
        }
    }
    for (const auto& [button, place] : context.content.info().solver_hints.buttons) {
        if (!pressed.has(button)) {
            context.report.warnings.push_back(
                {place, fmt::format("a script reads {}, which the search never presses", name_of(button)), true,
                 fmt::format("if it is a way to get about, declare it: SolverMove(\"my move\", \"0 tap {}\")",
                             name_of(button))});
        }
    }
}

} // namespace tickyard::solve
