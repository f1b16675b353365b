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

LayoutItem piece_of_place(const std::string& keyword, const course::Layout& alone) {
    const auto make = [&](const std::string& name, Shape own, Vec3 at, float yaw) {
        return LayoutItem{keyword, name, std::move(own), {{{at, yaw}}}};
    };
    if (keyword == "goal") {
        const course::Goal& goal = alone.goals.front();
        return make(goal.name, {ShapeKind::sphere, down * goal.radius, Vec3{2, 2, 2} * goal.radius, 0, 12}, goal.at, 0);
    }
    if (keyword == "forbid") {
        const auto& [name, box] = alone.forbids.front();
        return make(name, {.size = box.size}, box.at, box.yaw);
    }
    if (keyword == "object") {
        const objects::Placement& object = alone.objects.front();
        return make(object.name, {.size = {0.7f, 0.7f, 0.7f}}, object.at, object.heading);
    }
    const course::Marker& marker = (keyword == "spawn"    ? alone.spawns
                                    : keyword == "target" ? alone.targets
                                                          : alone.fighters)
                                       .front();
    return make(marker.name, {.size = {0.7f, 0.7f, 1.8f}}, marker.at, marker.heading);
}

/// What stands for a line that builds something.
Shape handle_shape(const std::string& keyword, const course::Building& building) {
    const std::vector<Shape>& shapes = building.content.shapes;
    if (keyword == "cut") {
        return *building.cut;
    }
    if (keyword == "lamp") {
        return {ShapeKind::sphere, down * 0.2f, {0.4f, 0.4f, 0.4f}, 0, 6};
    }
    Shape shape = shapes.empty() ? Shape{} : shapes.front();
    if (enum_named<ShapeKind>(keyword) && !shape.mesh) {
        return shape;
    }
    // A room's first two shapes are a side wall and an end wall.
    const Bounds box =
        keyword == "room"
            ? Shape{.size = {shapes[1].size.x, -2 * shapes[1].at.y - shapes[1].size.y, shape.size.z}}.own_bounds()
        : keyword == "terrain" ? Shape{.size = shape.size}.own_bounds()
                               : building.content.bounds();
    shape.kind = ShapeKind::box;
    shape.mesh = nullptr;
    shape.cuts.clear();
    shape.at = level(box.centre()) + up * box.low.z;
    shape.size = max(box.size(), {0.05f, 0.05f, 0.05f});
    shape.yaw = shape.pitch = shape.roll = 0;
    return shape;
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
    default:
        write("radius", 0, 0.5f);
    }
}

} // namespace

bool LayoutItem::can_resize() const {
    return is_place() ? keyword == "goal" || keyword == "forbid"
                      : keyword != "mesh" && keyword != "map" && keyword != "place" && keyword != "lamp";
}

std::optional<LayoutItem> read_piece(const std::string& line, const course::Layout& layout) {
    Diagnostics diagnostics;
    const SourceText source("", line, diagnostics);
    if (source.line_count() != 1) {
        return std::nullopt;
    }
    course::Statement statement(source, 1, diagnostics);
    const std::string& keyword = statement.keyword();
    // A file that was only just named is not there until the layout has loaded again.
    const auto import = [&](const course::Import& wanted) {
        const auto found = layout.imports.find(wanted.key());
        return found != layout.imports.end() ? found->second : nullptr;
    };
    constexpr std::array<std::string_view, 6> places{"spawn", "goal", "forbid", "target", "fighter", "object"};
    LayoutItem piece{keyword};
    if (std::ranges::count(course::building_keywords, keyword) > 0) {
        piece.building = course::read_building(statement, layout, import);
        statement.finish();
        piece.own = handle_shape(keyword, piece.building);
    } else if (std::ranges::count(places, keyword) > 0) {
        piece = piece_of_place(keyword, course::parse_layout(source, diagnostics));
    } else if (const auto included =
                   keyword == "include" ? import({keyword, std::string(unquoted(statement.rest()))}) : nullptr) {
        piece.building.content = *included;
    } else {
        return std::nullopt;
    }
    if (const std::optional<Error> first = diagnostics.first_error()) {
        throw Error(first->what(), first->hint());
    }
    piece.shape = piece.copy(0);
    piece.copies = piece.building.row.count;
    Bounds all = piece.building.content.bounds();
    all.add(piece.own.box().bounds());
    piece.reach = length(max(absolute(all.low), absolute(all.high)));
    return piece;
}

