// Each shortcut that the renderer takes must give the picture that it gives without it.
#include "render/renderer.h"

#include "host/window.h"
#include "render/patches.h"
#include "sim/grid_texture.h"
#include "support/lua_rig.h"
#include "support/playtest.h"
#include "tickyard/core/random.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

/// What reaches the driver.
struct DrawTally {
    int calls = 0;
    int indices = 0;
};

class Shortcuts : public ::testing::Test {
protected:
    static constexpr Size frame{320, 180};

    /// Each window loads the driver's functions anew, so this lasts for one test.
    Shortcuts() {
        draw_one = glDrawElements;
        draw_many = glDrawElementsInstanced;
        glDrawElements = [](GLenum mode, GLsizei count, GLenum type, const void* first) {
            tally = {tally.calls + 1, tally.indices + count};
            draw_one(mode, count, type, first);
        };
        glDrawElementsInstanced = [](GLenum mode, GLsizei count, GLenum type, const void* first, GLsizei instances) {
            tally = {tally.calls + 1, tally.indices + count * instances};
            draw_many(mode, count, type, first, instances);
        };
    }

    Size window_size() const { return window_.size(); }

    static Image take(Renderer& renderer, const Scene& scene) {
        tally = {};
        renderer.draw(scene, frame);
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        return renderer.read_pixels();
    }

    /// The number of colour channels that differ by more than so much.
    static int differences(const Image& one, const Image& other, int tolerance = 0) {
        int count = 0;
        for (std::size_t index = 0; index < one.pixels.size(); ++index) {
            count += std::abs(one.pixels[index] - other.pixels[index]) > tolerance ? 1 : 0;
        }
        return count;
    }

    static Scene baked_scene(const std::string& layout) {
        const auto course = load(layout);
        JobPool alone(1);
        course->prepare_view(alone, never_interrupt);
        Scene scene;
        course->start({.fly = true})->view(scene, {});
        scene.overlays.clear();
        return scene;
    }

    static inline DrawTally tally;

private:
    static inline decltype(glDrawElements) draw_one = nullptr;
    static inline decltype(glDrawElementsInstanced) draw_many = nullptr;
    Window window_ = Window::offscreen();
};

