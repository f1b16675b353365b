// A typo in a game's files must not cost what was played: undoing it brings everything back.
#include "core/json.h"
#include "support/sand_rig.h"
#include "support/story_rig.h"
#include "timeline/save.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    EXPECT_THAT(text, HasSubstr(from));
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// Makes the typo and undoes it: once by two hot reloads, and once through a save of the mistyped game.
void expect_back(LuaRig& rig, const Folder& right, const std::string& file,
                 const std::pair<std::string, std::string>& typo, const std::string& named,
                 const std::vector<std::string>& probes) {
    std::vector<std::string> before;
    std::ranges::transform(probes, std::back_inserter(before), [&](const std::string& path) { return rig.text(path); });
    Folder wrong = right;
    wrong[file] = replaced(wrong[file], typo.first, typo.second);
    rig.reload(wrong);
    EXPECT_THAT(rig.complaints(3), HasSubstr(named));
    const Value saved = rig.run().game().save();

    rig.reload(right);
    rig.play(1);
    const Content& content = rig.run().content();
    const std::unique_ptr<Game> restored =
        content.resume(*content.restore(rig.run().setup(), saved), rig.run().setup());
    for (std::size_t index = 0; index < probes.size(); ++index) {
        EXPECT_NE(before[index], "missing") << probes[index];
        EXPECT_EQ(rig.text(probes[index]), before[index]) << typo.second << ", reloaded";
        EXPECT_EQ(to_text(restored->probe(probes[index]).value_or("missing")), before[index])
            << typo.second << ", restored";
    }
}

TEST(SetAside, APropertyAComponentAndATemplate) {
    const Folder files{{"game.lua", R"(Component("purse", { properties = { gold = 0 } })
        Template('hero', { purse = {} })
        function init() MakeObject { template = "hero", name = "h" } end)"}};
    for (const auto& [from, to, named] : {std::array<std::string, 3>{"gold", "glod", "purse.gold of 'h'"},
                                          {"purse", "prse", "purse"},
                                          {"'hero', {", "'hreo', {", "'hero'"}}) {
        LuaRig rig(files);
        rig.ask("Object('h').purse.gold = 75");
        expect_back(rig, files, "game.lua", {from, to}, named, {"objects.h.purse.gold"});
    }
}

TEST(SetAside, AnObjectsLineAndACoursesScript) {
    const Folder files{
        {"game.layout", "box at=0,0,-1 size=9,9,1\nscript a.lua\nobject chest at=2,2,1 generic.coins=1\n"},
        {"a.lua", "function init() state.score = 0 end"}};
    for (const auto& [from, to, named] : {std::array<std::string, 3>{"object chest", "object chets", "chest"},
                                          {"script a.lua\nobject", "# script a.lua\n# object", "script"}}) {
        LuaRig rig(files);
        rig.ask("state.score = 9 Object('chest').generic.coins = 40");
        expect_back(rig, files, "game.layout", {from, to}, named, {"state.score", "objects.chest.generic.coins"});
    }
}

TEST(SetAside, ALevelThatCanNoLongerBeReachedIsNamedAndItsSaveIsRefused) {
    for (const std::string others : {"", " LoadLevel('three.lua')"}) {
        const auto files = [&](const std::string& link) {
            return Folder{{"game.lua", "function go() " + link + others + " end"},
                          {"three.lua", ""},
                          {"two.yaml", "kind: sand\nsize: [64, 64]"}};
        };
        LuaRig rig(files("do return LoadLevel('two.yaml') end"));
        rig.ask("go()");
        ASSERT_EQ(rig.play(2).text("level"), "two.yaml");
        const Save save{.state = rig.run().game().save()};
        rig.reload(files(""));
        EXPECT_THAT(rig.complaints(1), HasSubstr("no longer reaches the level two.yaml"));
        EXPECT_THROW(restore(rig.run().loaded(), save), Error);
    }
}

TEST(SetAside, AnAdventuresIds) {
    const Folder files{{"game.yaml", lever_room("{add: [pulls, 3]}, {set: [state, lever, inventory]}",
                                                "  - {id: pulls, type: integer, value: 0}")}};
    for (const auto& [from, to] : {std::pair("pulls", "puls"), {"lever", "levr"}}) {
        LuaRig rig(files);
        send(rig, "use lever");
        settle(rig);
        expect_back(rig, files, "game.yaml", {from, to}, from, {"integers.pulls", "objects.lever.state", "inventory"});
    }
}

TEST(SetAside, AMaterialAndTheSizeOfASandLevel) {
    const Folder files = sand_files("materials: {goo: {phase: solid}}");
    for (const auto& [from, to, named] :
         {std::array<std::string, 3>{"goo", "gooo", "'goo'"}, {"200, 120", "20, 120", "200"}}) {
        LuaRig rig(files, "0 send fill goo 100 110 50 10\n0 send fill stone 0 110 9 10");
        rig.play(5);
        expect_back(rig, files, "game.yaml", {from, to}, named,
                    {"atoms.goo.count", "atoms.goo.x", "atoms.stone.count"});
    }
}

} // namespace
} // namespace tickyard::testing
