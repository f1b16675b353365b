// Maps, and the way from one level to the next.
#include "core/suggest.h"
#include "core/text.h"
#include "objects/api/api.h"
#include "objects/simulation.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

Data map_data(const MapLevel& level) {
    std::vector<Entry> fields;
    for (const ldtk::Field& field : level.source->fields) {
        if (std::ranges::count(fields, Data(field.name), &Entry::first) == 0) {
            fields.emplace_back(field.name, field_data(field));
        }
    }
    const ldtk::Level& source = *level.source;
    return record({{"name", source.name},
                   {"size", Vector{source.size.x, source.size.y, 0}},
                   {"place", Vector{source.place.x, source.place.y, 0}},
                   {"cell_size", level.cell_size},
                   {"fields", record(std::move(fields))}});
}

std::vector<std::string> cell_kinds(const Data& given, const MapLevel& level) {
    std::vector<std::string> known;
    for (const ldtk::Layer& layer : level.source->layers) {
        for (const ldtk::CellKind& kind : layer.kinds) {
            known.insert(known.end(),
                         {kind.name.empty() ? std::to_string(kind.value) : kind.name, std::to_string(kind.value)});
        }
    }
    std::vector<std::string> kinds;
    for (const Data& kind : given.get<Table>().list) {
        kinds.push_back(text_of(kind));
        if (std::ranges::count(known, kinds.back()) == 0) {
            throw Error(fmt::format("the map has no IntGrid value '{}'", kinds.back()), suggest(kinds.back(), known));
        }
    }
    return kinds;
}

Data load_map(ScriptContext& context, Arguments arguments) {
    if (context.scripts.api.pixels) {
        throw Error("a sand level has its own map", "write ldtk: FILE in its YAML file, and call LoadLevel");
    }
    if (!context.scripts.is_flat()) {
        throw Error("LoadMap needs a 2D game", "start the file with Game { pixels = { 320, 180 } }");
    }
    const std::string file = arguments[0].string();
    const MapLevel& level = context.scripts.maps.level(file, arguments[1].text());
    const std::string& world = level.source->world;
    context.state.map = {file, (world.empty() ? "" : world + "/") + level.source->name,
                         cell_kinds(arguments[2]["open"], level), cell_kinds(arguments[2]["one_way"], level)};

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

Data list_levels(ScriptContext& context, Arguments arguments) {
    Table names;
    for (const ldtk::Level& level : context.scripts.maps.project(arguments[0].text()).levels) {
        const bool first = std::ranges::count(names.list, Data(level.name)) == 0;
        names.list.emplace_back(first ? level.name : level.world + "/" + level.name);
    }
    return names;
}

Data cell_at(ScriptContext& context, Arguments arguments) {
    const Vec3 point = level(arguments[0].get<Vector>().narrow());
    const ColliderSet* blocks = context.terrain.blocks();
    Data found;
    for (const Collider* block : blocks != nullptr ? blocks->near({point, point}) : std::vector<const Collider*>()) {
        const Bounds box = block->shape.bounds();
        if (point.x >= box.low.x && point.x < box.high.x && point.y >= box.low.y && point.y < box.high.y) {
            const Surface surface = context.terrain.surface_of_block(block->id);
            found = surface.tag ? Data(*surface.tag) : Data(surface.material.value_or(0));
        }
    }
    return found;
}

Data finish(ScriptContext& context, Arguments arguments) {
    if (!arguments[0].is_nil() && !arguments[0].is_text() && arguments[0] != Data(false)) {
        throw Error("Finish takes the banner's text, or false for no banner");
    }
    if (!context.state.ending) {
        context.state.ending = {context.state.tick, arguments[0] != Data(false), arguments[0].string()};
    }
    return {};
}

Data load_level(ScriptContext& context, Arguments arguments) {
    const std::string name = arguments[0].string();
    check_plain(arguments[1], "carry");
    if (const auto file = context.scripts.level_files.find(name); file != context.scripts.level_files.end()) {
        context.tick.next_level = {file->second.path, saved_form(arguments[1])};
    } else if (context.scripts.api.levels_are_files || lower_case(name).ends_with(".lua") ||
               lower_case(name).ends_with(".layout") || lower_case(name).ends_with(".yaml")) {
        throw Error(fmt::format("the level '{}' was not loaded", name),
                    "write its file's whole name in a script or on an object line");
    } else {
        context.next_start = {name, {arguments[1]}};
    }
    return {};
}

Data level_time(ScriptContext& context, Arguments /*arguments*/) {
    return static_cast<double>(context.state.ending ? context.state.ending->tick : context.state.tick) / context.rate;
}

Data restart(ScriptContext& context, Arguments /*arguments*/) {
    context.next_start = context.state.start;
    return {};
}

const Class& map_class() {
    static const Class type{"Map",
                            "What `LoadMap` returns.",
                            {
                                {required("name", Type::text, "The level's.")},
                                {required("size", Type::vector, "In pixels.")},
                                {required("place", Type::vector, "Its top left in its LDtk world.")},
                                {required("cell_size", Type::whole, "Of its finest IntGrid.")},
                                {required("fields", Type::table, "The level's own fields.")},
                            }};
    return type;
}

} // namespace

Chapter levels_chapter() {
    const Field file = required("file", Type::text).one_of({".ldtk"});
    return {"Levels",
            {
                {"Finish",
                 {Field{"banner", Type::any}.called("string|false")},
                 "",
                 "Ends the level; scripts and `Time()` go on. A banner says so, and Start plays again, unless "
                 "`banner` is false.",
                 When::playing,
                 finish},
                {"Finished",
                 {},
                 "boolean",
                 "Whether the level has ended.",
                 When::running,
                 [](ScriptContext& context, Arguments) { return Data(context.state.ending.has_value()); }},
                {"LevelTime",
                 {},
                 "number",
                 "The clock on screen: `Time()`, until `Finish` stops it.",
                 When::running,
                 level_time},
                {"Restart",
                 {},
                 "",
                 "At the end of this tick, begins this level afresh with the `carry` that it had. `saved` stays.",
                 When::playing,
                 restart},
                {"LoadLevel",
                 {required("name", Type::words).called("string|integer"), {"carry", Type::any}},
                 "",
                 "At the end of this tick, begins another level and gives `carry` to its `init`. The name is a "
                 "`.layout`, `.lua` or `.yaml` file; in a plain game it may also be any word or whole number, which "
                 "`init` is "
                 "given.",
                 When::playing,
                 load_level},
                {"LoadMap",
                 {file, {"level", Type::text}},
                 "Map",
                 "In a 2D game, shows an LDtk level, the first unless named. Its IntGrid is solid and its entities are "
                 "objects. It replaces the last map and its entities.",
                 When::playing,
                 load_map,
                 {{"open",
                   Type::table,
                   {},
                   "IntGrid values, by name or number, that stop nothing. Queries still find them."},
                  {"one_way", Type::table, {}, "Those that stop only what lands on them."}}},
                {"MapLevels", {file}, "string[]", "The names of its levels, in order.", When::running, list_levels},
                {"MapCell",
                 {required("point", Type::vector)},
                 "string|integer?",
                 "The name of the IntGrid value there, or its number if it has none. Nil for an empty cell.",
                 When::running,
                 cell_at},
            },
            {&map_class()}};
}

} // namespace tickyard::objects
