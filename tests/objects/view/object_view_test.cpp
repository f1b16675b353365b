#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

TEST(View, ShowsEachComponentAndFollowsTheCamera) {
    LuaRig game(R"(function init()
          MakeObject { name = "a", posori = { position = { 1, 2, 3 } },
            collider = { box = { 1, 2, 3 } }, rendermesh = {}, light = { offset = { 0, 0, 1 } },
                       label = { text = "Ωд" }, sound = { clip = "hum" } }
          MakeObject { posori = {}, camera = { follow = "a", offset = { 5, 0, 5 } } }
        end
        function step() PlaySound("coin", { at = "a" }) end
        function draw(canvas) canvas:text(math.random(9) and "two\nlines", { -9, 9 }, { anchor = "top_right" }) end)");
    const Scene scene = game.play(1).scene();
    EXPECT_EQ(scene.draws.at(0).transform.scale, (Vec3{2, 4, 6}));
    EXPECT_EQ(scene.lights.at(0).position, (Vec3{1, 2, 4}));
    EXPECT_EQ(scene.labels.at(0).overlay.texts.at(0).text, "Ωд");
    EXPECT_TRUE(scene.sounds.at(0).loop);
    EXPECT_EQ(game.run().sounds().at(0).position, (Vec3{1, 2, 3}));
    EXPECT_EQ(scene.camera.position, (Vec3{6, 2, 8}));
    EXPECT_NEAR(scene.camera.heading, 90, 1e-3);
    EXPECT_NEAR(scene.camera.pitch, -45, 1e-3);
    EXPECT_EQ(scene.overlays.at(0).texts.at(1).align, Align::right);
    game.play(2);
}

TEST(View, DrawMayOnlyReadObjects) {
    for (const std::string code : {"Object(1).generic.a = 1", "Object(1).generic.list[1] = 1", "MakeObject {}"}) {
        EXPECT_THAT(lua_complaints("function init() MakeObject { generic = { list = {} } } end\nfunction draw() " +
                                   code + " end"),
                    HasSubstr("only read"))
            << code;
    }
}

TEST(Inspector, ItsItemsAreCommandsThatWork) {
    LuaRig game("function init() MakeObject { name = 'a', posori = {}, collider = { sphere = 1 }, generic = { ['odd "
                "key'] = { 1, b = 'x\"' } } } end");
    const Inspectable& inspectable = *game.run().game().inspectable();
    EXPECT_EQ(inspectable.pick({0, -9, 0}, {0, 1, 0}).value().thing, 1);
    const std::string before = game.text("objects.a");
    const InspectorDetails details = inspectable.details(1).value();
    int fields = 0;
    for (const DebugItem& item : details.items) {
        if (item.kind == DebugItem::Kind::field) {
            EXPECT_EQ(game.ask(item.command.substr(4) + item.text), "") << item.label;
            ++fields;
        }
    }
    EXPECT_GT(fields, 8);
    EXPECT_EQ(game.text("objects.a"), before);
}

} // namespace
} // namespace tickyard::testing
