// A map's entities as objects.
#include "core/text.h"
#include "core/transformed.h"
#include "objects/map/maps.h"
#include "objects/model/data_value.h"
#include "sim/flat.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

Data value_data(const Value& value, tilemap::Field::Kind kind) {
    if (const auto* list = value.as<Value::List>()) {
        return Table{
            transformed(*list, [&](const Value& item) { return item.is_null() ? false : value_data(item, kind); })};
    }
    if (const auto* map = value.as<Value::Map>()) {
        if (kind == tilemap::Field::Kind::point) {
            return Vector{value.child("x")->number(), value.child("y")->number(), 0};
        }
        return record(transformed(*map, [](const auto& each) {
            return Entry(each.first, value_data(each.second, tilemap::Field::Kind::plain));
        }));
    }
    return from_saved_form(value);
}

/// Its own name or its field `name`; or, for the only one of its kind, that kind in lower case.
std::string name_for(const tilemap::Entity& entity, bool alone) {
    const auto field =
        std::ranges::find(entity.fields, "name", [](const tilemap::Field& each) { return lower_case(each.name); });
    const std::string given =
        entity.label.empty() && field != entity.fields.end() ? field_data(*field).string() : entity.label;
    return given.empty() && alone ? lower_case(entity.name) : given;
}

Data with_ids(const Data& references, const std::map<std::string, Id, std::less<>>& ids) {
    if (const auto* table = references.as<Table>()) {
        return Table{transformed(table->list, [&](const Data& each) { return with_ids(each, ids); })};
    }
    const auto found = ids.find(references.text());
    return found != ids.end() ? Data(found->second) : references;
}

void add_picture_settings(const MapLevel& level, const tilemap::Tile& tile, std::vector<Setting>& settings) {
    settings.insert(settings.end(), {{Slot::image, "", level.source->pictures[tile.patch.picture].path},
                                     {Slot::sheet_corner, "", in_plane(tile.patch.corner)},
                                     {Slot::frame_size, "", in_plane(tile.patch.size)},
                                     {Slot::sprite_size, "", in_plane(tile.size)},
                                     {Slot::sprite_offset, "", in_plane(tile.corner + tile.size * 0.5f)},
                                     {Slot::flip, "", tile.flip_x},
                                     {Slot::flip_y, "", tile.flip_y}});
}

/// For an entity with no template. Returns false if no one sprite can look like it, and leaves the sprite clear.
bool add_sprite_settings(const MapLevel& level, const tilemap::Layer& layer, const tilemap::Entity& entity,
                         std::vector<Setting>& settings) {
    const bool pictured = !entity.tiles.empty() && level.pictures[entity.tiles.front().patch.picture];
    // A box that stands in for a missing picture is as opaque as that, however faint its own fill.
    const float opacity = layer.tint.a * (entity.tiles.empty() ? entity.fill.a : entity.tiles.front().opacity);
    const bool fits =
        !layer.parallax.moves() && (entity.tiles.empty() ? entity.rim.a == 0 : !pictured || entity.tiles.size() == 1);
    settings.insert(settings.end(), {{Slot::sprite, "", true},
                                     {Slot::sprite_size, "", in_plane(entity.size)},
                                     {Slot::sprite_visible, "", layer.visible},
                                     {Slot::sprite_opacity, "", fits ? as_typed(opacity) : 0}});
    if (pictured) {
        add_picture_settings(level, entity.tiles.front(), settings);
    } else {
        settings.push_back({Slot::sprite_tint, "", Vec3{entity.fill.r, entity.fill.g, entity.fill.b}});
        settings.push_back({Slot::round, "", entity.round ? std::min(entity.size.x, entity.size.y) / 2 : 0});
    }
    return fits;
}

