// An LDtk project's levels as sand levels.
#include "core/suggest.h"
#include "core/text.h"
#include "formats/editor_file.h"
#include "sand/bodies/rigid_bodies.h"
#include "sand/level/reading.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

/// Without case or underscores, so that `Chest_spot` is `ChestSpot`.
std::string plain(std::string_view name) {
    std::string letters = lower_case(name);
    std::erase(letters, '_');
    return letters;
}

/// Empty if it has no such field, or that is null or not text.
std::string text_field(const tilemap::Entity& entity, std::string_view name) {
    const auto found =
        std::ranges::find(entity.fields, name, [](const tilemap::Field& each) { return plain(each.name); });
    const std::string* text = found != entity.fields.end() ? found->value.as<std::string>() : nullptr;
    return text != nullptr ? *text : "";
}

class MapReader {
public:
    MapReader(Design& design, const IntGridTable& table, Files& files, const Place& place, Diagnostics& diagnostics)
        : design_(design), table_(table), files_(files), place_(place), diagnostics_(diagnostics) {}

    void add(const tilemap::Level& map) {
        Level& level = design_.levels.emplace_back();
        level.name = map.world.empty() ? map.name : map.world + "/" + map.name;
        level.map = &map;
        level.size = {std::max(cell_of(map.size).x, 1), std::max(cell_of(map.size).y, 1)};
        level.fewest_players = 1;
        if (std::max(level.size.x, level.size.y) > largest_side) {
            diagnostics_.error(place_,
                               fmt::format("the level {} would be {} x {} atoms, and the most is {} a side", level.name,
                                           level.size.x, level.size.y, largest_side),
                               "name the project in a game.yaml, with a smaller 'scale'");
            return;
        }
        for (const tilemap::Layer& layer : map.layers) {
            add_cells(layer, level);
            if (layer.visible && !layer.tiles.empty()) {
                load_picture(map.pictures[layer.tiles.front().patch.picture].path);
            }
            for (const tilemap::Entity& entity : layer.entities) {
                add_entity(entity, level);
            }
        }
        if (level.players.empty()) {
            level.players.push_back(usual_player(level.size.corner() * 0.5f));
        }
    }

private:
    PlayerSpawn usual_player(Vec2 at) const { return {at, "", design_.player_types[""].loadout}; }

    Cell cell_of(Vec2 pixels) const { return cell_at(pixels * design_.scale + Vec2{0.5f, 0.5f}); }

    Code code_of(const tilemap::Layer& layer, int value) const {
        const tilemap::CellKind* kind = layer.kind_of(value);
        const std::string name = kind != nullptr ? lower_case(kind->name) : "";
        for (const std::string& key : {name, std::to_string(value)}) {
            if (const auto found = table_.find(key); found != table_.end()) {
                return found->second;
            }
        }
        return design_.materials->find(name).value_or(design_.materials->named("stone"));
    }

    void add_cells(const tilemap::Layer& layer, Level& level) const {
        const auto corner_of = [&](int column, int row) { return cell_of(layer.grid.corner_of({column, row})); };
        for (int row = 0; row < layer.grid.rows && !layer.cells.empty(); ++row) {
            const int* values = &layer.cells[static_cast<std::size_t>(std::int64_t{row} * layer.grid.columns)];
            for (int column = 0, end = 0; column < layer.grid.columns; column = end) {
                while (end < layer.grid.columns && values[end] == values[column]) {
                    ++end;
                }
                // A value that is mapped to air leaves what the layers under it have.
                if (const Code code = values[column] != 0 ? code_of(layer, values[column]) : air; code != air) {
                    level.fills.push_back({code, {corner_of(column, row), corner_of(end, row + 1)}});
                }
            }
        }
    }

    /// One that is missing or out of reach is no fault: the materials have colours of their own.
    void load_picture(const std::string& path) {
        if (has_picture_ending(path) && is_within_game(path) && !design_.pictures.knows(path) && files_.read(path)) {
            design_.pictures.load(files_, path, place_, diagnostics_);
        }
    }

