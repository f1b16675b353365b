#include "core/disk.h"
#include "core/png.h"
#include "sand/view/view.h"
#include "sim/lens.h"
#include "support/sand_rig.h"
#include "timeline/save.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

/// One level of 4 x 2 cells of 16, whose lower row is given.
std::string map_with(const std::string& row, const std::string& entities = "") {
    return R"({"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 1, "identifier": "G", "intGridValues": [
        {"value": 1, "identifier": "walls"}, {"value": 5, "identifier": "Ice"}]}]},
      "levels": [{"identifier": "One", "pxWid": 64, "pxHei": 32, "layerInstances": [
        {"__identifier": "E", "__type": "Entities", "__gridSize": 16, "__cWid": 4, "__cHei": 2, "entityInstances": [)" +
           entities + R"(]},
        {"__identifier": "G", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 4, "__cHei": 2,
         "__tilesetRelPath": "tiles.png", "autoLayerTiles": [{"px": [0, 16], "src": [0, 0], "f": 0}],
         "intGridCsv": [0, 0, 0, 0, )" +
           row + "]}]}]}";
}

std::string entity(const std::string& name, int x) {
    return fmt::format(
        R"({{"__identifier": "{0}", "iid": "{0}", "px": [{1}, 0], "__pivot": [0, 0], "width": 16, "height": 16}})",
        name, x);
}

Folder map_game(const std::string& map, const std::string& more = "") {
    return {{"game.yaml", "kind: sand\nldtk: a.ldtk\n" + more}, {"a.ldtk", map}};
}

TEST(SandFile, MistakesNameTheirLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"fill: [{material: snad, rect: [0, 0, 1, 1]}]", "did you mean 'sand'"},
        {"fill: [{material: sand, rect: [0, 0, 1]}]", "[x, y, width, height]"},
        {"fill: [{material: sand}]", "'rect' is missing"},
        {"emit: [{material: sand, at: [200, 0]}]", "outside the world"},
        {"things: [{type: rigid, material: water, rect: [0, 0, 5, 5]}]", "cannot be made of water"},
        {"things: [{type: pickup, at: [5, 5], perk: big_clip}]", "no perk called"},
        {"things: [{name: a, type: chest, at: [5, 5]}, {name: a, type: chest, at: [5, 5]}]", "two things"},
        {"materials: {goo: {density: 1}}", "'phase' is missing"},
        {"materials: {sand: {colour: }}", "in quotes"},
        {"reactions: [{a: sand, b: water, into: [mud, air]}]", "no material called 'mud'"},
        {"reactions: [{a: sand, into: air, chance: 2}]", "from 0 to 1"},
        {"perks: {big: {modify: {clip: 2}}}", "only a passive"},
        {"perks: {big: {modify: {damage: double}}}", "x1.5 multiplies"},
        {"perks: {big: {lua: nowhere}}", "no script has a global function"},
        {"players: [{at: [5, 5], abilities: [dash, dash, dash, dash, dash]}]", "at most 4"},
        {"level: Two", "only for a level with 'ldtk'"}};
    for (const auto& [line, words] : cases) {
        EXPECT_THAT(complaints_of(sand_files(line)),
                    ::testing::AllOf(HasSubstr("game.yaml:3: error"), HasSubstr(words)))
            << line;
    }
}

TEST(SandFile, TheLargestWorldPlaysAndALargerIsRefused) {
    EXPECT_THAT(complaints_of(sand_files("", "8193, 10")), HasSubstr("game.yaml:2: error"));
    EXPECT_THAT(complaints_of(map_game(map_with("1, 1, 1, 1"), "scale: 64.5")), HasSubstr("game.yaml:3: error"));
    std::string wide = map_with("1, 1, 1, 1");
    wide.replace(wide.find("64"), 2, "9000");
    EXPECT_THAT(complaints_of(map_game(wide)), HasSubstr("game.yaml:2: error: the level One would be 9000 x 32"));
    LuaRig rig = sand_rig("fill: [{material: sand, rect: [8191, 8100, 1, 1]}]", "", "8192, 8192");
    EXPECT_EQ(rig.play(60)["atoms.sand.y"], 8191.5);
}

TEST(SandFile, TheTableOfMaterialsHasALimit) {
    std::string table = "materials:\n";
    for (int count = 0; count < 41 - 11; ++count) {
        table += fmt::format("  m{}: {{phase: powder, density: 9}}\n", count);
    }
    LuaRig rig = sand_rig(table + "fill: [{material: m29, rect: [5, 0, 1, 1]}]");
    EXPECT_EQ(rig.play(80)["atoms.m29.y"], 119.5);
    EXPECT_THAT(complaints_of(sand_files(table + "  more: {phase: liquid}")),
                HasSubstr("game.yaml:34: error: there are too many"));
}

TEST(SandReload, NewTablesApplyToTheAtomsThatAreThere) {
    const std::string level =
        "fill: [{material: water, rect: [0, 110, 200, 10]}, {material: oil, rect: [0, 100, 200, 10]}]\n"
        "things: [{name: a, type: rigid, material: metal, rect: [5, 5, 9, 9]}]\n";
    LuaRig rig = sand_rig(level);
    rig.play(200).reload(sand_files(level + "materials: {oil: {density: 1.3}, lead: {phase: fixed, density: 1}}"));
    rig.play(200);
    EXPECT_GT(rig["atoms.oil.y"], rig["atoms.water.y"] + 9);
    EXPECT_EQ(rig["atoms.oil.count"], 2000);
    EXPECT_EQ(rig["atoms.metal.count"], 81);
    EXPECT_GT(rig["things.a.y"], 110);
}

TEST(SandMap, ValuesBecomeMaterialsByTableThenNameThenStone) {
    LuaRig plain(map_game(map_with("1, 5, 5, 9")));
    EXPECT_EQ(plain["atoms.stone.count"], 512);
    EXPECT_EQ(plain["atoms.ice.count"], 512);
    EXPECT_EQ(plain.play(30)["players.1.covered"], 0);
    LuaRig mapped(map_game(map_with("1, 5, 5, 9"), "scale: 2\nintgrid: {Walls: dirt, 9: air}"));
    EXPECT_EQ(mapped["atoms.dirt.count"], 1024);
    EXPECT_EQ(mapped["atoms.stone.count"], 0);
}

TEST(SandMap, EntitiesBecomeThingsOrTemplates) {
    Folder files = map_game(map_with("1, 1, 1, 1", entity("PLAYER", 0) + "," + entity("Chest_spot", 16) + "," +
                                                       entity("Torch", 48) + "," + entity("Other", 32)),
                            "script: a.lua");
    files["a.lua"] = "Template('torch', { collider = {} })\nfunction init() state.x = "
                     "Object(Objects('generic')[1]).posori.position.x end";
    LuaRig rig(files);
    EXPECT_EQ(rig.play(2)["players.1.x"], 8);
    EXPECT_EQ(rig["chests.1.x"], 24);
    EXPECT_EQ(rig["state.x"], 56);
    EXPECT_EQ(rig["object_count"], 1);
}

TEST(SandMap, AnEditChangesOnlyItsCells) {
    LuaRig rig(map_game(map_with("1, 1, 1, 1", entity("Player", 0))), "0 send fill air 20 20 2 2");
    rig.play(5).reload(map_game(map_with("1, 1, 1, 5", entity("Player", 0) + "," + entity("Enemy", 48))));
    EXPECT_EQ(rig.play(1)["atoms.stone.count"], 3 * 256 - 4);
    EXPECT_EQ(rig["atoms.ice.count"], 256);
    EXPECT_EQ(rig["enemy_count"], 1);
}

TEST(SandMap, TilesColourTheAtomsAndChangeNoHash) {
    Folder files = map_game(map_with("1, 1, 1, 1"));
    LuaRig bare(files);
    Image red{16, 16, {}};
    for (int pixel = 0; pixel < 256; ++pixel) {
        red.pixels.insert(red.pixels.end(), {255, 0, 0, 255});
    }
    files["tiles.png"] = encode_png(red);
    LuaRig tiled(files);
    const auto redness = [](LuaRig& rig, int x) { return picture_of(world_of(rig), {{x, 24}, {x + 1, 25}}).pixels[0]; };
    EXPECT_EQ(redness(tiled, 8), 255);
    EXPECT_LT(redness(bare, 8), 160);
    EXPECT_EQ(redness(tiled, 40), redness(bare, 40));
    EXPECT_EQ(tiled.run().game().hash(), bare.run().game().hash());
}

TEST(SandScript, ItReadsAndPaintsAndItsObjectsWalkOnAtoms) {
    Folder files = sand_files(floor_of_metal + "script: a.lua\nplayers: [{at: [20, 104]}]");
    files["a.lua"] = R"(function init()
      Atoms.fill("stone", { 100, 90 }, { 4, 20 })
      MakeObject { name = "bug", posori = { position = { 80, 100 } }, collider = { box = { 2, 2 } },
                   locomotion = { gravity = 300, velocity = { 60, 0 } } }
    end)";
    LuaRig rig(files);
    EXPECT_NEAR(rig.play(60)["objects.bug.posori.position.y"], 108, 0.1);
    EXPECT_NEAR(rig["objects.bug.posori.position.x"], 98, 0.1);
    EXPECT_EQ(rig.ask("Atoms.at({ 101, 95 }) .. Atoms.at({ -1, 0 }) .. tostring(Atoms.at({ 5, 5 }))"), "stoneedgenil");
    EXPECT_EQ(rig.ask("Atoms.count('stone') + Atoms.count('stone', { 0, 0 }, { 101, 100 })"), "90");
    EXPECT_EQ(rig.ask("Atoms.ray({ 90, 95 }, { 150, 95 }).distance"), "10.0");
    EXPECT_THAT(rig.ask("Atoms.paint('stone', { 5, 5 }, 3) Atoms.paint('snad', { 0, 0 })"),
                HasSubstr("did you mean 'sand'"));
    EXPECT_EQ(rig["atoms.stone.count"], 80);
    rig.ask("Player(1).position = { 150, 104 }; Player(1):give('bounce')");
    EXPECT_EQ(rig["players.1.x"], 150);
    EXPECT_EQ(rig.text("players.1.abilities.1.perks.1.id"), "bounce");
}

TEST(SandScript, ThePointerAndTheHudCountFromBelowThePalette) {
    Folder files = sand_files("script: a.lua", "300, 120");
    files["a.lua"] = R"(function step(inputs) state.under = inputs[1].pointer.world end
      function draw(canvas) canvas:rect({ 6, 4 }, { 2, 2 }) end)";
    LuaRig rig(files, "0 point 100 75");
    EXPECT_EQ(rig.play(2)["brushes.1.y"], 75);
    EXPECT_EQ(rig["state.under.y"], 75);
    const Scene scene = rig.scene();
    EXPECT_EQ(scene.camera.pixels, (Vec2{300, 130}));
    EXPECT_EQ(scene.overlays.back().panels.at(0).at.offset, (Vec2{6, 14}));
    EXPECT_EQ(Lens(scene.camera, {600, 260}).pointer_at({0.5f, 0.5f}), (Vec2{150, 55}));
}

