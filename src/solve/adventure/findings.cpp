#include "solve/adventure/findings.h"

#include "tickyard/core/fields.h"

#include <fmt/format.h>

namespace tickyard::solve {
namespace {

using namespace adventure;

class UnusedFinder {
public:
    UnusedFinder(const Story& story, const std::unordered_set<Hash>& occurred) : story_(story), occurred_(occurred) {}

    std::vector<Finding> count() {
        for (const Room& room : story_.rooms) {
            if (!check(occurrence_of("", room.id), "room", room.id, room.spot)) {
                continue;
            }
            for (const adventure::DialogLine& hint : room.hints) {
                check(occurrence_of(hint.text), "hint", hint.text, hint.spot);
            }
            std::ranges::for_each(room.origins, [&](const Element& origin) { count(origin.effect); });
            std::ranges::for_each(room.members, [&](std::size_t member) { count(story_.elements[member]); });
        }
        return std::move(unused_);
    }

private:
    bool check(Hash occurrence, const char* kind, const std::string& name, adventure::SourceLine spot) {
        if (!occurred_.contains(occurrence)) {
            unused_.push_back({.name = kind, .detail = name, .place = story_.place(spot)});
        }
        return occurred_.contains(occurrence);
    }

    void count(const Steps& steps) {
        for_each_step(steps, [&](const Step& step) {
            if (step.op == Op::talk) {
                check(occurrence_of(step.text), "line", step.text, step.spot);
            }
        });
    }

    void count(const adventure::DialogLine& line) {
        if (line.text.empty() || check(occurrence_of(line.text), "line", line.text, line.spot)) {
            count(line.effect);
        }
        std::ranges::for_each(line.choices, [&](const adventure::DialogLine& choice) { count(choice); });
    }

    void count(const Element& element) {
        for (const ElementState& state : element.states) {
            if (state.id == absent_state || element.type == Type::timer ||
                check(occurrence_of(element.id, state.id), "state", element.id + " " + state.id, element.spot)) {
                count(state.effect);
            }
        }
        for (const Action& action : element.actions) {
            const std::string name =
                fmt::format("{} {}{}", action.verbs.empty() ? "" : action.verbs.front(), element.id,
                            action.targets.empty() ? "" : " " + action.targets.front());
            if (check(occurrence_of(element, action), "action", name, action.spot)) {
                count(action.effect);
            }
        }
        count(element.effect);
        count(element.other_effect);
        std::ranges::for_each(element.lines, [&](const adventure::DialogLine& line) { count(line); });
        std::ranges::for_each(element.triggers, [&](const Trigger& trigger) { count(trigger.effect); });
    }

    const Story& story_;
    const std::unordered_set<Hash>& occurred_;
    std::vector<Finding> unused_;
};

std::string dot_text(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        escaped += letter == '"' || letter == '\\'
                       ? std::string{'\\', letter}
                       : (letter == '&' ? "&amp;" : std::string(1, letter == '\n' ? ' ' : letter));
    }
    return '"' + escaped + '"';
}

} // namespace

std::vector<Finding> unused_in(const Story& story, const std::unordered_set<Hash>& occurred) {
    return UnusedFinder(story, occurred).count();
}

PuzzleGraph::PuzzleGraph(const World& start, const Elements& slice)
    : first_values_(start.values), first_room_(start.state.player.room), title_(start.story->title), slice_(slice) {}

std::vector<PuzzleGraph::Assignment> PuzzleGraph::assignments_of(const World& world) const {
    std::vector<Assignment> truths;
    for (const std::size_t element : slice_) {
        if (element < world.values.size() && world.values[element] != first_values_[element]) {
            truths.emplace_back(element, world.values[element]);
        }
    }
    if (world.state.player.room != first_room_) {
        truths.emplace_back(world.values.size(), static_cast<std::int32_t>(&world.room() - world.story->rooms.data()));
    }
    return truths;
}

void PuzzleGraph::note(const Transition& transition, const World& before, const World& after) {
    const std::vector<Assignment> held = assignments_of(before);
    std::vector<Assignment> made;
    std::ranges::set_difference(assignments_of(after), held, std::back_inserter(made));
    // Going back to a room that has been seen solves nothing.
    const auto is_news = [&](const Assignment& assignment) {
        return assignment.first < before.values.size() || !makers_.contains(assignment);
    };
    const bool known = places_.contains(transition.text());
    if (transition.is_opening() || !transition.interruption.empty() || (made.empty() && !after.state.finished) ||
        (!known && !after.state.finished && std::ranges::none_of(made, is_news))) {
        return;
    }
    const std::size_t place = places_.try_emplace(transition.text(), puzzles_.size()).first->second;
    Puzzle& puzzle = known ? puzzles_[place] : puzzles_.emplace_back(Puzzle{transition.text(), held});
    std::erase_if(puzzle.needs, [&](const Assignment& need) { return !std::ranges::binary_search(held, need); });
    puzzle.finishes = puzzle.finishes || after.state.finished;
    for (const Assignment& assignment : made) {
        makers_.try_emplace(assignment, place);
    }
}

std::string PuzzleGraph::dot() const {
    std::string text = fmt::format("digraph puzzles {{\n  label={}; labelloc=t\n  node [shape=box, style=rounded]\n",
                                   dot_text(title_));
    // A puzzle needs only earlier ones, so one pass in order finds all that must come before each.
    std::vector<std::set<std::size_t>> before(puzzles_.size());
    for (std::size_t place = 0; place < puzzles_.size(); ++place) {
        const Puzzle& puzzle = puzzles_[place];
        text += fmt::format("  p{} [label={}{}]\n", place, dot_text(puzzle.label),
                            puzzle.finishes ? ", peripheries=2" : "");
        std::set<std::size_t, std::greater<>> needed;
        for (const Assignment& need : puzzle.needs) {
            if (const auto maker = makers_.find(need); maker != makers_.end() && maker->second < place) {
                needed.insert(maker->second);
            }
        }
        for (const std::size_t earlier : needed) {
            if (before[place].insert(earlier).second) {
                before[place].insert(before[earlier].begin(), before[earlier].end());
                text += fmt::format("  p{} -> p{}\n", earlier, place);
            }
        }
    }
    return text + "}\n";
}

} // namespace tickyard::solve
