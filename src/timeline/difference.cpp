#include "timeline/difference.h"

#include "core/json.h"
#include "sim/inspectable.h"

#include <fmt/core.h>

#include <bit>

namespace tickyard {
namespace {

struct Difference {
    /// With a dot in front of each name.
    std::string path;
    std::string actual;
    std::string wanted;
};

std::string brief(const Value* value) {
    constexpr std::size_t longest = 60;
    const std::string text = value != nullptr ? to_json(*value) : "missing";
    return text.size() <= longest ? text : text.substr(0, longest) + "...";
}

std::optional<Difference> compare(const Value* actual, const Value* wanted, bool extras);

std::optional<Difference> compare_child(const Value& actual, const Value& wanted, const std::string& name,
                                        bool extras) {
    std::optional<Difference> found = compare(actual.child(name), wanted.child(name), extras);
    if (found) {
        found->path.insert(0, "." + name);
    }
    return found;
}

/// The names of a map's entries, or the places of a list's.
std::vector<std::string> names_in(const Value& value) {
    std::vector<std::string> names;
    if (const auto* map = value.as<Value::Map>()) {
        for (const auto& [name, item] : *map) {
            names.push_back(name);
        }
    } else if (const auto* list = value.as<Value::List>()) {
        while (names.size() < list->size()) {
            names.push_back(std::to_string(names.size() + 1));
        }
    }
    return names;
}

std::optional<Difference> compare(const Value* actual, const Value* wanted, bool extras) {
    if (actual == nullptr || wanted == nullptr) {
        return Difference{"", brief(actual), brief(wanted)};
    }
    const auto both = [&]<class T>(std::type_identity<T>) {
        return actual->as<T>() != nullptr && wanted->as<T>() != nullptr;
    };
    if (both(std::type_identity<Value::Map>{}) || both(std::type_identity<Value::List>{})) {
        for (const std::string& name : names_in(*wanted)) {
            if (std::optional<Difference> found = compare_child(*actual, *wanted, name, extras)) {
                return found;
            }
        }
        for (const std::string& name : names_in(*actual)) {
            if (wanted->child(name) == nullptr && (extras || actual->as<Value::List>() != nullptr)) {
                return compare_child(*actual, *wanted, name, extras);
            }
        }
        return std::nullopt;
    }
    // 0 and -0 are equal, and hash differently.
    const bool same = both(std::type_identity<double>{}) ? std::bit_cast<std::uint64_t>(actual->number()) ==
                                                               std::bit_cast<std::uint64_t>(wanted->number())
                                                         : *actual == *wanted;
    return same ? std::nullopt : std::optional(Difference{"", brief(actual), brief(wanted)});
}

} // namespace

std::optional<std::string> first_difference(const Value& actual, const Value& wanted) {
    // An entry that only `actual` has may just be one that an older version did not save, so those come last.
    std::optional<Difference> found = compare(&actual, &wanted, false);
    found = found ? found : compare(&actual, &wanted, true);
    if (!found) {
        return std::nullopt;
    }
    return fmt::format("{} is {}, not {}", found->path.empty() ? "it" : found->path.substr(1), found->actual,
                       found->wanted);
}

std::optional<std::string> first_difference_in_variables(const Game& actual, const Game& wanted, bool same_files) {
    const ScriptVariables* ours = variables_of(actual);
    const ScriptVariables* theirs = variables_of(wanted);
    return ours != nullptr && theirs != nullptr ? ours->first_difference(*theirs, same_files) : std::nullopt;
}

} // namespace tickyard