TEST(SandSaves, ADamagedOneIsRefusedOrPlays) {
    LuaRig rig = sand_rig("things: [{type: rigid, material: wood, rect: [9, 9, 5, 5]}, {type: enemy, at: [20, 20]}, "
                          "{type: chest, at: [9, 20]}]\n"
                          "players: [{at: [30, 20]}]\nemit: [{material: water, at: [3, 3]}]",
                          "0 press r2\n1 send explode 3 3 5", "40, 30");
    const Value good = rig.play(2).run().game().save();
    // Each number of the save in turn is made far too large, and then negative.
    std::ptrdiff_t left = 0;
    const std::function<Value(const Value&, int)> spoil = [&](const Value& value, int with) {
        Value::Map map = value.as<Value::Map>() != nullptr ? *value.as<Value::Map>() : Value::Map{};
        Value::List list = value.as<Value::List>() != nullptr ? *value.as<Value::List>() : Value::List{};
        std::ranges::for_each(map, [&](auto& entry) { entry.second = spoil(entry.second, with); });
        std::ranges::for_each(list, [&](Value& item) { item = spoil(item, with); });
        return !map.empty() ? map : (!list.empty() ? list : (value.is_number() && left-- == 0 ? Value(with) : value));
    };
    int refused = 0;
    JobPool jobs(1);
    for (std::ptrdiff_t place = 0; left <= 0; ++place) {
        left = place / 2;
        const std::unique_ptr<Game> game = rig.run().game().clone();
        try {
            game->load(spoil(good, place % 2 == 0 ? std::numeric_limits<int>::max() : -100));
        } catch (const Error&) {
            ++refused;
            EXPECT_EQ(game->save(), good);
        }
        Tick tick{jobs};
        Scene scene;
        game->step(std::array{Input{.buttons = {0xff}}}, tick);
        game->view(scene, {});
    }
    EXPECT_GT(refused, 50);
}

TEST(SandSaves, FormatVersion1StillOpensAndGoesOnTheSame) {
    const std::unique_ptr<Game> old = fixture_played_on("sand.yaml", "version_1_sand.save", 100);
    EXPECT_EQ(old->probe("atoms.sand.count"), Value(600));
    EXPECT_EQ(old->probe("players.1.abilities.1.perks.1.level"), Value(2));
    EXPECT_EQ(fmt::format("{:016x}", old->hash()), "a68f20bfa14ee86e")
        << "the rules have changed, and with them every replay";
}

} // namespace
} // namespace tickyard::testing
