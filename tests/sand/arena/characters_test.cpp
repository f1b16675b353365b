// Types of characters, statuses, and what scripts hear of shots.
#include "support/sand_rig.h"
#include "support/story_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

Folder range_with(const std::string& lua, const std::string& more = "", const std::string& perks = "") {
    Folder files = sand_files(fmt::format("{}script: game.lua\n{}\nplayers: [{{at: [20, 104], abilities: [{{id: "
                                          "revolver, perks: [{}]}}]}}]\n",
                                          floor_of_metal, more, perks));
    files["game.lua"] = lua;
    return files;
}

std::string with_target(const std::string& collider, const std::string& more = "") {
    return R"(
        Component("bat", { on_shot = function(_, shot) state.hits = state.hits + 1; state.last = shot.damage
          state.by_player, state.blast, state.ability = shot.owner == Player(1), shot.blast, shot.ability end })
        function init()
          state.hits = 0
          MakeObject { bat = {}, posori = { position = { 80, 90 } }, collider = { box = { 3, 20 }, )" +
           collider + R"( } }
          Spawn("enemy", { 95, 104 }, { health = 100, abilities = {} })
        end
    )" + more;
}

TEST(ShotsAndObjects, ASolidOneStopsAShotAndEitherHearsOfItOnce) {
    for (const auto& [collider, perks, health] : {std::tuple("solid = true", "", 100),
                                                  {"", "", 86},
                                                  {"solid = true", "pierce", 86},
                                                  {"solid = true", "bounce", 100}}) {
        LuaRig rig(range_with(with_target(collider), "", perks), "1 tap r2");
        rig.play(20);
        EXPECT_EQ(rig["state.hits"], 1) << collider << perks;
        EXPECT_EQ(rig["enemies.1.health"], health) << collider << perks;
        EXPECT_EQ(rig["state.last"], 14);
        EXPECT_EQ(rig.text("state.by_player") + rig.text("state.ability"), "truerevolver");
    }
}

TEST(ShotsAndObjects, ASolidOneShieldsWhatIsBehindItFromABlast) {
    for (const std::string collider : {"solid = true", ""}) {
        LuaRig rig(range_with(with_target(collider, "function on_command() Atoms.explode({ 70, 104 }, 20) end")));
        send(rig, "boom");
        EXPECT_EQ(rig.play(1)["state.hits"], 1);
        EXPECT_EQ(rig.text("state.blast"), "true");
        EXPECT_EQ(rig["enemies.1.health"] < 100, collider.empty());
    }
}

TEST(ShotsAndObjects, WhoFiresDecidesWhoIsHurt) {
    for (const auto& [owner, player, enemy] : {std::tuple("nil", 86, 86),
                                               {"Player(1)", 100, 86},
                                               {"Enemies()[1]", 86, 100},
                                               {"Objects('bat')[1]", 86, 100}}) {
        LuaRig rig(range_with(with_target("")));
        rig.ask(fmt::format(
            "for _, x in ipairs {{ -1, 1 }} do Fire('revolver', {{ 80, 104 }}, {{ x, 0 }}, {{ owner = {} }}) end",
            owner));
        EXPECT_EQ(rig.play(15)["players.1.health"], player) << owner;
        EXPECT_EQ(rig["enemies.1.health"], enemy) << owner;
    }
}

TEST(ShotsAndObjects, APerkHearsOfEachImpactAndAKillNamesItsKiller) {
    LuaRig rig(range_with(R"(
        function init() state.log = ""; Spawn("enemy", { 90, 104 }, { name = "ghoul", health = 5, abilities = {} }) end
        function mark(shot)
          state.log = state.log .. (shot.material or shot.target.name) .. shot.level .. " "
        end
        function on_kill(enemy, killer) kept = enemy; state.log = state.log .. enemy.type .. killer.number .. " " end)",
                          "perks: {marker: {on_impact: mark}}", "{id: marker, level: 3}, pierce"),
               "1 tap r2");
    EXPECT_EQ(rig.play(40).text("state.log"), "ghoul3 enemy1 edge3 ");
    EXPECT_EQ(rig.ask("kept.alive, #Enemies(), Enemy('ghoul')"), evaluated("false, 0, nil"));
    EXPECT_THAT(rig.ask("kept.position"), HasSubstr("this enemy has died"));
}

