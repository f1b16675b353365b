#include "core/png.h"
#include "course/layout/faces.h"
#include "support/playtest.h"

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using namespace course;

TEST(Layout, AnEmptyOneHasEveryDefault) {
    const auto course = load("");
    const Layout& layout = course->layout();
    EXPECT_EQ(layout.atmosphere.sky, (Vec3{0.62f, 0.72f, 0.84f}));
    EXPECT_EQ(layout.atmosphere.fog_end, 220);
    EXPECT_EQ(layout.bake.occlusion_radius, 1.5f);
    EXPECT_EQ(layout.tuning.rate, 30);
    EXPECT_EQ(layout.spawns.at(0).name, "origin");
    EXPECT_EQ(layout.views.at(0).at, (Vec3{0, -6, 3}));
    EXPECT_EQ(layout.views.at(0).pitch, -15);
    EXPECT_EQ(load("spawn s at=1,2,3 heading=90")->layout().views.at(0).at, (Vec3{7, 2, 6}));
}

TEST(Layout, ReadsEveryStatement) {
    const auto course = load(R"(title A test # not this
        box at=1,2,3 size=4,5,6 yaw=7 texture=b uv=2 tint=1,0.5,0 solid=no flags=0x4 climb=yes )"
                             R"(material=30 area=9 tag=lava repeat=3 step=0,1,0
        texture a grid:red
        texture b grid:0.1, 0.2, 0.3
        ramp at=0,0,0 width=1 height=2 angle=45 texture=none
        stairs at=0,0,0 width=1 steps=4 rise=0.25 run=0.5
        sphere at=0,0,0 radius=2 segments=8
        sky colour=0,0,1
        sun direction=0,0,-1 colour=2,2,2
        ambient ground=0,0,0
        fog start=1 end=2
        occlusion off
        shadows off
        tessellate edge=5
        profile modern jump=2 rate=120 stamina=no jump_button=a kill_z=-3
        target t at=0,1,0
        fighter f at=0,2,0 heading=90
        goal g at=0,3,0 kind=exit
        forbid f at=0,4,0 size=1,2,3
        object door at=0,5,0 generic.Key=red)");
    const Layout& layout = course->layout();
    ASSERT_EQ(layout.shapes.size(), 6);
    const Shape& copy = layout.shapes[2];
    EXPECT_EQ(copy.at, (Vec3{1, 4, 3}));
    EXPECT_EQ(std::tuple(copy.texture, copy.uv, copy.solid, copy.flags, copy.material, copy.area, copy.tag, copy.line),
              std::tuple(1, 2.0f, false, 0x84, 30, 9, "lava", 2));
    EXPECT_EQ(layout.shapes[3].size, (Vec3{1, 2, 2}));
    EXPECT_EQ(layout.shapes[3].texture, Shape::no_texture);
    EXPECT_EQ(layout.shapes[4].size, (Vec3{1, 2, 1}));
    EXPECT_EQ(layout.shapes[4].texture, 0);
    EXPECT_EQ(layout.title, "A test");
    EXPECT_EQ(layout.textures[1].colour, (Vec3{0.1f, 0.2f, 0.3f}));
    EXPECT_FALSE(layout.bake.occlusion || layout.bake.shadows || layout.tuning.stamina);
    EXPECT_EQ(std::tuple(layout.tuning.rate, layout.tuning.jump_button, layout.tuning.kill_z),
              std::tuple(120, Button::cross, std::optional(-3.0f)));
    EXPECT_EQ(std::pair(layout.targets.at(0).health, layout.fighters.at(0).health), std::pair(600, 1400));
    EXPECT_TRUE(layout.goals.at(0).exit);
    EXPECT_EQ(layout.objects.at(0).properties.at(0).first, "generic.Key");
}

TEST(Layout, ForgivesHowPeopleType) {
    const auto course = load("BOX\tAt = +1, 2 ,3   SIZE= 4,5,6 Solid=NO\r\nsky color=0,0,1");
    EXPECT_EQ(course->layout().shapes.at(0).at, (Vec3{1, 2, 3}));
    EXPECT_EQ(course->layout().shapes.at(0).size, (Vec3{4, 5, 6}));
    EXPECT_EQ(course->layout().atmosphere.sky, up);
}

