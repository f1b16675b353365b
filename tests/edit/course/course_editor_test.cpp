#include "edit/course/course_editor.h"

#include "edit/edit_rig.h"
#include "support/playtest.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

const std::string typed_layout = "# Caf\u00e9 \U0001F600\nprofile modern\ntexture a grid:dark\ntexture b grid:red\n\n"
                                 "box at=0,0,-1 size=60,60,1\n"
                                 "\tBOX  At = 0, +0.0 ,0  size=2,2,1   # at=9,9,9\n"
                                 "ramp at=-6,0,0 width=2 height=1 angle=20 tag=\"a # b\"\n"
                                 "stairs at=6,0,0 width=2 steps=3 rise=0.2 run=0.4 repeat=2 step=0,4,0\n"
                                 "capsule at=-3,5,0 radius=0.5 height=1 flags=0x84 material=30\n"
                                 "spawn \"my start\" at=0,-5,0\ngoal end at=3,6,1\nfighter f1 at=-6,6,0 heading=90\n"
                                 "forbid pit at=8,-5,0 size=1,1,1\n";
constexpr Vec3 on_the_box{-0.7f, 0.3f, 1};

std::string with(const std::string& old, const std::string& now) {
    EXPECT_THAT(typed_layout, HasSubstr(old));
    return replaced(typed_layout, old, now);
}

TEST(CourseEditor, ADragChangesOnlyTheNumbersConcerned) {
    for (int way = 0; way < 6; ++way) {
        EditRig rig("a.layout", saved_as(typed_layout, way));
        rig.click(on_the_box);
        EXPECT_FALSE(rig.document().can_undo());
        rig.drag(on_the_box, on_the_box + Vec3{-1.55f, 0.05f, 0});
        EXPECT_EQ(rig.bytes(), saved_as(with("At = 0,", "At = -1.5,"), way));
    }
}

TEST(CourseEditor, HandlesMoveResizeAndTurn) {
    EditRig rig("a.layout", typed_layout);
    rig.click(on_the_box);
    rig.drag({1, 0, 0.5f}, {2.1f, 0, 0.5f});
    EXPECT_EQ(rig.bytes(), with("0, +0.0 ,0  size=2,", "0.5, +0.0 ,0  size=3,"));

    const auto handle = [&](edit::Handle::Kind kind, int side) {
        const course::Shape box{.at = {0.5f, 0, 0}, .size = {3, 2, 1}};
        const std::vector<edit::Handle> all = edit::handles_of(box, true, true, rig.lens());
        return *std::ranges::find_if(all,
                                     [&](const edit::Handle& each) { return each.kind == kind && each.side == side; });
    };
    const std::vector<Vec3> ring = handle(edit::Handle::Kind::ring, 0).path;
    rig.drag(ring[18], ring[22]);
    EXPECT_THAT(rig.bytes(), HasSubstr("size=3,2,1 yaw=30   # at"));
    const Vec3 tip = handle(edit::Handle::Kind::arrow, 5).path.back();
    rig.drag(tip, tip + up * 2);
    EXPECT_THAT(rig.bytes(), HasSubstr("At = 0.5, +0.0 ,2  "));
}

TEST(CourseEditor, EscapeGivesUpADrag) {
    EditRig rig("a.layout", typed_layout);
    rig.click(on_the_box);
    rig.editor().press(rig.mouse(on_the_box));
    rig.editor().move(rig.mouse({3, -3, 1}));
    EXPECT_NE(rig.editor().text(), typed_layout);
    EXPECT_TRUE(rig.editor().cancel());
    EXPECT_EQ(rig.editor().text(), typed_layout);
}

TEST(CourseEditor, PropertiesAreWrittenInPlace) {
    EditRig rig("a.layout", typed_layout);
    rig.click({-3, 5, 0.5f});
    rig.command("climb no");
    rig.command("set texture b");
    rig.command("set tag two words");
    EXPECT_EQ(rig.bytes(), with(" flags=0x84 material=30", " texture=b tag=\"two words\""));
    EXPECT_THROW(rig.command("set radius 3"), Error);
    EXPECT_THROW(rig.command("set texture c"), Error);
    EXPECT_EQ(rig.editor().text(), rig.bytes());
}

