#include "course/layout/shape_reader.h"

#include "core/suggest.h"
#include "core/text.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

#include <ranges>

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

int texture_named(const std::optional<std::string>& name, Statement& statement, const std::vector<Texture>& textures) {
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

void read_size(Statement& statement, Shape& shape) {
    if (shape.kind == ShapeKind::ramp) {
        read_ramp(statement, shape);
    } else if (shape.kind == ShapeKind::stairs) {
        read_stairs(statement, shape);
    } else if (is_round(shape.kind)) {
        read_round(statement, shape);
    } else {
        shape.size = statement.vector("size", "width,depth,height", size_range);
    }
    if (std::max({shape.size.x, shape.size.y, shape.size.z}) > size_range.high) {
        statement.error("this shape is too large", fmt::format("keep each side within {} m", size_range.high));
    }
}

/// Applies the arguments that any shape takes to all that a line makes.
void read_style(Statement& statement, const std::vector<Texture>& textures, std::span<Shape> shapes) {
    const int texture = texture_named(statement.text("texture"), statement, textures);
    const float uv = statement.number("uv", {0.0001f, 1000}, 1);
    const Vec3 tint = statement.vector("tint", "r,g,b", {0, 2}, Vec3{1, 1, 1});
    statement.refuse("colour", "a shape's colour is tint=r,g,b, which multiplies its texture");
    const bool glow = statement.yes_or_no("glow", false);
    const bool solid = statement.yes_or_no("solid", true);
    const std::optional<bool> shadow =
        statement.has("shadow") ? std::optional(statement.yes_or_no("shadow", true)) : std::nullopt;
    const int flags = statement.whole("flags", 0, 0xffff, 0) | (statement.yes_or_no("climb", false) ? climb_flag : 0);
    const int material = statement.whole("material", 0, 255, concrete_material);
    const int area = statement.whole("area", 0, 255, 1);
    const std::string tag = statement.text("tag").value_or("");
    // Each copy has its own.
    if (constexpr std::size_t longest_tag = 200; tag.size() > longest_tag) {
        statement.error(fmt::format("a tag may be {} bytes long", longest_tag), "shorten it");
    }
    for (Shape& shape : shapes) {
        shape.texture = texture;
        shape.uv = uv;
        shape.tint = shape.tint * tint;
        shape.glow = glow;
        shape.solid = shape.solid && solid;
        shape.shadow = shadow;
        shape.flags = static_cast<std::uint16_t>(shape.flags | flags);
        shape.material = material;
        shape.area = area;
        shape.tag = shape.tag.empty() ? tag : shape.tag;
        shape.line = statement.line();
    }
}

Row read_row(Statement& statement, bool needs_place) {
    Row row{{statement.vector("at", "x,y,z", coordinate_range, needs_place ? std::nullopt : std::optional(Vec3{})),
             statement.number("yaw", angle_range, 0), statement.number("pitch", angle_range, 0),
             statement.number("roll", angle_range, 0)}};
    statement.refuse("heading", "a shape is turned by yaw=");
    row.count = statement.whole("repeat", 1, static_cast<int>(most_shapes), 1);
    row.turn = statement.number("turn", angle_range, 0);
    row.about = statement.vector("about", "x,y,z", coordinate_range, row.first.at);
    row.step = statement.vector("step", "x,y,z", {-size_range.high, size_range.high},
                                row.count > 1 && !statement.has("turn") ? std::nullopt : std::optional(Vec3{}));
    for (const char* key : {"step", "turn", "about"}) {
        if (statement.has(key) && !statement.has("repeat")) {
            statement.warning(fmt::format("{}= does nothing without repeat=", key), "add repeat=N for N copies");
        }
    }
    if (!statement.failed() && beyond_the_world(row.copy(row.count - 1).at)) {
        statement.error("the last copy is too far away",
                        fmt::format("keep coordinates within {} m", farthest_coordinate));
    }
    return row;
}

/// Its size is that of the inside. It replaces whatever was where it stands, so two rooms share one wall.
void read_room(Statement& statement, const std::vector<Texture>& textures, Building& room) {
    const Vec3 inside = statement.vector("size", "width,depth,height", size_range);
    const float wall = statement.number("wall", {0.01f, 100}, 0.3f);
    const Vec3 outside = inside + Vec3{2 * wall, 2 * wall, 0};
    std::vector<Shape>& shapes = room.content.shapes;
    for (const float side : {-0.5f, 0.5f}) {
        shapes.push_back({.at = {side * (inside.x + wall), 0, 0}, .size = {wall, outside.y, inside.z}});
        shapes.push_back({.at = {0, side * (inside.y + wall), 0}, .size = {inside.x, wall, inside.z}});
    }
    read_style(statement, textures, shapes);
    room.cut = Shape{.size = outside};
    for (const auto& [key, z] : {std::pair("floor", -wall), {"ceiling", inside.z}}) {
        const std::optional<std::string> value = statement.text(key);
        const std::optional<bool> wanted = value ? parse_yes_or_no(*value) : true;
        if (wanted == false) {
            continue;
        }
        Shape slab = shapes.front();
        slab.at = up * z;
        slab.size = level(outside) + up * wall;
        slab.texture = wanted ? slab.texture : texture_named(value, statement, textures);
        shapes.push_back(std::move(slab));
        room.cut->at.z = std::min(room.cut->at.z, z);
        room.cut->size.z += wall;
    }
}

Lamp read_lamp(Statement& statement) {
    const bool is_spot = statement.has("angle") || statement.has("direction");
    const Vec3 colour = statement.vector("colour", "r,g,b", {0, 4}, Vec3{1, 0.9f, 0.75f});
    const Light light{.colour = colour * statement.number("brightness", {0, 100}, 1),
                      .range = statement.number("range", {0.1f, 1000}, 10),
                      .angle = statement.number("angle", {1, 360}, is_spot ? 60 : 360),
                      .direction = normalised(statement.vector("direction", "x,y,z", coordinate_range, down))};
    if (light.direction == Vec3{}) {
        statement.error("direction= points nowhere", "give the way the light travels: 0,0,-1 is straight down");
    }
    return {light, statement.number("radius", {0, 10}, 0.1f), statement.line()};
}

Prefab read_part(Statement& statement, const Prefabs& parts) {
    const std::string name = statement.word();
    if (const auto found = parts.find(name); found != parts.end()) {
        return *found->second;
    }
    statement.error(name.empty() ? "the part's name is missing" : fmt::format("there is no part '{}'", name),
                    fmt::format("{}a part must have its 'define' and 'end' above this line",
                                parts.empty() ? "" : suggest(name, std::views::keys(parts)) + ". Note that "));
    return {};
}

Vec3 read_scale(Statement& statement) {
    if (statement.keyword() == "terrain") {
        return statement.vector("size", "width,depth,height", size_range);
    }
    if (statement.keyword() == "map") {
        return Vec3{1, 1, 1} / statement.number("scale", {1, 10'000}, 32);
    }
    constexpr Range range{0.0001f, 10'000};
    return statement.text("scale").value_or("").find(',') != std::string::npos
               ? statement.vector("scale", "x,y,z", range)
               : Vec3{1, 1, 1} * statement.number("scale", range, 1);
}

Prefab read_import(Statement& statement, FunctionRef<std::shared_ptr<const Prefab>(const Import&)> import) {
    const std::string& keyword = statement.keyword();
    const Import wanted{keyword, statement.word(), keyword == "terrain" ? statement.whole("cells", 1, 1024, 512) : 0};
    const Vec3 scale = read_scale(statement);
    if (keyword == "mesh") {
        statement.refuse("texture", "a mesh has the textures of its own materials; tint= colours it");
    }
    if (wanted.file.empty()) {
        statement.error(fmt::format("the {}'s file is missing", keyword),
                        fmt::format("write it after '{}', in quotes if it has spaces", keyword));
    }
    const std::shared_ptr<const Prefab> read = statement.failed() ? nullptr : import(wanted);
    Prefab content = read ? scaled(*read, scale) : Prefab{};
    if (const Bounds all = content.bounds(); beyond_the_world(all.low / 2) || beyond_the_world(all.high / 2)) {
        statement.error("this is too large", fmt::format("keep it within {} m of its origin", size_range.high));
    }
    const auto give_line = [&](auto& each) { each.line = statement.line(); };
    std::ranges::for_each(content.lamps, give_line);
    std::ranges::for_each(content.spawns, give_line);
    std::ranges::for_each(content.goals, give_line);
    return content;
}

} // namespace

Frame Row::copy(int index) const {
    const auto times = static_cast<float>(index);
    Frame frame = first;
    if (turn != 0) {
        frame.at = about + turned(first.at - about, sin_cos(turn * times));
        frame.yaw += turn * times;
    }
    frame.at += step * times;
    return frame;
}

std::string Import::key() const {
    return fmt::format("{} {} {}", keyword, cells, file);
}

Building read_building(Statement& statement, const Layout& layout,
                       FunctionRef<std::shared_ptr<const Prefab>(const Import&)> import) {
    const std::string& keyword = statement.keyword();
    const bool is_import = keyword == "mesh" || keyword == "map" || keyword == "terrain";
    Building made{read_row(statement, !is_import)};
    if (keyword == "cut") {
        read_size(statement, made.cut.emplace());
    } else if (keyword == "room") {
        read_room(statement, layout.textures, made);
    } else if (keyword == "lamp") {
        made.content.lamps.push_back(read_lamp(statement));
    } else if (keyword == "place") {
        made.content = read_part(statement, layout.parts);
    } else {
        if (is_import) {
            made.content = read_import(statement, import);
        } else {
            read_size(statement, made.content.shapes.emplace_back(Shape{*enum_named<ShapeKind>(keyword)}));
        }
        read_style(statement, layout.textures, made.content.shapes);
    }
    return made;
}

} // namespace tickyard::course