TEST(Spawn, MakesEachKindWithTheOptionsOfThings) {
    LuaRig rig(range_with(R"(function init()
        Spawn("chest", { 100, 50 }, { name = "box", perk = "homing" })
        Spawn("pickup", { 120, 50 }, { ability = "dash" })
        Spawn("exit", { 50, 100 })
      end)"),
               "10 stick left 100 0");
    EXPECT_EQ(rig.play(10)["things.box.x"], 100);
    EXPECT_EQ(rig.text("pickups.1.ability") + rig.text("finished"), "dashfalse");
    EXPECT_EQ(rig.play(30).text("finished"), "true");
    for (const auto& [code, said] : {std::pair("Spawn('enemi', { 9, 9 })", "did you mean 'enemy'"),
                                     {"Spawn('enemy', { 9, 9 }, { helth = 1 })", "did you mean 'health'"},
                                     {"Spawn('rigid', { 9, 9 })", "can only be in 'things'"},
                                     {"Spawn('enemy', { 9, 9 }, { name = 'box' })", "already a thing called 'box'"},
                                     {"Spawn('chest', { 900, 9 })", "outside the world"},
                                     {"for _ = 1, 99 do Spawn('exit', { 9, 9 }) end", "at most"},
                                     {"Fire('revolver', { 9, 9 }, { 0, 0 })", "not zero"},
                                     {"Fire('gun', { 9, 9 }, { 1, 0 })", "no ability called 'gun'"}}) {
        EXPECT_THAT(rig.ask(code), HasSubstr(said));
    }
}

TEST(Spawn, AnEnemyCanChangeItsTypeAndBeDestroyed) {
    LuaRig rig(range_with("function on_kill() error('it was not killed') end",
                          "enemy_types: {ogre: {health: 200, immune: burning, drops: chest}}"));
    rig.ask("ogre = Spawn('enemy', { 150, 104 }); ogre:hurt(10); ogre.type = 'ogre'; ogre:status('burning', 9)");
    EXPECT_EQ(rig.play(5)["enemies.1.health"], 150);
    EXPECT_EQ(rig.ask("Destroy(ogre), Destroy(ogre), Destroy(Player(1))"), evaluated("true, false, false"));
    EXPECT_EQ(rig.play(2).text("chests"), "[]");
    EXPECT_EQ(rig["enemy_count"], 0);
}

TEST(Spawn, IsRefusedWhileAPerkChangesAShot) {
    LuaRig rig(range_with("function breed() Spawn('enemy', { 9, 9 }) end", "perks: {odd: {lua: breed}}", "odd"),
               "1 tap r2");
    EXPECT_THAT(rig.complaints(3), HasSubstr("nothing can be spawned"));
}

TEST(CharacterTypes, SetSizeSpeedAndWayOfMoving) {
    const auto after = [](const std::string& keys, int ticks) {
        LuaRig rig(
            sand_files(floor_of_metal + "player_types: {mine: {" + keys + "}}\nplayers: [{at: [20, 104], type: mine}]"),
            "5 stick left 100 0\n5 press cross");
        rig.play(ticks);
        return Vec2{static_cast<float>(rig["players.1.x"]), static_cast<float>(rig["players.1.y"])};
    };
    EXPECT_NEAR(after("", 65).x, 20 + 78, 8);
    EXPECT_NEAR(after("speed: 30", 65).x, 20 + 30, 3);
    EXPECT_EQ(after("size: [20, 30], jump: 0", 20).y, 95);
    EXPECT_EQ(after("", 80).y, 104);
    EXPECT_LT(after("moves: levitate", 80).y, 10);
    EXPECT_EQ(after("moves: levitate, levitation: 0.2", 90).y, 104);
    EXPECT_LT(after("moves: fly", 120).y, 10);
}

TEST(CharacterTypes, JumpAsHighAsTheySay) {
    for (const int height : {5, 10, 44, 90}) {
        LuaRig rig(sand_files(floor_of_metal + "players: [{at: [20, 104]}]\nplayer_types: {player: {jump: " +
                              std::to_string(height) + "}}"),
                   "5 press cross");
        double top = 104;
        for (int tick = 0; tick < 45; ++tick) {
            top = std::min(top, rig.play(1)["players.1.y"]);
        }
        EXPECT_NEAR(104 - top, height, 1);
    }
}

