// Targets that replace one file of a game, and then load and play it.
#include "core/disk.h"
#include "core/json.h"
#include "core/png.h"
#include "core/text.h"
#include "fuzz/exercise.h"
#include "fuzz/samples.h"
#include "fuzz/target.h"
#include "support/aseprite_file.h"

namespace tickyard::fuzz {
namespace {

struct Slot {
    std::string game;
    std::string file;
};

/// Those of each file with an ending that a game reads.
std::vector<Slot> slots_for(std::string_view ending) {
    std::vector<Slot> slots;
    for (std::size_t choice = 0; choice < sample_names().size(); ++choice) {
        const std::size_t first = slots.size();
        for (const FileStamp& source : sample_game(choice).sources) {
            const std::string file = source.path.lexically_relative(sample_path("")).generic_string();
            if (file.ends_with(ending) && exists(source.path) &&
                std::ranges::count(std::span(slots).subspan(first), file, &Slot::file) == 0) {
                slots.push_back({sample_names()[choice], file});
            }
        }
    }
    return slots;
}

void play_loaded(const Content& content, Hash seed) {
    const Setup setup{.players = std::min(1 + static_cast<int>(seed % 2), content.info().player_limit)};
    content.controls(setup);
    std::unique_ptr<Game> game;
    try {
        game = content.start(setup);
        exercise(content, *game, setup.players, seed);
    } catch (const Error&) {
        return;
    }
    // What a game has come to by itself must load again, so an Error here is a fault.
    require(content.restore(setup, game->save())->hash() == game->hash(), "a save loads to the same hash");
}

bool load_with(const std::vector<Slot>& slots, std::size_t choice, std::string_view bytes) {
    const Slot& slot = slots[choice % slots.size()];
    const std::string original = read_file(sample_path(slot.file));
    put_sample(slot.file, bytes);
    Diagnostics diagnostics;
    const LoadedGame loaded = load_sample(slot.game, diagnostics);
    put_sample(slot.file, original);
    diagnostics.describe();
    require(loaded.content || diagnostics.errors() > 0, "a game that does not load says why");
    require(std::ranges::none_of(diagnostics.all(), [](const Diagnostic& each) { return each.place.file.empty(); }),
            "a message names its file");
    if (loaded.content) {
        play_loaded(*loaded.content, hash_bytes(bytes));
    }
    return loaded.content != nullptr;
}

std::vector<std::string> seeds_of(const std::vector<Slot>& slots, std::string_view ending) {
    std::vector<std::string> seeds;
    seeds.reserve(slots.size());
    for (std::size_t choice = 0; choice < slots.size(); ++choice) {
        seeds.push_back(input_of(choice, read_file(sample_path(slots[choice].file))));
    }
    // The first two slots are starters' files, and between them take most of the manual's.
    for (const std::string& block : manual_blocks(ending)) {
        seeds.push_back(input_of(0, block));
        if (ending != ".layout") {
            seeds.push_back(input_of(1, block));
        }
    }
    return seeds;
}

const std::vector<Slot>& layout_slots() {
    static const std::vector<Slot> slots = [] {
        // The manual's layouts name its other files.
        for (const char* ending : {".lua", ".yaml"}) {
            for (const std::string& block : manual_blocks(ending)) {
                const std::string path = "starters/course/" + std::string(words_of(split(block, '\n').front())[1]);
                if (!exists(sample_path(path))) {
                    put_sample(path, block);
                }
            }
        }
        return slots_for(".layout");
    }();
    return slots;
}

const std::vector<Slot>& lua_slots() {
    static const std::vector<Slot> slots = slots_for(".lua");
    return slots;
}

const std::vector<Slot>& yaml_slots() {
    static const std::vector<Slot> slots = [] {
        put_sample("brawl/game.layout", "moves moves.yaml\nbox at=0,0,-1 size=9,9,1\nfighter at=0,1.5,0\n");
        put_sample("brawl/moves.yaml", read_file(TICKYARD_SOURCE "/src/course/combat/moves.yaml"));
        std::vector<Slot> all = slots_for(".yaml");
        all.insert(all.begin() + 1, {"brawl/game.layout", "brawl/moves.yaml"});
        return all;
    }();
    return slots;
}

std::vector<std::string> yaml_seeds(int /*ticks*/) {
    std::vector<std::string> seeds = seeds_of(yaml_slots(), ".yaml");
    for (const char* built_in : {"/src/sand/atoms/materials.yaml", "/src/sand/loadout/armoury.yaml"}) {
        seeds.push_back(input_of(0, "kind: sand\nsize: [64, 64]\nplayers: [{at: [20, 20]}]\n" +
                                        read_file(TICKYARD_SOURCE + std::string(built_in))));
    }
    seeds.push_back(input_of(
        0,
        "kind: sand\nsize: [64, 64]\nbackground: brown\nbrush: {materials: [metal, water], tools: [paint, crate]}\n"));
    seeds.push_back(input_of(0, "kind: sand\nsize: [64, 64]\nbrush: no\n"));
    for (const char* sample : {"/tests/fixtures/types.yaml", "/tests/fixtures/staging.yaml"}) {
        seeds.push_back(input_of(0, read_file(TICKYARD_SOURCE + std::string(sample))));
    }
    return seeds;
}

std::vector<std::string> layout_seeds(int /*ticks*/) {
    std::vector<std::string> seeds = seeds_of(layout_slots(), ".layout");
    seeds.push_back(
        input_of(0, "sky colour=blue\ntexture wall grid:gold\nbox at=0,0,-1 size=9,9,1 tint=brown texture=wall\n"));
    return seeds;
}

std::vector<std::string> lua_seeds(int /*ticks*/) {
    std::vector<std::string> seeds = seeds_of(lua_slots(), ".lua");
    seeds.push_back(
        input_of(0, R"(function init() Tween(MakeObject { posori = {} }, "posori.position.z", +3.5, 2^+1) end)"));
    return seeds;
}

const std::vector<Slot>& ldtk_slots() {
    static const std::vector<Slot> slots = [] {
        std::vector<Slot> all = slots_for(".ldtk");
        const std::string map = "examples/dungeon/dungeon.ldtk";
        put_sample("examples/dungeon/bare.lua", R"(function init() LoadMap("dungeon.ldtk") end)");
        all.insert(all.end(), {{map, map}, {"examples/dungeon/bare.lua", map}});
        return all;
    }();
    return slots;
}

/// With tiny levels, and without what only LDtk itself reads, since a map's size is most of what a run costs.
Value thinned(const Value& value, std::string_view key, std::size_t levels) {
    constexpr std::size_t side = 4;
    if (const auto* list = value.as<Value::List>()) {
        const bool unread =
            key == "fieldDefs" || key == "autoRuleGroups" || key == "realEditorValues" || key == "enums";
        const std::size_t most =
            key == "levels" ? levels : (key == "intGridCsv" ? side * side : (key.ends_with("Tiles") ? 2 : 9));
        Value::List fewer;
        for (const Value& item : std::span(*list).first(unread ? 0 : std::min(most, list->size()))) {
            fewer.push_back(thinned(item, "", levels));
        }
        return fewer;
    }
    if (const auto* map = value.as<Value::Map>()) {
        const bool is_definition = value.child("uid") != nullptr && value.child("pxHei") == nullptr;
        Value::Map entries;
        for (const auto& [name, item] : *map) {
            if (!is_definition || name == "uid" || name == "color" || name == "intGridValues") {
                entries.emplace_back(name, thinned(item, name, levels));
            }
        }
        return entries;
    }
    return key == "__cWid" || key == "__cHei" ? side : (key == "pxWid" || key == "pxHei" ? 16 * side : value);
}

/// What the examples' maps do not use.
constexpr std::string_view rare_map = R"({"worlds": [{"identifier": "w", "levels": [{"identifier": "a", "pxWid": 64,
  "pxHei": 48, "bgRelPath": "sheet.png", "__bgPos": {"cropRect": [0, 0, 8, 8], "scale": [2, 2], "topLeftPx": [1, 1]},
  "layerInstances": [{"__cWid": 4, "__cHei": 3, "__gridSize": 16, "__pxTotalOffsetX": 1, "__opacity": 0.5,
    "intGrid": [{"coordId": 9, "v": 0}], "__tilesetDefUid": 1, "gridTiles": [{"px": [0, 0], "src": [8, 0], "f": 3}],
    "entityInstances": [{"__identifier": "Player", "px": [8, 8]}, {"__identifier": "Crate", "px": [30, 8], "width": 9},
      {"__identifier": "Odd", "iid": "x", "px": [40, 8], "__tile": {"tilesetUid": 1, "srcRect": [0, 0, 8, 8]},
       "fieldInstances": [{"__identifier": "p", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 2}]},
         {"__identifier": "r", "__type": "EntityRef", "__value": {"entityIid": "x"}},
         {"__identifier": "t", "__type": "Tile", "__value": {"tilesetUid": 1, "x": 0, "y": 0, "w": 8, "h": 8}}]}]}]}]}],
  "defs": {"tilesets": [{"uid": 1, "relPath": "sheet.png", "tileGridSize": 8}]}})";

