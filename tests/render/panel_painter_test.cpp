#include "host/window.h"
#include "render/renderer.h"
#include "support/lua_rig.h"
#include "support/made_fonts.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

/// A flat game of 40 x 20 pixels on black, drawn at twice that.
class FlatPicture : public ::testing::Test {
protected:
    void take(const std::string& drawing, const std::string& shader = "") {
        // Its corners are red, its edges green and its middle blue.
        Image frame{3, 3};
        for (const int channel : {0, 1, 0, 1, 2, 1, 0, 1, 0}) {
            frame.pixels.insert(frame.pixels.end(), {0, 0, 0, 255});
            frame.pixels.end()[channel - 4] = 255;
        }
        show({{"game.lua", "Game { pixels = { 40, 20 }, sky = { 0, 0, 0 } } function draw(c) local w = c.world " +
                               drawing + " end"},
              {"frame.png", encode_png(frame)},
              {"stairs.ttf", staircase_font()},
              {"s.glsl", shader}});
    }

    void show(const Folder& files) {
        renderer_.draw(LuaRig(files).scene(), {80, 40});
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        image_ = renderer_.read_pixels();
    }

    /// As "rrggbb".
    std::string at(int x, int y) const {
        const std::uint8_t* pixel = &image_.pixels.at(8 * static_cast<std::size_t>(y * image_.width + x));
        return fmt::format("{:02x}{:02x}{:02x}", pixel[0], pixel[1], pixel[2]);
    }

    /// A letter for each pixel: r, g or b for a pure colour, # for white and . for black.
    std::string row(int y, int count) const {
        const std::map<std::string, char> letters{
            {"000000", '.'}, {"ffffff", '#'}, {"ff0000", 'r'}, {"00ff00", 'g'}, {"0000ff", 'b'}};
        std::string all;
        for (int x = 0; x < count; ++x) {
            all += letters.contains(at(x, y)) ? letters.at(at(x, y)) : '?';
        }
        return all;
    }

    const std::optional<Error>& fault() const { return renderer_.shader_fault(); }

private:
    Window window_ = Window::offscreen();
    Renderer renderer_{Quality::best()};
    Image image_;
};

TEST_F(FlatPicture, APixelFontIsCrispAndHasARimAndIsRevealed) {
    take("c:text('HOS', { 2, 2.5 }, { font = 'stairs.ttf', outline = 1, outline_colour = '#f00', reveal = 2 })");
    EXPECT_EQ(row(2, 20), ".rrr...rrr..........");
    EXPECT_EQ(row(3, 20), ".r#r...r#r..........");
    EXPECT_EQ(row(9, 20), ".r####rr####r.......");
}

TEST_F(FlatPicture, TextTurnsAboutItsPosition) {
    take("c:text('H', { 10, 0 }, { font = 'stairs.ttf', angle = 90 })");
    EXPECT_EQ(row(0, 12), "...#######..");
}

TEST_F(FlatPicture, LaterThingsCoverEarlierOnesInTheWorld) {
    const std::string text = "w:text('H', { 0, 0.5 }, { font = 'stairs.ttf', anchor = 'top_left' }) ";
    const std::string box = "w:rect({ 0, 0 }, { 6, 40 }, { colour = '#00f' }) ";
    take(text + box);
    EXPECT_EQ(row(7, 5), "bbb#.");
    take(box + text);
    EXPECT_EQ(row(7, 5), "####.");
}

TEST_F(FlatPicture, MoreGlyphsThanTheAtlasHoldsAreAllDrawn) {
    take("for size = 150, 190 do c:text('ABC', { 900, 0 }, { size = size }) end c:text('H', { 0, 0.5 }, { font = "
         "'stairs.ttf' })");
    EXPECT_EQ(row(7, 5), "####.");
}

TEST_F(FlatPicture, NineSlicesKeepTheirBordersAndRectanglesAreCutOut) {
    take("c:sprite('frame.png', { 0, 0 }, { size = { 4, 3 }, slice = 1, scale = 2 })"
         "c:sprite('frame.png', { 9, 0 }, { corner = { 1, 1 }, frame_size = { 2, 1 } })");
    EXPECT_EQ(row(0, 12), "rrggggrr.bg.");
    EXPECT_EQ(row(3, 12), "ggbbbbgg....");
}

TEST_F(FlatPicture, FlashesAndBlendModesMixColours) {
    take("c:rect({ 0, 0 }, { 9, 1 }, { colour = '#804000' })"
         "for x, mode in ipairs { 'add', 'multiply', 'screen' } do c:rect({ x, 0 }, 1, { colour = '#404040', blend = "
         "mode }) end "
         "c:sprite('frame.png', { 0, 4 }, { flash = 1 }) c:sprite('frame.png', { 3, 4 })");
    EXPECT_EQ(at(1, 0), "c08040");
    EXPECT_EQ(at(2, 0), "201000");
    EXPECT_EQ(at(3, 0), "a07040");
    EXPECT_EQ(row(4, 7), "###rgr.");
}

