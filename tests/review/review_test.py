"""`tickyard review`, on sessions whose outcomes are known."""

import json
import os
import shutil

from support.program import ROOT, ProgramTest

GAP = """profile modern kill_z=-5
script rules.lua
box at=0,5,-1 size=6,20,1
box at=0,{},-1 size=6,20,1
goal half at=0,6,0
goal end at=0,25,0 kind=exit
goal secret at=50,0,9
"""
RULES = """function on_goal(player, goal) Mark("</script><b>" .. goal, player.position) end
function step(inputs)
  if inputs[1].pressed.square then error("no sword " .. Time()) end
end"""
RUN = "0 stick left 0 100\n"
JUMP = RUN + "{} press triangle\n"
FLAT_GAME = """Game { pixels = { 320, 180 } }
Solver { goal = "state.won == true" }
function init()
  state.won = false
  MakeObject { name = "player", posori = { position = { 10, 90 } } }
end
function step(inputs)
  local place, input = Object("player").posori, inputs[1]
  place.position = place.position + Vector(input.left.x, 0)
  if input.pressed.cross then place.position = Vector(10, 90) end
  if input.pressed.circle then place.position = Vector(10, 900) end
  if input.pressed.square then Restart() end
  if input.pressed.l1 then Finish() end
  if input.pressed.r1 then state.won = true Finish() end
end"""


