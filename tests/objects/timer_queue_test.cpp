#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

TEST(TimerQueue, HundredsRunInOrderOfTimeAndThenOfSettingUnlessCancelled) {
    LuaRig game(R"(local ids, wanted, got = {}, {}, {}
        function init()
          for i = 1, 400 do
            local ticks = math.random(6)
            ids[i] = After(ticks / 60, function()
              got[#got + 1] = i
              -- This one may be due in the same tick.
              if i % 7 == 0 and i < 400 and Cancel(ids[i + 1]) then wanted[i + 1] = false end
            end)
            wanted[i] = ticks * 1000 + i
          end
          for i = 3, 400, 5 do assert(Cancel(ids[i]) and not Cancel(ids[i])); wanted[i] = false end
        end
        function check()
          local order = {}
          for _, key in ipairs { table.unpack(wanted) } do order[#order + 1] = key or nil end
          table.sort(order)
          for place, key in ipairs(order) do if got[place] ~= key % 1000 then return false end end
          return #order == #got and #got > 250 and #got < 320
        end)");
    EXPECT_EQ(game.play(7).ask("check()"), "true");
}

} // namespace
} // namespace tickyard::testing
