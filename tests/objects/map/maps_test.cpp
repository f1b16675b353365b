#include "support/lua_rig.h"

#include "core/png.h"
#include "formats/ldtk.h"
#include "sim/lens.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string definitions =
    R"("jsonVersion": "1.5.3", "defs": {"tilesets": [{"uid": 1, "relPath": "art/t.png", "tileGridSize": 8}],
    "layers": [{"uid": 2, "intGridValues": [{"value": 7, "identifier": "water"}, {"value": 1, "identifier": "rock"}]}]})";

std::string entity(const std::string& iid, int x, const std::string& fields = "") {
    return fmt::format(
        R"({{"__identifier": "Bat", "iid": "{}", "px": [{}, 16],
          "__pivot": [0.5, 1], "width": 8, "height": 4, "fieldInstances": [{}]}})",
        iid, x, fields);
}

std::string level(const std::string& entities, const std::string& cells = "1,0,7, 1,1,1") {
    return R"({"identifier": "One", "pxWid": 480, "pxHei": 32, "unknown": {}, "layerInstances": [
        {"__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 1,
          "gridTiles": [{"px": [0, 0], "src": [8, 0], "f": 1}, {"px": [0, 0], "src": [0, 0], "f": 2, "a": 0.5}]},
        {"__type": "Entities", "__gridSize": 16, "__pxTotalOffsetX": 100, "entityInstances": [)" +
           entities + R"(]},
        {"__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "__cHei": 2, "layerDefUid": 2, "intGridCsv": [)" +
           cells + "]}]}";
}

Folder game_with(const std::string& level_json, const std::string& more = "") {
    return {{"game.lua",
             "Game { pixels = { 320, 180 } } Template('bat', { collider = {}, sprite = {}, generic = { life = 3 } })\n"
             "function init() LoadMap('maps/w.ldtk', nil, { open = { 'water' } }) " +
                 more + " end"},
            {"maps/w.ldtk", "{" + definitions + R"(, "levels": [)" + level_json + "]}"},
            {"maps/art/t.png", encode_png({16, 8, std::vector<std::uint8_t>(512, 255)})}};
}

tilemap::Project project_of(const Folder& files) {
    MemoryFiles folder(files);
    return tilemap::read_ldtk(folder, "w.ldtk");
}

TEST(Ldtk, ReadsWorldsExternalLevelsAndOldGrids) {
    const tilemap::Project project =
        project_of({{"w.ldtk", "\xef\xbb\xbf{" + definitions + R"(, "levels": [], "worlds": [
        {"identifier": "A", "levels": [{"identifier": "One", "layerInstances": null, "externalRelPath": "w\\one.ldtkl"}]},
        {"identifier": "B", "levels": [{"identifier": "One", "pxWid": 32, "pxHei": 16,
          "layerInstances": [{"__cWid": 2, "__cHei": 1, "intGrid": [{"coordId": 1, "v": 0}]}]}]}]})"},
                    {"w/one.ldtkl", level(entity("a", 8))}});
    EXPECT_EQ(project.level("One").layers.at(1).entities.at(0).corner, (Vec2{104, 12}));
    EXPECT_EQ(project.level("B/One").layers.at(0).cells, (std::vector{0, 1}));
    EXPECT_EQ(describe_levels(project).at(0).child("cells")->number(), 5);
}

TEST(Ldtk, MistakesNameTheFileTheLineOrTheVersion) {
    EXPECT_THAT(complaints_of(game_with("\n\n{ oops")), HasSubstr("maps/w.ldtk:4: error: this is not JSON"));
    EXPECT_THAT(complaints_of(game_with(level("", "1,2"))),
                AllOf(HasSubstr("intGridCsv should be 3 x 2 numbers"), HasSubstr("LDtk 1.5.3")));
    EXPECT_THAT(complaints_of(game_with(R"({"identifier": "One", "pxWid": "wide"})")),
                HasSubstr("levels[].pxWid should be a number"));
    EXPECT_THAT(complaints_of(game_with(R"({"externalRelPath": "gone.ldtkl"})")),
                HasSubstr("there is no file maps/gone.ldtkl"));
    EXPECT_THAT(complaints_of(game_with(level(""), "LoadMap('maps/w.ldtk', 'Onee')")), HasSubstr("did you mean 'One'"));
}

