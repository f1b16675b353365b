#include "formats/tiled.h"

#include "core/png.h"
#include "support/lua_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// The tiles are 8 pixels a side, with a margin of 1 and gaps of 2. The first is a wall, the second a slope that rises
/// to the right, and the fourth is animated.
const std::string tiles_tsx = R"(<tileset tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="t.png"/>
    <tile id="0" type="wall"><properties><property name="solid" type="bool" value="true"/>
      <property name="hardness" type="int" value="3"/></properties></tile>
    <tile id="1" class="slope"><objectgroup><object x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup></tile>
    <tile id="3"><animation><frame tileid="2" duration="50"/><frame tileid="3" duration="100"/></animation></tile></tileset>)";

std::string tmx(const std::string& layers, const std::string& attributes = R"(width="2" height="2")") {
    return fmt::format(
        "<map tilewidth=\"8\" tileheight=\"8\" {}>\n<tileset firstgid=\"1\" source=\"../art/t.tsx\"/>\n{}</map>",
        attributes, layers);
}

std::string csv_layer(const std::string& cells, const std::string& attributes = "") {
    return fmt::format(R"(<layer {}><data encoding="csv">{}</data></layer>)", attributes, cells);
}

Folder tiled_game(const std::string& map, const std::string& init = "", const std::string& options = "") {
    return {{"game.lua", "Game { pixels = { 320, 180 } } Template('coin', { sprite = {}, collider = {} })\n"
                         "function init() map = LoadMap('maps/a.tmx', nil, { " +
                             options + " }) " + init + " end"},
            {"maps/a.tmx", map},
            {"art/t.tsx", tiles_tsx},
            {"art/t.png", encode_png({20, 20, std::vector<std::uint8_t>(1600, 255)})}};
}

tilemap::Level tiled_level(const std::string& map) {
    MemoryFiles files(tiled_game(map));
    Diagnostics diagnostics;
    tilemap::Project project = tilemap::read_tiled(files, "maps/a.tmx", diagnostics);
    EXPECT_EQ(diagnostics.describe(), "");
    return project.levels.at(0);
}

TEST(Tiled, EveryEncodingGivesTheSameCells) {
    const auto cells = ElementsAre(1, 0, static_cast<int>(tilemap::flipped_x | 2), 4);
    const auto json = [](const std::string& members) {
        return R"({"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1,
            "source": "..\/art\/t.tsx"}], "layers": [{"type": "tilelayer", )" +
               members + "}]}";
    };
    for (const std::string& map :
         {tmx(csv_layer("\r\n1,0,\r\n2147483650,4\r\n")), "\xef\xbb\xbf" + json(R"("data": [1, 0, 2147483650, 4])"),
          tmx(R"(<layer><data><tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="4"/></data></layer>)")}) {
        EXPECT_THAT(tiled_level(map).layers.at(0).cells, cells) << map;
    }
    for (const auto& [method, data] : {std::pair("", "AQAAAAAAAAACAACABAAAAA=="),
                                       {"zlib", "eJxjZIAAJgaGBhYgDQACwACI"},
                                       {"gzip", "H4sIAAAAAAACA2NkgAAmBoYGFiANAHz6cj4QAAAA"},
                                       {"zstd", "KLUv/QRYgQAAAQAAAAAAAAACAACABAAAAB3kkF8="}}) {
        const std::string layer =
            fmt::format("<layer><data encoding='base64' compression='{}'>\n {}\n</data></layer>", method, data);
        EXPECT_THAT(tiled_level(tmx(layer)).layers.at(0).cells, cells) << method;
        const std::string members =
            fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")", method, data);
        EXPECT_THAT(tiled_level(json(members)).layers.at(0).cells, cells) << method;
    }
}

