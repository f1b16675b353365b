#include "solve/adventure/conditions.h"

#include "core/suggest.h"
#include "sim/probe.h"

#include <fmt/core.h>

namespace tickyard::solve {
namespace {

void refuse_unknown_name(const Expectation& condition, const adventure::Story& story) {
    const auto [first, rest] = split_path(condition.path);
    const auto [id, part] = split_path(rest);
    const bool names_one = condition.comparison == Comparison::equal || condition.comparison == Comparison::unequal;
    std::vector<std::string_view> names;
    std::string kind;
    if (condition.path == "room" && names_one) {
        kind = "room";
        std::ranges::for_each(story.rooms, [&](const adventure::Room& room) { names.emplace_back(room.id); });
    } else if (condition.path == "inventory" && condition.comparison == Comparison::has) {
        kind = "object";
        for (const adventure::Element& element : story.elements) {
            if (element.type == adventure::Type::object) {
                names.emplace_back(element.id);
            }
        }
    } else if (first == "objects" && part == "state" && names_one) {
        kind = fmt::format("state of {}", id);
        std::ranges::for_each(story.element(id)->states,
                              [&](const adventure::Guise& state) { names.emplace_back(state.id); });
    }
    if (!kind.empty() && std::ranges::count(names, condition.wanted) == 0) {
        throw Error(fmt::format("'{}' is no {}", condition.wanted, kind), suggestion(condition.wanted, names));
    }
}

/// The search walks only where an action takes him.
bool is_logical(const Expectation& condition) {
    const auto [first, rest] = split_path(condition.path);
    const std::string_view part = split_path(rest).second;
    return first != "player" && first != "camera" && first != "sounds" && part != "x" && part != "y";
}

} // namespace

bool vet_conditions(Quest& quest, const adventure::Story& story) {
    bool decided = true;
    for (const std::optional<Expectation>& condition : {quest.options.until, quest.options.never}) {
        if (!condition) {
            continue;
        }
        refuse_unknown_name(*condition, story);
        if (!is_logical(*condition)) {
            decided = false;
            quest.report.warnings.push_back({{quest.content.title()},
                                             fmt::format("the search does not try every value of {}", condition->path),
                                             true,
                                             "it tries every action, and does not walk about or wait"});
        }
    }
    return decided;
}

std::optional<Elements> elements_asked_of(const Options& options, const adventure::Story& story) {
    Elements asked;
    for (const std::optional<Expectation>& condition : {options.until, options.never}) {
        if (!condition || condition->path == "room" || condition->path == "finished") {
            continue;
        }
        const auto [first, rest] = split_path(condition->path);
        const auto [id, part] = split_path(rest);
        const bool carried = condition->path == "inventory" && condition->comparison == Comparison::has;
        const adventure::Element* element = story.element(carried ? std::string_view(condition->wanted) : id);
        if (element == nullptr || !(carried || first == "integers" || (first == "objects" && part == "state"))) {
            return std::nullopt;
        }
        asked.insert(element->index);
    }
    return asked;
}

} // namespace tickyard::solve