std::vector<std::string> ldtk_seeds(int /*ticks*/) {
    std::vector<std::string> seeds;
    for (std::size_t choice = 0; choice < ldtk_slots().size(); ++choice) {
        const Value map = parse_json(read_file(sample_path(ldtk_slots()[choice].file)));
        seeds.push_back(input_of(choice, to_json(thinned(map, "", 1))));
        seeds.push_back(input_of(choice, to_json(thinned(map, "", 2))));
        seeds.push_back(input_of(choice, rare_map));
    }
    return seeds;
}

/// A map, its tileset and its template, each in XML and then in JSON. Any of them can be in either.
constexpr std::array<std::string_view, 6> tiled_files{
    R"(<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" backgroundcolor="#203040">
 <properties><property name="p" type="class">
  <properties><property name="n" type="int" value="1"/></properties></property></properties>
 <tileset firstgid="1" source="a.tsx"/>
 <group offsetx="1" parallaxx="0.5" tintcolor="#80ff0000">
  <layer id="1" name="a" width="2" height="2"><data encoding="csv">1,2,0,2684354562</data></layer></group>
 <layer id="2" width="2" height="2"><data encoding="base64" compression="zlib">eJxjZGBgYAJiZgYIAAAAUAAH</data></layer>
 <imagelayer repeatx="1"><image source="a.png" trans="ff00ff"/></imagelayer>
 <objectgroup name="b"><object id="1" template="a.tx" x="3" y="4" rotation="30"/>
  <object id="2">
   <properties><property name="solid" type="bool" value="true"/><property name="to" type="object" value="1"/></properties>
   <polygon points="0,0 9,1 4,7"/></object>
  <object id="3" width="4" height="6"><ellipse/></object></objectgroup></map>)",
    R"(<tileset tilewidth="8" tileheight="8" objectalignment="top"><tileoffset x="1" y="2"/><image source="a.png"/>
 <tile id="1" type="slope"><objectgroup><object x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup>
  <animation><frame tileid="0" duration="20"/><frame tileid="2" duration="30"/></animation></tile></tileset>)",
    R"(<template><tileset firstgid="1" source="a.tsx"/><object name="n" type="coin" gid="2" width="8" height="9"/></template>)",
    R"({"type": "map", "orientation": "hexagonal", "hexsidelength": 4, "staggeraxis": "x", "infinite": true, "tilewidth": 8,
 "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "a.tsx"}], "layers": [{"type": "tilelayer", "chunks": [
  {"x": -2, "y": 0, "width": 2, "height": 1, "data": [2, 1]}], "properties": [{"name": "solid", "type": "bool", "value": true}]},
  {"type": "objectgroup", "objects": [{"id": 1, "polyline": [{"x": 0, "y": 0}, {"x": 5, "y": 1}]},
   {"id": 2, "text": {"text": "a"}}]}]})",
    R"({"type": "tileset", "tilerendersize": "grid", "tiles": [{"id": 1, "image": "a.png", "x": 1, "width": 4, "height": 4}]})",
    R"({"type": "template", "object": {"width": 8, "height": 4, "capsule": true}})"};