TEST(Tiled, AnInfiniteMapKeepsItsCoordinates) {
    LuaRig game(tiled_game(tmx(R"(<layer><data encoding="csv"><chunk x="-4" y="-1" width="2" height="1">1,0</chunk>
        <chunk x="60" y="40" width="2" height="1">0,3</chunk></data></layer><layer><data encoding="csv"/></layer>)",
                               R"(width="9" height="9" infinite="1")"),
                           "MakeObject { posori = { position = { -999, -999 } }, camera = {} }"));
    EXPECT_EQ(game.ask("map.corner, map.size, MapCell { -31, -1 }, MapCell { 490, 321 }, MapCell { 0, 0 }"),
              "Vector(-32, -8, 0), Vector(528, 336, 0), wall, 3, nil");
    EXPECT_EQ(game.scene().camera.position, (Vec3{128, 82, 0}));
}

TEST(Tiled, EachShapeOfGridFindsTheCellAtAPoint) {
    for (const char* shape :
         {"orthogonal'", "isometric'", "staggered' staggerindex='even'", "staggered' staggeraxis='x'",
          "hexagonal' hexsidelength='4'", "hexagonal' hexsidelength='4' staggeraxis='x' staggerindex='even'"}) {
        const tilemap::Grid grid =
            tiled_level(tmx("<layer/>", fmt::format("width='3' height='4' orientation='{}", shape))).layers.at(0).grid;
        const std::vector<tilemap::Cell> cells = grid.cells_in(grid.bounds().first, grid.bounds().second);
        EXPECT_EQ(cells.size(), 12U) << shape;
        for (const tilemap::Cell cell : cells) {
            const Vec2 middle = grid.corner_of(cell) + Vec2{4, 4};
            for (const Vec2 corner : grid.outline_of(cell)) {
                EXPECT_EQ(grid.cell_at(middle + (corner - middle) * 0.95f), cell) << shape;
            }
        }
    }
    EXPECT_EQ(tiled_level(tmx("", "width='3' height='4' orientation='isometric'")).size, (Vec2{28, 28}));
}

TEST(Tiled, TilesAreFlippedAndAnimated) {
    LuaRig game(tiled_game(tmx(csv_layer("2147483650,536870913,0,4"))));
    const std::vector<Panel> tiles = game.scene().sprites;
    ASSERT_EQ(tiles.size(), 3U);
    EXPECT_EQ(std::pair(tiles[0].source, tiles[0].source_size), std::pair(Vec2{19, 1}, Vec2{-8, 8}));
    EXPECT_EQ(std::pair(tiles[1].angle, tiles[1].source_size), std::pair(90.0f, Vec2{8, -8}));
    for (const float left : {1.0f, 11.0f, 11.0f, 1.0f}) {
        EXPECT_EQ(game.scene().sprites.at(2).source, (Vec2{left, 11}));
        game.play(3);
    }
}

TEST(Tiled, GroupsPassOnTheirOffsetTintAndParallax) {
    const LuaRig game(tiled_game(tmx(R"(<group offsetx="3" opacity="0.5" parallaxx="0.5" tintcolor="#ff0000">)" +
                                         csv_layer("1,0,0,0", R"(offsetx="4" opacity="0.5" parallaxx="0.5")") +
                                         R"(</group><group visible="0">)" + csv_layer("1,1,1,1") + "</group>",
                                     R"(width="2" height="2" parallaxoriginx="120")")));
    ASSERT_EQ(game.scene().sprites.size(), 1U);
    const Panel tile = game.scene().sprites[0];
    EXPECT_EQ(tile.at.offset, (Vec2{7 + 40 * 0.75f, 0}));
    EXPECT_EQ(std::tuple(tile.colour.r, tile.colour.g, tile.colour.a), std::tuple(1, 0, 0.25f));
    EXPECT_NE(tile.id, 0U);
}

TEST(Tiled, AnImageLayerRepeatsAndLosesItsTransparentColour) {
    const LuaRig game(tiled_game(
        tmx(R"(<imagelayer repeatx="1" offsety="5"><image source="../art/t.png" trans="ffffff"/></imagelayer>)")));
    const std::vector<Panel> copies = game.scene().sprites;
    EXPECT_LE(copies.at(0).at.offset.x, 0);
    EXPECT_GE(copies.back().at.offset.x, 300);
    EXPECT_EQ(std::pair(copies.back().at.offset.y, copies.back().image->pixels[3]), std::pair(5.0f, std::uint8_t{0}));
}