TEST(CourseEditor, ArgumentsAreAddedAndAGoalEndsTheLevel) {
    EditRig rig("a.layout", typed_layout);
    rig.click(on_the_box);
    rig.command("give repeat=2 step=0, 0, 3");
    rig.click({3, 6, 1});
    rig.command("exit yes");
    EXPECT_EQ(rig.bytes(), replaced(with("size=2,2,1", "size=2,2,1 repeat=2 step=0,0,3"), "3,6,1", "3,6,1 kind=exit"));
    rig.command("all");
    rig.command("set tag t");
    EXPECT_THAT(rig.bytes(), ::testing::AllOf(HasSubstr("size=60,60,1 tag=t\n"), HasSubstr("kind=exit\n")));
}

TEST(CourseEditor, SeveralAreDuplicatedAndDeleted) {
    EditRig rig("a.layout", typed_layout);
    rig.click({3, 6, 1});
    rig.click({-6, 6, 1}, true);
    rig.command("duplicate");
    EXPECT_THAT(rig.bytes(), HasSubstr("goal end at=3,6,1\nfighter f1 at=-6,6,0 heading=90\ngoal end2 at=4,6,1\n"
                                       "fighter f2 at=-5,6,0 heading=90\n"));
    rig.command("delete");
    EXPECT_EQ(rig.bytes(), typed_layout);
}

TEST(CourseEditor, WhatIsAddedStandsWhereTheMousePoints) {
    EditRig rig("a.layout", typed_layout);
    rig.command("add cylinder");
    rig.click({0.55f, 0, 1});
    EXPECT_EQ(rig.bytes(), with("material=30\n", "material=30\ncylinder at=0.5,0,1 radius=1 height=2\n"));
}

TEST(CourseEditor, ADragMarksOutANewShapesFootprint) {
    EditRig rig("a.layout", modern);
    rig.command("add box");
    rig.drag({-1, -4, 0}, {3, -2, 0});
    EXPECT_THAT(rig.bytes(), HasSubstr("box at=1,-3,0 size=4,2,"));
}

TEST(CourseEditor, WhatIsHiddenOrCutAwayLetsAClickThrough) {
    const std::string roof = "box at=0,0,5 size=9,9,1\n";
    const std::string crate = "box at=0,0,0 size=2,2,1\n";
    for (const bool by_cutting : {false, true}) {
        EditRig rig("a.layout", modern + roof + crate, {{0, -1, 20}, 0, -85});
        if (!by_cutting) {
            rig.click(on_the_box);
        }
        rig.command(by_cutting ? "cutaway" : "hide");
        EXPECT_FALSE(rig.document().can_undo());
        rig.click(on_the_box);
        rig.command("delete");
        EXPECT_EQ(rig.bytes(), modern + roof);
    }
}

TEST(CourseEditor, APlacedPartMovesAsOneAndItsDefinitionStays) {
    const std::string part = modern + "define pair\nbox at=0,0,0 size=2,2,1 repeat=2 step=4,0,0\nend\n";
    EditRig rig("a.layout", part + "place pair at=0,0,0\n");
    rig.click(on_the_box);
    rig.drag(on_the_box, on_the_box + Vec3{-2, 0, 0});
    EXPECT_EQ(rig.bytes(), part + "place pair at=-2,0,0\n");
}

TEST(CourseEditor, ACopyOfARepeatSaysThatItMovesThemAll) {
    EditRig rig("a.layout", typed_layout);
    EXPECT_EQ(rig.editor().caution(), "");
    rig.click({6, 4.4f, 0.6f});
    EXPECT_THAT(rig.editor().caution(), HasSubstr("all 2 copies"));
    rig.command("nudge 0,1,0");
    EXPECT_EQ(rig.bytes(), with("at=6,0,0", "at=6,0.25,0"));
}

