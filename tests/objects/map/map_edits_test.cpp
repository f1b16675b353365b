#include "core/png.h"
#include "support/lua_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

/// Two rooms, with a wall between them at x = 48.
LuaRig two_rooms(const std::string& more = "") {
    return flat_rig(R"(function init()
        map = MakeMap { rows = { "#######", "#..#..#", "#..#.,#", "#..#..#", "#######" },
          tiles = { { name = "wall", letter = "#", colour = "red" }, { name = "grass", letter = ",", solid = false } } } )" +
                    more + " end");
}

TEST(MakeMap, TakesRowsOfLettersNamesOrNumbers) {
    LuaRig game = two_rooms();
    EXPECT_EQ(
        game.ask("map.size, MapCell { 0, 0 }, MapCell { 16, 16 }, MapCell { 85, 40 }, MapCellInfo({ 85, 40 }).centre"),
        "Vector(112, 80, 0), wall, nil, grass, Vector(88, 40, 0)");
    EXPECT_EQ(game.ask("World.ray { origin = { 70, 40 }, direction = { 1, 0 } }.point.x"), "96.0");
    EXPECT_EQ(game.scene().sprites.size(), 24U);
    game.ask("MakeMap { cell_size = 8, size = { 3, 2 }, rows = { { 2, 'a' } }, tiles = { { name = 'a' }, {} } }");
    EXPECT_EQ(game.ask("MapCell { 0, 0 }, MapCell { 8, 0 }, MapCellInfo({ 23, 15 }).value, MapCellInfo { 24, 0 }"),
              "2, a, 0, nil");
}

TEST(MakeMap, CutsItsTilesFromASheet) {
    const LuaRig game(Folder{{"game.lua", "Game { pixels = { 64, 64 } } function init() MakeMap { image = 't.png', "
                                          "cell_size = 4, spacing = 1, rows = { { 0, 4 } } } end"},
                             {"t.png", encode_png({9, 9, std::vector<std::uint8_t>(324)})}});
    const Panel tile = game.scene().sprites.at(0);
    EXPECT_NE(tile.image, nullptr);
    EXPECT_EQ(std::pair(tile.at.offset, tile.source), std::pair(Vec2{4, 0}, Vec2{5, 5}));
}

TEST(MakeMap, SaysWhatIsWrong) {
    LuaRig game = two_rooms();
    EXPECT_THAT(game.ask("MakeMap { rows = { 'x' }, tiles = { {} } }"), HasSubstr("there is no tile \"x\""));
    EXPECT_THAT(game.ask("MakeMap { tiles = { {} } }"), HasSubstr("from 1 to 2048 cells a side"));
    EXPECT_THAT(game.ask("MakeMap { size = 2, tiles = { { nmae = 'a' } } }"), HasSubstr("did you mean 'name'"));
    EXPECT_THAT(game.ask("SetMapCell({ 0, 0 }, 'wal')"), HasSubstr("did you mean 'wall'"));
    EXPECT_THAT(game.ask("MapCell({ 0, 0 }, 'roof')"), HasSubstr("no layer of cells called 'roof'"));
    EXPECT_EQ(game.ask("SetMapCell({ -1, 0 }, 'wall')"), "false");
}

TEST(SetMapCell, QueriesAndThePictureFollowAtOnce) {
    LuaRig game = two_rooms();
    EXPECT_EQ(
        game.ask("local function far() return World.ray { origin = { 20, 24 }, direction = { 1, 0 } }.point.x end "
                 "local before = far(); SetMapCell({ 50, 24 }, nil); local open = far(); "
                 "SetMapCell({ 70, 24 }, 'wall'); SetMapCell({ 40, 24 }, 2); return before, open, far()"),
        "48.0, 96.0, 64.0");
    EXPECT_EQ(game.scene().sprites.size(), 25U);
}