TEST(Tiled, ObjectsTakeFromTheirTileAndTheirTemplate) {
    Folder files = tiled_game(tmx(R"(<objectgroup offsetx="100">
        <object id="1" name="gold" template="../art/coin.tx" x="10" y="20"><properties>
          <property name="worth" type="int" value="5"/><property name="door" type="object" value="7"/>
          <property name="glow" type="color" value="#ff102030"/><property name="note">two
lines</property><property name="loot" type="class"><properties><property name="rare" type="bool" value="true"/></properties></property>
        </properties></object>
        <object id="7" name="gate" x="0" y="0" width="10" height="4" rotation="90"/>
        <object id="8" type="Path" x="1" y="2"><polyline points="0,0 4,6"/></object></objectgroup>)"));
    files["art/coin.tx"] =
        R"({"type": "template", "tileset": {"firstgid": 5, "source": "t.tsx"}, "object": {"type": "Coin",
        "gid": 5, "width": 16, "height": 16, "properties": [{"name": "worth", "type": "int", "value": 1},
        {"name": "sound", "type": "file", "value": "ping.txt"}]}})";
    LuaRig game(files);
    EXPECT_EQ(game.ask("local g = Object('gold').generic; return g.worth, g.hardness, g.door, g.glow, g.sound, "
                       "#g.note, g.loot.rare"),
              "5, 3, 2, #102030, art/ping.txt, 9, true");
    EXPECT_EQ(
        game.ask("local g = Object('gold'); return g.posori.position, g.collider.box, g.sprite.image, g.sprite.corner"),
        "Vector(118, 12, 0), Vector(8, 8, 0), art/t.png, Vector(1, 1, 0)");
    EXPECT_EQ(game.ask("Object('gate').posori.position, Object('path').generic.points"),
              "Vector(98, 5, 0), { Vector(101, 2, 0), Vector(105, 8, 0) }");
}

TEST(Tiled, ATileObjectIsDrawnInItsLayerWhereverItsObjectIs) {
    LuaRig game(tiled_game(
        tmx(R"(<objectgroup><object id="1" name="bush" gid="3" x="40" y="50" width="16" height="4"/></objectgroup>)" +
            csv_layer("1,0,0,0"))));
    EXPECT_EQ(game.scene().sprites.at(0).at.offset, (Vec2{40, 46}));
    game.ask("Object('bush').posori.position = { 8, 2 }");
    EXPECT_EQ(game.scene().sprites.at(0).at.offset, (Vec2{0, 0}));
    game.ask("Destroy('bush')");
    EXPECT_EQ(game.scene().sprites.size(), 1U);
}

TEST(Tiled, OnlyWhatIsSaidToBeSolidIs) {
    const auto floors = [](const std::string& options) {
        const std::string objects =
            R"(<objectgroup name="walls"><object id="1" x="32" y="3" width="8" height="2"/></objectgroup>)";
        LuaRig game(tiled_game(tmx(csv_layer("1,2,2147483650,3", "name='ground'") + objects, R"(width="4" height="1")"),
                               "", options));
        return game.ask(
            "local t = {} for x = 2, 34, 8 do local hit = World.ray { origin = { x, -10 }, direction = { 0, 1 } } "
            "t[#t + 1] = hit and math.floor(hit.point.y + 0.5) or '-' end return table.concat(t, ' ')");
    };
    EXPECT_EQ(floors(""), "0 6 2 - -");
    EXPECT_EQ(floors("solid = { 'ground' }"), "0 6 2 0 -");
    EXPECT_EQ(floors("solid = { 3, 'walls' }"), "0 6 2 0 3");
    EXPECT_THAT(complaints_of(tiled_game(tmx(csv_layer("1,0,0,0", "name='ground'")), "", "solid = { 'gruond' }")),
                HasSubstr("did you mean 'ground'"));
}

