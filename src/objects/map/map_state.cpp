#include "objects/map/map_state.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

constexpr std::size_t most_cell_edits = 1'000'000;

tilemap::Level level_from(const MapPlan& plan) {
    const Vec2 cell = Vec2{1, 1} * static_cast<float>(plan.cell_size);
    tilemap::CellKinds kinds;
    for (const MapPlan::Tile& tile : plan.tiles) {
        kinds.push_back({.value = static_cast<int>(kinds.size()) + 1,
                         .name = tile.name,
                         .colour = tile.colour,
                         .patch = tile.source ? std::optional(tilemap::Patch{0, *tile.source, cell}) : std::nullopt,
                         .solid = tile.solid});
    }
    const tilemap::Grid grid{
        .cell_size = cell, .columns = plan.columns, .rows = static_cast<int>(plan.cells.size()) / plan.columns};
    tilemap::Level level{.size = grid.bounds().second, .pictures = {{plan.image}}};
    level.layers.push_back({.id = 1,
                            .name = "tiles",
                            .grid = grid,
                            .cells = plan.cells,
                            .kinds = std::make_shared<tilemap::CellKinds>(std::move(kinds))});
    return level;
}

} // namespace

int CellEdits::cell_at(const tilemap::Layer& layer, tilemap::Cell cell) const {
    const std::array<std::int32_t, 3> key{layer.id, cell.row, cell.column};
    const Edit* edit = edits_.first_from(key);
    return edit != nullptr && edit->key() == key ? edit->value : layer.cells[*layer.grid.index_of(cell)];
}

void CellEdits::set(const tilemap::Layer& layer, tilemap::Cell cell, int value) {
    if (cell_at(layer, cell) == value) {
        return;
    }
    const Edit edit{layer.id, cell.row, cell.column, value};
    if (value == layer.cells[*layer.grid.index_of(cell)]) {
        edits_.take(edit.key(), Edit{layer.id, cell.row, cell.column + 1}.key());
    } else if (edits_.size() < most_cell_edits) {
        edits_.put(edit);
    } else {
        throw Error(fmt::format("more than {} cells of the map have been changed", most_cell_edits),
                    "give MakeMap its rows, and then set only what changes");
    }
    hash_ = empty() ? 0 : hash_of(edits_);
}

std::vector<int> CellEdits::cells_of(const tilemap::Layer& layer) const {
    std::vector<int> cells = layer.cells;
    edits_.for_each([&](const Edit& edit) {
        // The file may have been edited since.
        if (const auto index = edit.layer == layer.id ? layer.grid.index_of({edit.column, edit.row}) : std::nullopt) {
            cells[*index] = edit.value;
        }
    });
    return cells;
}

std::size_t CellEdits::unshared_bytes(const CellEdits* earlier) const {
    return edits_.unshared_bytes(earlier != nullptr ? &earlier->edits_ : nullptr);
}

Value CellEdits::to_value() const {
    return edits_.to_value();
}

void CellEdits::read(const Value& value) {
    edits_.read(value);
    hash_ = empty() ? 0 : hash_of(edits_);
}

void CellEdits::hash_into(Hasher& hasher) const {
    if (!empty()) {
        hasher.add(hash_);
    }
}

struct MadeMap::Built {
    explicit Built(MapPlan given) : plan(std::move(given)) {}

    MapPlan plan;
    Hash hash = hash_of(plan);
    tilemap::Level source = level_from(plan);
    MapLevel level{source};
};

MadeMap::MadeMap(MapPlan plan) {
    const std::int64_t count = std::ssize(plan.cells);
    if (plan.columns < 1 || plan.columns > MapPlan::largest_side || count == 0 || count % plan.columns != 0 ||
        count / plan.columns > MapPlan::largest_side || plan.cell_size < 1 || plan.cell_size > 8192 ||
        !is_in_safe_range(plan)) {
        throw Error(" is not a map");
    }
    built_ = std::make_shared<Built>(std::move(plan));
}

const MapLevel* MadeMap::level() const {
    return built_ ? &built_->level : nullptr;
}

Value MadeMap::to_value() const {
    return built_ ? tickyard::to_value(built_->plan) : Value();
}

void MadeMap::read(const Value& value) {
    std::optional<MapPlan> plan;
    detail::read(value, plan);
    *this = plan ? MadeMap(std::move(*plan)) : MadeMap();
}

void MadeMap::hash_into(Hasher& hasher) const {
    if (built_) {
        hasher.add(built_->hash);
    }
}

Value OptionalNames::to_value() const {
    return tickyard::to_value(names);
}

void OptionalNames::read(const Value& value) {
    detail::read(value, names);
}

void OptionalNames::hash_into(Hasher& hasher) const {
    if (!names.empty()) {
        tickyard::hash_into(hasher, names);
    }
}

} // namespace tickyard::objects
