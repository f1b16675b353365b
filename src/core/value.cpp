#include "tickyard/core/value.h"

#include "core/text.h"

#include <fmt/core.h>

namespace tickyard {

Value Value::rounded(float number) {
    // Adding zero turns -0 into 0.
    return parse_number(fmt::format("{}", number + 0.0f)).value_or(number);
}

double Value::number() const {
    if (const auto* whole = as<std::int64_t>()) {
        return static_cast<double>(*whole);
    }
    const auto* real = as<double>();
    return real != nullptr ? *real : 0;
}

const Value* Value::child(std::string_view name) const {
    if (const auto* map = as<Map>()) {
        for (const auto& [key, value] : *map) {
            if (key == name) {
                return &value;
            }
        }
    } else if (const auto* list = as<List>()) {
        const std::optional<std::int64_t> place = parse_whole(name);
        if (place && *place >= 1 && *place <= std::ssize(*list)) {
            return &(*list)[static_cast<std::size_t>(*place - 1)];
        }
    }
    return nullptr;
}

const Value* Value::find(std::string_view path) const {
    const Value* value = this;
    while (value != nullptr && !path.empty()) {
        const auto [first, rest] = split_path(path);
        value = value->child(first);
        path = rest;
    }
    return value;
}

std::pair<std::string_view, std::string_view> split_path(std::string_view path) {
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos) {
        return {path, {}};
    }
    return {path.substr(0, dot), path.substr(dot + 1)};
}

} // namespace tickyard
