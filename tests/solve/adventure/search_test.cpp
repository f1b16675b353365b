#include "support/solve_rig.h"
#include "support/story_rig.h"
#include "tickyard/core/random.h"

#include <set>

namespace tickyard::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Folder room(const std::string& steps, const std::string& more) {
    return {{"game.yaml", lever_room(steps, more)}};
}

std::string thing(const std::string& id, const std::string& actions, const std::string& states = "off, on") {
    // Each has a place of its own, so that none hides another.
    static std::map<std::string, int> places;
    const int place = places.try_emplace(id, static_cast<int>(places.size())).first->second;
    return fmt::format("  - {{id: {}, type: object, coordinates: [{}, {}], states: [{}], actions: [{}]}}\n", id,
                       70 + place % 14 * 130, 130 + place / 14 * 130, states, actions);
}

std::string toggle(const std::string& id) {
    return thing(id, fmt::format("{{id: use, state: off, effect: [{{set: [state, {0}, on]}}]}}, {{id: use, effect: "
                                 "[{{set: [state, {0}, off]}}]}}",
                                 id));
}

std::set<std::string> details_of(const std::vector<solve::Finding>& findings) {
    std::set<std::string> all;
    for (const solve::Finding& finding : findings) {
        all.insert(fmt::format("{} {}", finding.name, finding.detail));
    }
    return all;
}

const std::string door = thing("door", "{id: open, if: {lever: down}, effect: [{system: [exit]}]}", "shut");

TEST(SolvingAdventures, NamesEachFatalMoveOnceWithTheShortestWayToIt) {
    const Folder files =
        room("{set: [state, lever, down]}",
             door + toggle("lamp") +
                 thing("axe", "{id: use, if: {lamp: on}, effect: [{set: [state, lever, none]}]}", "here") +
                 "  - {id: bore, type: dialog, lines: [{id: a, choices: [{line: Yes, goto: a}]}]}\n" +
                 thing("uncle", "{id: talk, effect: [{dialog: [bore]}]}", "here"));
    const solve::Report report = solved(files);
    EXPECT_TRUE(report.exhaustive);
    EXPECT_THAT(report.goals.at(0).route->steps, ElementsAre("use lever", "open door"));
    ASSERT_THAT(details_of(report.dead_ends), ElementsAre("dead end talk uncle", "dead end use axe"));
    EXPECT_THAT(report.dead_ends[1].route->steps, ElementsAre("use lamp", "use axe"));
    EXPECT_EQ(report.dead_ends[1].place.line, 6);
    EXPECT_EQ(Replayed(files, report.dead_ends[1]).text("objects.lever.state"), "none");
    EXPECT_THAT(report.dead_ends[1].route->play_lines, HasSubstr("expect objects.lever.state == none"));
    EXPECT_THAT(report.graph, HasSubstr("p0 [label=\"use lever\"]"));
    EXPECT_THAT(report.graph, HasSubstr("p0 -> p2"));
}

TEST(SolvingAdventures, FindsAnActionThatAClickCanCutInHalfUnlessItIsLocked) {
    const std::string steps =
        "{set: [state, lever, none]}, {talk: [Oof]}, {system: [wait]}, {set: [state, lever, down]}";
    const Folder files = room(steps, door);
    const solve::Report report = solved(files);
    ASSERT_THAT(details_of(report.dead_ends), ElementsAre("dead end use lever, cut short by a click"));
    EXPECT_EQ(Replayed(files, report.dead_ends[0]).text("objects.lever.state"), "none");
    EXPECT_TRUE(solved(room("{system: [lock]}, " + steps + ", {system: [unlock]}", door)).passed());
}

TEST(SolvingAdventures, ListsWhatCanNeverOccur) {
    const solve::Report report = solved(room(
        "{set: [state, lever, down]}",
        door + toggle("lamp") +
            thing("note",
                  "{id: look, if: {lamp: on}, effect: [{dialog: [text]}]}, {id: look, if: {lamp: on}, effect: [{talk: "
                  "[Hidden]}]}",
                  "here, burnt") +
            "  - {id: text, type: dialog, lines: [{line: Lit, if: {lamp: on}}, {line: Dark, if: {lamp: off}}]}\n"));
    EXPECT_THAT(details_of(report.unused),
                ElementsAre("action look note", "line Dark", "state lever inventory", "state note burnt"));
}