    void add_entity(const tilemap::Entity& entity, Level& level) {
        const Vec2 size = level.size.corner();
        const Vec2 centre = (entity.corner + entity.size * 0.5f) * design_.scale;
        ThingSpawn thing{.at = {std::clamp(centre.x, 0.0f, size.x), std::clamp(centre.y, 0.0f, size.y)},
                         .size = cell_of(entity.size)};
        const std::string name = text_field(entity, "name");
        if (name.find_first_of("., \n") == std::string::npos &&
            std::ranges::count(level.things, name, &ThingSpawn::name) == 0) {
            thing.name = name;
        }
        Hasher source;
        source.add(entity.iid);
        hash_into(source, Area::about(thing.at, thing.size));
        for (const tilemap::Field& field : entity.fields) {
            objects::hash_data(source, objects::field_data(field));
        }
        thing.source = source.result();

        const std::string kind = plain(entity.name);
        if (kind == "player") {
            level.players.push_back(usual_player(thing.at));
            return;
        }
        if (kind == "chest" || kind == "chestspot" || kind == "pickup") {
            thing.kind = kind == "pickup" ? ThingKind::pickup : ThingKind::chest_spot;
            thing.loot.perk = item_in(entity, "perk", level);
            thing.loot.ability = thing.loot.perk.empty() ? item_in(entity, "ability", level) : "";
        } else if (const auto& types = design_.enemy_types.all;
                   std::ranges::count(types, kind, [](const Creature& type) { return plain(type.name); }) > 0) {
            as_enemy(entity, level, thing);
        } else if (kind == "exit") {
            thing.kind = ThingKind::exit;
        } else if (thing.template_name = template_like(design_, entity.name); !thing.template_name.empty()) {
            thing.kind = ThingKind::object;
            thing.settings = objects::generics_of(entity, {thing.size.corner().x, thing.size.corner().y, 0});
        } else if (kind == "crate") {
            as_crate(entity, thing);
        } else {
            return;
        }
        level.things.push_back(std::move(thing));
    }

    /// The perk or the ability that a field names. Empty if it names none.
    std::string item_in(const tilemap::Entity& entity, std::string_view field, const Level& level) const {
        const Armoury& armoury = design_.armoury;
        const std::string text = text_field(entity, field);
        std::string name;
        const auto look_in = [&](const auto& items) {
            const auto found = std::ranges::find(items, plain(text), [](const Item& item) { return plain(item.name); });
            name = found != items.end() ? found->name : "";
            if (name.empty() && !text.empty()) {
                diagnostics_.warning(place_,
                                     fmt::format("{} in {} has the {} '{}', which there is none of", entity.name,
                                                 level.name, field, text),
                                     suggest(text, items));
            }
        };
        field == "perk" ? look_in(armoury.perks) : look_in(armoury.abilities);
        return name;
    }

    void as_enemy(const tilemap::Entity& entity, const Level& level, ThingSpawn& thing) const {
        thing.kind = ThingKind::enemy;
        for (const Creature& type : design_.enemy_types.all) {
            if (plain(type.name) == plain(entity.name) || plain(type.name) == plain(text_field(entity, "type"))) {
                thing.type = design_.enemy_types.stored_name(type.name);
            }
        }
        Loadout loadout = design_.enemy_types[thing.type].loadout;
        if (const std::string ability = item_in(entity, "ability", level); !ability.empty()) {
            loadout.weapons = {{ability}};
        }
        if (const std::string perk = item_in(entity, "perk", level); !perk.empty() && !loadout.weapons.empty()) {
            loadout.weapons.front().perks.front() = Stack{perk};
        }
        thing.loadout = std::move(loadout);
        for (const tilemap::Field& field : entity.fields) {
            if (plain(field.name) == "health" && field.value.number() >= 1) {
                thing.health = static_cast<float>(std::min(field.value.number(), 1e6));
            }
        }
    }

    void as_crate(const tilemap::Entity& entity, ThingSpawn& thing) const {
        const Code code = design_.materials->find(text_field(entity, "material")).value_or(air);
        thing.kind = ThingKind::rigid;
        thing.material = is_fixed(code) ? code : design_.materials->named("wood");
        thing.size = {std::clamp(thing.size.x, 1, RigidBodies::longest_side),
                      std::clamp(thing.size.y, 1, RigidBodies::longest_side)};
    }

    Design& design_;
    const IntGridTable& table_;
    Files& files_;
    const Place& place_;
    Diagnostics& diagnostics_;
};

} // namespace

void add_map_levels(Design& design, const IntGridTable& table, Files& files, const Place& place,
                    Diagnostics& diagnostics) {
    MapReader reader(design, table, files, place, diagnostics);
    for (const tilemap::Level& map : design.project->levels) {
        reader.add(map);
    }
    if (design.levels.empty()) {
        diagnostics.error(place, "the project has no levels");
    }
}

} // namespace tickyard::sand
