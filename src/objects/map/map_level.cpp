#include "objects/map/map_level.h"

#include "objects/map/map_state.h"

namespace tickyard::objects {
namespace {

float overhang_of(const tilemap::CellKinds& kinds) {
    float most = 0;
    for (const tilemap::CellKind& kind : kinds) {
        most = std::max(most, kind.patch ? length(kind.patch->size) + length(kind.offset) : 0);
    }
    return most;
}

/// A layer that only decorates some of a value's cells, as with shadows, has none for that value.
std::map<int, tilemap::Patch> usual_tiles_of(const tilemap::Layer& layer, const tilemap::Layer& cells) {
    struct Tally {
        std::int64_t cells = 0;
        std::int64_t tiles = 0;
        std::int64_t most = 0;
        tilemap::Patch patch;
    };
    std::map<int, Tally> by_value;
    for (const int value : cells.cells) {
        ++by_value[value].cells;
    }
    std::map<std::tuple<int, float, float>, std::int64_t> counts;
    for (const tilemap::Tile& tile : layer.tiles) {
        if (const auto index = cells.grid.index_of(cells.grid.cell_at(tile.corner + tile.size * 0.5f))) {
            const int value = cells.cells[*index];
            Tally& tally = by_value[value];
            ++tally.tiles;
            if (const std::int64_t count = ++counts[{value, tile.patch.corner.x, tile.patch.corner.y}];
                count > tally.most) {
                tally.most = count;
                tally.patch = tile.patch;
            }
        }
    }
    std::map<int, tilemap::Patch> usual;
    for (const auto& [value, tally] : by_value) {
        if (4 * tally.tiles >= 3 * tally.cells) {
            usual[value] = tally.patch;
        }
    }
    return usual;
}

} // namespace

MapLevel::MapLevel(const tilemap::Level& level) : source(&level), layers_behind(level.layers.size()) {
    const tilemap::Layer* below = nullptr;
    for (const tilemap::Layer& layer : level.layers) {
        const bool same_kinds = below != nullptr && below->kinds == layer.kinds;
        Layer ready{.overhang = same_kinds ? layers.back().overhang : overhang_of(*layer.kinds)};
        if (const tilemap::Layer* cells = layer.tiles.empty() ? nullptr : grid_layer(layer.made_from)) {
            ready.usual_tiles = usual_tiles_of(layer, *cells);
        }
        if (!layer.cells.empty()) {
            const auto side = static_cast<int>(std::min(layer.grid.cell_size.x, layer.grid.cell_size.y));
            cell_size = cell_size == 0 ? side : std::min(cell_size, side);
        }
        layers.push_back(std::move(ready));
        below = &layer;
    }
}

const tilemap::Layer* MapLevel::grid_layer(int id) const {
    const auto found = std::ranges::find(source->layers, id, &tilemap::Layer::id);
    return found != source->layers.end() && !found->cells.empty() ? &*found : nullptr;
}

std::shared_ptr<const MapColliders> MapLevel::colliders(const MapState& state) const {
    constexpr std::size_t most_kept = 4;
    const Hash key = hash_of(state);
    const std::lock_guard lock(mutex_);
    auto found = std::ranges::find_if(colliders_, [&](const auto& each) { return each.first == key; });
    if (found == colliders_.end()) {
        auto built = std::make_shared<const MapColliders>(build_colliders(*this, state));
        colliders_.resize(std::min(colliders_.size(), most_kept - 1));
        found = colliders_.emplace(colliders_.end(), key, std::move(built));
    }
    std::rotate(colliders_.begin(), found, found + 1);
    return colliders_.front().second;
}

} // namespace tickyard::objects
