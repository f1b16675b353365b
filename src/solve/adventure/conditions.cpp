#include "solve/adventure/conditions.h"

#include <fmt/core.h>

namespace tickyard::solve {
namespace {

/// Whether it is independent of where characters stand. The search walks only where an action takes the player.
bool is_logical(const Expectation& condition) {
    const auto [first, rest] = split_path(condition.path);
    const std::string_view part = split_path(rest).second;
    return first != "player" && first != "camera" && first != "sounds" && part != "x" && part != "y";
}

} // namespace

bool check_conditions(SearchContext& context) {
    bool decided = true;
    for (const std::optional<SearchCondition>& condition : {context.options.until, context.options.never}) {
        if (condition && !is_logical(*condition)) {
            decided = false;
            context.report.warnings.push_back(
                {{context.content.info().title},
                 fmt::format("the search does not try every value of {}", condition->path),
                 true,
                 "it tries every action, and does not walk about or wait"});
        }
    }
    return decided;
}

std::optional<Elements> elements_asked_of(const Options& options, const adventure::Story& story) {
    Elements asked;
    for (const std::optional<SearchCondition>& condition : {options.until, options.never}) {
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