TEST_F(Shortcuts, RepeatedMeshesTakeOneCallInEachPassAndLookTheSame) {
    Scene scene = LuaRig(R"(function init()
        MakeObject { posori = { position = { 0, 0, -1 } }, rendermesh = { mesh = "box", scale = { 30, 30, 0.1 } } }
        for i = 0, 199 do
          MakeObject { posori = { position = { i % 20 - 9.5, i // 20 - 4.5, i % 3 * 0.3 }, orientation = { yaw = 7 * i } },
            rendermesh = { mesh = "box", scale = 0.3 + i % 4 * 0.1, tint = { i % 5 / 4, i % 3 / 2, 0.6 } } }
        end end)")
                      .scene();
    scene.camera = {.position = {0, -14, 9}, .pitch = -35};
    Renderer renderer({});
    const Image together = take(renderer, scene);
    EXPECT_EQ(tally.calls, 2);

    for (Draw& draw : scene.draws) {
        draw.mesh = std::make_shared<Mesh>(*draw.mesh);
    }
    EXPECT_EQ(differences(take(renderer, scene), together), 0);
    EXPECT_EQ(tally.calls, 2 * 201);
    scene.shadow_reach = 0;
    EXPECT_GT(differences(take(renderer, scene), together, 20), 1000);
}

TEST_F(Shortcuts, CullingLeavesOutMostOfATownAndChangesNoPixel) {
    Random random{5};
    std::string layout = "view v at=0,0,0\ntessellate edge=0.5\nbox at=0,0,-1 size=44,44,1\n";
    for (int index = 0; index < 25; ++index) {
        const std::array kinds{"box size=6,5,7", "box size=7,0.2,4", "ramp width=4 length=5 height=3",
                               "sphere radius=2"};
        layout += fmt::format("{} at={},{},0 yaw={}\n", kinds[static_cast<std::size_t>(index % 4)], index % 5 * 8 - 16,
                              index / 5 * 8 - 16, index % 3 * random.whole(0, 90));
    }
    Scene scene = baked_scene(layout);
    // Each patch has its own lighting, so the scene has things that cast a shadow and shine.
    scene.shadow_reach = 40;
    for (int index = 0; index < 8; ++index) {
        const Vec3 place{random.between(-18, 18), random.between(-18, 18), random.between(1, 8)};
        scene.draws.push_back({.mesh = ball_mesh(), .transform = {place}});
        scene.lights.push_back({.position = place - up * 2});
    }
    Renderer plain({});
    Renderer culling({.culls_hidden = true});
    int all = 0;
    int kept = 0;
    for (int view = 0; view < 40; ++view) {
        scene.camera = {.position = {random.between(-20, 20), random.between(-20, 20), random.between(0.1f, 5)},
                        .heading = random.between(0, 360),
                        .pitch = random.between(-40, 20)};
        const Image whole = take(plain, scene);
        all += tally.indices;
        EXPECT_EQ(differences(take(culling, scene), whole, 1), 0) << view;
        kept += tally.indices;
    }
    EXPECT_LT(kept, all / 2);
}

TEST(Patches, AreMadeOfALargeFlatMeshAndNotOfACurvedOne) {
    for (const float bumps : {0.0f, 1.0f}) {
        constexpr std::uint32_t side = 60;
        Random random{1};
        Mesh mesh;
        for (std::uint32_t row = 0; row < side; ++row) {
            for (std::uint32_t column = 0; column < side; ++column) {
                mesh.vertices.push_back(
                    {Vec3{static_cast<float>(column), static_cast<float>(row), random.between(0, bumps)} * 4});
                if (const std::uint32_t at = row * side + column; row > 0 && column > 0) {
                    mesh.indices.insert(mesh.indices.end(), {at, at - 1, at - side, at - 1, at - side - 1, at - side});
                }
            }
        }
        EXPECT_EQ(patches_of(mesh).patches.empty(), bumps > 0);
    }
}

TEST_F(Shortcuts, AWallWithHolesHidesNothing) {
    Scene scene = baked_scene("view v at=0,0,1\nbox at=0,3,-5 size=20,1,20\nbox at=0,9,0 size=2,2,2 texture=none");
    for (Draw& draw : scene.draws) {
        draw.texture = draw.texture ? std::make_shared<Image>(Image{1, 1, {0, 0, 0, 0}}) : nullptr;
    }
    Renderer plain({});
    Renderer culling({.culls_hidden = true});
    EXPECT_EQ(differences(take(culling, scene), take(plain, scene)), 0);
}

TEST_F(Shortcuts, AComputedGridLooksLikeItsTexture) {
    Renderer plain({});
    Renderer computing({.computes_grids = true});
    Scene scene = baked_scene("view v at=0,0,0\nbox at=0,0,-1 size=200,200,1");
    for (const GridColour& grid : grid_colours) {
        Image image = grid_image(grid.colour);
        EXPECT_TRUE(grid_paint_of(image)) << grid.name;
        scene.draws.front().texture = std::make_shared<Image>(image);
        for (const float height : {0.2f, 2.0f, 20.0f}) {
            scene.camera = {.position = {0.1f, 0.2f, height}, .heading = 20, .pitch = -35};
            // Under one channel in a hundred is out by more than 6 in 255.
            EXPECT_LT(differences(take(computing, scene), take(plain, scene), 6), 1700) << grid.name << height;
        }
        image.pixels[4000] ^= 16;
        EXPECT_FALSE(grid_paint_of(image));
    }
}

TEST_F(Shortcuts, SpritesFilledAsRectanglesLookTheSame) {
    Image image{16, 16};
    Random random(5);
    std::generate_n(std::back_inserter(image.pixels), 1024, [&] { return static_cast<std::uint8_t>(random.next()); });
    const auto picture = std::make_shared<const Image>(std::move(image));
    Renderer plain({});
    Renderer filling({.fills_rectangles = Quality::for_play().fills_rectangles});
    for (const float scale : {1.0f, 3.0f}) {
        for (const Colour tint : {Colour{}, Colour{1, 0.5f, 0.2f, 0.7f}}) {
            Scene scene{.camera = {.position = {160, 90, 0}, .pixels = {320, 180}}};
            // Enough to need several draws. Some are mirrored, and some cross each edge of the picture.
            for (int index = 0; index < 400; ++index) {
                const float flip = index % 3 == 0 ? 16 : 0;
                const Vec2 corner{static_cast<float>(index * 37 % 350 - 20), static_cast<float>(index * 91 % 210 - 20)};
                scene.sprites.push_back({.at = {{}, corner},
                                         .size = Vec2{16, 16} * scale,
                                         .colour = tint,
                                         .image = picture,
                                         .source = {flip, 0},
                                         .source_size = {16 - 2 * flip, 16}});
            }
            EXPECT_EQ(differences(take(filling, scene), take(plain, scene), 4), 0) << scale << " " << tint.a;
        }
    }
}

TEST_F(Shortcuts, TheWindowGetsThePictureAsItIs) {
    const Scene scene = baked_scene("view v at=0,-5,2\nbox at=0,0,-1 size=9,9,1 texture=none tint=1,0.5,0");
    Renderer renderer(Quality::for_play());
    const Size window = window_size();
    renderer.draw(scene, window);
    const Image picture = renderer.read_pixels();
    renderer.present();
    Image shown = picture;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    for (int y = 0; y < window.height; ++y) {
        glReadPixels(0, window.height - 1 - y, window.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     shown.pixels.data() + std::ptrdiff_t{4} * y * window.width);
    }
    EXPECT_EQ(differences(shown, picture), 0);
}

} // namespace
} // namespace tickyard::testing