TEST(Tiled, ABodyWalksOverSlopesWithoutCatchingOrLeavingTheGround) {
    const std::string hill =
        csv_layer("0,0,0,0,2,1,2147483650,0,0,0,0,0, 0,0,0,2,1,1,1,2147483650,0,0,0,0, 1,1,1,1,1,1,1,1,1,1,1,1");
    for (const std::string shape : {"box = { 3, 4 }", "sphere = 4", "capsule = { radius = 2, half_height = 2 }"}) {
        for (const int speed : {23, 60, 97, 180, -41, -120}) {
            const int start = speed > 0 ? 8 : 80;
            LuaRig game(
                tiled_game(tmx(hill, R"(width="12" height="3")"),
                           fmt::format(
                               "MakeObject {{ name = 'b', posori = {{ position = {{ {}, 12 }} }}, collider = {{ {} }}, "
                               "locomotion = {{ gravity = 900, velocity = {{ {}, 0 }} }} }}",
                               start, shape, speed)),
                "", {}, false);
            const int ticks = 70 * 60 / std::abs(speed);
            double highest = 12;
            for (int tick = 0; tick < ticks; ++tick) {
                highest = std::min(highest, game.play(1)["objects.b.posori.position.y"]);
                ASSERT_EQ(game.text("objects.b.locomotion.grounded"), "true") << shape << speed << " tick " << tick;
            }
            EXPECT_NEAR(highest, -4, 0.1) << shape << speed;
            EXPECT_NEAR(game["objects.b.posori.position.x"], start + speed * ticks / 60.0, 0.5) << shape << speed;
        }
    }
}

TEST(Tiled, MistakesNameTheFileTheLineAndTheCause) {
    const auto said = [](const std::string& map) { return complaints_of(tiled_game(map)); };
    EXPECT_THAT(said(tmx("<layer>\n</group>")), HasSubstr("maps/a.tmx:4: error: this is not XML"));
    EXPECT_THAT(said(tmx(csv_layer("1,2,3"))),
                HasSubstr("a.tmx:3: error: the layer should have 4 cells here, but has 3"));
    EXPECT_THAT(said(tmx(csv_layer("1,2,3,4", "opacity='0,5'"))), HasSubstr("'opacity' should be a number"));
    EXPECT_THAT(said(tmx("<layer><data encoding='base64' compression='zlib'>AAAA</data></layer>")),
                HasSubstr("zlib data is damaged"));
    EXPECT_THAT(said(tmx("<layer width='9999' height='9999'/>")), HasSubstr("spans 9999 x 9999 cells"));
    EXPECT_THAT(said(tmx("", "orientation='oblique'")), HasSubstr("oblique maps are not supported"));
    EXPECT_THAT(said(tmx("<tileset firstgid='9' source='gone.tsx'/>")),
                AllOf(HasSubstr("a.tmx:3"), HasSubstr("no file maps/gone.tsx")));
    EXPECT_THAT(said(tmx("<tileset firstgid='9' source='../../t.tsx'/>")), HasSubstr("outside the game's folder"));
    EXPECT_THAT(said(tiles_tsx), HasSubstr("not a Tiled map, but a 'tileset'"));
    EXPECT_THAT(said("{\n\"layers\": [,]}"), HasSubstr("a.tmx:2: error: this is not JSON"));
}

TEST(Tiled, WhatIsNotDrawnAsInTiledIsAWarning) {
    const std::string said =
        complaints_of(tiled_game(tmx(csv_layer("99,0,0,0", "mode='multiply'") +
                                     "<objectgroup><object id='1'><text>Hello</text></object></objectgroup>")));
    EXPECT_THAT(said,
                AllOf(HasSubstr("warning: no tileset has the tile 99"), HasSubstr("warning: the blend mode 'multiply'"),
                      HasSubstr("warning: the map's text objects are not drawn")));
}

} // namespace
} // namespace tickyard::testing
