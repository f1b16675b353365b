#include "render/renderer.h"

#include "core/disk.h"
#include "core/png.h"
#include "host/window.h"
#include "support/lua_rig.h"
#include "support/playtest.h"

namespace tickyard::testing {
namespace {

constexpr Size size{160, 90};
const std::string flat_light =
    "sky colour=0,0,1 zenith=0,0,1\nsun colour=0,0,0\nambient sky=1,1,1 ground=1,1,1\nview v at=0,0,0\n";

class Picture : public ::testing::Test {
protected:
    Image take(const Content& course, const std::vector<Overlay>& overlays = {}, Quality quality = Quality::best()) {
        Scene scene;
        course.start({.fly = dynamic_cast<const tickyard::course::Course*>(&course) != nullptr})->view(scene, {});
        scene.overlays = overlays;
        Renderer renderer(quality);
        renderer.draw(scene, size);
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        return renderer.read_pixels();
    }

    static std::array<int, 3> pixel(const Image& image, int x, int y) {
        const std::size_t at = 4 * static_cast<std::size_t>(y * image.width + x);
        return {image.pixels[at], image.pixels[at + 1], image.pixels[at + 2]};
    }

private:
    Window window_ = Window::offscreen();
};

TEST_F(Picture, NearHidesFarAndFogFadesToTheSky) {
    const Image image = take(*load(flat_light + "fog start=10 end=30\nbox at=0,20.5,-20 size=90,1,22 texture=none "
                                                "tint=1,0,0\nbox at=-2,5,-1 size=1,1,2 texture=none tint=0,1,0"));
    EXPECT_THAT(pixel(image, 80, 5), ::testing::ElementsAre(0, 0, 255));
    EXPECT_THAT(pixel(image, 42, 45), ::testing::ElementsAre(0, 255, 0));
    EXPECT_NEAR(pixel(image, 80, 45)[0], 127, 2);
    EXPECT_NEAR(pixel(image, 80, 45)[2], 127, 2);
}

TEST_F(Picture, APngIsTheRightWayUpOnAWall) {
    Image picture{8, 8, {}};
    for (int i = 0; i < 64; ++i) {
        picture.pixels.insert(picture.pixels.end(), {static_cast<std::uint8_t>(i < 32 ? 255 : 0),
                                                     static_cast<std::uint8_t>(i % 8 < 4 ? 255 : 0), 0, 255});
    }
    MemoryFiles files(
        {{"a.layout", flat_light + "texture t t.png\nbox at=0.5,2.5,0 size=1,1,1"}, {"t.png", encode_png(picture)}});
    Diagnostics diagnostics;
    const Image image = take(*course::load_course(files, "a.layout", diagnostics));
    EXPECT_THAT(pixel(image, 91, 12), ::testing::ElementsAre(255, 255, 0));
    EXPECT_THAT(pixel(image, 112, 34), ::testing::ElementsAre(0, 0, 0));
}

TEST_F(Picture, OneLargerThanTheLargestTextureLooksTheSame) {
    Image picture{150, 70, {}};
    for (int i = 0; i < 150 * 70; ++i) {
        picture.pixels.insert(picture.pixels.end(),
                              {static_cast<std::uint8_t>(i % 150), static_cast<std::uint8_t>(i / 150 * 3),
                               static_cast<std::uint8_t>(i % 2 * 255), 255});
    }
    Quality small = Quality::best();
    small.largest_side = 32;
    const auto take_both = [&](const Folder& files) {
        Diagnostics diagnostics;
        const LoadedGame game = loaded(files, diagnostics);
        return std::pair(take(*game.content), take(*game.content, {}, small));
    };
    const auto [whole, tiled] = take_both(
        {{"t.png", encode_png(picture)},
         {"game.lua", "Game { pixels = { 160, 90 } } function init() MakeObject { posori = { position = { 80, 45 } }, "
                      "sprite = { image = 't.png', flip = true } } end"}});
    EXPECT_NE(pixel(whole, 80, 45)[2], pixel(whole, 81, 45)[2]);
    EXPECT_TRUE(whole.pixels == tiled.pixels);

    const auto [wall, shrunk] = take_both(
        {{"t.png", encode_png(picture)}, {"game.layout", flat_light + "texture t t.png\nbox at=0.5,2.5,0 size=1,1,1"}});
    EXPECT_GT(pixel(wall, 108, 25)[0], 80);
    EXPECT_NEAR(pixel(shrunk, 108, 25)[0], pixel(wall, 108, 25)[0], 8);
}

TEST_F(Picture, TheSkyShadesFromTheHorizonToTheZenith) {
    const Image image = take(*load("sky colour=1,0,0 zenith=0,0,1\nview v at=0,0,0"));
    EXPECT_GT(pixel(image, 80, 46)[0], 245);
    EXPECT_GT(pixel(image, 80, 0)[2], 80);
}

TEST_F(Picture, APanoramaIsUprightAndHasItsMiddleAhead) {
    Image picture{64, 32, {}};
    for (int i = 0; i < 64 * 32; ++i) {
        picture.pixels.insert(picture.pixels.end(), {static_cast<std::uint8_t>(i / 64 < 16 ? 255 : 0),
                                                     static_cast<std::uint8_t>(i % 64 < 32 ? 255 : 0), 0, 255});
    }
    Diagnostics diagnostics;
    const Folder files{{"sky.png", encode_png(picture)}, {"game.layout", "sky image=sky.png\nview v at=0,0,0"}};
    const Image image = take(*loaded(files, diagnostics).content);
    EXPECT_THAT(pixel(image, 40, 20), ::testing::ElementsAre(255, 255, 0));
    EXPECT_THAT(pixel(image, 120, 70), ::testing::ElementsAre(0, 0, 0));
}

TEST_F(Picture, ASunsShadowTakesNoLamplightAway) {
    const auto take_lit = [&](const std::string& more) {
        Diagnostics diagnostics;
        const Folder files{{"game.layout", "sun colour=0,0,0\nlamp at=0,4,3\nbox at=0,0,-1 size=20,20,1\n"
                                           "view v at=0,0,2 pitch=-25\nobject a at=0,4,1 rendermesh.mesh=box" +
                                               more}};
        const LoadedGame game = loaded(files, diagnostics);
        JobPool jobs(1);
        game.content->prepare_view(jobs, never_interrupt);
        return take(*game.content);
    };
    const Image casting = take_lit("");
    EXPECT_GT(pixel(casting, 60, 50)[0], 130);
    EXPECT_TRUE(casting.pixels == take_lit(" rendermesh.shadow=no").pixels);
}

TEST_F(Picture, ASkinIsDrawnWhereItsClipPutsIt) {
    const auto take_arm = [&](const std::string& clip) {
        Diagnostics diagnostics;
        const Folder files{{"arm.gltf", read_file(TICKYARD_SOURCE "/tests/fixtures/arm.gltf")},
                           {"game.layout", flat_light + "object a at=0,4,-1.75 rendermesh.mesh=arm.gltf " + clip}};
        return take(*loaded(files, diagnostics).content);
    };
    EXPECT_THAT(pixel(take_arm(""), 80, 45), ::testing::ElementsAre(0, 255, 0));
    EXPECT_THAT(pixel(take_arm(""), 80, 35), ::testing::ElementsAre(0, 0, 255));
    EXPECT_THAT(pixel(take_arm("animation.clip=Running_A"), 80, 35), ::testing::ElementsAre(0, 255, 0));
}

TEST_F(Picture, TransparentPixelsAreHoles) {
    MemoryFiles files({{"a.layout", flat_light + "texture t t.png\nbox at=0,2,-1 size=2,1,2"},
                       {"t.png", encode_png({1, 1, {9, 9, 9, 0}})}});
    Diagnostics diagnostics;
    EXPECT_THAT(pixel(take(*course::load_course(files, "a.layout", diagnostics)), 80, 45),
                ::testing::ElementsAre(0, 0, 255));
}

TEST_F(Picture, ObjectsShadeTheBakeAndPointLightsBrightenIt) {
    // The sun shines straight at a white wall, from behind the camera.
    const auto wall_with = [this](const std::string& object) {
        return pixel(
            take(*load(
                "sun direction=0,1,0 colour=0.4,0.4,0.4\nambient sky=0.2,0.2,0.2 ground=0.2,0.2,0.2\nocclusion off\n"
                "view v at=0,0,0\nbox at=0,5.5,-9 size=18,1,18 texture=none\n" +
                object)),
            80, 45)[0];
    };
    EXPECT_NEAR(wall_with(""), 0.6 * 255, 2);
    EXPECT_NEAR(wall_with("object o at=0,-3,0 rendermesh.scale=2"), 0.2 * 255, 2);
    EXPECT_NEAR(wall_with("object o at=0,-3,0 rendermesh.shadow=no"), 0.6 * 255, 2);
    EXPECT_NEAR(wall_with("object o at=0,3,0 light.range=4"), 0.85 * 255, 3);
    EXPECT_NEAR(wall_with("object o at=0,3,0 rendermesh.tint=1,0,0 rendermesh.glow=yes"), 255, 0);
}

TEST_F(Picture, MultisamplingSoftensEdges) {
    const auto course = load(flat_light + "ramp at=0,5,-1 width=1 height=2 length=3 yaw=90 texture=none tint=1,0,0");
    const auto mixed = [](const Image& image) {
        return std::ranges::count_if(image.pixels, [](int value) { return value > 20 && value < 235; });
    };
    EXPECT_EQ(mixed(take(*course, {}, {})), 0);
    EXPECT_GT(mixed(take(*course)), 40);
}

TEST_F(Picture, PanesGoSideBySideOrInQuartersFromTheTopLeft) {
    std::vector<Scene> panes;
    for (const Vec3 sky : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        panes.push_back({.atmosphere = {.sky = sky, .sun_colour = {}, .zenith = sky}});
    }
    using ::testing::ElementsAre;
    Renderer renderer(Quality::best());
    renderer.draw(std::span(panes).first(2), {}, size);
    EXPECT_THAT(pixel(renderer.read_pixels(), 10, 80), ElementsAre(255, 0, 0));
    renderer.draw(panes, {{.panels = {{{{1, 1}, {-160, -160}}, {160, 160}, {1, 1, 1}}}}}, size);
    const Image image = renderer.read_pixels();
    EXPECT_THAT(pixel(image, 10, 10), ElementsAre(255, 0, 0));
    EXPECT_THAT(pixel(image, 150, 10), ElementsAre(0, 255, 0));
    EXPECT_THAT(pixel(image, 10, 80), ElementsAre(0, 0, 255));
    EXPECT_THAT(pixel(image, 150, 80), ElementsAre(255, 255, 255));
}

TEST_F(Picture, OverlaysAreAnchoredAndScaled) {
    const Image image =
        take(*load(flat_light),
             {{{{{{1, 1}, {-160, -160}}, {160, 160}, {1, 0, 0}}}, {{{{0, 0}, {0, 200}}, "\u2588", 300, {0, 1, 0}}}}});
    EXPECT_THAT(pixel(image, 141, 71), ::testing::ElementsAre(255, 0, 0));
    EXPECT_THAT(pixel(image, 138, 71), ::testing::ElementsAre(0, 0, 255));
    EXPECT_THAT(pixel(image, 12, 25), ::testing::ElementsAre(0, 255, 0));
}

} // namespace
} // namespace tickyard::testing
