#include "support/lua_rig.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

int screens_with(const std::string& lua) {
    const Folder files{{"game.layout", "script a.lua\nbox at=0,0,-1 size=20,20,1\nspawn start at=0,0,0\n"},
                       {"a.lua", lua}};
    return LuaRig(files, "", {.players = 2}, false).run().game().screens();
}

std::string controls_of(const std::string& lua) {
    std::string all;
    for (const Control& control : flat_rig(lua).run().content().controls({})) {
        const std::string_view stick = control.kind == Control::Kind::left_stick ? "left" : "right";
        all += fmt::format("{} ", control.kind == Control::Kind::button ? name_of(control.button) : stick);
    }
    return all;
}

TEST(InputUse, OnlyReadingThePointerJoinsASplitScreen) {
    for (const char* lua : {R"(function init() MakeObject { name = "pointer" } end)",
                            R"(function step() local pointer = Object("pointer") state.gone = not pointer end)",
                            "function step() state.pointer = (state.pointer or 0) + 1 end",
                            "local dial = {} function step() dial.pointer = (dial.pointer or 0) + 1 end"}) {
        EXPECT_EQ(screens_with(lua), 2) << lua;
    }
    for (const char* lua :
         {"function step(inputs) state.pointer = inputs[1].pointer.x end",
          "local function aim(input) return input['pointer'].x end function step(all) aim(all[2]) end"}) {
        EXPECT_EQ(screens_with(lua), 1) << lua;
    }
}

TEST(InputUse, AReadIsFoundAmongAnyNumberOfConstants) {
    for (const int count : {0, 250, 260}) {
        std::string lua = "function step(inputs) ";
        for (int field = 0; field < count; ++field) {
            lua += fmt::format("state.a{} = true ", field);
        }
        EXPECT_EQ(screens_with(lua + "state.x = inputs[1].pointer.x end"), 1) << count;
    }
}

TEST(InputUse, TheHelpListsWhatIsReadAndNothingThatIsOnlyNamed) {
    EXPECT_EQ(controls_of(R"(function draw(canvas) canvas:circle({ 0, 0 }, 3) canvas:text("left", { 0, 0 }) end
                             function step() state.up = Vector(1, 0):cross(Vector(0, 1)).x end)"),
              "");
    EXPECT_EQ(controls_of("function step(all) local down = all[1].held state.a = down.square or all[1].pressed.a "
                          "state.x = all[1].left.x end"),
              "left cross square ");
    EXPECT_EQ(controls_of(
                  "function step(all) for _, name in ipairs { 'l1', 'r1' } do state[name] = all[1].held[name] end end"),
              "l1 r1 ");
}

} // namespace
} // namespace tickyard::testing
