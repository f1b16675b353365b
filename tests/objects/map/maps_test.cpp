#include "support/lua_rig.h"

#include "core/png.h"
#include "formats/ldtk.h"
#include "sim/lens.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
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

ldtk::Project project_of(const Folder& files) {
    MemoryFiles folder(files);
    return ldtk::read_project(folder, "w.ldtk");
}

TEST(Ldtk, ReadsWorldsExternalLevelsAndOldGrids) {
    const ldtk::Project project = project_of({{"w.ldtk", "\xef\xbb\xbf{" + definitions + R"(, "levels": [], "worlds": [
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