TEST(Layout, OneRunReportsEveryMistakeWithItsLineAndAHint) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"boks at=0,0,0", "did you mean 'box'"},
        {"box at=0,0,0", "size= is missing"},
        {"box at=0,0,0 sise=1,1,1", "did you mean 'size'"},
        {"box at=0,0,0 size=1,1,1 at=1,1,1", "at= is given twice"},
        {"box at=0,0,0 size=3,1,5,2", "a point for decimals"},
        {"box at=0,0,0 size=1,1,0", "use 0.01 to"},
        {"box at=0,0,10001 size=1,1,1", "out of range"},
        {"box at=0,0,\u22121 size=1,1,1", "typographic"},
        {"box at=0,0,0 size= yaw=3", "size= has no value"},
        {"box at=0,0,0 size=1,1,1 big", "'big' is not expected"},
        {"box at=0,0,0 size=1,1,1 repeat=2", "step= is missing"},
        {"box at=0,0,0 size=1,1,1 repeat=2000000000 step=0,0,0", "from 1 to 100000"},
        {"box at=0,0,0 size=1,1,1 repeat=200 step=100,0,0", "too far away"},
        {"box at=0,0,0 size=1,1,1 texture=wal", "did you mean 'wall'"},
        {"box at=0,0,0 size=1,1,1 solid=maybe", "yes, no"},
        {"ramp at=0,0,0 width=1 height=1", "angle= or length= is missing"},
        {"ramp at=0,0,0 width=1 height=1 angle=10 length=2", "both"},
        {"ramp at=0,0,0 width=1 height=1 angle=90", "use 1 to 89"},
        {"stairs at=0,0,0 width=1 steps=2.5 rise=1 run=1", "not a whole number"},
        {"capsule at=0,0,0 radius=1 height=1.9", "at least 2"},
        {"sphere at=0,0,0 radius=1 segments=256 repeat=1000 step=0,0,0", "triangles"},
        {"title Again", "already on line 1"},
        {"spawn home at=1,1,1", "already on line 3"},
        {"spawn at=1,1,1", "name is missing"},
        {"view v at=0,0,0 pitch=86", "use -85 to 85"},
        {"goal a.b at=0,0,0", "dots"},
        {"fog start=300", "not below"},
        {"sun direction=0,0,0", "points nowhere"},
        {"shadows maybe", "'shadows on'"},
        {"texture t grid:ornage", "did you mean 'orange'"},
        {"texture u broken.png", "damaged"},
        {"texture v ../a.png", "outside the game's folder"},
        {"profile modern jmup=2", "did you mean 'jump'"},
    };
    std::string layout = "title T\ntexture wall grid:light\nspawn home at=0,0,0\n";
    for (const auto& [line, hint] : mistakes) {
        layout += line + "\n";
    }
    const std::string report = complaints(layout);
    for (std::size_t i = 0; i < mistakes.size(); ++i) {
        const std::size_t start = report.find(fmt::format("test.layout:{}: error:", i + 4));
        ASSERT_NE(start, std::string::npos) << mistakes[i].first;
        EXPECT_THAT(report.substr(start, report.find("test.layout:", start + 1) - start),
                    AllOf(HasSubstr(mistakes[i].first), HasSubstr(mistakes[i].second), HasSubstr("hint: ")));
    }
}

TEST(Layout, AMissingPictureIsOnlyAWarning) {
    EXPECT_THAT(complaints("texture a my red.png"), HasSubstr("test.layout:1: warning: 'my red.png' is missing"));
}

TEST(Layout, EachLineThatNamesAMissingPictureIsWarnedOf) {
    EXPECT_THAT(complaints("texture a wall.png\ntexture b wall.png"),
                AllOf(HasSubstr(":1: warning: 'wall.png' is missing, so a grid stands in"),
                      HasSubstr("'texture b grid:light'")));
}

TEST(Layout, ATextureIsAPngWhateverItsNameEndsIn) {
    const std::string layout = "texture a wall.ogg\ntexture b wall.ogg\n";
    Diagnostics diagnostics;
    MemoryFiles files({{"test.layout", layout}, {"wall.ogg", encode_png({1, 1, {9, 8, 7, 255}})}});
    const auto course = load_course(files, "test.layout", diagnostics);
    ASSERT_TRUE(course) << diagnostics.describe();
    EXPECT_EQ(course->scenery().picture(0)->pixels.front(), 9);
    EXPECT_EQ(course->scenery().picture(0), course->scenery().picture(1));

    MemoryFiles broken({{"test.layout", layout}, {"wall.ogg", "OggS"}});
    EXPECT_FALSE(load_course(broken, "test.layout", diagnostics));
    EXPECT_THAT(diagnostics.describe(), HasSubstr(":2: error: cannot use 'wall.ogg': it is not a PNG"));
}

