#include "formats/picture.h"

#include "core/disk.h"
#include "formats/aseprite.h"
#include "support/aseprite_file.h"
#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string pixels_of(int depth, const std::string& chunks) {
    const Image image = decode_picture(ase::file(2, 1, depth, {ase::frame(chunks)}));
    return {image.pixels.begin(), image.pixels.end()};
}

const std::string clear_pixel(4, '\0');

TEST(Aseprite, ReadsEachColourMode) {
    EXPECT_EQ(pixels_of(32, ase::layer() + ase::cel(0, 1, "rgba", 1)), clear_pixel + "rgba");
    EXPECT_EQ(pixels_of(16, ase::layer() + ase::cel(0, 3, "--vawb", -1)), "vvvawwwb");
    const std::string indices = ase::cel(0, 2, {0, 1});
    EXPECT_EQ(pixels_of(8, ase::palette("zeroone!") + ase::layer() + indices), clear_pixel + "one!");
    EXPECT_EQ(pixels_of(8, ase::palette("zeroone!") + ase::layer({.flags = 9}) + indices), "zeroone!");
}

TEST(Aseprite, FlattensTheLayersThatAreVisible) {
    const auto over_grey = [](const std::string& layers, int index, int z = 0) {
        return pixels_of(32, ase::layer() + layers + ase::cel(0, 1, "ddd\xff") + ase::cel(index, 1, "222\xff", 0, z))
            .substr(0, 3);
    };
    EXPECT_EQ(over_grey(ase::layer(), 1), "222");
    EXPECT_EQ(over_grey(ase::layer(), 1, -1), "ddd");
    EXPECT_EQ(over_grey(ase::layer({.flags = 0}), 1), "ddd");
    EXPECT_EQ(over_grey(ase::layer({.flags = 65}), 1), "ddd");
    EXPECT_EQ(over_grey(ase::layer({.flags = 0, .type = 1}) + ase::layer({.depth = 1}), 2), "ddd");
    EXPECT_EQ(over_grey(ase::layer({.flags = 0, .type = 1}) + ase::layer(), 2), "222");
    EXPECT_EQ(over_grey(ase::layer({.opacity = 128}), 1), "KKK");
    // 100 and 50, multiplied and added.
    EXPECT_EQ(over_grey(ase::layer({.blend = 1}), 1), "\x14\x14\x14");
    EXPECT_EQ(over_grey(ase::layer({.blend = 16}), 1), "\x96\x96\x96");
}

TEST(Aseprite, DrawsTileMapsWithTheirFlips) {
    const std::string start = ase::layer({.type = 2}) + ase::tileset(2, "leftrite");
    EXPECT_EQ(pixels_of(32, start + ase::tile_cel(0, 0)), "leftrite");
    EXPECT_EQ(pixels_of(32, start + ase::tile_cel(0, 0x8000)), "riteleft");
}

TEST(Aseprite, AFileThatIsCutShortAnywhereIsAnError) {
    const std::string whole =
        ase::file(1, 1, 32, {ase::frame(ase::layer() + ase::cel(0, 1, "rgba")), ase::frame(ase::linked_cel(0, 0))});
    const auto spend = [](std::uint64_t /*bytes*/) {};
    EXPECT_THAT(read_aseprite(whole, spend).all->pixels, ElementsAre('r', 'g', 'b', 'a', 'r', 'g', 'b', 'a'));
    for (std::size_t size = 0; size < whole.size(); ++size) {
        EXPECT_THROW(read_aseprite(whole.substr(0, size), spend), Error) << size;
    }
}

Folder clip_game(const std::string& animation, const std::string& image = "a.aseprite") {
    const std::string tags =
        ase::tags({{"run", 0, 2}, {"back", 0, 2, 1}, {"sway", 0, 2, 2}, {"yaws", 0, 2, 3}, {"twice", 1, 2, 0, 2}});
    return {{"game.lua", "Game { pixels = { 64, 64 } } function init() MakeObject { name = 'a', posori = {},\n"
                         "sprite = { image = '" +
                             image + "' },\nanimation = { " + animation + " } } end"},
            {"a.aseprite",
             ase::file(3, 2, 32, {ase::frame(ase::layer() + tags, 50), ase::frame("", 100), ase::frame("", 50)})},
            {"a.jpg", read_file(TICKYARD_SOURCE "/tests/fixtures/halves.jpg")}};
}

