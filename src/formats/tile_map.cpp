#include "formats/tile_map.h"

#include "core/suggest.h"
#include "tickyard/core/error.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::tilemap {

const CellKind* Layer::kind_of(int cell) const {
    const auto found = std::ranges::lower_bound(*kinds, value_of(cell), {}, &CellKind::value);
    return found != kinds->end() && found->value == value_of(cell) ? &*found : nullptr;
}

std::size_t Level::add_picture(const Picture& picture) {
    const auto index = static_cast<std::size_t>(std::ranges::find(pictures, picture) - pictures.begin());
    if (index == pictures.size()) {
        constexpr std::size_t most_pictures = 10'000;
        if (index == most_pictures) {
            throw Error(fmt::format("a level has more than {} pictures", most_pictures), "join them into sheets");
        }
        pictures.push_back(picture);
    }
    return index;
}

const Level& Project::level(std::string_view name) const {
    const auto found = std::ranges::find_if(levels, [&](const Level& each) {
        return name.empty() || each.name == name || each.world + "/" + each.name == name;
    });
    if (found == levels.end()) {
        throw Error(fmt::format("the map has no level '{}'", name), suggest(name, levels));
    }
    return *found;
}

Tile tile_at(const Grid& grid, Cell cell, const CellKind& kind, std::uint32_t flags) {
    const Vec2 size = kind.fills_cell ? grid.cell_size : kind.patch->size;
    return tile_in(grid.corner_of(cell) + Vec2{0, grid.cell_size.y - size.y}, size, kind, flags,
                   grid.shape == Grid::Shape::hexagonal);
}

Tile tile_in(Vec2 corner, Vec2 size, const CellKind& kind, std::uint32_t flags, bool hexagonal) {
    const Patch& patch = *kind.patch;
    Vec2 scale{size.x / patch.size.x, size.y / patch.size.y};
    Tile tile{patch, corner, size, (flags & flipped_x) != 0, (flags & flipped_y) != 0};
    if (kind.keeps_aspect) {
        scale.x = scale.y = std::min(scale.x, scale.y);
        tile.size = patch.size * scale.x;
    }
    tile.corner = corner + (size - tile.size) * 0.5f + Vec2{kind.offset.x * scale.x, kind.offset.y * scale.y};
    if (hexagonal) {
        tile.angle = ((flags & flipped_diagonally) != 0 ? 60.0f : 0) + ((flags & turned_120) != 0 ? 120.0f : 0);
    } else if ((flags & flipped_diagonally) != 0) {
        tile.angle = 90;
        tile.flip_x = (flags & flipped_y) != 0;
        tile.flip_y = (flags & flipped_x) == 0;
        // Its bottom left stays where it was.
        tile.corner = tile.corner + Vec2{1, 1} * ((size.y - size.x) / 2);
    }
    return tile;
}

Outline placed_with(const Tile& tile, Outline shape) {
    const Vec2 scale{(tile.flip_x ? -tile.size.x : tile.size.x) / tile.patch.size.x,
                     (tile.flip_y ? -tile.size.y : tile.size.y) / tile.patch.size.y};
    for (Vec2& point : shape.points) {
        const Vec2 arm = point - tile.patch.size * 0.5f;
        point = tile.corner + tile.size * 0.5f + rotated({arm.x * scale.x, arm.y * scale.y}, tile.angle);
    }
    return shape;
}

Outline rectangle(Vec2 corner, Vec2 size) {
    return {{corner, corner + Vec2{size.x, 0}, corner + size, corner + Vec2{0, size.y}}};
}

Vec2 rotated(Vec2 point, float degrees) {
    if (degrees == 0) {
        return point;
    }
    const Vec3 result = turned(Vec3{point.x, point.y, 0}, sin_cos(degrees));
    return {result.x, result.y};
}

Value::List describe_levels(const Project& project) {
    Value::List list;
    for (const Level& level : project.levels) {
        std::int64_t cells = 0;
        std::int64_t entities = 0;
        for (const Layer& layer : level.layers) {
            cells += std::ssize(layer.cells) - std::ranges::count(layer.cells, 0);
            entities += std::ssize(layer.entities);
        }
        list.emplace_back(Value::Map{{"name", level.name},
                                     {"width", std::llround(level.size.x)},
                                     {"height", std::llround(level.size.y)},
                                     {"cells", cells},
                                     {"entities", entities}});
    }
    return list;
}

} // namespace tickyard::tilemap