TEST(Layout, HoldsTheMostShapesAndNoMore) {
    const std::string full = ground + "box at=0,0,0 size=1,1,1 solid=no repeat=99999 step=0,0,0\n";
    EXPECT_EQ(complaints(full), "");
    EXPECT_THAT(complaints(full + "box at=0,0,0 size=1,1,1"), HasSubstr(":3: error"));
}

TEST(Layout, AFasterRunTakesTheSprintWithIt) {
    EXPECT_EQ(load("profile modern run=12")->layout().tuning.sprint, 18);
    EXPECT_EQ(load("profile modern run=12 sprint=3")->layout().tuning.sprint, 3);
}

TEST(Places, CheckWarnsOfThoseThatWillNotWork) {
    const std::string block = ground + "box at=0,0,0 size=4,4,9\nbox at=20,0,1.85 size=4,4,0.1\n";
    EXPECT_EQ(complaints(block + "spawn a at=9,0,0\nspawn b at=0,0,30\ngoal g at=0,0,9"), "");
    EXPECT_THAT(complaints(block + "spawn a at=0,0,1"), HasSubstr(":4: warning: this spawn is inside"));
    EXPECT_THAT(complaints(block + "spawn a at=900,0,0"), HasSubstr("no ground"));
    EXPECT_THAT(complaints(block + "spawn a at=20,0,0"), HasSubstr("on the roof"));
    EXPECT_THAT(complaints(block + "spawn a at=9,0,0\nprofile modern kill_z=1"), HasSubstr("below kill_z"));
    EXPECT_THAT(complaints(block + "goal g at=0,0,3"), HasSubstr("buried"));
    EXPECT_THAT(complaints(""), HasSubstr("nothing solid"));
}

TEST(Faces, EveryShapeIsClosedAndFacesOutwards) {
    constexpr double pi = 3.14159265;
    const std::vector<std::pair<std::string, double>> volumes{{"box size=2,3,4", 24},
                                                              {"ramp width=2 height=3 length=4", 12},
                                                              {"stairs width=2 steps=3 rise=1 run=1", 12},
                                                              {"cylinder radius=1 height=2 segments=128", 2 * pi},
                                                              {"sphere radius=1 segments=128", 4 * pi / 3},
                                                              {"capsule radius=1 height=3 segments=128", 7 * pi / 3}};
    for (const auto& [shape, wanted] : volumes) {
        const auto course = load(shape + " at=3,2,1 yaw=25");
        double volume = 0;
        for (const Triangle& triangle : course->mesh().triangles()) {
            volume += dot(triangle.a, cross(triangle.b, triangle.c)) / 6;
        }
        EXPECT_NEAR(volume, wanted, 0.01) << shape;
        EXPECT_EQ(course->mesh().triangles().size(), triangle_count(course->layout().shapes[0])) << shape;
    }
}

TEST(Landings, AWarningGivesAFixThatWorks) {
    for (const std::string flight :
         {"stairs at=0,3.5,0 width=2 steps=10 rise=0.2 run=0.3\n", "ramp at=0,3.5,0 width=2 height=2 length=3\n"}) {
        const std::string plain = ground + flight + "box at=0,10,0 size=3,10,2\n";
        const std::string report = complaints(plain);
        ASSERT_THAT(report, HasSubstr("test.layout:2: warning: a classic body stops"));
        EXPECT_LT(Playtest(plain, "0 stick left 0 60", 200)["z"], 1.9);

        const std::string fixed = ground + flight + report.substr(report.find("box at="));
        EXPECT_EQ(complaints(fixed), "");
        EXPECT_NEAR(Playtest(fixed, "0 stick left 0 60", 200)["z"], 2, 1e-4);
        EXPECT_EQ(complaints("profile modern\n" + plain), "");
    }
}

TEST(Landings, WhatIsMeantToStopHimIsNoFault) {
    EXPECT_EQ(complaints(ground + "stairs at=0,3.5,0 width=2 steps=10 rise=0.2 run=0.3\nbox at=0,6,0 size=3,2,5"), "");
    EXPECT_EQ(complaints(ground + "stairs at=0,3.5,0 width=2 steps=10 rise=0.4 run=0.3\nbox at=0,6,0 size=3,2,4"), "");
}

} // namespace
} // namespace tickyard::testing