MapLevel::Entity entity_for(const MapLevel& level, const tilemap::Layer& layer, const tilemap::Entity& entity,
                            const std::string& file, Catalogue& catalogue) {
    const std::string kind = catalogue.template_like(entity.name);
    const Prototype& base = catalogue.template_named(kind);
    const Vector size = widen(in_plane(entity.size));
    std::vector<Setting> settings{{Slot::posori, "", true},
                                  {Slot::position, "", widen(in_plane(entity.corner)) + size * 0.5}};
    if (entity.angle != 0) {
        settings.push_back({Slot::orientation, "", Angles{as_typed(entity.angle)}});
    }
    std::ranges::move(generics_of(entity, size), std::back_inserter(settings));
    if (!base.has_shape()) {
        settings.push_back({Slot::box, "", size * 0.5});
    }
    bool scenery = layer.scenery && (!entity.tiles.empty() || entity.fill.a > 0);
    if (!layer.scenery && kind.empty()) {
        scenery = !add_sprite_settings(level, layer, entity, settings);
    } else if (scenery && base.value(Slot::sprite).is_true()) {
        scenery = false;
        if (base.value(Slot::image).is_nil() && !entity.tiles.empty()) {
            add_picture_settings(level, entity.tiles.front(), settings);
        }
    }
    return {&entity,
            &catalogue.add_placed(fmt::format("{}/{}", file, entity.iid), base.template_name(), settings, false),
            scenery};
}

} // namespace

void add_entities(MapLevel& level, const std::string& file, Catalogue& catalogue) {
    // The objects go above the top layer of entities. A layer of nothing but scenery counts only if all are.
    bool has_actors = false;
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
        const tilemap::Layer& layer = level.source->layers[index];
        level.layers[index].first_entity = level.entities.size();
        bool acts = !layer.scenery;
        for (const tilemap::Entity& entity : layer.entities) {
            level.entities.push_back(entity_for(level, layer, entity, file, catalogue));
            acts = acts || !level.entities.back().prototype->templates.empty();
        }
        if (layer.holds_entities && (acts || !has_actors)) {
            level.layers_behind = index + 1;
            has_actors = acts;
        }
    }
}

Data fields_data(std::span<const tilemap::Field> fields) {
    std::vector<Entry> entries;
    for (const tilemap::Field& field : fields) {
        if (std::ranges::count(entries, Data(field.name), &Entry::first) == 0) {
            entries.emplace_back(field.name, field_data(field));
        }
    }
    return record(std::move(entries));
}

Data field_data(const tilemap::Field& field) {
    return value_data(field.value, field.kind);
}

std::vector<Setting> generics_of(const tilemap::Entity& entity, Vector size) {
    std::vector<Setting> settings{{Slot::generic, "", true},
                                  {Slot::generic, "iid", entity.iid},
                                  {Slot::generic, "entity", entity.name},
                                  {Slot::generic, "size", size}};
    for (const tilemap::Field& field : entity.fields) {
        // A null leaves the template's value.
        if (!field.name.empty() && !field.value.is_null()) {
            settings.push_back({Slot::generic, field.name, field_data(field)});
        }
    }
    return settings;
}

void place_entities(const MapLevel& level, Store& store, std::span<const std::string> placed) {
    std::map<std::string, int> counts;
    for (const auto& [entity, prototype, scenery] : level.entities) {
        ++counts[entity->name];
    }
    for (const auto& [entity, prototype, scenery] : level.entities) {
        if (!std::ranges::binary_search(placed, prototype->placed)) {
            const std::string name = name_for(*entity, counts[entity->name] == 1);
            store.make(*prototype,
                       name.find_first_of("., \n") == std::string::npos && !store.names().contains(name) ? name : "",
                       {});
        }
    }
    std::map<const Prototype*, Id> made;
    store.for_each([&](const Object& object) { made.emplace(object.prototype, object.id); });
    std::map<std::string, Id, std::less<>> ids;
    for (const auto& [entity, prototype, scenery] : level.entities) {
        if (made.contains(prototype)) {
            ids[entity->iid] = made[prototype];
        }
    }
    for (const auto& [entity, prototype, scenery] : level.entities) {
        for (const tilemap::Field& field : entity->fields) {
            if (field.kind == tilemap::Field::Kind::reference && !field.name.empty() && made.contains(prototype)) {
                store.set(made[prototype], {Slot::generic, field.name}, with_ids(field_data(field), ids));
            }
        }
    }
}

} // namespace tickyard::objects
