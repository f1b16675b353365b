#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

const std::string helpers = R"(
    function ball(x, radius, layer) return MakeObject { posori = { position = { x, 0, 0 } },
      collider = { sphere = radius or 1, layer = layer } } end
    function box(x, half) return MakeObject { posori = { position = { x, 0, 0 } }, collider = { box = half or 1 } } end
    function along(options)
      options.origin, options.direction = options.origin or { 0, 0, 0 }, options.direction or { 1, 0, 0 }
      return options
    end
    function id(hit) return hit and hit.id or "miss" end
    function pairs_of(contacts)
      local list = {}; for i, c in ipairs(contacts) do list[i] = c.a .. "-" .. c.b end; return table.concat(list, " ") end
)";

/// What the second step makes of the answers to `queries`.
std::string answer(const std::string& init, const std::string& queries, const std::string& expression) {
    LuaRig game(
        Folder{{"game.lua", helpers + "function init() " + init + " end function queries() return { " + queries +
                                " } end function step(_, r) if Time() > 0.02 then state.a = table.concat({ " +
                                expression + " }, ' ') end end"}});
    return game.play(2).text("state.a");
}

TEST(Queries, AreAnsweredOneStepLateFromWhereThatStepLeftThings) {
    LuaRig game(Folder{{"game.lua", helpers + R"(
        function init() state.seen = {}; ball(0); ball(1) end
        function queries() return Query.contacts_of(1) end
        function step(_, results) table.insert(state.seen, #results.contacts);
          Object(2).posori.position.x = #state.seen == 2 and 9 or 1 end)"}});
    EXPECT_EQ(game.play(4).text("state.seen"), "[0,1,0,1]");
}

TEST(Queries, ContactsAreThoseOfOwnersOnceEachAndInOrder) {
    const std::string row = "ball(3) ball(1.5) ball(0) ball(4.5) ball(20) ball(21)";
    EXPECT_EQ(answer(row, "", "pairs_of(r.contacts)"), "");
    EXPECT_EQ(answer(row, "Query.contacts_of(2), Query.contacts_of(1), Query.contacts_of(2)", "pairs_of(r.contacts)"),
              "1-2 1-4 2-3");
    EXPECT_EQ(answer(row, "Query.contacts_of(3)", "r.contacts[1].normal.x, r.contacts[1].depth"), "-1.0 0.5");
    EXPECT_EQ(answer("ball(0) ball(0) ball(2) MakeObject { posori = {} }", "Query.contacts_of(1), Query.contacts_of(4)",
                     "pairs_of(r.contacts), r.contacts[1].normal.z"),
              "1-2 1.0");
}

TEST(Queries, ARaySkipsItsOwnerAndWhatItExcludes) {
    EXPECT_EQ(answer("box(0) box(5) box(5) box(9) MakeObject {}",
                     "Query.ray(along { owner = 1 }), Query.ray(along { owner = 1, slot = 1, exclude = { 2 } }), "
                     "Query.ray(along { owner = 1, slot = 2, exclude = { 2, 3 } }),"
                     "Query.ray(along { owner = 5 })",
                     "id(r.ray(1)), id(r.ray(1, 1)), id(r.ray(1, 2)), id(r.ray(1, 3)), id(r.ray(5)), "
                     "r.ray(5).distance, r.ray(5).normal.x"),
              "2 3 4 miss 1 0.0 -1.0");
}

TEST(Queries, ARayIsNormalisedAndReachesExactlyItsDistance) {
    EXPECT_EQ(answer("MakeObject {} box(5)",
                     "Query.ray(along { owner = 1, direction = { 1e-30, 0, 0 }, distance = 4 }), Query.ray(along { "
                     "owner = 1, slot = 1, distance = 3.99 }),"
                     "Query.ray(along { owner = 1, slot = 2, origin = { 5, 0, 0 }, direction = { 0, 0, 0 } })",
                     "r.ray(1).distance, r.ray(1).point.x, id(r.ray(1, 1)), id(r.ray(1, 2))"),
              "4.0 4.0 miss miss");
}

TEST(Queries, OverlapsAreInOrderDoNotTurnAndShareSlotsWithRays) {
    EXPECT_EQ(answer("MakeObject { posori = { position = { 0, 9, 0 }, orientation = { yaw = 90 } }, collider = { "
                     "sphere = 30 } } ball(4) ball(-4) box(6) ball(0)",
                     "Query.overlap { owner = 1, position = { 0, 0, 0 }, box = { 5, 0.1, 0.1 }, exclude = 5 }, "
                     "Query.ray(along { owner = 1 })",
                     "table.concat(r.overlaps(1), ','), #r.overlaps(1, 1), id(r.ray(1))"),
              "2,3 0 5");
}

TEST(Queries, OfTwoWithOneKeyTheFirstIsAnsweredAndThatIsSaidOnce) {
    LuaRig game(Folder{{"game.lua", helpers + R"(function init() MakeObject {} box(5) box(-5) end
        function queries() return { Query.ray(along { owner = 1, direction = { -1, 0, 0 } }), Query.ray(along { owner = 1 }) } end
        function step(_, results) state.hit = id(results.ray(1)) end)"}});
    const std::string said = game.complaints(5);
    EXPECT_THAT(said, HasSubstr("more than one ray has owner 1 and slot 0"));
    EXPECT_EQ(said.find("warning"), said.rfind("warning"));
    EXPECT_EQ(game["state.hit"], 3);
}

TEST(Queries, MasksChooseLayers) {
    EXPECT_EQ(answer("ball(0, 5) ball(2, 0.5, 2) ball(4, 0.5, 4)",
                     "Query.contacts_of(1, 4), Query.ray(along { owner = 1, mask = 4 }), Query.ray(along { owner = 1, "
                     "slot = 1, mask = { 2, 4 } })",
                     "pairs_of(r.contacts), id(r.ray(1)), id(r.ray(1, 1))"),
              "1-3 3 2");
}

TEST(Queries, ASweepFindsWhatAFastShapePassesThrough) {
    for (const std::string shape : {"sphere = 0.5", "box = 0.5", "capsule = { 0.5, 2 }"}) {
        EXPECT_EQ(answer("MakeObject {} box(50, { 0.01, 1, 1 })",
                         "Query.sweep(along { owner = 1, distance = 100, " + shape +
                             " }), Query.sweep(along { owner = 1, slot = 1, origin = { 50, 0, 0 }, " + shape + " })",
                         "('%.2f %.2f'):format(r.sweep(1).position.x, r.sweep(1).point.x), r.sweep(1).normal.x, "
                         "r.sweep(1, 1).distance"),
                  "49.49 49.99 -1.0 0.0")
            << shape;
    }
}

TEST(Queries, WorldAnswersAsBruteForceDoesWhileObjectsComeMoveAndGo) {
    LuaRig game(Folder{{"game.lua", R"(
        local function point() return Vector(math.random() * 12, math.random() * 12, math.random() * 12) end
        function init() state.found = 0 end
        function step()
          for _ = 1, 30 do
            local ids = Objects()
            local id, choice = ids[math.random(#ids + 1)], math.random(5)
            if not id or choice <= 2 then MakeObject { posori = { position = point(),
              parent = choice == 1 and id or nil }, collider = { sphere = 1 } }
            elseif choice == 3 and #Object(id).children == 0 then Destroy(id)
            else Object(id).posori = { position = point(), orientation = { yaw = math.random(360) } } end
            local at, wanted = point(), {}
            for _, each in ipairs(Objects()) do
              if Object(each).world_position:distance(at) < 4 then wanted[#wanted + 1] = each end
            end
            assert(table.concat(World.overlap { position = at, sphere = 3 }, " ") == table.concat(wanted, " "))
            state.found = state.found + #wanted
          end
        end)"}},
                "", {}, false);
    EXPECT_GT(game.play(10)["state.found"], 300);
}

TEST(Queries, FindFightersOnlyWhenAskedToAndWhereTheyAreNow) {
    LuaRig game(Folder{
        {"game.layout", "script a.lua\nbox at=0,0,-1 size=40,40,1\nspawn start at=0,0,0\ntarget t at=0,5,0\n"},
        {"a.lua",
         "function look(npcs) return World.ray { origin = { 0, 2, 1 }, direction = { 0, 1, 0 }, npcs = npcs } end"}});
    EXPECT_EQ(game.ask("look(false)"), "nil");
    EXPECT_EQ(game.ask("Fighter(look(true).id).name .. ' ' .. look(true).tag"), "t npc");
    EXPECT_EQ(game.ask("local was = look(true).distance Fighter('t').position = { 0, 9, 0 } "
                       "return math.round(look(true).distance - was)"),
              "4");
    EXPECT_EQ(game.ask("World.overlap { position = { 0, 9, 1 }, sphere = 0.5, npcs = true }[1] == Fighter('t').id"),
              "true");
    EXPECT_EQ(game.ask("#World.overlap { position = { 0, 9, 1 }, sphere = 0.5, npcs = true, exclude = 't' }"), "0");
}

TEST(Queries, MeetASandLevelsGroundFarFromAnyObject) {
    LuaRig game(Folder{
        {"game.yaml", "kind: sand\nsize: [900, 400]\nscript: a.lua\n"
                      "fill: [{material: metal, rect: [700, 100, 1, 60]}]\n"},
        {"a.lua",
         R"(function queries() return { Query.ray { owner = 1, origin = { 5, 130 }, direction = { 1, 0 }, distance = 2000 } } end
                                    function step(_, results) state.far = (results.ray(1, 0) or {}).distance end)"}});
    EXPECT_EQ(game.play(2)["state.far"], 695);
    const auto reach = [&](const std::string& kind, const std::string& options) {
        return game.ask("math.round(World." + kind + " { distance = 2000, " + options + " }.distance)");
    };
    EXPECT_EQ(reach("ray", "origin = { 890, 110 }, direction = { -1, 0 }"), "189");
    // Only the edge of this box meets the wall, and its centre passes below.
    EXPECT_EQ(reach("sweep", "origin = { 100, 195 }, direction = { 1, 0 }, box = 40"), "560");
    EXPECT_EQ(reach("ray", "origin = { 300, 300 }, direction = { 0, 1 }"), "100");
    EXPECT_EQ(reach("ray", "origin = { 300, 300 }, direction = { -1, 0 }"), "300");
    EXPECT_EQ(game.ask("#World.overlap { position = { 600, 200 }, box = 101 }"), "1");
    EXPECT_EQ(game.ask("#World.overlap { position = { 600, 200 }, box = 99 }"), "0");
}

TEST(Queries, FindEnemiesShotsAndItemsInASandLevel) {
    LuaRig game(
        Folder{{"game.yaml",
                "kind: sand\nsize: [200, 120]\nscript: a.lua\nfill: [{material: metal, rect: [0, 100, 200, 20]}]\n"
                "players: [{at: [20, 90]}]\nthings: [{type: chest, at: [60, 90]}]\n"},
               {"a.lua", R"(function count(what)
                            return #World.overlap { position = { 100, 60 }, box = { 100, 60 }, exclude = { 0 }, [what] = true } end)"}},
        "20 tap r2");
    EXPECT_EQ(game.ask("count('npcs') .. count('shots') .. count('items')"), "001");
    send(game, "enemy 180 90");
    EXPECT_EQ(game.ask("World.sweep { origin = { 100, 92 }, direction = { 1, 0 }, sphere = 2, npcs = true }.tag"),
              "npc");
    while (game["bullet_count"] == 0 && game["time"] < 5) {
        game.play(1);
    }
    EXPECT_EQ(game.ask("count('shots')"), "1");
}

} // namespace
} // namespace tickyard::testing
