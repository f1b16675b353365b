#include "course/debug/layers.h"
#include "course/debug/pages.h"
#include "support/playtest.h"
#include "tickyard/core/fields.h"

namespace tickyard::testing {
namespace {

using namespace course;

Outcome send(Game& game, const std::string& command) {
    JobPool jobs(1);
    Tick tick{jobs, {}};
    game.step(std::array{Input{.commands = {command}}}, tick);
    return tick.outcomes.at(0);
}

std::string profile_of(const Game& game) {
    const std::vector<DebugPage> pages = game.inspectable()->debug_pages(0);
    return std::ranges::find(pages, "Tunables", &DebugPage::title)->items.at(0).command;
}

TEST(Commands, TeleportAndNoclip) {
    EXPECT_EQ(Playtest(modern + "spawn a at=0,0,0\nspawn b at=7,0,0", "0 send teleport b", 1)["x"], 7);
    EXPECT_EQ(Playtest(modern, "0 send teleport 1, 2, 0", 1)["y"], 2);
    const std::string wall = modern + "box at=0,3,0 size=9,1,9";
    const Playtest run(wall, forward + "0 send noclip yes\n0 press r1\n30 release r1\n60 send noclip no", 140);
    EXPECT_GT(run["y"], 9);
    EXPECT_NEAR(run.highest("z"), 4.5, 0.01);
    EXPECT_EQ(run["z"], 0);
}

TEST(Commands, EveryPropJoinsTheCollision) {
    for (const std::string& layout : {ground, modern}) {
        for (const std::string_view kind : names_of(PropKind{})) {
            const std::string spawn = fmt::format("0 send spawn {}\n", kind);
            const Playtest run(layout, spawn + "0 stick left 0 60", 150);
            const bool walkable = kind == "ramp" || kind == "stairs";
            EXPECT_EQ(run.highest("z") > 1, walkable) << kind;
            EXPECT_EQ(std::hypot(run["x"], run["y"] - Playtest(layout, "0 stick left 0 60", 150)["y"]) > 0.3 ||
                          walkable,
                      true)
                << kind;
            EXPECT_GT(Playtest(layout, spawn + "1 send unspawn all\n1 stick left 0 60", 150)["y"], 7) << kind;
        }
    }
}

TEST(Commands, TunablesAreLiveAndCopyOutAsALineThatLoads) {
    EXPECT_NEAR(Playtest(modern, "0 send tune jump=3\n1 press triangle", 90).highest("z"), 3, 0.01);
    const std::unique_ptr<Game> game = load("profile modern accel=9\n" + ground)->start({});
    send(*game, "tune height=4 radius=1.5 climb=no");
    EXPECT_EQ(profile_of(*game), "profile modern radius=1.5 height=4 accel=9 climb=no");
    EXPECT_EQ(profile_line(load(profile_of(*game))->layout().tuning), profile_of(*game));
    send(*game, "tune reset");
    EXPECT_EQ(profile_of(*game), "profile modern accel=9");
}

TEST(Commands, ARefusedOrIdleOneChangesNothing) {
    for (const std::string command :
         {"tune jump=-1", "tune run=3 jmup=2", "tune run=3\nbox", "spawn teapot", "teleport nowhere",
          "teleport 1e9,0,0", "noclip maybe", "", "heal", "unspawn all"}) {
        const std::unique_ptr<Game> game = load(modern)->start({});
        const Outcome outcome = send(*game, command);
        EXPECT_EQ(outcome.result,
                  command == "heal" || command == "unspawn all" ? Outcome::Result::ignored : Outcome::Result::refused)
            << command;
        EXPECT_EQ(game->hash(), Playtest(modern, "", 1).game().hash()) << command;
    }
}

TEST(DebugPages, EveryItemSendsACommandThatTheGameTakes) {
    for (const std::string& layout : {ground, modern}) {
        const auto course = load(layout);
        int sent = 0;
        for (const DebugPage& page : course->start({})->inspectable()->debug_pages(0)) {
            for (const DebugItem& item : page.items) {
                std::string command = item.command;
                if (item.kind == DebugItem::Kind::slider) {
                    command += fmt::format("{}", item.value);
                } else if (item.kind == DebugItem::Kind::toggle) {
                    command += "yes";
                } else if (item.kind == DebugItem::Kind::choice) {
                    command += item.options.back();
                } else if (item.kind != DebugItem::Kind::button) {
                    continue;
                }
                EXPECT_EQ(send(*course->start({}), command).reason, "") << command;
                ++sent;
            }
        }
        EXPECT_GT(sent, 30);
    }
}

TEST(DebugDraw, ColoursTrianglesAsTheMoverTreatsThem) {
    const auto course = load("box at=0,0,0 size=3,3,0.2\nbox at=9,0,0 size=3,3,0.4");
    std::map<Surface, int> counts;
    for (const Triangle& triangle : course->mesh().triangles()) {
        ++counts[surface_of(triangle, course->layout().tuning)];
    }
    EXPECT_EQ(counts, (std::map<Surface, int>{
                          {Surface::floor, 4}, {Surface::step, 8}, {Surface::wall, 8}, {Surface::ceiling, 4}}));
    const Playtest run(modern, "", 1);
    for (const std::string_view layer :
         {collision_layer, body_layer, rays_layer, contacts_layer, std::string_view("none")}) {
        Scene scene;
        run.game().view(scene, {.layers = {std::string(layer)}});
        EXPECT_EQ(scene.lines.empty(), layer == "none") << layer;
    }
}

TEST(Picking, GivesTheLineTheSizeAndASnappedPoint) {
    const std::unique_ptr<Game> game =
        load(modern + "box at=0,5,0 size=2,2,1.5 solid=no repeat=2 step=4,0,0 # two")->start({});
    const Pick pick = game->inspectable()->pick({4.95f, 4.05f, 9}, down).value();
    EXPECT_EQ(pick.place, "test.layout:3");
    EXPECT_EQ(pick.description, "box, 2 x 2 x 1.5 m, at 4,5,0");
    EXPECT_EQ(pick.point, (Vec3{5, 4, 1.5f}));
    EXPECT_FALSE(game->inspectable()->pick({0, 0, 9}, up));
}

TEST(Resume, FollowsEditsToTheSpawnTheProfileAndTheGroundUnderfoot) {
    const Playtest run(modern + "spawn a at=0,0,0", "0 send tune jump=3 run=2\n" + forward, 60);
    const auto resumed = [&](const std::string& layout) { return load(layout)->resume(run.game(), {}); };
    EXPECT_EQ(resumed(modern + "spawn a at=0,0,0\nbox at=50,0,0 size=1,1,1")->hash(), run.game().hash());
    EXPECT_EQ(resumed(modern + "box at=0,2,0 size=4,4,3 repeat=2 step=0,0,3")->probe("player.z"), Value(6.0));
    EXPECT_EQ(profile_of(*resumed("profile modern jump=2\n" + ground)), "profile modern run=2 jump=2");
    EXPECT_EQ(resumed(ground)->rate(), 30);

    const std::unique_ptr<Game> moved = resumed(modern + "spawn a at=9,0,0");
    EXPECT_EQ(moved->probe("player.x"), Value(0.0));
    send(*moved, "restart");
    EXPECT_EQ(moved->probe("player.x"), Value(9.0));
}

} // namespace
} // namespace tickyard::testing
