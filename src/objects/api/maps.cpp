#include "objects/api/maps.h"

#include "core/suggest.h"
#include "core/text.h"
#include "core/transformed.h"
#include "objects/api/map_planner.h"
#include "objects/simulation.h"
#include "sim/flat.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

Data map_data(const MapLevel& level) {
    const tilemap::Level& source = *level.source;
    Table layers;
    for (const tilemap::Layer& layer : source.layers) {
        if (layer.id != 0) {
            layers.list.push_back(record({{"name", layer.name}, {"fields", fields_data(layer.fields)}}));
        }
    }
    return record({{"name", source.name},
                   {"corner", in_plane(source.corner)},
                   {"size", in_plane(source.size)},
                   {"place", in_plane(source.place)},
                   {"cell_size", level.cell_size},
                   {"layers", std::move(layers)},
                   {"fields", fields_data(source.fields)}});
}

/// By its name or its number. Null if the layer has none.
const tilemap::CellKind* kind_called(const tilemap::Layer& layer, const std::string& name) {
    if (const std::int64_t number = parse_whole(name).value_or(0); number > 0 && number < tilemap::turned_120) {
        if (const tilemap::CellKind* kind = layer.kind_of(static_cast<int>(number))) {
            return kind;
        }
    }
    const auto named = std::ranges::find(*layer.kinds, name, &tilemap::CellKind::name);
    return named != layer.kinds->end() && !name.empty() ? &*named : nullptr;
}

Error no_such_kind(const MapLevel& level, const std::string& name, std::set<std::string> known = {}) {
    const char* others = known.empty() ? "" : "layer, entity, ";
    for (const tilemap::Layer& layer : level.source->layers) {
        for (const tilemap::CellKind& kind : *layer.kinds) {
            known.insert(kind.name.empty() && !kind.patch ? std::to_string(kind.value) : kind.name);
        }
    }
    known.erase("");
    return Error(fmt::format("the map has no {}tile or IntGrid value '{}'", others, name), suggest(name, known));
}

/// For `open`, `one_way` and `solid`.
std::vector<std::string> parts_named(const Data& given, const MapLevel& level) {
    std::set<std::string> others;
    for (const tilemap::Layer& layer : level.source->layers) {
        others.insert(layer.name);
        for (const tilemap::Entity& entity : layer.entities) {
            others.insert(entity.name);
        }
    }
    return transformed(given.get<Table>().list, [&](const Data& part) {
        const std::string name = text_of(part);
        const auto has_it = [&](const tilemap::Layer& layer) { return kind_called(layer, name) != nullptr; };
        if (name.empty() || (!others.contains(name) && std::ranges::none_of(level.source->layers, has_it))) {
            throw no_such_kind(level, name, others);
        }
        return name;
    });
}

void check_takes_maps(const ScriptContext& context, std::string_view function) {
    if (context.scripts.api.pixels) {
        throw Error("a sand level has its own map", "write ldtk: FILE in its YAML file, and call LoadLevel");
    }
    if (!context.scripts.is_flat()) {
        throw Error(fmt::format("{} needs a 2D game", function), "start the file with Game { pixels = { 320, 180 } }");
    }
}

Data enter_map(ScriptContext& context, MapState state, const Data& options) {
    const MapLevel& level = *context.scripts.maps.find(state);
    state.open = parts_named(options["open"], level);
    state.one_way = parts_named(options["one_way"], level);
    state.solid = {parts_named(options["solid"], level)};
    // If there are too many, this is the place to say so.
    level.colliders(state);
    context.state.map = std::move(state);

    std::vector<Id> old;
    context.store.for_each(
        [&](const Object& object) { old.push_back(object.prototype->placed.empty() ? 0 : object.id); });
    for (const Id id : old) {
        context.store.destroy(id);
    }
    context.state.placed.clear();
    forget_absent_objects(context.store);
    place_objects(context.scripts, context.state);
    return map_data(level);
}

Data load_map(ScriptContext& context, Arguments arguments) {
    check_takes_maps(context, "LoadMap");
    const std::string file = arguments[0].string();
    const tilemap::Level& level = context.scripts.maps.project(file).level(arguments[1].text());
    return enter_map(context, {file, (level.world.empty() ? "" : level.world + "/") + level.name}, arguments[2]);
}

