#include "objects/map/maps.h"

#include "core/text.h"
#include "geometry/polygon.h"
#include "objects/space/space.h"

#include <fmt/core.h>

#include <set>

namespace tickyard::objects {
namespace {

void add_blocks(const ldtk::Layer& layer, std::vector<MapLevel::Block>& blocks) {
    for_each_rectangle(layer.cells, layer.columns, [&](int value, int column, int row, int width, int height) {
        const Vector half =
            Vector{static_cast<double>(width), static_cast<double>(height), 0} * (layer.cell_size / 2.0);
        const Vector corner = Vector{static_cast<double>(column), static_cast<double>(row), 0} * layer.cell_size +
                              Vector{layer.corner.x, layer.corner.y, 0};
        const ldtk::CellKind* kind = layer.kind_of(value);
        blocks.push_back(
            {*shape_from(half, {}, {}, {(corner + half).narrow()}, true), value, kind != nullptr ? kind->name : ""});
    });
}

class Builder {
public:
    Builder(Files& files, const std::string& name, Catalogue& catalogue, AssetCache& assets, Diagnostics& diagnostics)
        : files_(files), name_(name), catalogue_(catalogue), assets_(assets), diagnostics_(diagnostics) {}

    void build(const ldtk::Level& source, MapLevel& level) {
        level.source = &source;
        if (const auto image = source.backdrop ? picture(source.backdrop->patch.image) : nullptr) {
            const ldtk::Backdrop& backdrop = *source.backdrop;
            level.behind.push_back({.at = {{}, backdrop.corner},
                                    .size = backdrop.size,
                                    .image = image,
                                    .source = backdrop.patch.corner,
                                    .source_size = backdrop.patch.size});
        }
        const auto top =
            std::ranges::find(source.layers.rbegin(), source.layers.rend(), true, &ldtk::Layer::holds_entities);
        for (const ldtk::Layer& layer : source.layers) {
            const std::size_t first = level.blocks.size();
            add_blocks(layer, level.blocks);
            if (!layer.cells.empty()) {
                level.cell_size = level.cell_size == 0 ? layer.cell_size : std::min(level.cell_size, layer.cell_size);
            }
            if (layer.visible) {
                paint(layer, std::span(level.blocks).subspan(first),
                      top != source.layers.rend() && &layer > &*top ? level.in_front : level.behind);
            }
            for (const ldtk::Entity& entity : layer.entities) {
                level.entities.push_back({&entity, &prototype_of(entity)});
            }
        }
    }

private:
    /// Null if it is missing, or is nothing that can be read.
    std::shared_ptr<const Image> picture(const std::string& path) {
        const Place place{files_.display_name(name_)};
        if (lower_case(path).ends_with(".png") && !path.starts_with("..") && !path.starts_with('/')) {
            assets_.load(files_, path, place, diagnostics_);
        } else if (!path.empty() && refused_.insert(path).second) {
            diagnostics_.warning(place, fmt::format("cannot use '{}', so plain colours stand in for it", path),
                                 "it must be a PNG, inside the game's folder");
        }
        return assets_.picture(path);
    }

    void paint(const ldtk::Layer& layer, std::span<const MapLevel::Block> blocks, std::vector<Panel>& panels) {
        const std::shared_ptr<const Image> image = layer.tiles.empty() ? nullptr : picture(layer.image);
        for (const MapLevel::Block& block : image ? blocks.first(0) : blocks) {
            const Vec3 colour =
                layer.kind_of(block.value) != nullptr ? layer.kind_of(block.value)->colour : Vec3{0.5f, 0.5f, 0.5f};
            const Bounds box = block.shape.bounds();
            panels.push_back({{{}, {box.low.x, box.low.y}},
                              {box.size().x, box.size().y},
                              {colour.x, colour.y, colour.z, layer.opacity}});
        }
        const auto side = static_cast<float>(layer.tile_size);
        for (const ldtk::Tile& tile :
             image || blocks.empty() ? std::span(layer.tiles) : std::span<const ldtk::Tile>()) {
            const Vec2 flip{tile.flip_x ? side : 0, tile.flip_y ? side : 0};
            panels.push_back({.at = {{}, tile.corner},
                              .size = {side, side},
                              .colour = {1, 1, 1, layer.opacity * tile.opacity * (image ? 1 : 0.12f)},
                              .image = image,
                              .source = tile.source + flip,
                              .source_size = Vec2{side, side} - flip * 2});
        }
    }