TEST(Maps, EntitiesBecomeObjectsWithTheirFields) {
    const auto field = [](const char* name, const char* type, const char* value) {
        return fmt::format(R"({{"__identifier": "{}", "__type": "{}", "__value": {}}})", name, type, value);
    };
    const std::string fields = field("name", "String", R"("boss")") + "," + field("life", "Int", "null") + "," +
                               field("path", "Array<Point>", R"([{"cx": 1, "cy": 0}, null])") + "," +
                               field("friend", "EntityRef", R"({"entityIid": "b"})") + "," +
                               field("icon", "Tile", R"({"tilesetUid": 1, "x": 8, "y": 0, "w": 8, "h": 8})");
    LuaRig game(game_with(level(entity("a", 8, fields) + "," + entity("b", 40))));
    EXPECT_EQ(game.ask("local b = Object('boss'); return b.posori.position, b.collider.box, b.generic.life, "
                       "b.generic.path, b.generic.friend, b.generic.icon.image"),
              "Vector(108, 14, 0), Vector(4, 2, 0), 3, { Vector(124, 8, 0), false }, 2, maps/art/t.png");
}

TEST(Maps, CellsAreSolidUnlessOpenAndHaveTheirNames) {
    LuaRig game(game_with(level(""), "MakeObject { name = 'b', posori = { position = { 40, -20 } }, collider = { box = "
                                     "4 }, locomotion = { gravity = 900 } }"));
    EXPECT_EQ(game.play(30)["objects.b.posori.position.y"], 12);
    EXPECT_EQ(game.ask("MapCell { 40, 8 }, MapCell { 16, 8 }, Object('b').locomotion.ground.tag, World.ray { origin = "
                       "{ 40, -9 }, direction = { 0, 1 } }.material"),
              "water, nil, rock, 7");
}

TEST(Maps, TilesAreDrawnFlippedStackedAndRoundTheObjects) {
    const std::vector<Panel> sprites = LuaRig(game_with(level(entity("a", 8)))).scene().sprites;
    ASSERT_GE(sprites.size(), 3U);
    const std::span last = std::span(sprites).last(3);
    EXPECT_EQ(last[0].size, (Vec2{8, 4}));
    EXPECT_EQ(std::pair(last[1].source, last[1].source_size), std::pair(Vec2{16, 0}, Vec2{-8, 8}));
    EXPECT_EQ(std::pair(last[2].colour.a, last[2].source_size), std::pair(0.5f, Vec2{8, -8}));
}

TEST(Maps, AnEditMovesAddsAndRemovesEntitiesButRevivesNone) {
    LuaRig game(game_with(level(entity("moved", 8) + "," + entity("killed", 8) + "," + entity("deleted", 8))));
    game.ask("Destroy(2)");
    game.reload(
        game_with(level(entity("new", 0) + "," + entity("killed", 8) + "," + entity("moved", 50), "0,0,0, 0,0,0")));
    EXPECT_EQ(game.ask("Objects(), Object(1).posori.position.x, MapCell { 1, 1 }"), "{ 1, 4 }, 150.0, nil");
}

/// A level of 64 x 32 pixels, with a sheet of 16 x 8.
LuaRig level_rig(const std::string& defs, const std::string& members, const std::string& lua = "") {
    return LuaRig(Folder{{"game.lua", "Game { pixels = { 64, 32 } } function init() LoadMap('w.ldtk') " + lua + " end"},
                         {"w.ldtk", R"({"defs": {"tilesets": [{"uid": 1, "relPath": "t.png", "tileGridSize": 8}], )" +
                                        defs + R"(}, "levels": [{"pxWid": 64, "pxHei": 32, )" + members + "}]}"},
                         {"t.png", encode_png({16, 8, std::vector<std::uint8_t>(512, 255)})}});
}

/// Each sprite's place and size, and the part of its picture that it shows.
std::vector<std::string> boxes_in(const LuaRig& game) {
    std::vector<std::string> boxes;
    for (const Panel& each : game.scene().sprites) {
        if (each.colour.a > 0) {
            boxes.push_back(fmt::format("{},{} {}x{} of {},{} {}x{}", each.at.offset.x, each.at.offset.y, each.size.x,
                                        each.size.y, each.source.x, each.source.y, each.source_size.x,
                                        each.source_size.y));
        }
    }
    return boxes;
}