std::string reshaped(std::string line, const LayoutItem& piece, const Shape& wanted) {
    const Shape& old = piece.shape;
    const course::Row& row = piece.building.row;
    const auto write_point = [&](const char* key, Vec3 before, Vec3 after) {
        for (int axis = 0; axis < 3; ++axis) {
            if (differs(after[axis], before[axis])) {
                if (!argument_of(line, key)) {
                    set_argument(line, key, "0,0,0");
                }
                set_part(line, key, axis, short_number(after[axis]));
            }
        }
    };
    // A goal is placed by its centre, whatever its size.
    const Vec3 origin = piece.keyword == "goal" ? wanted.centre() : piece.origin_for(wanted);
    write_point("at", row.first.at, origin);
    if (argument_of(line, "about") && wanted.size == old.size) {
        write_point("about", row.about, origin + turned(row.about - row.first.at, sin_cos(wanted.yaw - old.yaw)));
    }
    if (piece.can_resize()) {
        write_size(line, old, wanted.size);
    }
    if (piece.can_turn() && differs(wrap_degrees(wanted.yaw - old.yaw), 0)) {
        set_argument(line, piece.is_place() && !piece.can_resize() ? "heading" : "yaw",
                     short_number(wrap_degrees(wanted.yaw)));
    }
    return line;
}

Shape stretched(Shape shape, int side, float by) {
    constexpr float thinnest = 0.05f;
    const int axis = side / 2;
    const Vec3 old = shape.size;
    const bool round = is_round(shape.kind) && (axis < 2 || shape.kind == ShapeKind::sphere);
    const float least = shape.kind == ShapeKind::capsule && axis == 2 ? old.x
                        : shape.kind == ShapeKind::stairs && axis > 0 ? 0.011f * static_cast<float>(shape.divisions)
                                                                      : thinnest;
    const float size = std::max(old[axis] + by * (round && axis < 2 ? 2.0f : 1.0f), std::min(least, old[axis]));
    if (round) {
        const float least_height = shape.kind == ShapeKind::capsule ? size : 0;
        shape.size = {size, size, shape.kind == ShapeKind::sphere ? size : std::max(old.z, least_height)};
    } else {
        (axis == 0 ? shape.size.x : axis == 1 ? shape.size.y : shape.size.z) = size;
        shape.at += normal_of(shape, side) * (axis < 2 ? (size - old[axis]) / 2 : 0);
    }
    shape.at += normal_of(shape, side) * (side == 4 ? shape.size.z - old.z : 0);
    return shape;
}

Shape with_footprint(Shape shape, Vec3 from, Vec3 to) {
    if (is_round(shape.kind)) {
        const Vec3 middle = shape.centre();
        shape = stretched(shape, 1, length(level(to - from)) - shape.size.x / 2);
        shape.at.z = middle.z == from.z ? from.z - shape.size.z / 2 : shape.at.z;
        return shape;
    }
    // A drag along one line of the grid makes a wall.
    constexpr float wall = 0.25f;
    const Vec3 sides = absolute(to - from);
    shape.size = {sides.x > 0 ? sides.x : wall, sides.y > 0 ? sides.y : wall, shape.size.z};
    shape.at = level(mix(from, to, 0.5f)) + up * shape.at.z;
    return shape;
}

Vec3 normal_of(const Shape& shape, int side) {
    return shape.frame().matrix().axes.at(static_cast<std::size_t>(side / 2)) * (side % 2 == 0 ? -1.0f : 1.0f);
}

std::array<Vec3, 8> corners_of(const Shape& shape) {
    const Affine matrix = shape.frame().matrix();
    std::array<Vec3, 8> corners;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const auto bit = [index](int place) { return static_cast<float>(index >> place & 1); };
        corners[index] = matrix * (shape.size * Vec3{bit(0) - 0.5f, bit(1) - 0.5f, bit(2)});
    }
    return corners;
}

} // namespace tickyard::edit
