#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

std::vector<Vec2> sprite_middles(const Scene& scene) {
    std::vector<Vec2> middles;
    middles.reserve(scene.sprites.size());
    for (const Panel& each : scene.sprites) {
        middles.push_back(each.at.offset + each.size * 0.5f);
    }
    return middles;
}

TEST(Particles, ABurstFliesByItsAgeAndThenLeavesNothing) {
    LuaRig game =
        flat_rig("function init() Burst({ 160, 90 }, { count = 10000, speed = 60, vary = 0, gravity = 80 }) end");
    const std::vector<Vec2> middles = sprite_middles(game.play(30).scene());
    ASSERT_EQ(middles.size(), 10'000);
    EXPECT_TRUE(
        std::ranges::all_of(middles, [](Vec2 at) { return std::abs(length(at - Vec2{160, 100}) - 30) < 0.01f; }));
    EXPECT_EQ(game.run().game().save().child("emissions")->child("ended")->as<Value::List>()->size(), 1);
    EXPECT_TRUE(game.play(32).scene().sprites.empty());
    EXPECT_TRUE(game.run().game().save().child("emissions")->child("ended")->as<Value::List>()->empty());
}

TEST(Particles, TheyKeepTheirRateTrailBehindAndOutliveTheirEmitter) {
    LuaRig game = flat_rig(R"(
        function init() MakeObject { name = "e", posori = { position = { 20, 90 } }, locomotion = { velocity = { 100, 0 } },
                                     particles = { rate = 100, speed = 0, vary = 0 } } end)");
    const std::vector<Vec2> middles = sprite_middles(game.play(120).scene());
    ASSERT_NEAR(static_cast<double>(middles.size()), 100, 1);
    for (std::size_t index = 0; index < middles.size(); ++index) {
        EXPECT_NEAR(middles[index].x, 120 + static_cast<double>(index), 1.5);
    }
    game.ask("Destroy('e')");
    EXPECT_NEAR(static_cast<double>(game.play(29).scene().sprites.size()), 50, 2);
}

TEST(Particles, OnlyUnscaledOnesGoOnWhileTimeIsStopped) {
    LuaRig game = flat_rig(R"(
        local still = { rate = 60, speed = 0, vary = 0, life = 10 }
        function init()
          TimeScale(0)
          MakeObject { posori = { position = { 10, 10 } }, particles = still }
          MakeObject { name = "e", posori = { position = { 20, 20 } }, particles = still, unscaled = {} }
          Burst({ 30, 30 }, { count = 3, speed = 0, vary = 0, life = 0.25 })
          Unscaled(Burst, { 40, 40 }, { count = 5, speed = 0, vary = 0, life = 0.25 })
        end)");
    const auto count_at = [&](float x) {
        return std::ranges::count_if(sprite_middles(game.scene()), [&](Vec2 at) { return std::abs(at.x - x) < 1; });
    };
    game.play(2);
    EXPECT_EQ(count_at(40), 5);
    game.play(28);
    EXPECT_LE(count_at(10), 1);
    EXPECT_GE(count_at(20), 29);
    EXPECT_EQ(count_at(30), 3);
    EXPECT_EQ(count_at(40), 0);
}

TEST(Particles, AStillEmitterIsOneEmissionAndLooksTheSameAfterALoad) {
    LuaRig game =
        flat_rig("function init() MakeObject { posori = { position = { 160, 90 } }, particles = { drag = 2 } } end");
    const Value saved = game.play(200).run().game().save();
    EXPECT_TRUE(saved.child("emissions")->child("ended")->as<Value::List>()->empty());
    const std::unique_ptr<Game> copy = game.run().game().clone();
    copy->load(saved);
    Scene loaded_scene;
    copy->view(loaded_scene, {});
    EXPECT_GT(loaded_scene.sprites.size(), 8);
    EXPECT_EQ(sprite_middles(loaded_scene), sprite_middles(game.scene()));
}

TEST(Particles, AnOrderPutsThemAmongTheSprites) {
    const Scene scene = flat_rig(R"(function init()
          MakeObject { posori = {}, sprite = { size = 2 } }
          Burst({ 0, 0 }, { count = 1, size = 4, vary = 0 })
          Burst({ 0, 0 }, { count = 1, size = 1, vary = 0, order = -1 })
        end
        function draw(canvas) canvas.world:rect({ 0, 0 }, 3) end)")
                            .scene();
    ASSERT_EQ(scene.sprites.size(), 4);
    EXPECT_TRUE(std::ranges::is_sorted(scene.sprites, {}, [](const Panel& each) { return each.size.x; }));
}

TEST(Particles, In3DTheyAreBillboardsWithinTheirCone) {
    LuaRig game("function init() Burst({ 0, 0, 0 }, { count = 200, direction = { 2, 0, 0 }, spread = 90 }) end");
    const Scene scene = game.play(10).scene();
    ASSERT_EQ(scene.billboards.size(), 200);
    for (const Billboard& each : scene.billboards) {
        EXPECT_GT(normalised(each.position).x, 0.707f);
    }
}

TEST(Particles, AGameKeepsItsOwnComponentOfTheSameName) {
    LuaRig game = flat_rig(R"(
        Component("particles", { properties = { rate = 1 }, step = function(self) self.rate = self.rate + 2 end })
        function init() MakeObject { name = "e", posori = {}, particles = { rate = 5 } } end
        function step() state.rate = Object("e").particles.rate end)");
    EXPECT_EQ(game.play(10)["objects.e.particles.rate"], 25);
    EXPECT_EQ(game["state.rate"], 23);
    EXPECT_TRUE(game.scene().sprites.empty());
}

TEST(Shake, NoLagAndNoEdgeDampsItAndItDiesAway) {
    LuaRig game = flat_rig(R"(function init()
          MakeObject { name = "a", posori = {} }
          MakeObject { posori = {}, camera = { follow = "a", lag = 5, confine = { 320, 180 } } }
        end)");
    const auto aside = [&] { return length(game.scene().camera.position - Vec3{160, 90, 0}); };
    game.play(1).ask("Shake(8, 1) Shake(1, 9)");
    EXPECT_NEAR(aside(), 8, 0.2);
    game.play(30);
    EXPECT_NEAR(aside(), 4, 0.2);
    game.play(31);
    EXPECT_EQ(aside(), 0);
}

TEST(Effects, MistakesAreNamedWithTheirLine) {
    for (const auto& [code, saying] : std::vector<std::pair<std::string, std::string>>{
             {"c:pop()", "no push or clip"},
             {"for _ = 1, 99 do c:push() end", "more than 64"},
             {"c.world:push()", "3D world"},
             {"c:polygon { { 0, 0 }, { 1, 1 } }", "from 3 to 1000"},
             {"c:polygon { 1, 2, 3, 4, 5, 6 }", "a corner takes a vector"},
             {"c:rect({ 0, 0 }, 9, { blend = 'additive' })", "blend cannot be"},
             {"c:sprite('a' .. '.png', { 0, 0 }, { slice = { 1, 2, 3 } })", "slice cannot be"},
             {"c:shader('a' .. '.glsl', { amount = 'much' })", "the uniform 'amount'"}}) {
        EXPECT_THAT(lua_complaints("\nfunction draw(c) " + code + " end"),
                    ::testing::AllOf(HasSubstr("game.lua:2: error"), HasSubstr(saying)));
    }
    EXPECT_THAT(lua_complaints("Template('a', { sprite = { slice = -1 } })"), HasSubstr("slice cannot be"));
}

} // namespace
} // namespace tickyard::testing