TEST(Ldtk, TilesFollowTheirPivotAndTheirLayersParallax) {
    const auto drawn = [](const std::string& settings) {
        return boxes_in(level_rig(R"("layers": [{"uid": 2, )" + settings + "}]",
                                  R"("layerInstances": [{"layerDefUid": 2, "__gridSize": 16, "__tilesetDefUid": 1,
                                      "gridTiles": [{"px": [16, 0], "src": [0, 0]}]}])",
                                  "MakeObject { posori = { position = { 52, 16 } }, camera = { confine = false } }")
                            .play(1));
    };
    EXPECT_THAT(drawn(R"("tilePivotX": 1, "tilePivotY": 0.5)"), ElementsAre("24,4 8x8 of 0,0 8x8"));
    EXPECT_THAT(drawn(R"("parallaxFactorX": 0.5, "parallaxScaling": false)"), ElementsAre("26,0 8x8 of 0,0 8x8"));
    EXPECT_THAT(drawn(R"("parallaxFactorX": 0.5, "parallaxScaling": true)"), ElementsAre("34,0 4x4 of 0,0 8x8"));
}

TEST(Ldtk, ABackgroundRepeatsFromItsPivot) {
    EXPECT_THAT(boxes_in(level_rig(R"("layers": [])", R"("bgRelPath": "t.png", "bgPos": "Repeat", "bgPivotX": 1,
        "__bgPos": {"cropRect": [0, 0, 40, 32], "scale": [1, 1], "topLeftPx": [24, 0]})")),
                ElementsAre("0,0 24x32 of 16,0 24x32", "24,0 40x32 of 0,0 40x32"));
}

LuaRig entity_rig(const std::string& definition, const std::string& tile) {
    return level_rig(R"("entities": [{"uid": 5, )" + definition + "}]",
                     R"("layerInstances": [{"entityInstances": [{"__identifier": "Box", "defUid": 5, "px": [0, 0],
                         "width": 12, "height": 4, "__tile": )" +
                         tile + "}]}]");
}

TEST(Ldtk, AnEntitysTileIsFittedAsItsDefinitionSays) {
    const auto drawn = [](const std::string& mode) {
        return boxes_in(entity_rig(R"("nineSliceBorders": [0, 1, 0, 1], "tileRenderMode": ")" + mode + '"',
                                   R"({"tilesetUid": 1, "x": 8, "y": 0, "w": 8, "h": 8})"));
    };
    EXPECT_THAT(drawn("Stretch"), ElementsAre("0,0 12x4 of 8,0 8x8"));
    EXPECT_THAT(drawn("FitInside"), ElementsAre("0,0 4x4 of 8,0 8x8"));
    EXPECT_THAT(drawn("Cover"), ElementsAre(::testing::StartsWith("0,0 12x4 of 8,0 8x2.66")));
    EXPECT_THAT(drawn("FullSizeCropped"), ElementsAre("0,0 8x4 of 8,0 8x4"));
    EXPECT_THAT(drawn("FullSizeUncropped"), ElementsAre("0,0 8x8 of 8,0 8x8"));
    EXPECT_THAT(drawn("Repeat"), ElementsAre("0,0 8x4 of 8,0 8x4", "8,0 4x4 of 8,0 4x4"));
    EXPECT_THAT(drawn("NineSlice"),
                ElementsAre("0,0 1x4 of 8,0 1x4", "1,0 6x4 of 9,0 6x4", "7,0 4x4 of 9,0 4x4", "11,0 1x4 of 15,0 1x4"));
}

TEST(Ldtk, EntitiesAreHollowOrSeeThrough) {
    EXPECT_EQ(entity_rig(R"("fillOpacity": 0.25, "lineOpacity": 0)", "null").scene().sprites.at(0).colour.a, 0.25f);
    LuaRig hollow = entity_rig(R"("hollow": true)", "null");
    EXPECT_THAT(boxes_in(hollow), ElementsAre("0,0 12x4 of 0,0 0x0"));
    EXPECT_EQ(hollow.scene().sprites.at(0).outline, 1);
    hollow.ask("Object('box').sprite.visible = false");
    EXPECT_THAT(boxes_in(hollow), ElementsAre());
}

