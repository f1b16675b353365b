#include "course/layout/shape_reader.h"

#include "core/suggest.h"
#include "core/text.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

void read_ramp(Statement& statement, Shape& shape) {
    shape.size.x = statement.number("width", size_range);
    shape.size.z = statement.number("height", size_range);
    const bool by_angle = statement.has("angle");
    if (by_angle == statement.has("length")) {
        statement.error(by_angle ? "a ramp cannot have both angle= and length=" : "angle= or length= is missing",
                        "give one of the two; the other follows from the height");
    }
    const SinCos slope = sin_cos(statement.number("angle", {1, 89}, 45));
    shape.size.y = statement.number("length", size_range, shape.size.z * slope.cos / slope.sin);
}

void read_stairs(Statement& statement, Shape& shape) {
    shape.size.x = statement.number("width", size_range);
    shape.divisions = statement.whole("steps", 1, 10'000);
    shape.size.z = statement.number("rise", size_range) * static_cast<float>(shape.divisions);
    shape.size.y = statement.number("run", size_range) * static_cast<float>(shape.divisions);
}

void read_round(Statement& statement, Shape& shape) {
    const float diameter = 2 * statement.number("radius", size_range);
    const float height = shape.kind == ShapeKind::sphere ? diameter : statement.number("height", size_range);
    if (shape.kind == ShapeKind::capsule && height < diameter && !statement.failed()) {
        statement.error("a capsule's height= is less than twice its radius=",
                        fmt::format("the height includes both round ends: use at least {}", short_number(diameter)));
    }
    shape.size = {diameter, diameter, height};
    shape.divisions = statement.whole("segments", 3, 256, 24);
}

int read_texture(Statement& statement, const std::vector<Texture>& textures) {
    const std::optional<std::string> name = statement.text("texture");
    if (!name) {
        return 0;
    }
    const auto found = std::ranges::find(textures, *name, &Texture::name);
    if (found != textures.end()) {
        return static_cast<int>(found - textures.begin());
    }
    if (lower_case(*name) != "none") {
        statement.error(fmt::format("there is no texture '{}'", *name),
                        fmt::format("{}declare one with a line such as 'texture wall grid:orange'",
                                    textures.empty() ? "" : suggest(*name, textures) + ", none. Or "));
    }
    return Shape::no_texture;
}

bool beyond_the_world(Vec3 point) {
    return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > farthest_coordinate;
}

} // namespace

ShapeRow read_shape(ShapeKind kind, Statement& statement, const std::vector<Texture>& textures) {
    Shape shape{.kind = kind, .at = statement.vector("at", "x,y,z", coordinate_range), .line = statement.line()};
    if (kind == ShapeKind::box) {
        shape.size = statement.vector("size", "width,depth,height", size_range);
    } else if (kind == ShapeKind::ramp) {
        read_ramp(statement, shape);
    } else if (kind == ShapeKind::stairs) {
        read_stairs(statement, shape);
    } else {
        read_round(statement, shape);
    }
    if (std::max({shape.size.x, shape.size.y, shape.size.z}) > size_range.high) {
        statement.error("this shape is too large", fmt::format("keep each side within {} m", size_range.high));
    }

    shape.yaw = statement.number("yaw", angle_range, 0);
    shape.texture = read_texture(statement, textures);
    shape.uv = statement.number("uv", {0.001f, 1000}, 1);
    shape.tint = statement.vector("tint", "r,g,b", {0, 2}, shape.tint);
    statement.refuse("colour", "a shape's colour is tint=r,g,b, which multiplies its texture");
    statement.refuse("heading", "a shape is turned by yaw=");
    shape.solid = statement.yes_or_no("solid", true);
    const int flags = statement.whole("flags", 0, 0xffff, 0);
    shape.flags = static_cast<std::uint16_t>(statement.yes_or_no("climb", false) ? flags | climb_flag : flags);
    shape.material = statement.whole("material", 0, 255, shape.material);
    shape.area = statement.whole("area", 0, 255, shape.area);
    shape.tag = statement.text("tag").value_or("");
    // Each copy has its own.
    if (constexpr std::size_t longest_tag = 200; shape.tag.size() > longest_tag) {
        statement.error(fmt::format("a tag may be {} bytes long", longest_tag), "shorten it");
    }

    const int count = statement.whole("repeat", 1, static_cast<int>(most_shapes), 1);
    const Vec3 step = statement.vector("step", "x,y,z", {-size_range.high, size_range.high},
                                       count > 1 ? std::nullopt : std::optional(Vec3{}));
    if (statement.has("step") && !statement.has("repeat")) {
        statement.warning("step= does nothing without repeat=", "add repeat=N for N copies");
    }
    if (!statement.failed() && beyond_the_world(shape.at + step * static_cast<float>(count - 1))) {
        statement.error("the last copy is too far away",
                        fmt::format("keep coordinates within {} m", farthest_coordinate));
    }
    return {shape, count, step};
}

} // namespace tickyard::course