TEST(SetMapCell, ABodyAtRestFallsWhenItsFloorGoes) {
    LuaRig game = two_rooms("MakeObject { name = 'b', posori = { position = { 24, -4 } }, collider = { box = 4 }, "
                            "locomotion = { gravity = 900 } }");
    EXPECT_EQ(game.play(20)["objects.b.posori.position.y"], -4);
    game.ask("SetMapCell({ 24, 0 }, false)");
    EXPECT_NEAR(game.play(40)["objects.b.posori.position.y"], 60, 1e-3);
}

TEST(SetMapCell, SeekersAndCrowdsFindTheNewWay) {
    for (const int count : {1, 14}) {
        LuaRig game = two_rooms(
            fmt::format("for i = 1, {} do MakeObject {{ name = 'b' .. i, posori = {{ position = {{ 24, 24 }} }}, "
                        "collider = {{ box = 4 }}, locomotion = {{ goal = {{ 88, 24 }}, speed = 120 }} }} end",
                        count));
        EXPECT_LT(game.play(30)["objects.b1.posori.position.x"], 48);
        game.ask("SetMapCell({ 50, 56 }, nil)");
        EXPECT_EQ(game.play(150).text("objects.b1.locomotion.arrived"), "true") << count;
    }
}

TEST(SetMapCell, IsPartOfTheState) {
    LuaRig game = two_rooms();
    LuaRig other = two_rooms();
    const std::unique_ptr<Game> before = game.run().game().clone();
    game.ask("SetMapCell({ 50, 24 }, nil)");
    other.ask("SetMapCell({ 50, 40 }, nil)");
    EXPECT_NE(game.run().game().hash(), other.run().game().hash());
    const auto tiles_in = [](const Game& state) {
        Scene scene;
        state.view(scene, {});
        return scene.sprites.size();
    };
    EXPECT_EQ(tiles_in(*before), 24U);
    before->load(game.run().game().save());
    EXPECT_EQ(std::pair(tiles_in(*before), before->hash()), std::pair(std::size_t{23}, game.run().game().hash()));
}

TEST(ReadFile, GivesTextAndJsonAtLoadAndInPlay) {
    Folder files{{"game.lua",
                  "local rules = ReadJson('data/rules.json') function speed() return rules.speed end\n"
                  "local names = { 'a.txt', 'not a file.txt' } function text() return ReadFile(names[1]) end\n"
                  "function list() return ReadJson('list.dat') end"},
                 {"data/rules.json", "\xef\xbb\xbf{\"speed\": 3, \"gone\": null}"},
                 {"list.dat", R"([1.5, null, {"$vector": "é"}])"},
                 {"a.txt", "one\r\ntwo"}};
    LuaRig game(files);
    EXPECT_EQ(game.play(1).ask("speed(), text() == 'one\\ntwo', list()[1], list()[2], list()[3]['$vector']"),
              "3, true, 1.5, false, é");
    files["data/rules.json"] = R"({"speed": 4})";
    files["a.txt"] = "new";
    game.reload(files);
    EXPECT_EQ(game.ask("speed(), text()"), "4, new");
}

TEST(ReadFile, SaysWhatIsWrong) {
    const auto said = [](const std::string& lua) {
        return complaints_of({{"game.lua", lua}, {"bad.json", "{\n,}"}, {"latin.txt", "a\n\xe9t\xe9"}});
    };
    EXPECT_THAT(said("function init()\nReadFile('gone.txt') end"),
                HasSubstr("game.lua:2: error: there is no file gone.txt"));
    EXPECT_THAT(said("ReadJson('bad.json')"),
                ::testing::AllOf(HasSubstr("cannot use 'bad.json'"), HasSubstr("line 2")));
    EXPECT_THAT(said("function init() ReadFile('latin.txt') end"), HasSubstr("latin.txt:2"));
    EXPECT_THAT(said("ReadFile('../secret.txt')"), HasSubstr("outside the game's folder"));
    EXPECT_THAT(said("function init() ReadFile('bad' .. '.json') end"), HasSubstr("was not loaded"));
}

} // namespace
} // namespace tickyard::testing
