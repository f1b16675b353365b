#include "solve/adventure/scripts.h"

#include <fmt/core.h>

namespace tickyard::solve {

bool scripts_touch_story(const adventure::Story& story) {
    constexpr std::array globals{"Story", "Finish", "Restart", "LoadLevel"};
    return story.scripts &&
           std::ranges::any_of(globals, [&](const char* name) { return story.scripts->reads_global(name); });
}

bool scripts_may_name(const adventure::Story& story, const std::string& id) {
    if (!scripts_touch_story(story)) {
        return false;
    }
    bool is_passed = false;
    for_each_effect(story, [&](const adventure::Steps& steps) {
        for_each_step(steps, [&](const adventure::Step& step) {
            is_passed = is_passed || std::ranges::count(step.arguments, id) > 0;
        });
    });
    return is_passed || std::ranges::any_of(story.scripts->sources, [&](const auto& each) {
               return std::ranges::any_of(each.second.literals, [&](const objects::Source::Literal& literal) {
                   // A name that is put together in play has the text, or what comes before its first %, in it.
                   const std::size_t gap = literal.text.find('%');
                   return literal.joined || gap != std::string::npos
                              ? id.find(literal.text.substr(0, gap)) != std::string::npos
                              : literal.text == id;
               });
           });
}

std::optional<Message> unpredictable_script(const adventure::Story& story) {
    if (!scripts_touch_story(story)) {
        return std::nullopt;
    }
    const objects::LoadedScripts& scripts = *story.scripts;
    if (scripts.has_function("step") || !scripts.hooked.empty()) {
        return Message{scripts.guess_place("step"), "a script runs on every tick"};
    }
    constexpr std::array<std::string_view, 7> timed{"After",    "ShowMenu",     "Task",     "Time",
                                                    "Unscaled", "UnscaledTime", "LevelTime"};
    for (const auto& [path, source] : scripts.sources) {
        for (const script::FieldAccess& access : source.accesses) {
            const bool is_chance = access.table == "math" && access.field == "random";
            const bool is_place = access.table == "Story" && access.field == "position";
            if (is_chance || is_place || (access.is_global() && std::ranges::count(timed, access.field) > 0)) {
                return Message{source.place(access.line),
                               fmt::format("a script uses {}",
                                           access.is_global() ? access.field : access.table + "." + access.field)};
            }
            if (access.table == "Story" && access.field == "input" && scripts.solver_moves.empty()) {
                return Message{source.place(access.line), "a script takes the player's input", true,
                               "declare a SolverMove for each way in which the mini-game can end"};
            }
        }
    }
    return std::nullopt;
}

} // namespace tickyard::solve
