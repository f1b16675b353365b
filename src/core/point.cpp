#include "core/point.h"

#include "core/text.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

std::vector<float> numbers(std::string_view text, std::size_t count, std::string_view form) {
    std::vector<float> found;
    const std::vector<std::string_view> parts = split(text, ',');
    for (const std::string_view part : parts) {
        if (const std::optional<double> number = parse_number(part); number && std::abs(*number) <= 1e9) {
            found.push_back(static_cast<float>(*number));
        }
    }
    if (parts.size() != count || found.size() != count) {
        throw Error(fmt::format("'{}' is not a point", text), fmt::format("write {}, with a point for decimals", form));
    }
    return found;
}

} // namespace

Vec3 parse_point(std::string_view text) {
    const std::vector<float> point = numbers(text, 3, "X,Y,Z");
    return {point[0], point[1], point[2]};
}

Vec2 parse_flat_point(std::string_view text) {
    const std::vector<float> point = numbers(text, 2, "X,Y");
    return {point[0], point[1]};
}

std::string point_text(Vec3 point) {
    return fmt::format("{},{},{}", short_number(point.x), short_number(point.y), short_number(point.z));
}

} // namespace tickyard
