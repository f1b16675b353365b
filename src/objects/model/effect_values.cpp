#include "objects/model/effect_values.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

/// A number, or a list of up to four. Empty for anything else.
std::vector<float> few_numbers_from(const Data& value) {
    const Table& table = value.get<Table>();
    std::vector<float> numbers;
    for (const Data& each : value.is_number() ? std::span(&value, 1) : std::span(table.list)) {
        if (!each.is_number() || !(std::abs(each.number()) <= largest_number) || numbers.size() == 4 ||
            !table.rest.empty()) {
            return {};
        }
        numbers.push_back(each.narrow());
    }
    return numbers;
}

std::optional<std::array<float, 4>> uniform_from(const Data& value) {
    if (std::vector<float> numbers = few_numbers_from(value); !numbers.empty()) {
        numbers.resize(3);
        return std::array{numbers[0], numbers[1], numbers[2],
                          value.get<Table>().list.size() == 4 ? value.get<Table>().list[3].narrow() : 1};
    }
    if (const auto* truth = value.as<bool>()) {
        return std::array<float, 4>{*truth ? 1.0f : 0.0f};
    }
    const std::optional<Vector> vector = vector_from(value);
    const std::optional<Vec3> parts = vector ? vector->narrow() : colour_named(value.text());
    return parts ? std::optional(std::array<float, 4>{parts->x, parts->y, parts->z, 1}) : std::nullopt;
}

} // namespace

BlendMode blend_named(std::string_view name) {
    const auto* found = std::find(blend_names.data(), blend_names.data() + blend_names.size(), name);
    return static_cast<BlendMode>((found - blend_names.data()) % std::ssize(blend_names));
}

std::array<float, 4> slice_from(const Data& value) {
    if (value.is_nil()) {
        return {};
    }
    const Vec3 pair = value.get<Vector>().narrow();
    const std::vector<float> given =
        value.as<Vector>() != nullptr ? std::vector{pair.x, pair.y} : few_numbers_from(value);
    if (given.empty() || given.size() == 3 || !std::ranges::all_of(given, [](float each) { return each >= 0; })) {
        throw Error(fmt::format("slice cannot be {}", source_of(value).substr(0, 60)),
                    "give the borders in pixels: 4, or { across, down }, or { left, top, right, bottom }");
    }
    return {given[0], given[1 % given.size()], given[2 % given.size()], given[3 % given.size()]};
}

std::vector<ShaderCall::Uniform> uniforms_from(const Data& table) {
    if (!table.get<Table>().list.empty()) {
        throw Error("a shader's uniforms need names", "write { amount = 0.5 }");
    }
    std::vector<ShaderCall::Uniform> uniforms;
    for (const auto& [name, given] : table.get<Table>().rest) {
        const std::optional<std::array<float, 4>> value = uniform_from(given);
        if (!value) {
            throw Error(fmt::format("the uniform '{}' cannot be {}", text_of(name), source_of(given).substr(0, 60)),
                        "give a number, true or false, a colour, a vector or up to four numbers");
        }
        uniforms.push_back({text_of(name), *value});
    }
    return uniforms;
}

} // namespace tickyard::objects