TEST(CharacterTypes, StartAsCopiesOfTheUsualOneWhereverThatIsWritten) {
    for (const std::string types : {"{bat: {}, rat: {drops: []}, enemy: {health: 7, drops: chest}}",
                                    "[{name: bat}, {name: rat, drops: []}, {name: enemy, health: 7, drops: chest}]"}) {
        LuaRig rig(range_with("", "enemy_types: " + types + "\nthings: [{type: bat, at: [150, 104]}, " +
                                      "{type: rat, at: [170, 104]}]"));
        EXPECT_EQ(rig["enemies.1.health"], 7);
        rig.ask("for _, enemy in ipairs(Enemies()) do enemy:hurt(99) end");
        rig.play(2);
        EXPECT_TRUE(rig.run().game().probe("chests.1"));
        EXPECT_FALSE(rig.run().game().probe("chests.2"));
    }
}

TEST(CharacterTypes, AFlyingEnemyBitesAndLeavesItsDrops) {
    LuaRig rig(range_with("", R"(materials: {gore: {phase: liquid}}
enemy_types:
  bat: {moves: fly, abilities: [], touch_damage: 7, blood: gore,
        drops: [{type: grub}, {material: sand, amount: 9}, {perk: homing, chance: 0}]}
  grub: {health: 3, speed: 0, abilities: []}
things: [{type: bat, at: [60, 70]}])"));
    for (int ticks = 0; rig["players.1.health"] == 100 && ticks < 200; ++ticks) {
        rig.play(1);
    }
    EXPECT_EQ(rig["players.1.health"], 93);
    rig.ask("Enemies()[1]:hurt(99)");
    EXPECT_EQ(rig.play(1).text("enemies.1.type"), "grub");
    EXPECT_EQ(rig["enemies.1.health"] + rig["atoms.sand.count"], 3 + 9);
    EXPECT_GT(rig["atoms.gore.count"], 30);
    EXPECT_EQ(rig.text("pickups"), "[]");
}

TEST(CharacterTypes, FollowAnEditAndTheirSprite) {
    Folder files = sand_files(floor_of_metal + "players: [{at: [20, 104]}]\n");
    LuaRig rig(files);
    files["hero.png"] = half_picture(24);
    files["game.yaml"] += "player_types: {player: {sprite: hero.png, frames: 2, health: 40, animations: {idle: 2}}}";
    rig.play(3).reload(files);
    EXPECT_EQ(rig.play(3)["players.1.y"], 110 - 12);
    EXPECT_EQ(rig["players.1.health"], 40);
    const Scene scene = rig.scene();
    EXPECT_EQ(
        std::ranges::count_if(
            scene.sprites, [](const Panel& each) { return each.source == Vec2{12, 0} && each.size == Vec2{12, 24}; }),
        1);
    files["game.yaml"].replace(files["game.yaml"].find("frames: 2"), 9, "frames: 5");
    EXPECT_THAT(complaints_of(files),
                HasSubstr("game.yaml:5: error: 'hero.png' is 24 x 24 pixels, which cannot be cut"));
}

TEST(Statuses, OfAGamesOwnAreCaughtCuredAndResisted) {
    const std::string tables = R"(statuses: {sticky: {duration: 1, damage: 6, speed: 0.5}, wet: {cures: sticky}}
materials: {metal: {gives: sticky}}
enemy_types: {enemy: {immune: sticky, abilities: []}}
things: [{type: enemy, at: [190, 104]}])";
    LuaRig rig(range_with("", tables), "0 stick left 100 0");
    EXPECT_NEAR(rig.play(60)["players.1.health"], 94, 0.01);
    EXPECT_NEAR(rig["players.1.vx"], 39, 0.01);
    EXPECT_EQ(rig["enemies.1.health"], 40);
    EXPECT_EQ(rig.ask("Player(1):status('sticky')"), evaluated("1.0"));
    rig.ask("Player(1):status('wet', 2)");
    EXPECT_EQ(rig.play(2)["players.1.statuses.sticky"], 0);
    EXPECT_THAT(complaints_of(sand_files("materials: {oil: {gives: wett}}")), HasSubstr("did you mean 'wet'"));
}

TEST(Hits, ShowTheirDamageAsOneNumber) {
    LuaRig rig(range_with(with_target("")));
    rig.ask("Enemies()[1]:hurt(5); Enemies()[1]:hurt(7)");
    const Scene scene = rig.scene();
    ASSERT_EQ(scene.labels.size(), 1);
    EXPECT_EQ(scene.labels[0].overlay.texts.at(0).text, "12");
}

} // namespace
} // namespace tickyard::testing