Data make_map(ScriptContext& context, Arguments arguments) {
    check_takes_maps(context, "MakeMap");
    return enter_map(context, {.made = MadeMap(plan_map(context, arguments[0]))}, arguments[0]);
}

Data list_levels(ScriptContext& context, Arguments arguments) {
    Table names;
    for (const tilemap::Level& level : context.scripts.maps.project(arguments[0].text()).levels) {
        const bool first = std::ranges::count(names.list, Data(level.name)) == 0;
        names.list.emplace_back(first ? level.name : level.world + "/" + level.name);
    }
    return names;
}

struct FoundCell {
    const tilemap::Layer* layer = nullptr;
    tilemap::Cell cell;
    int value = 0;
};

/// The cell at a point of each layer that has one, or of those with a name, from the top down.
std::vector<FoundCell> cells_at(const ScriptContext& context, const Data& point, const Data& layer_name) {
    const MapLevel* level = context.scripts.maps.find(context.state.map);
    std::vector<FoundCell> found;
    std::vector<std::string_view> names;
    for (const tilemap::Layer& layer :
         level != nullptr ? std::span(level->source->layers) : std::span<const tilemap::Layer>()) {
        if (layer.cells.empty()) {
            continue;
        }
        names.emplace_back(layer.name);
        const tilemap::Cell cell = layer.grid.cell_at(flat(point.get<Vector>().narrow()));
        if (layer.grid.index_of(cell) && (layer_name.is_nil() || layer_name.text() == layer.name)) {
            found.insert(found.begin(),
                         {&layer, cell, tilemap::value_of(context.state.map.edits.cell_at(layer, cell))});
        }
    }
    if (level != nullptr && !layer_name.is_nil() && std::ranges::count(names, layer_name.text()) == 0) {
        throw Error(fmt::format("the map has no layer of cells called '{}'", layer_name.text()),
                    suggestion(layer_name.text(), names));
    }
    return found;
}

/// The first that is not empty; or else the first. It has no layer if there is none.
FoundCell uppermost(const std::vector<FoundCell>& cells) {
    const auto filled = std::ranges::find_if(cells, [](const FoundCell& each) { return each.value != 0; });
    return filled != cells.end() ? *filled : (cells.empty() ? FoundCell{} : cells.front());
}

Data cell_value(ScriptContext& context, Arguments arguments) {
    const FoundCell found = uppermost(cells_at(context, arguments[0], arguments[1]));
    if (found.value == 0) {
        return {};
    }
    const tilemap::CellKind* kind = found.layer->kind_of(found.value);
    return kind != nullptr && !kind->name.empty() ? Data(kind->name) : Data(found.value);
}

Data cell_info(ScriptContext& context, Arguments arguments) {
    const FoundCell found = uppermost(cells_at(context, arguments[0], arguments[1]));
    if (found.layer == nullptr) {
        return {};
    }
    const tilemap::Grid& grid = found.layer->grid;
    const tilemap::CellKind* kind = found.layer->kind_of(found.value);
    return record({{"value", found.value},
                   {"name", kind != nullptr && !kind->name.empty() ? Data(kind->name) : Data()},
                   {"layer", found.layer->name},
                   {"column", found.cell.column},
                   {"row", found.cell.row},
                   {"centre", in_plane(grid.corner_of(found.cell) + grid.cell_size * 0.5f)},
                   {"fields", kind != nullptr ? fields_data(kind->fields) : Table{}}});
}

Data set_cell(ScriptContext& context, Arguments arguments) {
    check_takes_maps(context, "SetMapCell");
    const MapLevel* level = context.scripts.maps.find(context.state.map);
    if (level == nullptr) {
        throw Error("SetMapCell needs a map", "call LoadMap or MakeMap first");
    }
    const Data& given = arguments[1];
    const bool clears = !given.is_true() || (given.is_number() && given.number() == 0);
    const std::string name = given.is_number() ? short_number(given.number()) : text_of(given);
    const auto takes_it = [&](const tilemap::Layer& layer) {
        return clears ||
               ((arguments[2].is_nil() || arguments[2].text() == layer.name) && kind_called(layer, name) != nullptr);
    };
    std::vector<FoundCell> cells = cells_at(context, arguments[0], arguments[2]);
    if (!clears && std::ranges::none_of(level->source->layers, takes_it)) {
        throw no_such_kind(*level, name);
    }
    std::erase_if(cells, [&](const FoundCell& each) { return !takes_it(*each.layer); });
    const FoundCell found = uppermost(cells);
    if (found.layer != nullptr) {
        context.state.map.edits.set(*found.layer, found.cell, clears ? 0 : kind_called(*found.layer, name)->value);
    }
    return found.layer != nullptr;
}