TEST_F(FlatPicture, PolygonsMayBeConcaveOrCrossThemselves) {
    take("c:polygon { { 0, 0 }, { 2, 0 }, { 2, 4 }, { 4, 4 }, { 4, 0 }, { 6, 0 }, { 6, 6 }, { 0, 6 } }"
         "w:polygon({ { 0, 10 }, { 8, 18 }, { 8, 10 }, { 0, 18 } }, { colour = '#f00' })");
    EXPECT_EQ(row(1, 7), "##..##.");
    EXPECT_EQ(row(5, 7), "######.");
    EXPECT_EQ(at(0, 13) + at(4, 11) + at(7, 13) + at(4, 17), "ff0000000000ff0000000000");
}

TEST_F(FlatPicture, TransformsAndClipsNestAndEnd) {
    take("c:clip({ 0, 0 }, { 9, 20 }) c:push { position = { 10, 0 }, angle = 90, scale = 2 }"
         "c:sprite('frame.png', { 0, 0 }) c:pop() c:pop() c:rect({ 11, 0 }, 1)");
    EXPECT_EQ(row(0, 13), "....rrggr..#.");
}

TEST_F(FlatPicture, LightsBrightenTheDarkButNotWhatGlows) {
    take("c:ambient { 0, 0, 0 } c:light({ 30, 10 }, 12, { colour = '#f00', brightness = 9 })"
         "w:rect({ 20, 10 }, 99) w:rect({ 1, 1 }, 2, { glow = true }) c:rect({ 3, 0 }, 1)");
    EXPECT_EQ(row(0, 5), "##.#.");
    EXPECT_EQ(at(30, 10), "ff0000");
}

TEST_F(FlatPicture, ShadersColourASpriteOrAllThatWasDrawn) {
    const std::string shader =
        "uniform vec3 ink;\nuniform vec2 size;\n"
        "vec4 effect(vec2 uv) { return uv.x * size.x < 1.0 ? vec4(ink, 1.0) : pixel_at(uv).bgra; }";
    take("c:sprite('frame.png', { 1, 0 }, { shader = 's.glsl', uniforms = { ink = '#fff' } })", shader);
    EXPECT_EQ(row(0, 5), ".#gb.");
    take("c:sprite('frame.png', { 1, 0 }) c:shader('s.glsl', { ink = { 0, 1, 0 } }) c:sprite('frame.png', { 5, 0 })",
         shader);
    EXPECT_EQ(row(0, 9), "gbgb.rgr.");
    EXPECT_FALSE(fault());
}

TEST_F(FlatPicture, ABrokenShaderIsNamedByLineAndLeftOut) {
    const std::string drawing = "c:sprite('frame.png', { 0, 0 }, { shader = 's.glsl' })";
    // A desktop's own GLSL would take this, but a browser's would not.
    take(drawing, "vec4 effect(vec2 uv) {\r\n  float x = 1;\r\n  return vec4(x);\r\n}");
    ASSERT_TRUE(fault());
    EXPECT_EQ(fault()->place().file + std::to_string(fault()->place().line), "s.glsl2");
    EXPECT_EQ(row(0, 4), "rgr.");
    take(drawing, "");
    ASSERT_TRUE(fault());
    EXPECT_THAT(fault()->hint(), ::testing::HasSubstr("vec4 effect(vec2 uv)"));
    take(drawing, "vec4 effect(vec2 uv) { return vec4(1.0); }");
    EXPECT_FALSE(fault());
    EXPECT_EQ(row(0, 4), "###.");
}

TEST_F(FlatPicture, In3DWhatIsNearerHidesABillboard) {
    const auto middle_with_box_at = [&](int y) {
        show({{"game.lua", fmt::format(R"(function init() MakeObject {{ posori = {{}}, camera = {{}} }}
            MakeObject {{ posori = {{ position = {{ 0, {}, 0 }} }}, rendermesh = {{ glow = true, tint = "#00f" }} }}
            Burst({{ 0, 5, 0 }}, {{ count = 1, size = 2, colour = "#f00" }}) end)",
                                       y)}});
        return at(20, 10);
    };
    EXPECT_EQ(middle_with_box_at(4), "0000ff");
    EXPECT_EQ(middle_with_box_at(6), "ff0000");
}

} // namespace
} // namespace tickyard::testing