TEST(Aseprite, AClipKeepsItsTagsPaceAndDirection) {
    // Every 50 ms.
    const auto frames = [](const std::string& animation) {
        LuaRig game(clip_game(animation));
        std::string shown;
        for (int sample = 0; sample < 8; ++sample) {
            shown += game.play(sample == 0 ? 1 : 3).text("objects.a.sprite.frame");
        }
        return shown + " " + game.text("objects.a.animation.done");
    };
    EXPECT_EQ(frames("clip = 'run'"), "12231223 false");
    EXPECT_EQ(frames("clip = 'back'"), "32213221 false");
    EXPECT_EQ(frames("clip = 'sway'"), "12232212 false");
    EXPECT_EQ(frames("clip = 'yaws'"), "32212232 false");
    EXPECT_EQ(frames("clip = 'run', loop = false"), "12233333 true");
    EXPECT_EQ(frames("clip = 'twice'"), "22322333 true");
}

TEST(Aseprite, AnotherClipStartsFromItsBeginning) {
    LuaRig game(clip_game("clip = 'run'"));
    game.play(4).ask("Object('a').animation.clip = 'back'");
    const Panel sprite = game.scene().sprites.at(0);
    EXPECT_EQ(std::pair(sprite.source, sprite.size), std::pair(Vec2{6, 0}, Vec2{3, 2}));
}

TEST(Aseprite, TheCanvasPlaysAClipByTheClockOrAtATime) {
    Folder files = clip_game("");
    files["game.lua"] = R"(Game { pixels = { 64, 64 } }
        function draw(canvas)
          canvas:sprite("a.aseprite", { 0, 0 }, { clip = "run" })
          canvas:sprite("a.aseprite", { 0, 0 }, { clip = "run", time = 0.16 })
        end)";
    const std::vector<Panel> panels = LuaRig(files).play(4).scene().overlays.back().panels;
    ASSERT_EQ(panels.size(), 2);
    EXPECT_EQ(std::pair(panels[0].source.x, panels[1].source.x), std::pair(3.0f, 6.0f));
}

TEST(Aseprite, AnUnknownClipListsTheKnownOnes) {
    const std::string said = complaints_of(clip_game("clip = 'rum'"));
    EXPECT_THAT(said, HasSubstr("game.lua:3: error: 'a.aseprite' has no clip 'rum'"));
    EXPECT_THAT(said, HasSubstr("sway"));
    EXPECT_THAT(complaints_of(clip_game("clip = 'run'", "a.jpg")), HasSubstr("whose image is an Aseprite file"));
    EXPECT_THAT(complaints_of(clip_game("clip = 'run'", "gone.ase")), ::testing::Not(HasSubstr("error")));
}

TEST(Jpeg, IsTurnedAsItsCameraSays) {
    // Its left half is black, and its right half is white.
    const std::string plain = read_file(TICKYARD_SOURCE "/tests/fixtures/halves.jpg");
    for (const int orientation : {1, 2, 3, 4, 5, 6, 7, 8}) {
        const std::string exif = "Exif" + ase::words({0, 0x4949, 42, 8, 0, 1, 0x112, 3, 1, 0, orientation, 0});
        const Image image =
            decode_picture(plain.substr(0, 2) + std::string{'\xff', '\xe1', 0, 30} + exif + plain.substr(2));
        EXPECT_EQ(image.width, orientation > 4 ? 8 : 16);
        const bool starts_white = orientation == 2 || orientation == 3 || orientation > 6;
        EXPECT_NEAR(image.pixels[0], starts_white ? 255 : 0, 4) << orientation;
    }
    EXPECT_THROW(decode_picture(plain.substr(0, 40)), Error);
    EXPECT_EQ(LuaRig(clip_game("", "a.jpg")).scene().sprites.at(0).size, (Vec2{16, 8}));
}

} // namespace
} // namespace tickyard::testing
