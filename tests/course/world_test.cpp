#include "support/playtest.h"
#include "tickyard/core/error.h"

namespace tickyard::testing {
namespace {

TEST(Course, PlacesAreNotedAtAnySpeed) {
    const std::string places = "goal near at=0,10,0\ngoal off at=1.1,10,0\nforbid thin at=0,20,0 size=4,0.01,1\nforbid "
                               "high at=0,20,1 size=4,4,1\n";
    const Playtest run("profile modern run=200 accel=9000\n" + ground + places, forward, 30);
    EXPECT_EQ(
        std::tuple(run["goals.near"], run["goals.off"], run["forbidden.thin"], run["forbidden.high"], run["finished"]),
        std::tuple(1, 0, 1, 0, 0));
}

TEST(Course, AnExitEndsTheLevelUntilStartIsPressed) {
    const std::string layout = modern + "goal out at=0,7,0 kind=exit";
    const Playtest run(layout, forward, 200);
    EXPECT_EQ(run["finished"], 1);
    EXPECT_NEAR(run["time"], 1.08, 0.02);
    EXPECT_LT(run["y"], 7);
    const Playtest again(layout, forward + "200 tap start", 201);
    EXPECT_EQ(std::tuple(again["finished"], again["goals.out"]), std::tuple(0, 0));
    EXPECT_NEAR(again["y"], 0, 0.02);
}

TEST(Course, ASpawnDropsOntoGroundWithinTwoMetres) {
    for (const float z : {-1.9f, 1.9f}) {
        EXPECT_EQ(Playtest(ground, "", 1, {.at = Vec3{0, 0, z}})["z"], 0);
    }
    EXPECT_EQ(Playtest(ground, "", 1, {.at = Vec3{0, 0, 2.1f}}).frames_of("fall"), 1);
    EXPECT_GT(Playtest(ground + "spawn a at=0,0,0\nspawn b at=5,0,0 heading=-90", forward, 30, {.spawn = "b"})["x"], 9);
    EXPECT_THROW(load(ground)->start({.spawn = "b"}), Error);
}

TEST(Course, EachPlayerHasHisOwnPad) {
    const Playtest run(modern, "0 p2 stick left 0 100\n60 p2 disconnect", 120, {.players = 2});
    EXPECT_EQ(run["players.1.y"], 0);
    EXPECT_NEAR(run["players.2.y"], 6, 0.01);
}

TEST(Course, ClonesAndSavesGoOnIdentically) {
    for (const std::string profile : {"classic", "modern"}) {
        const std::string layout =
            "profile " + profile + "\n" + ground + "box at=0,14,0 size=9,3,2 climb=yes\ngoal g at=0,3,0";
        for (const int frames : {25, 45, 110}) {
            const Playtest run(layout, forward + "20 tap triangle\n50 tap triangle\n100 tap triangle", frames);
            const std::unique_ptr<Game> clone = run.game().clone();
            const std::unique_ptr<Game> loaded = load(layout)->start({});
            const Hash before = run.game().hash();
            loaded->load(run.game().save());
            JobPool jobs(1);
            Tick tick{jobs, {}};
            for (int frame = 0; frame < 150; ++frame) {
                for (Game* game : {clone.get(), loaded.get()}) {
                    game->step(std::array{Input{.left = {30, 90}}}, tick);
                }
                ASSERT_EQ(clone->hash(), loaded->hash());
            }
            EXPECT_NE(clone->hash(), before);
            EXPECT_EQ(run.game().hash(), before);
        }
    }
}

TEST(Course, TheViewNeverShowsHimUnderTheFloor) {
    int under = 0;
    for (int frames = 25; frames < 34; ++frames) {
        const Playtest run(ground, "", frames, {.at = Vec3{0, 0, 6.5f}});
        under += run["z"] < 0 ? 1 : 0;
        Scene scene;
        run.game().view(scene, {});
        EXPECT_FALSE(scene.draws.empty());
        for (const Draw& draw : scene.draws) {
            EXPECT_GE(draw.transform.position.z, draw.id == 0 ? 0 : -0.02);
        }
    }
    EXPECT_GT(under, 0);
}

TEST(Course, UnsentLookTurnsTheViewAsTheNextTickWill) {
    Scene early;
    Playtest(modern, "", 1).game().view(early, {.unsent_look = {30, -10}});
    const Playtest sent(modern, "1 look 30 -10", 2);
    EXPECT_NEAR(early.camera.position.x, sent["camera.x"], 1e-4);
    EXPECT_NEAR(early.camera.position.z, sent["camera.z"], 1e-4);
}

TEST(Flying, MovesLooksAndChangesView) {
    const std::string views = "view a at=0,0,5\nview b at=9,0,5\nview c at=0,9,5";
    const auto fly = [&](const std::string& script, int frames) {
        return Playtest(views, script, frames, {.fly = true});
    };
    EXPECT_NEAR(fly(forward, 30)["camera.y"], 6, 1e-3);
    EXPECT_NEAR(fly("0 press r1 cross", 30)["camera.z"], 35, 1e-3);
    EXPECT_NEAR(fly("0 stick right 100 0", 30)["camera.heading"], -1.6 * 180 / M_PI, 1e-2);
    EXPECT_EQ(fly("0 tap triangle\n1 tap triangle", 5).words("view").back(), "b");
    EXPECT_EQ(fly("0 tap square", 5).words("view").back(), "c");
}

} // namespace
} // namespace tickyard::testing
