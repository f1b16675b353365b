#include "objects/map/map_view.h"

#include "core/function_ref.h"
#include "sim/flat.h"
#include "tickyard/core/maths.h"

#include <unordered_map>

namespace tickyard::objects {
namespace {

using tilemap::Tile;

/// What a tile whose picture is missing is drawn in, unless it stands for a cell.
constexpr Colour missing_tile{1, 1, 1, 0.12f};

/// What has been made of a level's entities, in their order. One that has gone is null.
std::vector<const Object*> scenery_objects(const MapLevel& level, const Store& store) {
    std::unordered_map<const Prototype*, std::size_t> places;
    for (std::size_t place = 0; place < level.entities.size(); ++place) {
        if (level.entities[place].scenery) {
            places[level.entities[place].prototype] = place;
        }
    }
    std::vector<const Object*> objects(level.entities.size());
    if (!places.empty()) {
        store.for_each([&](const Object& object) {
            if (const auto found = object.prototype->placed.empty() ? places.end() : places.find(object.prototype);
                found != places.end()) {
                objects[found->second] = &object;
            }
        });
    }
    return objects;
}

class LayerPainter {
public:
    LayerPainter(Scene& scene, const LoadedScripts& scripts, const ObjectState& state, const MapLevel& level,
                 std::size_t index)
        : scene_(scene), assets_(scripts.assets), state_(state), level_(level), index_(index),
          layer_(level.source->layers[index]), ready_(level.layers[index]) {
        const tilemap::Parallax& parallax = layer_.parallax;
        const Vec2 camera = flat(scene.camera.position);
        shift_ = {(camera.x - parallax.origin.x) * (1 - parallax.factor.x),
                  (camera.y - parallax.origin.y) * (1 - parallax.factor.y)};
        // With room for the picture to lag behind the camera between ticks.
        const Vec2 reach = scene.camera.pixels * (0.5f / scene.camera.zoom) + Vec2{32, 32};
        low_ = (camera - reach - shift_) * (1 / parallax.scale);
        high_ = (camera + reach - shift_) * (1 / parallax.scale);
    }

    void draw_tiles() {
        const bool pictured = !layer_.tiles.empty() && picture(layer_.tiles.front().patch);
        if (layer_.repeat_x || layer_.repeat_y) {
            std::ranges::for_each(layer_.tiles, [&](const Tile& tile) { add_repeated(tile); });
        } else if (pictured || layer_.cells.empty()) {
            add_loose_tiles();
        } else {
            for_each_cell(layer_, [&](tilemap::Cell cell, int value) { add_cell(cell, value); });
        }
    }

    void draw_scenery(std::span<const Object* const> objects) {
        const Store& store = state_.objects.store;
        std::vector<std::tuple<float, std::size_t, const Object*>> order;
        for (std::size_t index = 0; index < layer_.entities.size(); ++index) {
            const Object* object = objects[ready_.first_entity + index];
            if (object != nullptr &&
                (!object->has(Slot::sprite) ||
                 (store.flag(*object, Slot::sprite_visible) && store.number(*object, Slot::sprite_opacity) == 0))) {
                const float foot = store.world_pose(*object).position.y + layer_.entities[index].size.y / 2;
                order.emplace_back(layer_.sorts_by_y ? foot : 0, index, object);
            }
        }
        std::ranges::sort(order);
        for (const auto& [foot, index, object] : order) {
            add_entity(layer_.entities[index], store.world_pose(*object), index);
        }
    }

private:
    /// The sorts of thing that a layer numbers by themselves.
    enum class Part : std::uint8_t { cell, tile, entity };

    std::shared_ptr<const Image> picture(const tilemap::Patch& patch) const {
        return level_.pictures.empty() ? assets_.picture(level_.source->pictures[patch.picture].path)
                                       : level_.pictures[patch.picture];
    }

    /// Only what moves needs one, to be blended between ticks.
    std::uint64_t id_of(Part part, std::uint64_t number) const {
        constexpr std::uint64_t numbers = std::uint64_t{1} << 44;
        return part == Part::entity || layer_.parallax.moves()
                   ? (std::uint64_t{1} << 61) + (index_ % 4096 * 4 + static_cast<std::size_t>(part)) * numbers +
                         number % numbers
                   : 0;
    }