const std::vector<Slot>& tiled_slots() {
    static const std::vector<Slot> slots = [] {
        put_sample("tiled/game.lua", R"(Game { pixels = { 64, 64 } } Template("coin", { sprite = {}, collider = {} })
            function init() LoadMap("a.tmx") SetMapCell({ 1, 1 }, nil)
              MakeObject { posori = { position = { 9, -4 } }, collider = { box = 2 }, locomotion = { gravity = 900 } } end)");
        put_sample("tiled/a.png", encode_png({16, 16, std::vector<std::uint8_t>(1024, 255)}));
        std::vector<Slot> all;
        for (const std::string file : {"tiled/a.tmx", "tiled/a.tsx", "tiled/a.tx"}) {
            put_sample(file, tiled_files[all.size()]);
            all.push_back({"tiled/game.lua", file});
        }
        return all;
    }();
    return slots;
}

std::vector<std::string> tiled_seeds(int /*ticks*/) {
    std::vector<std::string> seeds;
    seeds.reserve(tiled_files.size());
    for (const std::string_view file : tiled_files) {
        seeds.push_back(input_of(seeds.size(), file));
    }
    return seeds;
}

const std::vector<Slot>& sprite_slots() {
    static const std::vector<Slot> slots = [] {
        put_sample("sprite/game.lua", R"(Game { pixels = { 64, 64 } }
            function init() MakeObject { posori = {}, sprite = { image = "a.ase" }, animation = { clip = "run" } } end)");
        put_sample("sprite/a.ase", "");
        return std::vector<Slot>{{"sprite/game.lua", "sprite/a.ase"}};
    }();
    return slots;
}