TEST(Ldtk, AChangedCellLosesItsTilesAndGetsTheUsualOne) {
    LuaRig game = level_rig(R"("layers": [{"uid": 2, "intGridValues": [{"value": 1, "identifier": "rock"}]}])",
                            R"("layerInstances": [{"layerDefUid": 2, "__gridSize": 8, "__cWid": 4, "__cHei": 1,
        "__tilesetDefUid": 1, "intGridCsv": [1, 1, 1, 0], "autoLayerTiles": [{"px": [0, 0], "src": [0, 0]},
        {"px": [8, 0], "src": [8, 0]}, {"px": [16, 0], "src": [8, 0]}]}])",
                            "SetMapCell({ 9, 1 }, nil) SetMapCell({ 25, 1 }, 'rock')");
    EXPECT_THAT(boxes_in(game), ElementsAre("0,0 8x8 of 0,0 8x8", "16,0 8x8 of 8,0 8x8", "24,0 8x8 of 8,0 8x8"));
}

TEST(Maps, AMissingTilesetIsAWarningAndTheCellsShowTheirColours) {
    Folder files = game_with(level(""));
    files.erase("maps/art/t.png");
    EXPECT_THAT(complaints_of(files), HasSubstr("'maps/art/t.png' is missing, so a plain colour stands in for it"));
}

TEST(Flat, ASheetMayHaveGapsBetweenItsFrames) {
    for (const auto& [frame, corner] : {std::pair(2, Vec2{6, 1}), {3, Vec2{1, 5}}, {5, Vec2{1, 1}}}) {
        const LuaRig game(Folder{
            {"game.lua", fmt::format(R"(Game {{ pixels = {{ 64, 64 }} }} function init() MakeObject {{ posori = {{}},
            sprite = {{ image = "s.png", frame_size = 3, corner = {{ 1, 1 }}, spacing = {{ 2, 1 }}, frame = {} }} }} end)",
                                     frame)},
            {"s.png", encode_png({9, 8, std::vector<std::uint8_t>(288)})}});
        EXPECT_EQ(game.scene().sprites.at(0).source, corner) << frame;
    }
}

TEST(Flat, TheCameraStaysInTheMapAndThePointerFindsTheWorld) {
    Folder files = game_with(level(""), "MakeObject { name = 'p', posori = { position = { 470, 0 } } } MakeObject { "
                                        "posori = {}, camera = { follow = 'p', zoom = 2 } }");
    files["game.lua"] += " function step(inputs) state.at = inputs[1].pointer.world end";
    LuaRig game(files, "0 point 0 90.5");
    const Camera camera = game.play(2).scene().camera;
    EXPECT_EQ(camera.position, (Vec3{400, 16, 0}));
    EXPECT_EQ(game.text("state.at"), R"({"x":320.0,"y":16.25,"z":0.0})");

    const Lens lens(camera, {1000, 800});
    EXPECT_EQ(std::pair(lens.picture_scale, lens.picture_corner), std::pair(3.0f, Vec2{20, 130}));
    EXPECT_EQ(lens.pointer_at({0.5f, 0.5f}), (Vec2{160, 90}));
}

TEST(Flat, SpritesGoInOrderAndTakeTheirFrames) {
    LuaRig game(Folder{{"game.lua", R"(Game { pixels = { 64, 64 } } function init()
        MakeObject { posori = {}, sprite = { image = "s.png", frame_size = { 4, 2 }, frame = 4, flip = true, order = 1 } }
        MakeObject { posori = {}, sprite = {}, collider = { sphere = 3 } }
        MakeObject { posori = { position = { 999, 0 } }, sprite = {} } end)"},
                       {"s.png", encode_png({8, 4, std::vector<std::uint8_t>(128)})}});
    const std::vector<Panel> sprites = game.scene().sprites;
    ASSERT_EQ(sprites.size(), 2U);
    EXPECT_EQ(std::pair(sprites[0].size, sprites[0].corner_radius), std::pair(Vec2{6, 6}, 3.0f));
    EXPECT_EQ(std::pair(sprites[1].source, sprites[1].source_size), std::pair(Vec2{8, 2}, Vec2{-4, 2}));
}

} // namespace
} // namespace tickyard::testing