    const Prototype& prototype_of(const ldtk::Entity& entity) {
        const std::string kind = catalogue_.template_like(entity.name);
        const Prototype& base = catalogue_.template_named(kind);
        const Vector size{entity.size.x, entity.size.y, 0};
        std::vector<Setting> settings{{Slot::posori, "", true},
                                      {Slot::position, "", Vector{entity.corner.x, entity.corner.y, 0} + size * 0.5}};
        std::ranges::move(generics_of(entity, size), std::back_inserter(settings));
        if (!base.has_shape()) {
            settings.push_back({Slot::box, "", size * 0.5});
        }
        if (kind.empty()) {
            const bool pictured = entity.tile && picture(entity.tile->image);
            settings.insert(settings.end(), {{Slot::sprite, "", true},
                                             {Slot::sprite_size, "", size},
                                             {Slot::sprite_tint, "", pictured ? Vec3{1, 1, 1} : entity.colour}});
            if (pictured) {
                settings.insert(settings.end(),
                                {{Slot::image, "", entity.tile->image},
                                 {Slot::sheet_corner, "", Vector{entity.tile->corner.x, entity.tile->corner.y, 0}},
                                 {Slot::frame_size, "", Vector{entity.tile->size.x, entity.tile->size.y, 0}}});
            }
        }
        return catalogue_.add_placed(fmt::format("{}/{}", name_, entity.iid), base.template_name(), settings, false);
    }

    Files& files_;
    const std::string& name_;
    Catalogue& catalogue_;
    AssetCache& assets_;
    Diagnostics& diagnostics_;
    std::set<std::string> refused_;
};

bool is_among(const MapLevel::Block& block, std::span<const std::string> kinds) {
    return std::ranges::any_of(
        kinds, [&](const std::string& kind) { return kind == block.name || kind == std::to_string(block.value); });
}

} // namespace

const ColliderSet& MapLevel::colliders(const MapChoice& choice) const {
    const std::lock_guard lock(mutex_);
    const auto [entry, added] = colliders_.try_emplace({choice.open, choice.one_way});
    if (added) {
        std::vector<Collider> all;
        for (const Block& block : blocks) {
            const std::uint64_t layers = is_among(block, choice.one_way)
                                             ? 1 | one_way_layer
                                             : (is_among(block, choice.open) ? 1 : 1 | solid_layer | fixture_layer);
            all.push_back({std::ssize(all), block.shape, layers});
        }
        entry->second.assign(all);
    }
    return entry->second;
}

void Maps::load(Files& files, const std::string& name, const Place& named_at, Catalogue& catalogue, AssetCache& assets,
                Diagnostics& diagnostics) {
    if (maps_.contains(name)) {
        return;
    }
    try {
        ldtk::Project project = ldtk::read_project(files, name);
        Map& map = maps_[name];
        map.project = std::move(project);
        Builder builder(files, name, catalogue, assets, diagnostics);
        for (const ldtk::Level& level : map.project.levels) {
            builder.build(level, map.levels[&level]);
        }
    } catch (const Error& error) {
        diagnostics.error(error, named_at);
    }
}

const ldtk::Project& Maps::project(std::string_view file) const {
    const auto found = maps_.find(file);
    if (found == maps_.end()) {
        throw Error(fmt::format("the map '{}' was not loaded", file),
                    "write its whole name in a script, ending in .ldtk");
    }
    return found->second.project;
}

const MapLevel& Maps::level(std::string_view file, std::string_view name) const {
    const ldtk::Level& source = project(file).level(name);
    return maps_.find(file)->second.levels.at(&source);
}

const MapLevel* Maps::find(const MapChoice& choice) const {
    try {
        return choice.file.empty() ? nullptr : &level(choice.file, choice.level);
    } catch (const Error&) {
        return nullptr;
    }
}

Value::List Maps::describe() const {
    Value::List all;
    for (const auto& [name, map] : maps_) {
        std::ranges::move(describe_levels(map.project), std::back_inserter(all));
    }
    return all;
}

} // namespace tickyard::objects