TEST(CourseEditor, GuidesGiveTheSizesTheGapAndTheClimb) {
    EditRig rig("a.layout", modern + "box at=0,0,0 size=2,3,2\nbox at=5.5,0,0 size=2,2,1.5\n");
    rig.click({0, 0, 2});
    rig.command("guides yes");
    EXPECT_THAT(rig.words(),
                ::testing::AllOf(HasSubstr("2 m wide, 3 m deep"), HasSubstr("gap 3.5 m, 0.5 m up: a run clears"),
                                 HasSubstr("within a climb of 2.91 m, if")));
}

TEST(CourseEditor, TheArcIsTheJumpThatIsPlayed) {
    for (const std::string profile : {"profile modern jump=1.6\n", "profile classic\n"}) {
        const Playtest played(profile + ground, forward + "120 press triangle\n", 220);
        const std::vector<double> ys = played.numbers("y");
        const std::vector<std::string> doing = played.words("traversal");
        const auto leaves = std::ranges::find(doing, "jump");
        const auto lands = std::find(leaves, doing.end(), "ground");
        const edit::JumpArc arc(load(profile + ground)->layout().tuning, false);
        EXPECT_NEAR(arc.apex(), played.highest("z"), 0.01);
        // A classic body is put back on a floor only after it has gone through.
        const double two_ticks = 2 * (ys[110] - ys[109]);
        EXPECT_NEAR(arc.reach_at(0), ys.begin()[lands - doing.begin()] - ys.begin()[leaves - doing.begin() - 1],
                    two_ticks);
        EXPECT_EQ(arc.reach_at(arc.apex() + 0.1f), 0);
    }
}

TEST(CourseEditor, PlayGoesOnFromUnderTheCameraOnceThatHasMoved) {
    EditRig rig("a.layout", typed_layout);
    EXPECT_EQ(rig.editor().parting_command(), "");
    rig.editor().fly({.keys = {1, 0, 0}, .drag = {-0.75f, 0}});
    const Playtest played(typed_layout, "0 send " + rig.editor().parting_command() + "\n", 2);
    EXPECT_NEAR(played["y"], -5, 0.01);
    EXPECT_NEAR(played["heading"], 90, 0.01);
}

TEST(CourseEditor, AnyEditsLoadAndUndoToTheSameBytes) {
    constexpr std::array commands{"duplicate", "delete",     "nudge 1,0,-1", "climb yes",     "climb no",
                                  "drop",      "align",      "set tag a b",  "set tag ",      "add ramp",
                                  "add spawn", "add sphere", "add target",   "set texture b", "set yaw x",
                                  "grid 0",    "grid 2",     "set name f1"};
    for (int seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Random random{static_cast<std::uint64_t>(seed)};
        const std::string original = saved_as(typed_layout, seed);
        EditRig rig("a.layout", original);
        for (int step = 0; step < 80; ++step) {
            const edit::LayoutDraft draft(rig.editor().text(),
                                          std::make_shared<course::Layout>(course::Layout{.textures = {{"a"}, {"b"}}}));
            const auto& piece = draft.line(random.next() % draft.size()).piece;
            const course::Shape shape = piece ? piece->shape : course::Shape{};
            const std::vector<edit::Handle> handles = edit::handles_of(shape, true, true, rig.lens());
            const Vec3 grip = handles.empty() ? Vec3{} : handles[random.next() % handles.size()].path.back();
            try {
                rig.click(shape.centre(), random.whole(0, 4) == 0);
                step % 2 == 0
                    ? rig.command(commands[random.next() % commands.size()])
                    : rig.drag(grip, grip + Vec3{random.between(-3, 3), random.between(-3, 3), random.between(-2, 2)});
            } catch (const Error&) {
                rig.editor().set_text(rig.document().text());
            }
        }
        EXPECT_THAT(rig.document().text(), ::testing::StartsWith("# Caf\u00e9 \U0001F600"));
        EXPECT_GT(rig.check_undo(original), 15);
    }
}

} // namespace
} // namespace tickyard::testing