const Class& map_class() {
    static const Class type{
        "Map",
        "What `LoadMap` and `MakeMap` return.",
        {
            {required("name", Type::text, "The level's.")},
            {required("size", Type::vector, "In pixels.")},
            {required("corner", Type::vector, "Its top left, which is 0, 0 unless it is infinite.")},
            {required("place", Type::vector, "Its top left in its LDtk world.")},
            {required("cell_size", Type::whole, "Of its finest grid.")},
            {required("fields", Type::table, "The level's own fields, or custom properties.")},
            {required("layers", Type::table, "The `name` and `fields` of each, from the bottom up.")},
        }};
    return type;
}

const Class& cell_info_class() {
    static const Class type{"CellInfo",
                            "What `MapCellInfo` returns.",
                            {
                                {required("value", Type::whole, "The number of what is in it, or 0.")},
                                {Field{"name", Type::text, {}, "The name of that, if it has one."}},
                                {required("fields", Type::table, "A Tiled tile's custom properties.")},
                                {required("layer", Type::text, "The name of its layer.")},
                                {required("column", Type::whole, "As the editor counts, from 0.")},
                                {required("row", Type::whole, "Likewise.")},
                                {required("centre", Type::vector, "In pixels.")},
                            }};
    return type;
}

} // namespace

void add_map_functions(Chapter& chapter) {
    const Field file = required("file", Type::text).one_of({".ldtk", ".tmx", ".tmj", ".json"});
    const Field point = required("point", Type::vector);
    const Field layer{"layer", Type::text};
    const std::vector<Field> collision{
        {"solid", Type::table, {}, "Layers, tiles and kinds of entity that are solid, though the map does not say so."},
        {"open", Type::table, {}, "Those, or IntGrid values, that stop nothing. Queries still find them."},
        {"one_way", Type::table, {}, "Those that stop only what lands on them."}};
    std::vector<Field> making{
        {"rows", Type::table, {}, "Each is text with a letter for each cell, or a list of tiles' names or numbers."},
        {"size", Type::size, {}, "In cells, if that is more than the rows fill.", 0, MapPlan::largest_side},
        {"cell_size", Type::whole, 16, "In pixels.", 1, 8192},
        Field{"tiles", Type::table, {}, "What a cell can hold. Without it, each frame of the sheet."}.called(
            "MapTile[]"),
        Field{"image", Type::text, {}, "A sheet of tiles."}.one_of(picture_choices()),
        {"corner", Type::vector, {}, "Where in the sheet the first tile is.", 0, 8192},
        {"spacing", Type::size, {}, "The gap between one tile of the sheet and the next.", 0, 8192}};
    making.insert(making.end(), collision.begin() + 1, collision.end());
    chapter.functions.insert(
        chapter.functions.end(),
        {
            {"LoadMap",
             {file, {"level", Type::text}},
             "Map",
             "In a 2D game, shows a Tiled map, or an LDtk level: the first unless named. Its entities become objects. "
             "It replaces the last map and its entities.",
             When::playing,
             load_map,
             collision},
            {"MakeMap", {}, "Map", "The same for a map that the script describes.", When::playing, make_map, making},
            {"MapLevels", {file}, "string[]", "The names of its levels, in order.", When::running, list_levels},
            {"MapCell",
             {point, layer},
             "string|integer?",
             "The name of the uppermost tile or IntGrid value there, or its number if it has none. Nil for an empty "
             "cell.",
             When::running,
             cell_value},
            {"MapCellInfo",
             {point, layer},
             "CellInfo?",
             "All about that cell. Nil outside the map.",
             When::running,
             cell_info},
            {"SetMapCell",
             {point, Field{"value", Type::any}.called("string|integer|false"), layer},
             "boolean",
             "Puts a tile or an IntGrid value in that cell, by name or by number. Nil empties it. Outside the map it "
             "does nothing, and returns false.",
             When::playing,
             set_cell},
        });
    chapter.classes.insert(chapter.classes.end(), {&map_class(), &map_tile_class(), &cell_info_class()});
}

} // namespace tickyard::objects