class Review(ProgramTest):
    def setUp(self):
        super().setUp()
        # A report is made far more quickly without the engine in it.
        self.environment["TICKYARD_RUNTIME"] = str(self.folder / "none")

    def record(self, name, game, script, frames=None, status=0):
        limit = ("--frames", frames) if frames else ()
        self.call("play", game, "--headless", "--input-script", self.write("input.txt", script), *limit,
                  "--record", f"runs/{name}.replay", status=status)

    def review(self, *words, status=0):
        return json.loads(self.call("review", *(words or ["runs"]), "--json", status=status).stdout)

    def gap_sessions(self):
        """The gap is from 15 to 18. Two make it, one jumps too soon, one walks off, and one gives up."""
        game = self.put({"gap/game.layout": GAP.format(28), "gap/rules.lua": RULES})
        for name, script, frames in (("a", JUMP.format(150), 400), ("b", JUMP.format(153), 400),
                                     ("early", JUMP.format(122), 260), ("walker", RUN, 260),
                                     ("idler", RUN + "20 stick left 0 0", 500)):
            self.record(name, game, script, frames)

    def test_a_course_gives_its_funnel_its_jump_and_where_people_died_and_quit(self):
        self.gap_sessions()
        shutil.rmtree(self.folder / "gap")
        report = self.review()
        self.assertEqual((report["sessions"], report["finished"], report["diverged"]), (5, 2, []))
        self.assertEqual({name: goal["reached"] for name, goal in report["goals"].items()},
                         {"half": 4, "end": 2, "secret": 0})
        self.assertEqual([(step["name"], step["quit_after"]) for step in report["funnel"][:2]], [("", 1), ("half", 2)])
        [jump] = report["jumps"]
        self.assertEqual((jump["tries"], jump["made"]), (4, 2))
        self.assertGreater(jump["window"], 5)
        self.assertEqual([death["session"] for death in report["deaths"]], ["runs/early.replay", "runs/walker.replay"])
        for death in report["deaths"]:
            self.assertTrue(15 < death["at"][1] < 18 and death["at"][2] == 0, death)
        [still] = report["stood_still"]
        self.assertEqual(still["session"], "runs/idler.replay")
        self.assertAlmostEqual(still["duration"], 7.9, delta=0.2)
        self.assertEqual(len(report["quits"]), 3)
        self.assertEqual(len(report["marks"]["</script><b>half"]), 4)
        self.assertNotIn("<b>half", (self.folder / "review/index.html").read_text(encoding="utf-8"))
        self.assertEqual(os.listdir(self.folder / "review"), ["index.html"])

    def test_questions_are_asked_afterwards(self):
        self.gap_sessions()
        report = self.review("runs", "--watch", "player.y,player.traversal", "--when", "player.z > 0.5")
        self.assertEqual([each["session"][5:-7] for each in report["when"]["player.z > 0.5"]], ["a", "b", "early"])
        self.assertAlmostEqual(report["watch"]["player.y"][0]["greatest"], 24, delta=0.5)
        self.assertEqual(report["watch"]["player.traversal"][3]["last"], "ground")
        self.refused("review", "runs", "--when", "player.zed > 1", saying="the probe 'player.zed'")

    def test_an_edit_changes_only_those_who_came_to_it(self):
        self.gap_sessions()
        self.write("gap/game.layout", GAP.format(25))
        report = self.review("runs", "--against", "gap")
        self.assertEqual((report["finished_before"], report["finished"]), (2, 4))
        changed = {each["session"][5:-7]: each for each in report["changed"]}
        self.assertEqual(sorted(changed), ["early", "walker"])
        self.assertAlmostEqual(changed["walker"]["at"][1], 15.4, delta=0.3)
        self.assertEqual((changed["walker"]["finished_before"], changed["walker"]["finished"]), (False, True))

    def test_a_load_takes_an_edited_game_back_to_its_own_past(self):
        game = self.write("game.lua", "function init() state.x = 0 end function step() state.x = state.x + 1 end")
        requests = [{"do": "step", "frames": 10}, {"do": "save", "file": "a.save"}, {"do": "step", "frames": 10},
                    {"do": "load", "file": "a.save"}, {"do": "step", "frames": 5}]
        self.call("play", game, "--bridge", "--record", "runs/a.replay", input="\n".join(map(json.dumps, requests)))
        self.write(game, "function init() state.x = 0 end function step() state.x = state.x + 2 end")
        report = self.review("runs", "--against", game, "--watch", "state.x")
        self.assertEqual(report["watch"]["state.x"][0]["last"], 30)
        self.assertEqual([each["tick"] for each in report["rewinds"]], [20])

    def test_errors_are_grouped_by_their_line_and_each_has_a_test(self):
        game = self.put({"gap/game.layout": GAP.format(28), "gap/rules.lua": RULES})
        self.record("late", game, RUN + "90 tap square", status=1)
        self.write("gap/rules.lua", "-- moved down\n" + RULES)
        self.record("soon", game, RUN + "30 tap square", status=1)
        report = self.review()
        [error] = report["errors"]
        self.assertEqual((error["sessions"], error["line"], report["versions"]), (2, 4, 2))
        self.assertIn("no sword", self.call("test", error["test"], status=1).stderr)
        self.assertEqual(self.review(".")["sessions"], 2)
        self.write("gap/rules.lua", RULES.replace("error(", "print("))
        self.assertEqual(self.play("gap", "--input-script", error["test"])["frames"], 31)
        self.assertEqual(self.review("runs", "--against", "gap")["errors"], [])
        self.assertEqual(os.listdir(self.folder / "review"), ["index.html"])

    def test_a_lua_game_dies_by_a_respawn_a_restart_or_a_loss_but_not_by_a_door(self):
        game = self.write("game.lua", FLAT_GAME)
        for name, button in (("respawn", "cross"), ("door", "circle"), ("restart", "square"), ("loss", "l1"),
                             ("win", "r1")):
            self.record(name, game, f"0 stick left 100 0\n100 tap {button}", 120)
        report = self.review()
        self.assertEqual([death["session"][5:-7] for death in report["deaths"]], ["loss", "respawn", "restart"])
        self.assertEqual({round(death["at"][0] / 10) for death in report["deaths"]}, {11})
        self.assertEqual(report["finished"], 1)
        self.record("twice", game, "0 stick left 100 0\n60 tap cross\n120 tap cross", 130)
        self.assertEqual(len(self.review("runs/twice.replay")["deaths"]), 2)
        self.assertEqual(self.review("runs/twice.replay", "runs/win.replay")["median_seconds"], 2.1)

    def test_an_adventure_lists_what_had_no_answer(self):
        self.record("whole", "lighthouse", (ROOT / "examples/lighthouse/walkthrough.play").read_text(encoding="utf-8"))
        self.record("lost", "lighthouse", "then send take boathook\nthen send use boathook door\nthen send take oswin")
        report = self.review()
        self.assertEqual([each["tried"] for each in report["unanswered"]], ["take oswin", "use boathook door"])
        reached = {step["name"]: step["reached"] for step in report["funnel"]}
        self.assertEqual([reached[name] for name in ("shore", "boathook", "workshop")], [2, 2, 1])
        self.assertEqual(report["finished"], 1)

    def test_a_sand_level_has_paths_too(self):
        self.record("a", "mines", "0 stick left 100 0", 90)
        [quit_at] = self.review()["quits"]
        player = self.play("runs/a.replay")["probes"]["players"][0]
        self.assertAlmostEqual(quit_at["at"][0], player["x"], delta=1)

    def test_bad_files_and_other_games_stop_nothing(self):
        self.gap_sessions()
        whole = (self.folder / "runs/a.replay").read_bytes()
        self.put({"runs/empty.replay": b"", "runs/flipped.replay": whole[:900] + b"?" + whole[901:],
                  "runs/cut.replay": whole[:-700]})
        self.record("other", "platformer", RUN, 5)
        report = self.review()
        self.assertEqual(report["sessions"], 6)
        self.assertEqual([each["file"] for each in report["unreadable"]], ["runs/empty.replay", "runs/flipped.replay"])
        self.assertEqual([each["file"] for each in report["skipped"]], ["runs/other.replay"])
        self.refused("review", "rnus", saying="there is no file or folder rnus")
        self.assertEqual(self.review("runs/empty.replay", status=1)["sessions"], 0)

    def test_shards_merge_into_the_same_report_on_any_number_of_threads(self):
        self.gap_sessions()
        question = ("--when", "player.y > 10")
        whole = self.review("runs", *question, "--jobs", 1, "--out", "whole")
        for shard in ("1/3", "2/3", "3/3"):
            self.call("review", "runs", *question, "--shard", shard, "--out", "parts")
        shutil.rmtree(self.folder / "runs")
        self.assertEqual(self.review("parts", "--out", "merged"), whole)
        self.assertEqual(*[(self.folder / name / "index.html").read_bytes() for name in ("whole", "merged")])
        self.assertIn("3 replays missing", self.call("review", "parts/shard-1-of-3").stderr)

    def test_every_mark_is_listed_however_many_there_are(self):
        game = self.write("game.lua", 'function step() for n = 1, 6 do Mark("m" .. n % 3, { n, 2 }) end end')
        for name in "abcd":
            self.record(name, game, RUN, 2000)
        report = self.review()
        marks = report["marks"]
        self.assertEqual(report["versions"], 1)
        self.assertEqual({name: len(rows) for name, rows in marks.items()}, {"m0": 16000, "m1": 16000, "m2": 16000})
        self.assertEqual(marks["m2"][-1]["at"], [5, 2, 0])

    def test_a_page_that_is_not_its_own_is_never_replaced(self):
        self.record("a", "platformer", RUN, 5)
        self.review()
        self.review()
        self.write("review/index.html", (self.folder / "review/index.html").read_bytes() + b"<!-- mine -->")
        self.refused("review", "runs", saying="would be overwritten")