    bool may_show(Vec2 corner, Vec2 size) const {
        const Vec2 middle = corner + size * 0.5f;
        const float radius = (size.x + size.y) / 2;
        return middle.x + radius > low_.x && middle.x - radius < high_.x && middle.y + radius > low_.y &&
               middle.y - radius < high_.y;
    }

    void add(Panel panel) {
        const Colour tint = layer_.tint;
        panel.colour = {panel.colour.r * tint.r, panel.colour.g * tint.g, panel.colour.b * tint.b,
                        panel.colour.a * tint.a};
        if (panel.colour.a > 0 && may_show(panel.at.offset, panel.size)) {
            panel.at.offset = panel.at.offset * layer_.parallax.scale + shift_;
            panel.size = panel.size * layer_.parallax.scale;
            scene_.sprites.push_back(std::move(panel));
        }
    }

    void add(const Tile& tile, std::uint64_t id, Colour otherwise = missing_tile) {
        std::shared_ptr<const Image> image = picture(tile.patch);
        const Vec2 flip{tile.flip_x ? tile.patch.size.x : 0, tile.flip_y ? tile.patch.size.y : 0};
        Colour colour = image ? Colour{} : otherwise;
        colour.a *= tile.opacity;
        add({.at = {{}, tile.corner},
             .size = tile.size,
             .colour = colour,
             .angle = tile.angle,
             .image = std::move(image),
             .source = tile.patch.corner + flip,
             .source_size = tile.patch.size - flip * 2,
             .id = id});
    }

    /// The frame that a kind of cell shows now.
    void animate(Tile& tile, const tilemap::CellKind& kind) const {
        double period = 0;
        for (const tilemap::CellKind::Frame& frame : kind.animation) {
            period += frame.milliseconds;
        }
        // The clock is a sum of ticks, which can round to just short of a frame's end.
        double left = period > 0 ? std::fmod(state_.clock * 1000 + 1e-3, period) : 0;
        for (const tilemap::CellKind::Frame& frame : kind.animation) {
            tile.patch = frame.patch;
            left -= frame.milliseconds;
            if (left < 0) {
                return;
            }
        }
    }

    /// Each of a layer's that may be in sight, with what it holds now.
    void for_each_cell(const tilemap::Layer& layer, FunctionRef<void(tilemap::Cell, int)> visit) const {
        const Vec2 margin{ready_.overhang, ready_.overhang};
        for (const tilemap::Cell cell : layer.grid.cells_in(low_ - margin, high_ + margin)) {
            visit(cell, state_.map.edits.cell_at(layer, cell));
        }
    }

    void add_cell(tilemap::Cell cell, int value) {
        if (tilemap::value_of(value) == 0) {
            return;
        }
        const tilemap::CellKind* kind = layer_.kind_of(value);
        const Colour colour = colour_of(kind != nullptr ? kind->colour : Vec3{0.5f, 0.5f, 0.5f});
        const std::uint64_t id = id_of(Part::cell, *layer_.grid.index_of(cell));
        if (kind == nullptr || !kind->patch) {
            add({.at = {{}, layer_.grid.corner_of(cell)}, .size = layer_.grid.cell_size, .colour = colour, .id = id});
            return;
        }
        Tile tile = tile_at(layer_.grid, cell, *kind, static_cast<std::uint32_t>(value));
        animate(tile, *kind);
        add(tile, id, colour);
    }

    /// The editor's rules are not run again. A cell that has changed loses its tiles, and gets its value's usual one.
    void add_loose_tiles() {
        const tilemap::Layer* source = state_.map.edits.empty() ? nullptr : level_.grid_layer(layer_.made_from);
        const auto has_changed = [&](tilemap::Cell cell) {
            const std::optional<std::size_t> index = source->grid.index_of(cell);
            return index && source->cells[*index] != state_.map.edits.cell_at(*source, cell);
        };
        for (std::size_t index = 0; index < layer_.tiles.size(); ++index) {
            const Tile& tile = layer_.tiles[index];
            if (may_show(tile.corner, tile.size) &&
                (source == nullptr || !has_changed(source->grid.cell_at(tile.corner + tile.size * 0.5f)))) {
                add(tile, id_of(Part::tile, index));
            }
        }
        if (source == nullptr) {
            return;
        }
        for_each_cell(*source, [&](tilemap::Cell cell, int value) {
            if (!has_changed(cell)) {
                return;
            }
            if (const auto usual = ready_.usual_tiles.find(value); usual != ready_.usual_tiles.end()) {
                add({usual->second, source->grid.corner_of(cell), source->grid.cell_size},
                    id_of(Part::cell, *source->grid.index_of(cell)));
            } else if (source == &layer_) {
                add_cell(cell, value);
            }
        });
    }

