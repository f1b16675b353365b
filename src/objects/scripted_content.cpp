#include "objects/scripted_content.h"

#include "objects/rules.h"
#include "sim/trial.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

SolverHints solver_hints_of(const Rules& rules) {
    SolverHints hints{rules.solver_moves};
    for (const auto& [path, source] : rules.sources) {
        for (const Source::Literal& literal : source.literals) {
            const auto move = std::ranges::find(hints.moves, literal.text, &SolverMove::name);
            if (literal.callee == "SolverMove" && move != hints.moves.end()) {
                move->place = source.place(literal.line);
            }
        }
        for (int line = 1; line <= std::ssize(source.lines); ++line) {
            const Place place = source.place(line);
            for (std::size_t index = 0; index < names_of(Button{}).size(); ++index) {
                const auto button = static_cast<Button>(index);
                const auto reads = [&](std::string_view table) {
                    return place.text.find(fmt::format("{}.{}", table, name_of(button))) < place.text.find("--");
                };
                if (source.uses(name_of(button)) > 0 &&
                    std::ranges::count(hints.buttons, button, &ButtonUse::button) == 0 &&
                    (reads("pressed") || reads("held") || reads("released"))) {
                    hints.buttons.push_back({button, place});
                }
            }
        }
    }
    // It may be read some other way. The names that are also a vector's or a canvas's, or everyday words, are no sign.
    for (int index = 0; index < static_cast<int>(Button::start); ++index) {
        const auto button = static_cast<Button>(index);
        if (rules.mentions(name_of(button)) && button != Button::cross && button != Button::circle &&
            std::ranges::count(hints.buttons, button, &ButtonUse::button) == 0) {
            hints.buttons.push_back({button, rules.guess_place(name_of(button))});
        }
    }
    for (SolverMove& move : hints.moves) {
        move.place = move.place.file.empty() ? rules.guess_place("SolverMove") : move.place;
    }
    return hints;
}

std::vector<Control> described_controls(const Rules& rules, std::vector<Control> controls) {
    const auto find = [&](const Control& sought) {
        return std::ranges::find_if(
            controls, [&](const Control& each) { return each.kind == sought.kind && each.button == sought.button; });
    };
    for (const Control& control : rules.settings.controls) {
        *(find(control) != controls.end() ? find(control) : controls.emplace(controls.end())) = control;
    }
    const auto guess = [&](const Control& control, std::string_view word) {
        if (rules.settings.controls.empty() && rules.mentions(word) && find(control) == controls.end()) {
            controls.push_back(control);
        }
    };
    guess({Control::Kind::left_stick, {}, "inputs[1].left"}, "left");
    guess({Control::Kind::right_stick, {}, "inputs[1].right"}, "right");
    // The d-pad's names are everyday words, so they are no sign of anything.
    for (int index = 0; index < static_cast<int>(Button::pad_up); ++index) {
        const auto button = static_cast<Button>(index);
        guess({Control::Kind::button, button, fmt::format("inputs[1].held.{}", name_of(button))}, name_of(button));
    }
    return controls;
}

} // namespace

std::string ScriptedContent::id() const {
    return rules_ ? rules_->settings.id : "";
}

std::vector<KeyChoice> ScriptedContent::keys() const {
    return rules_ ? rules_->settings.keys : std::vector<KeyChoice>();
}

int ScriptedContent::player_limit() const {
    return rules_ ? rules_->settings.players : most_players;
}

int ScriptedContent::fewest_players() const {
    return rules_ ? rules_->settings.fewest_players : 1;
}

std::vector<LevelFile> ScriptedContent::level_files() const {
    std::vector<LevelFile> files;
    if (rules_) {
        std::ranges::transform(rules_->level_files, std::back_inserter(files),
                               [](const auto& entry) { return entry.second; });
    }
    return files;
}

SolverHints ScriptedContent::solver_hints() const {
    return rules_ ? solver_hints_of(*rules_) : SolverHints{};
}

void ScriptedContent::inspect(Diagnostics& diagnostics) const {
    if (rules_) {
        try_briefly(*this, diagnostics);
    }
}

bool ScriptedContent::prepare_view(JobPool& /*jobs*/, const Interruption& /*stop*/) const {
    if (rules_) {
        rules_->assets.decode_sounds();
    }
    return true;
}

std::vector<Control> ScriptedContent::with_scripts_controls(std::vector<Control> controls) const {
    return rules_ ? described_controls(*rules_, std::move(controls)) : controls;
}

} // namespace tickyard::objects
