// Generated terrain, textures and darkness.
#include "sand/view/view.h"
#include "support/sand_rig.h"
#include "support/story_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

Folder generated(const std::string& init, const std::string& more = "") {
    Folder files = sand_files("script: game.lua\n" + more);
    files["game.lua"] = "function init(level)\n" + init + "\nend";
    files["half.png"] = half_picture(10);
    return files;
}

TEST(Terrain, NoiseFillsWhereNoiseSaysAndItsIslandsStayUp) {
    LuaRig rig(generated(R"(
        Atoms.noise("stone", { seed = 5, scale = 30, octaves = 2, above = 0.2 })
        state.wrong = 0
        for x = 0, 199, 3 do for y = 0, 119, 3 do
          local value = Noise(x, y, { seed = 5, scale = 30, octaves = 2 })
          if math.abs(value - 0.2) > 0.1 and (value > 0.2) ~= (Atoms.at { x, y } == "stone") then
            state.wrong = state.wrong + 1
          end
        end end)"));
    const double stone = rig["atoms.stone.count"];
    EXPECT_GT(stone, 2000);
    rig.play(5);
    EXPECT_EQ(rig["state.wrong"] + rig["bodies"] + rig["particles"], 0);
    EXPECT_EQ(rig["atoms.stone.count"], stone);
}

TEST(Terrain, TwoAreasOfNoiseMeetWithNoSeam) {
    LuaRig whole(generated("Atoms.noise('stone', {})"));
    LuaRig halves(
        generated("Atoms.noise('stone', { size = { 77, 120 } }); Atoms.noise('stone', { corner = { 77, 0 } })"));
    EXPECT_EQ(hash_of(world_of(whole).state.atoms), hash_of(world_of(halves).state.atoms));
}

TEST(Terrain, LinesDiscsAndPicturesFillOnlyWhatTheyMay) {
    LuaRig rig(generated(
        R"(
        Atoms.line("metal", { 20, 20 }, { 60, 20 }, 10)
        Atoms.line("wood", { 20, 20 }, { 20, 20 }, 15, { only = "air" })
        Atoms.stamp("half.png", { 100, 0 }, { legend = { ice = "red", dirt = "blue" }, scale = 2, flip = true }))",
        "fill: [{material: stone, circle: [150, 80, 20]}, {picture: half.png, at: [0, 100], material: dirt}]"));
    EXPECT_NEAR(rig["atoms.metal.count"], 40 * 20 + 314, 8);
    EXPECT_LT(rig["atoms.wood.count"], 707 - 314);
    EXPECT_GT(rig["atoms.wood.count"], 200);
    EXPECT_EQ(rig["atoms.ice.count"], 200);
    EXPECT_EQ(rig["atoms.ice.x"], 105);
    EXPECT_NEAR(rig["atoms.stone.count"], 1257, 10);
    EXPECT_EQ(rig["atoms.dirt.count"] + rig["atoms.dirt.x"], 50 + 7.5);
}

TEST(Terrain, CutLooseInPlayFalls) {
    LuaRig rig(generated("Atoms.line('stone', { 100, 0 }, { 100, 60 }, 6)"));
    rig.ask("Atoms.line('air', { 80, 20 }, { 120, 20 }, 3)");
    EXPECT_EQ(rig.play(2)["bodies"], 1);
}

TEST(Terrain, EachOfSeveralLevelsIsGeneratedAfresh) {
    LuaRig rig(generated("state.level = level; Atoms.noise('stone', { seed = math.random(9999) })",
                         "levels: 2\nplayers: [{at: [100, 60]}]"));
    const double first = rig["atoms.stone.count"];
    EXPECT_EQ(rig["state.level"] + rig["players.1.covered"], 1);
    rig.ask("Spawn('exit', Player(1).position)");
    EXPECT_EQ(rig.play(1)["state.level"], 2);
    EXPECT_NE(rig["atoms.stone.count"], first);
    EXPECT_THAT(send(rig, "level 3").reason, HasSubstr("no level called '3'"));
}

TEST(Looks, APictureTexturesAMaterialAndTheBackdrop) {
    for (const auto& [keys, y] :
         {std::pair("backdrop: half.png", 20), {"materials: {metal: {texture: half.png}}", 114}}) {
        LuaRig rig(generated("", floor_of_metal + keys));
        const Image picture = picture_of(world_of(rig), {{100, y}, {110, y + 1}});
        EXPECT_EQ(picture.pixels[0], 0) << keys;
        EXPECT_GT(picture.pixels[std::size_t{4} * 7], 200) << keys;
    }
    EXPECT_THAT(complaints_of(sand_files("backdrop: rok")), HasSubstr("did you mean 'rock'"));
}

TEST(Looks, OnlyADarkLevelHasLightsAndTheyComeFromLavaAndShots) {
    const std::string level = "fill: [{material: lava, rect: [160, 116, 10, 4]}]\nplayers: [{at: [20, 114]}]\n";
    EXPECT_TRUE(sand_rig(level).scene().lights.empty());
    LuaRig rig = sand_rig(level + "ambient: [0, 0, 0]", "1 tap r2");
    const auto lights_near = [&](float x) {
        const Scene scene = rig.scene();
        return std::ranges::count_if(scene.lights,
                                     [&](const Light& light) { return std::abs(light.position.x - x) < 20; });
    };
    EXPECT_EQ(rig.scene().flat_ambient, Vec3{});
    EXPECT_EQ(std::tuple(lights_near(20), lights_near(90), lights_near(165)), std::tuple(1, 0, 1));
    rig.play(10);
    EXPECT_EQ(lights_near(90), 1);
}

} // namespace
} // namespace tickyard::testing