    void add_repeated(const Tile& tile) {
        // A picture of one pixel must not take a million copies.
        constexpr float most_copies = 500;
        const auto copies = [&](bool repeats, float Vec2::* axis) {
            const auto copy_at = [&](Vec2 point) {
                return std::floor((point.*axis - tile.corner.*axis) / tile.size.*axis);
            };
            const float first = repeats ? std::clamp(copy_at(low_), -1e9f, 1e9f) : 0;
            return std::pair(static_cast<int>(first),
                             static_cast<int>(repeats ? std::clamp(copy_at(high_), first, first + most_copies) : 0));
        };
        const auto [left, right] = copies(layer_.repeat_x, &Vec2::x);
        const auto [top, bottom] = copies(layer_.repeat_y, &Vec2::y);
        for (int row = top; row <= bottom; ++row) {
            for (int column = left; column <= right; ++column) {
                Tile copy = tile;
                copy.corner =
                    tile.corner + Vec2{static_cast<float>(column) * tile.size.x, static_cast<float>(row) * tile.size.y};
                add(copy,
                    id_of(Part::tile, (static_cast<std::uint64_t>(row) << 22) + static_cast<std::uint64_t>(column)));
            }
        }
    }

    void add_entity(const tilemap::Entity& entity, const Pose& pose, std::uint64_t index) {
        const Vec2 centre = flat(pose.position);
        const float angle = pose.rotation.w != 1 ? heading_of(pose.rotation * Vec3{0, 1, 0}) : 0;
        std::uint64_t number = index << 20;
        if (entity.tiles.empty() || !picture(entity.tiles.front().patch)) {
            for (const bool is_rim : {false, true}) {
                add({.at = {{}, centre - entity.size * 0.5f},
                     .size = entity.size,
                     .colour = is_rim ? entity.rim : entity.fill,
                     .corner_radius = entity.round ? std::min(entity.size.x, entity.size.y) / 2 : 0,
                     .angle = angle,
                     .id = id_of(Part::entity, number++),
                     .outline = is_rim ? 1.0f : 0});
            }
            return;
        }
        for (Tile tile : entity.tiles) {
            tile.corner = centre + tilemap::rotated(tile.corner + tile.size * 0.5f, angle) - tile.size * 0.5f;
            tile.angle += angle;
            if (const tilemap::CellKind* kind = layer_.kind_of(entity.value)) {
                animate(tile, *kind);
            }
            add(tile, id_of(Part::entity, number++));
        }
    }

    Scene& scene_;
    const AssetCache& assets_;
    const ObjectState& state_;
    const MapLevel& level_;
    std::size_t index_;
    const tilemap::Layer& layer_;
    const MapLevel::Layer& ready_;
    /// What parallax moves it by.
    Vec2 shift_;
    /// The part of the layer that is in sight.
    Vec2 low_;
    Vec2 high_;
};

} // namespace

void draw_map(Scene& scene, const LoadedScripts& scripts, const ObjectState& state, MapSide side) {
    const MapLevel* level = scripts.is_flat() ? scripts.maps.find(state.map) : nullptr;
    if (level == nullptr) {
        return;
    }
    const std::size_t first = side == MapSide::behind ? 0 : level->layers_behind;
    const std::size_t end = side == MapSide::behind ? level->layers_behind : level->layers.size();
    std::vector<const Object*> objects;
    for (std::size_t index = first; index < end; ++index) {
        if (const tilemap::Layer& layer = level->source->layers[index]; layer.visible) {
            if (objects.empty() && !layer.entities.empty()) {
                objects = scenery_objects(*level, state.objects.store);
            }
            LayerPainter painter(scene, scripts, state, *level, index);
            painter.draw_tiles();
            painter.draw_scenery(objects);
        }
    }
}

} // namespace tickyard::objects
