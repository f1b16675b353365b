import json
import os
import select
import signal
import subprocess
import time
import unittest

from support.program import PROGRAM, SANITIZED, ProgramTest

ISLANDS = "profile modern\nbox at=0,0,-1 size=4,8,1\nbox at=0,9,-1 size=4,4,1\ngoal far at=0,9,0 kind=exit\n"


class Solve(ProgramTest):
    def solve(self, *words, status=0):
        return json.loads(self.call("solve", *words, "--json", status=status).stdout)

    @unittest.skipIf(SANITIZED, "it takes minutes under the sanitizers")
    def test_an_adventure_is_searched_whole_and_its_routes_replay(self):
        report = self.solve("lighthouse", "--out", "found")
        self.assertEqual((report["exhaustive"], report["never_occur"]), (True, []))
        self.assertIn('"give sardines gull"', (self.folder / report["graph"]).read_text())
        self.assertIn("1 passed", self.call("test", "found").stdout)

    def test_it_replaces_its_own_scripts_and_no_others(self):
        self.write("solved/goal-far.play", "mine")
        self.write("a.layout", ISLANDS + "forbid end at=0,-3,0 size=4,1,1")
        report = self.solve("a.layout", "--budget", 20000, status=1)
        self.assertEqual([each["script"] for each in report["goals"] + report["breaches"]], ["solved/goal-far-2.play", "solved/breach-end.play"])
        self.assertGreater(self.png_size(report["plan"])[0], 800)
        self.write("a.layout", ISLANDS)
        self.assertIn("the press works in", self.call("solve", "a.layout", "--budget", 20000).stdout)
        self.assertEqual(sorted(path.name for path in (self.folder / "solved").glob("*.play")), ["fall.play", "goal-far-2.play", "goal-far.play"])
        self.assertEqual((self.folder / "solved/goal-far.play").read_text(), "mine")

    def test_it_never_says_impossible(self):
        said = self.call("solve", self.write("a.layout", ISLANDS + "goal sky at=0,0,9"), "--budget", 20000, status=1).stdout
        # 9 m up, less its radius of 1 and a jump of nearly 1.2
        self.assertRegex(said, "a.layout:5: goal sky: not found within this budget; the closest approach is 6.[89] m")

    def test_against_says_what_an_edit_changed(self):
        def changes(layout, status=0):
            self.write("a.layout", layout)
            report = self.solve("a.layout", "--budget", 40000, "--against", "old.json", status=status)
            return [each["kind"] for each in report["changes"]]

        def islands(gap, more=""):
            return (f"profile modern\nbox at=0,-2,-1 size=4,24,1\nbox at=0,{12 + gap},-1 size=4,4,1\n"
                    f"goal far at=0,{12 + gap},0 kind=exit\n{more}")

        old = self.call("solve", self.write("a.layout", islands(5)), "--budget", 40000, "--json").stdout
        (self.folder / "old.json").write_bytes(old.encode("utf-16"))  # as PowerShell's > does
        self.assertEqual(changes(islands(5)), [])
        self.assertEqual(changes(islands(7)), ["tighter"])
        self.assertEqual(changes(islands(15), status=1), ["lost"])
        self.assertEqual(changes(islands(5).replace("far at=0,17", "far at=0,4")), ["shortcut"])
        self.assertEqual(changes(islands(5, "forbid back at=0,-9,0 size=4,1,1"), status=1), ["breach"])
        self.write("old.json", old.replace('"dead_ends":[]', '"dead_ends":[{"name":"dead end","at":[0,5,-9]}]'))
        self.assertEqual(changes(islands(5)), ["mended"])
        self.assertEqual(changes(islands(15), status=1), ["lost", "undecided"])
        self.refused("solve", "a.layout", "--against", self.write("empty.json", ""), saying="it is empty")
        self.refused("solve", "a.layout", "--against", self.write("list.json", "[1]"), saying="no report of a search")

    def test_against_warns_of_a_report_of_another_game(self):
        def warnings(game, old="old.json"):
            return self.call("solve", game, "--budget", 2000, "--against", old).stderr

        level = "box at=0,0,-1 size=8,8,1\ngoal near at=0,3,0\n"
        report = self.solve(self.write("a.layout", level), "--budget", 2000)
        self.write("old.json", json.dumps(report))
        self.assertIn("old.json: warning: this is a report of another game, 'a', and not of 'b'",
                      warnings(self.write("b.layout", level + "box at=3,0,0 size=1,1,1\n")))
        self.assertNotIn("another game", warnings(self.write("a.layout", level + "# edited\n")))
        self.assertNotIn("another game", warnings(self.write("moved/a.layout", level + "# moved and edited\n")))
        del report["game"]
        self.assertNotIn("another game", warnings("b.layout", self.write("nameless.json", json.dumps(report))))

    def test_bad_conditions_are_refused(self):
        self.refused("solve", "lighthouse", "--until", "room", saying="PATH OP VALUE", status=2)
        self.refused("solve", "lighthouse", "--never", "objects.dor.state == open", saying="did you mean 'door'")
        self.refused("solve", "lighthouse", "--never", "locked == true", "--never", "locked == false", saying="only once", status=2)
        self.refused("solve", "lighthouse", "--out", self.write("notes", ""), saying="takes a folder")

    def test_ctrl_c_keeps_what_was_found(self):
        self.write("a.layout", "box at=0,0,-1 size=900,900,1\ngoal near at=0,3,0")
        terminal, its_end = os.openpty()
        self.addCleanup(os.close, terminal)
        search = subprocess.Popen([PROGRAM, "solve", "a.layout", "--json", "--budget", "9000000000"], cwd=self.folder,
                                  env=self.environment, stdout=subprocess.PIPE, stderr=its_end, text=True)
        os.close(its_end)
        self.addCleanup(search.kill)
        deadline = time.monotonic() + 200
        while not (select.select([terminal], [], [], 1)[0] and b"1 of 1 goal" in os.read(terminal, 4096)):
            self.assertLess(time.monotonic(), deadline)
        search.send_signal(signal.SIGINT)
        report = json.loads(search.communicate(timeout=200)[0])
        self.assertEqual((search.returncode, report["interrupted"]), (1, True))
        self.assertTrue(self.play(report["goals"][0]["script"])["probes"]["goals"]["near"])