TEST(SolvingAdventures, FortyUnrelatedSwitchesAreSearchedApart) {
    std::string switches;
    std::string all_on;
    for (int count = 0; count < 40; ++count) {
        switches += toggle(fmt::format("s{}", count));
        all_on += fmt::format("s{}: on, ", count);
    }
    const solve::Report apart = solved(room("{set: [state, lever, down]}", door + switches));
    EXPECT_TRUE(apart.exhaustive && apart.passed());
    EXPECT_LT(apart.ticks, 10'000);
    EXPECT_THAT(details_of(apart.unused), ElementsAre("state lever inventory"));

    const Folder related =
        room("", thing("door", "{id: open, if: {" + all_on + "}, effect: [{system: [exit]}]}") + switches);
    const solve::Report together = solved(related, {.budget = 120'000});
    EXPECT_FALSE(together.exhaustive);
    EXPECT_TRUE(together.unused.empty() && together.dead_ends.empty());
    EXPECT_EQ(Replayed(related, together.goals.at(0)).text("finished"), "true");
}

TEST(SolvingAdventures, LooksForConditions) {
    const Folder files = room("{talk: [Oof]}, {system: [wait]}, {talk: [Done]}", toggle("lamp"));
    const solve::Report report = solved(
        files, {.until = parse_expectation("objects.lamp.state == on"), .never = parse_expectation("said == Done")});
    EXPECT_EQ(Replayed(files, report.goals.at(0)).text("objects.lamp.state"), "on");
    EXPECT_EQ(Replayed(files, report.breaches.at(0)).text("said"), "Done");
    const solve::Report safe = solved(files, {.never = parse_expectation("inventory has lever")});
    EXPECT_TRUE(safe.exhaustive && safe.passed());

    const solve::Report unsure = solved(files, {.never = parse_expectation("player.x > 1700")});
    EXPECT_FALSE(unsure.exhaustive || unsure.warnings.empty());
    for (const char* typo : {"objects.lamp.state == no", "inventory has leaver", "room != nowhere"}) {
        EXPECT_THROW(solved(files, {.never = parse_expectation(typo)}), Error) << typo;
    }
}

TEST(SolvingAdventures, MaximisesACounterWhosePeakNeedsTheRightOrder) {
    // The purse gives most once the lever is down, and the toll then takes some back before the player can act.
    const Folder files = room(
        "{set: [state, lever, down]}",
        door + toggle("lamp") + "  - {id: score, type: integer}\n" +
            thing("purse", "{id: use, state: off, if: {lever: down}, effect: [{system: [lock]}, {add: [score, 7]}, "
                           "{set: [state, purse, on]}, {talk: [A toll]}, {system: [wait]}, {add: [score, -3]}, "
                           "{system: [unlock]}]}, "
                           "{id: use, state: off, effect: [{add: [score, 5]}, {set: [state, purse, on]}]}") +
            thing("coin", "{id: use, state: off, effect: [{add: [score, 2]}, {set: [state, coin, on]}]}"));
    const solve::Report report = solved(files, {.maximise = "integers.score"});
    EXPECT_TRUE(report.exhaustive && report.passed());
    EXPECT_EQ(report.greatest.value().value, 9);
    EXPECT_THAT(report.greatest->route->steps, ElementsAre("use lever", "use coin", "use purse"));
    EXPECT_THAT(report.greatest->route->play_lines, HasSubstr("expect integers.score == 9"));
    EXPECT_EQ(Replayed(files, *report.greatest).text("integers.score"), "6");
    EXPECT_EQ(Replayed(files, report.goals.at(0)).text("finished"), "true");

    const solve::Report limited =
        solved(files, {.as_long_as = parse_expectation("objects.lever.state == up"), .maximise = "integers.score"});
    EXPECT_EQ(limited.greatest.value().value, 7);
}

TEST(SolvingAdventures, AsksItsQuestionsOfTheStartToo) {
    const std::string score = "  - {id: score, type: integer, value: 5}\n";
    const std::string spending = thing("shop", "{id: look, if: {score: '> 0'}, effect: [{add: [score, -1]}]}");
    for (const std::string& more : {std::string(), spending}) {
        const Folder files{
            {"game.yaml", "content:\n  - {id: start, type: origin, coordinates: [200, 900]}\n" + score + more}};
        const solve::Report report = solved(files, {.maximise = "integers.score"});
        EXPECT_TRUE(report.exhaustive && !report.unchecked);
        EXPECT_EQ(report.greatest.value().value, 5);
        EXPECT_EQ(Replayed(files, *report.greatest).text("integers.score"), "5");
        const solve::Report breached = solved(files, {.never = parse_expectation("integers.score == 5")});
        EXPECT_EQ(Replayed(files, breached.breaches.at(0)).text("integers.score"), "5");
    }
}

TEST(SolvingAdventures, MaximisesAnEndlessCounterAsFarAsTheBudgetGoes) {
    // Each state sets a record. To write the route to every one of them would take many minutes.
    const Folder files{{"game.yaml", "content:\n  - {id: start, type: origin, coordinates: [200, 900]}\n"
                                     "  - {id: score, type: integer}\n" +
                                         thing("shop", "{id: look, effect: [{add: [score, 1]}]}")}};
    const solve::Report report = solved(files, {.budget = 60'000, .maximise = "integers.score"});
    EXPECT_FALSE(report.exhaustive);
    EXPECT_GT(report.greatest.value().value, 50'000);
    EXPECT_EQ(report.greatest->value, std::ssize(report.greatest->route->steps));
}

TEST(SolvingAdventures, ClicksOnlyWhatAPlayerCanPointAt) {
    const auto with = [](const std::string& button, const std::string& more, const std::string& head = "") {
        return solved({{"game.yaml", head +
                                         "content:\n  - {id: start, type: origin, coordinates: [300, 850]}\n"
                                         "  - {id: button, type: object, size: [40, 40], coordinates: " +
                                         button + ", actions: [{id: use, effect: [{system: [exit]}]}]}\n" + more}});
    };
    const auto wardrobe = [](const std::string& effect) {
        return "  - {id: wardrobe, type: object, coordinates: [900, 700, 5], size: [400, 400], actions: [{id: open, "
               "effect: [" +
               effect + "]}]}\n";
    };
    const solve::Report hidden = with("[900, 600, 1]", wardrobe(""));
    EXPECT_TRUE(hidden.exhaustive && !hidden.goals.at(0).reached);
    EXPECT_THAT(hidden.warnings.at(0).text, HasSubstr("wholly behind 'wardrobe'"));
    EXPECT_TRUE(with("[900, 600, 9]", wardrobe("")).passed());
    EXPECT_TRUE(with("[1085, 600, 1]", wardrobe("")).passed()) << "five pixels of it show";
    for (const char* away : {"{set: [hidden, wardrobe]}", "{set: [coordinates, wardrobe, 1500, 700]}"}) {
        const solve::Report moved = with("[900, 600, 1]", wardrobe(away));
        EXPECT_THAT(moved.goals.at(0).route.value().steps, ElementsAre("open wardrobe", "use button"));
        EXPECT_TRUE(moved.warnings.empty());
    }
    EXPECT_EQ(with("[1500, 600, 1]", wardrobe("{set: [coordinates, wardrobe, 1500, 700]}")).dead_ends.size(), 1);

    EXPECT_THAT(with("[6000, 600]", "").warnings.at(0).text, HasSubstr("off the screen"));
    EXPECT_TRUE(
        with("[5000, 600]", "", "width: 6000\nwalkable: [[0, 700], [6000, 700], [6000, 950], [0, 950]]\n").passed());
    EXPECT_FALSE(
        with("[5000, 600]", "", "width: 6000\nwalkable: [[0, 700], [2000, 700], [2000, 950], [0, 950]]\n").passed());

    const std::string ground = "walkable: [[100, 700], [1800, 700], [1800, 950], [100, 950]]\n";
    const auto river = [&](int top) {
        return ground + fmt::format("blocked: [[[800, {0}], [999, {0}], [999, 990], [800, 990]]]\n", top);
    };
    EXPECT_THAT(with("[1600, 850]", "", river(650)).warnings.at(0).text,
                HasSubstr("across ground that cannot be walked"));
    EXPECT_TRUE(with("[1600, 850]", "", river(800)).warnings.empty());
}

TEST(SolvingAdventures, AnswersQuestions) {
    const Folder files =
        room("{set: [state, lever, down]}",
             door + toggle("lamp") + thing("hatch", "{id: open, if: {lamp: on}, effect: [{system: [exit]}]}", "shut"));
    const auto avoiding = [&](const char* condition) {
        return solved(files, {.as_long_as = parse_expectation(condition)});
    };
    EXPECT_THAT(avoiding("objects.lever.state != down").goals.at(0).route.value().steps,
                ElementsAre("use lamp", "open hatch"));
    const solve::Report neither = avoiding("not (objects.lever.state == down or objects.lamp.state == on)");
    EXPECT_TRUE(neither.exhaustive && !neither.goals.at(0).reached);
}

TEST(SolvingAdventures, AScriptTiesTogetherOnlyWhatItNames) {
    std::string switches;
    for (int count = 0; count < 20; ++count) {
        switches += toggle(fmt::format("s{}", count));
    }
    Folder files = room("{lua: [pull]}", door + switches + "script: game.lua");
    files["game.lua"] = "function pull() if Story.get('s7') == 'on' then Story.set('lever', 'down') end end";
    const solve::Report report = solved(files, {.budget = 50'000});
    EXPECT_TRUE(report.exhaustive);
    EXPECT_THAT(report.goals.at(0).route.value().steps, ElementsAre("use s7", "use lever", "open door"));
}

TEST(SolvingAdventures, SaysWhenNoEndingWasWritten) {
    EXPECT_THAT(solved(room("", "")).goals.at(0).detail, HasSubstr("system: [exit]"));
    EXPECT_EQ(solved(room("", door)).goals.at(0).detail, "");
}

Folder random_game(Random& random) {
    constexpr int things = 6;
    const auto id = [&] { return fmt::format("t{}", random.whole(0, things - 1)); };
    const auto state = [&] {
        return std::array{"a", "b", "b", "inventory", "none"}[static_cast<std::size_t>(random.whole(0, 4))];
    };
    std::array<std::string, 2> rooms;
    int lines = 0;
    for (int index = 0; index < things; ++index) {
        const std::string own = fmt::format("t{}", index);
        std::string actions;
        for (int count = random.whole(1, 3); count > 0; --count) {
            const std::string other = id();
            const std::array<std::string, 9> steps{
                fmt::format("{{set: [state, {}, {}]}}", own, state()),
                fmt::format("{{set: [state, {}, b, a]}}", own),
                fmt::format("{{set: [state, {}, {}]}}", other, state()),
                fmt::format("{{set: [hidden, {}]}}", other),
                fmt::format("{{set: [state, {}, b]}}, {{system: [wait, 0.05]}}, {{set: [state, {}, a]}}", own, other),
                fmt::format("{{system: [load, r{}, o]}}", random.whole(0, 1)),
                "{system: [trigger, tale]}",
                fmt::format("{{talk: [Line {}]}}", ++lines),
                "{system: [exit]}"};
            const auto pick = static_cast<std::size_t>(random.whole(0, 8));
            actions += fmt::format("{{id: {}, effect: [{}]", random.whole(0, 1) == 0 ? "use" : "open", steps[pick]);
            actions += random.whole(0, 5) == 0 ? ", target: " + id() : "";
            actions += pick == 8 || random.whole(0, 2) == 0 ? ", if: {" + id() + ": b}}, " : "}, ";
        }
        rooms[index < 4 ? 0 : 1] += thing(own, actions, "a, b, inventory");
    }
    const std::string head = "content:\n  - {id: o, type: origin, coordinates: [200, 900]}\n";
    return {{"game.yaml", "kind: adventure\nload_room: [r0]"},
            {"rooms/r0.yaml", head + rooms[0] +
                                  "  - {id: tale, type: action, states: [{id: a, effect: [{set: [state, tale, b]}]}, "
                                  "{id: b, effect: [{set: [state, " +
                                  id() + ", b]}]}]}"},
            {"rooms/r1.yaml", head + rooms[1]}};
}

TEST(SolvingAdventures, TheReductionFindsWhatAPlainSearchDoesInRandomGames) {
    Random random{10};
    int smaller = 0;
    int with_dead_ends = 0;
    for (int round = 0; round < 400; ++round) {
        const Folder files = random_game(random);
        SCOPED_TRACE(files.at("rooms/r0.yaml") + "\n" + files.at("rooms/r1.yaml"));
        const solve::Report reduced = solved(files);
        const solve::Report plain = solved(files, {.reduce = false});
        ASSERT_TRUE(reduced.exhaustive && plain.exhaustive);
        ASSERT_EQ(reduced.goals[0].reached, plain.goals[0].reached);
        if (plain.goals[0].reached) {
            EXPECT_EQ(reduced.goals[0].route->steps.size(), plain.goals[0].route->steps.size());
            EXPECT_EQ(Replayed(files, reduced.goals[0]).text("finished"), "true");
        }
        EXPECT_EQ(details_of(reduced.dead_ends), details_of(plain.dead_ends));
        EXPECT_EQ(details_of(reduced.unused), details_of(plain.unused));
        smaller += reduced.places < plain.places ? 1 : 0;
        with_dead_ends += plain.dead_ends.empty() ? 0 : 1;
    }
    EXPECT_GT(smaller, 50);
    EXPECT_GT(with_dead_ends, 10);
}

TEST(SolvingAdventures, StaysExhaustiveWithDecorationsAndPlainLua) {
    Folder files = room("{lua: [pull]}", door + "  - {id: gulls, type: timer, every: 3, effect: [{talk: [Caw.]}]}\n"
                                                "script: game.lua");
    files["game.lua"] = "local pulls = 0\nfunction pull() pulls = math.min(pulls + 1, 2)\n"
                        "if pulls == 2 then Story.set('lever', 'down') end end";
    const solve::Report report = solved(files);
    EXPECT_TRUE(report.exhaustive);
    EXPECT_THAT(report.goals.at(0).route->steps, ElementsAre("use lever", "use lever", "open door"));
}

TEST(SolvingAdventures, FindsAWayPastTimersAndChanceButSaysThatItIsNotExhaustive) {
    for (const Folder& files :
         {room("", door + "  - {id: tide, type: timer, every: 5, effect: [{set: [state, lever, down]}]}\n"),
          room("{random: [{talk: [No.]}, {set: [state, lever, down]}]}", door)}) {
        const solve::Report report = solved(files);
        EXPECT_FALSE(report.exhaustive);
        EXPECT_TRUE(report.dead_ends.empty());
        EXPECT_EQ(Replayed(files, report.goals.at(0)).text("finished"), "true");
    }
}

TEST(SolvingAdventures, PlaysAMiniGameByItsSolverMove) {
    Folder files = room("{lua: [pick]}", door + "script: game.lua");
    files["game.lua"] = "function pick() repeat Wait(0) until Story.input().pressed.cross\n"
                        "Story.set('lever', 'down') end\n";
    EXPECT_FALSE(solved(files).exhaustive);
    files["game.lua"] += "SolverMove('pick', '2 tap cross')";
    const solve::Report report = solved(files);
    EXPECT_TRUE(report.exhaustive);
    EXPECT_EQ(Replayed(files, report.goals.at(0)).text("finished"), "true");
}

} // namespace
} // namespace tickyard::testing
