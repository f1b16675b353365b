#include "edit/course/layout_item.h"

#include "core/text.h"
#include "course/layout/faces.h"
#include "edit/course/arguments.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::edit {
namespace {

using course::Shape;
using course::ShapeKind;

std::optional<LayoutItem> piece_of_place(const std::string& keyword, const course::Layout& alone) {
    const auto person = [&](const course::Marker& marker) {
        return LayoutItem{keyword, marker.name, {.at = marker.at, .size = {0.7f, 0.7f, 1.8f}, .yaw = marker.heading}};
    };
    if (keyword == "goal") {
        const course::Goal& goal = alone.goals.front();
        const Vec3 size = Vec3{2, 2, 2} * goal.radius;
        return LayoutItem{keyword, goal.name, {ShapeKind::sphere, goal.at - up * goal.radius, size, 0, 12}};
    }
    if (keyword == "forbid") {
        return LayoutItem{keyword, alone.forbids.front().name, alone.forbids.front().box};
    }
    if (keyword == "object") {
        const objects::Placement& object = alone.objects.front();
        return LayoutItem{keyword, object.name, {.at = object.at, .size = {0.7f, 0.7f, 0.7f}, .yaw = object.heading}};
    }
    return person((keyword == "spawn" ? alone.spawns : keyword == "target" ? alone.targets : alone.fighters).front());
}

/// For what is multiplied, so that three decimals would show.
std::string fine_number(float number) {
    return fmt::format("{}", std::round(static_cast<double>(number) * 1e4) / 1e4);
}

bool differs(float a, float b) {
    return std::abs(a - b) > 4e-4f;
}

void write_size(std::string& line, const Shape& old, Vec3 size) {
    const auto write = [&](const char* key, int axis, float share = 1) {
        if (differs(size[axis], old.size[axis])) {
            set_argument(line, key, share == 1 ? short_number(size[axis]) : fine_number(size[axis] * share));
        }
    };
    switch (old.kind) {
    case ShapeKind::box:
        for (int axis = 0; axis < 3; ++axis) {
            if (differs(size[axis], old.size[axis])) {
                set_part(line, "size", axis, short_number(size[axis]));
            }
        }
        break;
    case ShapeKind::ramp:
        write("width", 0);
        write("height", 2);
        if (!argument_of(line, "angle")) {
            write("length", 1);
        } else if (differs(size.y, old.size.y) || differs(size.z, old.size.z)) {
            set_argument(line, "angle", short_number(std::clamp(atan2_degrees(size.z, size.y), 1.0f, 89.0f)));
        }
        break;
    case ShapeKind::stairs:
        write("width", 0);
        write("run", 1, 1 / static_cast<float>(old.divisions));
        write("rise", 2, 1 / static_cast<float>(old.divisions));
        break;
    case ShapeKind::cylinder:
    case ShapeKind::capsule:
        write("height", 2);
        [[fallthrough]];
    case ShapeKind::sphere:
        write("radius", 0, 0.5f);
    }
}

} // namespace

Shape LayoutItem::copy(int index) const {
    Shape moved = shape;
    moved.at += step * static_cast<float>(index);
    return moved;
}

std::optional<LayoutItem> read_piece(const std::string& line, const std::vector<course::Texture>& textures) {
    Diagnostics diagnostics;
    const SourceText source("", line, diagnostics);
    if (source.line_count() != 1) {
        return std::nullopt;
    }
    course::Statement statement(source, 1, diagnostics);
    const std::string& keyword = statement.keyword();
    constexpr std::array<std::string_view, 6> places{"spawn", "goal", "forbid", "target", "fighter", "object"};
    std::optional<LayoutItem> piece;
    if (const std::optional<ShapeKind> kind = enum_named<ShapeKind>(keyword)) {
        const course::ShapeRow row = course::read_shape(*kind, statement, textures);
        statement.finish();
        piece = {keyword, "", row.first, row.count, row.step};
    } else if (std::ranges::count(places, keyword) > 0) {
        piece = piece_of_place(keyword, course::parse_layout(source, diagnostics));
    }
    if (const std::optional<Error> first = diagnostics.first_error(); piece && first) {
        throw Error(first->what(), first->hint());
    }
    return piece;
}

std::string reshaped(std::string line, const LayoutItem& piece, const Shape& wanted) {
    const Shape& old = piece.shape;
    const auto place_of = [&](const Shape& shape) { return piece.keyword == "goal" ? shape.centre() : shape.at; };
    for (int axis = 0; axis < 3; ++axis) {
        if (differs(place_of(wanted)[axis], place_of(old)[axis])) {
            set_part(line, "at", axis, short_number(place_of(wanted)[axis]));
        }
    }
    if (piece.can_resize()) {
        write_size(line, old, wanted.size);
    }
    if (piece.can_turn() && differs(wrap_degrees(wanted.yaw - old.yaw), 0)) {
        set_argument(line, piece.can_resize() ? "yaw" : "heading", short_number(wrap_degrees(wanted.yaw)));
    }
    return line;
}

Shape stretched(Shape shape, int side, float by) {
    constexpr float thinnest = 0.05f;
    const int axis = side / 2;
    const Vec3 old = shape.size;
    const bool round = shape.kind >= ShapeKind::cylinder && (axis < 2 || shape.kind == ShapeKind::sphere);
    const float least = shape.kind == ShapeKind::capsule && axis == 2 ? old.x
                        : shape.kind == ShapeKind::stairs && axis > 0 ? 0.011f * static_cast<float>(shape.divisions)
                                                                      : thinnest;
    const float size = std::max(old[axis] + by * (round && axis < 2 ? 2.0f : 1.0f), std::min(least, old[axis]));
    if (round) {
        const float least_height = shape.kind == ShapeKind::capsule ? size : 0;
        shape.size = {size, size, shape.kind == ShapeKind::sphere ? size : std::max(old.z, least_height)};
    } else {
        (axis == 0 ? shape.size.x : axis == 1 ? shape.size.y : shape.size.z) = size;
        shape.at += level(normal_of(shape, side)) * ((size - old[axis]) / 2);
    }
    shape.at.z -= side == 4 ? shape.size.z - old.z : 0;
    return shape;
}

Vec3 normal_of(const Shape& shape, int side) {
    constexpr std::array axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, up};
    return turned(axes[static_cast<std::size_t>(side / 2)], sin_cos(shape.yaw)) * (side % 2 == 0 ? -1.0f : 1.0f);
}

std::array<Vec3, 8> corners_of(const Shape& shape) {
    const SinCos yaw = sin_cos(shape.yaw);
    std::array<Vec3, 8> corners;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const auto bit = [index](int place) { return static_cast<float>(index >> place & 1); };
        corners[index] = shape.at + turned(shape.size * Vec3{bit(0) - 0.5f, bit(1) - 0.5f, bit(2)}, yaw);
    }
    return corners;
}

} // namespace tickyard::edit
