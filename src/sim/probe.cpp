#include "sim/probe.h"

#include "core/suggest.h"
#include "core/text.h"
#include "core/transformed.h"
#include "tickyard/sim/game.h"
#include "tickyard/sim/plain_game.h"

#include <fmt/core.h>

#include <ranges>

namespace tickyard {
namespace {

void add_leaves(const Value& tree, const std::string& path, Value::Map& leaves) {
    const std::string prefix = path.empty() ? "" : path + ".";
    if (const auto* map = tree.as<Value::Map>()) {
        for (const auto& [name, value] : *map) {
            add_leaves(value, prefix + name, leaves);
        }
    } else if (const auto* list = tree.as<Value::List>()) {
        for (std::size_t i = 0; i < list->size(); ++i) {
            add_leaves((*list)[i], prefix + std::to_string(i + 1), leaves);
        }
    } else {
        leaves.emplace_back(path, tree);
    }
}

Value with_short_floats(const Value& tree) {
    if (const auto* map = tree.as<Value::Map>()) {
        return transformed(*map,
                           [](const auto& each) { return std::pair(each.first, with_short_floats(each.second)); });
    }
    if (const auto* list = tree.as<Value::List>()) {
        return transformed(*list, with_short_floats);
    }
    const auto* number = tree.as<double>();
    const bool was_float = number != nullptr && std::abs(*number) <= std::numeric_limits<float>::max() &&
                           static_cast<float>(*number) == *number;
    return was_float ? Value::rounded(static_cast<float>(*number)) : tree;
}

} // namespace

std::optional<Value> probe_in(const Value& state, std::string_view path) {
    const Value* found = state.find(path);
    return found != nullptr ? std::optional(with_short_floats(*found)) : std::nullopt;
}

Value::Map leaves_of(const Value& tree) {
    Value::Map leaves;
    add_leaves(tree, "", leaves);
    return leaves;
}

std::optional<Value> probe_branches(std::string_view path, std::initializer_list<ProbeBranch> branches) {
    if (path.empty()) {
        return transformed(branches,
                           [](const ProbeBranch& each) { return std::pair(std::string(each.name), each.make()); });
    }
    const auto [first, rest] = split_path(path);
    for (const ProbeBranch& branch : branches) {
        if (branch.name != first) {
            continue;
        }
        const Value tree = branch.make();
        if (const Value* found = tree.find(rest)) {
            return *found;
        }
    }
    return std::nullopt;
}

std::string probe_suggestion(const Value& probes, std::string_view path) {
    const auto [first, rest] = split_path(path);
    if (const Value* child = probes.child(first); child != nullptr && !rest.empty()) {
        return probe_suggestion(*child, rest);
    }
    if (const auto* list = probes.as<Value::List>()) {
        return fmt::format("that list has {}, counted from 1", counted(std::ssize(*list), "item"));
    }
    const auto* map = probes.as<Value::Map>();
    if (map == nullptr) {
        return fmt::format("what comes before '{}' is a single value", first);
    }
    return suggest(first, std::views::keys(*map));
}

bool path_matches(std::string_view path, std::string_view pattern) {
    if (path.empty() || pattern.empty()) {
        return path == pattern;
    }
    const auto [name, rest] = split_path(path);
    const auto [wanted, rest_of_pattern] = split_path(pattern);
    return (wanted == "*" || wanted == name) && path_matches(rest, rest_of_pattern);
}

Value all_probes(const Game& game) {
    return game.probe("").value_or(Value::Map{});
}

} // namespace tickyard