/// A picture is known by its bytes and not by its name, so a JPEG goes in the same place.
std::vector<std::string> sprite_seeds(int /*ticks*/) {
    using namespace testing::ase;
    const std::string first = layer() + tags({{"run", 0, 1, 2}});
    return {input_of(0, file(2, 1, 32, {frame(first + cel(0, 2, "abcdefgh")), frame(linked_cel(0, 0))})),
            input_of(0, file(2, 1, 8,
                             {frame(palette("abcdefgh") + first + layer({.type = 2, .blend = 1}) + tileset(2, "\1\1") +
                                    cel(0, 1, "\1") + tile_cel(1, 0))})),
            input_of(0, read_file(TICKYARD_SOURCE "/tests/fixtures/halves.jpg"))};
}

/// A model is known by its bytes too, so a .glb goes in the same place.
const std::vector<Slot>& model_slots() {
    static const std::vector<Slot> slots = [] {
        put_sample("model/game.layout",
                   "profile modern\nmesh a.gltf\nplayer model=a.gltf\n"
                   "object a at=0,1,0 rendermesh.mesh=a.gltf collider.solid=yes animation.speed=9");
        put_sample("model/a.gltf", "");
        return std::vector<Slot>{{"model/game.layout", "model/a.gltf"}};
    }();
    return slots;
}

std::vector<std::string> model_seeds(int /*ticks*/) {
    const std::string arm = read_file(TICKYARD_SOURCE "/tests/fixtures/arm.gltf");
    const auto length = [](std::size_t size) {
        return std::string{static_cast<char>(size % 256), static_cast<char>(size / 256), 0, 0};
    };
    const std::string padded = arm + std::string(4 - arm.size() % 4, ' ');
    return {input_of(0, arm),
            input_of(0, "glTF" + length(2) + length(20 + padded.size()) + length(padded.size()) + "JSON" + padded)};
}

const std::vector<Slot>& map_slots() {
    static const std::vector<Slot> slots = [] {
        put_sample("map/game.layout", "profile modern\nmap a.map\ncut at=0,0,-0.5 size=1,1,1");
        put_sample("map/a.map", "");
        return std::vector<Slot>{{"map/game.layout", "map/a.map"}};
    }();
    return slots;
}

std::vector<std::string> map_seeds(int /*ticks*/) {
    const std::string yard = read_file(TICKYARD_SOURCE "/tests/fixtures/yard.map");
    return {input_of(0, yard), input_of(0, yard + R"({ "classname" "light" "target" "first" "angle" "30" })")};
}

template <const std::vector<Slot>& (*Slots)()>
bool load_in(std::size_t choice, std::string_view bytes) {
    return load_with(Slots(), choice, bytes);
}

} // namespace

const Target layout_target{"layout", Form::text, layout_seeds, load_in<layout_slots>};
const Target lua_target{"lua", Form::text, lua_seeds, load_in<lua_slots>};
const Target yaml_target{"yaml", Form::text, yaml_seeds, load_in<yaml_slots>};
const Target ldtk_target{"ldtk", Form::json, ldtk_seeds, load_in<ldtk_slots>};
const Target tiled_target{"tiled", Form::text, tiled_seeds, load_in<tiled_slots>};
const Target model_target{"model", Form::text, model_seeds, load_in<model_slots>};
const Target map_target{"map", Form::text, map_seeds, load_in<map_slots>};
const Target sprite_target{"sprite", Form::bytes, sprite_seeds, load_in<sprite_slots>};

} // namespace tickyard::fuzz
