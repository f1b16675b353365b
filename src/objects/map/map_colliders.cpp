// A level's cells and solid entities as colliders. Whole cells of one value are merged into rectangles.
#include "core/transformed.h"
#include "geometry/polygon.h"
#include "objects/map/map_state.h"
#include "objects/map/outline_boxes.h"
#include "sim/flat.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

constexpr std::size_t most_map_colliders = 2'000'000;

class ColliderBuilder {
public:
    explicit ColliderBuilder(const MapState& state) : state_(state) {}

    void add_cells(const tilemap::Layer& layer) {
        const tilemap::Grid& grid = layer.grid;
        std::vector<int> cells = state_.edits.cells_of(layer);
        const Rule* rule = nullptr;
        std::map<int, Rule> rules;
        const auto rule_for = [&](int cell) {
            const auto found = rules.find(cell);
            return found != rules.end() ? &found->second : &(rules[cell] = rule_of(layer, cell));
        };
        int last = 0;
        for (int index = 0; index < std::ssize(cells); ++index) {
            int& cell = cells[static_cast<std::size_t>(index)];
            if (cell == 0) {
                continue;
            }
            rule = cell == last ? rule : rule_for(cell);
            last = cell;
            cell = rule->fills_cell ? tilemap::value_of(cell) : 0;
            for (const Convex& box : rule->boxes) {
                const Vec2 corner =
                    grid.corner_of({grid.first.column + index % grid.columns, grid.first.row + index / grid.columns});
                add(box.moved(in_plane(corner)), rule->layers, rule->tag);
            }
        }
        for_each_rectangle(std::move(cells), grid.columns, [&](int value, int column, int row, int width, int height) {
            const tilemap::Cell first{grid.first.column + column, grid.first.row + row};
            rule = rule_for(value);
            add(flat_box(grid.corner_of(first), grid.corner_of({first.column + width, first.row + height})),
                rule->layers, rule->tag);
        });
    }

    void add_entity(const tilemap::Layer& layer, const tilemap::Entity& entity) {
        const std::uint64_t layers = layers_of(layer, entity.name, "", layer.solid || entity.solid);
        for (const tilemap::Outline& shape :
             layers != 0 ? std::span(entity.shapes) : std::span<const tilemap::Outline>()) {
            for (const Convex& box : boxes_of(shape)) {
                add(box, layers, {0, entity.name});
            }
        }
    }

    MapColliders finish() {
        result_.set.assign(colliders_);
        return std::move(result_);
    }

private:
    /// How cells of one value and one set of flags collide.
    struct Rule {
        std::uint64_t layers = 0;
        MapColliders::Tag tag;
        bool fills_cell = false;
        /// Otherwise. They are from the cell's corner.
        std::vector<Convex> boxes;
    };

    /// 0 for what nothing collides with.
    std::uint64_t layers_of(const tilemap::Layer& layer, const std::string& name, const std::string& number,
                            bool solid) const {
        const auto is_among = [&](const std::vector<std::string>& names) {
            return std::ranges::any_of(names, [&](const std::string& each) {
                // A layer's name stands for all of it, unless one of its own values is called that too.
                return each == name || each == number ||
                       (each == layer.name && std::ranges::count(*layer.kinds, each, &tilemap::CellKind::name) == 0);
            });
        };
        if (is_among(state_.one_way)) {
            return 1 | one_way_layer;
        }
        return is_among(state_.open) ? 1 : (solid || is_among(state_.solid.names) ? level_layers : 0);
    }

    Rule rule_of(const tilemap::Layer& layer, int cell) const {
        static const tilemap::CellKind unknown;
        const tilemap::CellKind& kind = layer.kind_of(cell) != nullptr ? *layer.kind_of(cell) : unknown;
        const bool shaped = kind.patch && !kind.shapes.empty();
        const int value = tilemap::value_of(cell);
        Rule rule{layers_of(layer, kind.name, std::to_string(value), layer.solid || kind.solid || shaped),
                  {value, kind.name}};
        if (rule.layers == 0 || value == 0) {
            return rule;
        }
        tilemap::Grid grid = layer.grid;
        grid.origin = {};
        grid.stagger_even = false;
        std::vector<tilemap::Outline> shapes{{grid.outline_of({})}};
        if (shaped) {
            const tilemap::Tile tile = tile_at(grid, {}, kind, static_cast<std::uint32_t>(cell));
            shapes = transformed(kind.shapes, [&](const tilemap::Outline& shape) { return placed_with(tile, shape); });
        }
        for (const tilemap::Outline& shape : shapes) {
            std::ranges::copy(boxes_of(shape), std::back_inserter(rule.boxes));
        }
        const std::vector<Vec2> square = tilemap::rectangle({}, grid.cell_size).points;
        rule.fills_cell = grid.shape == tilemap::Grid::Shape::orthogonal && shapes.size() == 1 && shapes[0].closed &&
                          rule.boxes.size() == 1 && std::ranges::is_permutation(shapes[0].points, square);
        rule.boxes.resize(rule.fills_cell ? 0 : rule.boxes.size());
        return rule;
    }

    void add(const Convex& box, std::uint64_t layers, MapColliders::Tag tag) {
        if (colliders_.size() == most_map_colliders) {
            throw Error(fmt::format("the map has more than {} shapes to collide with", most_map_colliders),
                        "split it, or give its tiles simpler shapes");
        }
        colliders_.push_back({std::ssize(colliders_), box, layers});
        result_.tags.push_back(tag);
    }

    const MapState& state_;
    std::vector<Collider> colliders_;
    MapColliders result_;
};

} // namespace

MapColliders build_colliders(const MapLevel& level, const MapState& state) {
    ColliderBuilder builder(state);
    auto entity = level.entities.begin();
    for (const tilemap::Layer& layer : level.source->layers) {
        if (!layer.cells.empty()) {
            builder.add_cells(layer);
        }
        for (const tilemap::Entity& source : layer.entities) {
            // One that has a template has its own collider, and may move.
            if (entity++->prototype->templates.empty()) {
                builder.add_entity(layer, source);
            }
        }
    }
    return builder.finish();
}

} // namespace tickyard::objects
