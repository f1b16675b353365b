import json
import subprocess
import sys

from support.program import FLAT, PROGRAM, ROOT, ProgramTest

FORWARD = {"do": "step", "frames": 30, "input": {"left": [0, 100], "buttons": ["l2"]}}


class Bridge(ProgramTest):
    def ask(self, *requests, more=()):
        lines = "".join((each if isinstance(each, str) else json.dumps(each)) + "\n" for each in requests)
        result = self.call("play", self.write("flat.layout", FLAT), "--bridge", *more, input=lines)
        return [json.loads(line) for line in result.stdout.splitlines()]

    def test_steps_as_a_script_does(self):
        [reply] = self.ask({**FORWARD, "id": 7, "probes": ["player.y"]})
        script = self.play("flat.layout", "--frames", 30, "--input-script", self.write("s.txt", "0 stick left 0 100\n0 press l2"))
        self.assertEqual(reply, {"ok": True, "id": 7, "probes": {"player.y": script["probes"]["player"]["y"]}, "frames": 30, "hash": script["hash"]})

    def test_saves_loads_and_resets(self):
        replies = self.ask({"do": "probe"}, FORWARD, {"do": "save", "slot": "a"}, {"do": "save", "file": "a.save"}, FORWARD, {"do": "load", "slot": "a"},
                           {"do": "reset"}, {"do": "load", "file": "a.save"}, FORWARD, {"do": "quit"}, FORWARD, more=["--record", "a.replay"])
        start, saved, later = (replies[index]["hash"] for index in (0, 1, 4))
        self.assertEqual([reply["hash"] for reply in replies], [start, saved, saved, saved, later, saved, start, saved, later, later])
        self.assertEqual(self.play("flat.layout", "--replay", "a.replay")["hash"], later)

    def test_commands_go_once_and_report_their_outcome(self):
        [reply] = self.ask({"do": "step", "frames": 5, "inputs": [{}, {"commands": ["spawn crate", "dance"]}], "probes": ["prop_count"]}, more=["--players", 2])
        self.assertEqual(reply["probes"], {"prop_count": 1})
        self.assertEqual([(each["player"], each["result"]) for each in reply["outcomes"]], [(2, "done"), (2, "refused")])

    def test_takes_screenshots(self):
        self.ask({"do": "screenshot", "file": "a.png", "width": 64, "height": 32})
        self.assertEqual(self.png_size("a.png"), (64, 32))

    def test_a_bad_request_gets_an_error_and_changes_nothing(self):
        bad = ["{", "[]", "[" * 100000, {}, {"do": "stpe"}, {**FORWARD, "frames": 0}, {**FORWARD, "frames": 1.5}, {**FORWARD, "farmes": 1},
               {**FORWARD, "probes": ["player.w"]}, {"do": "step", "input": {"left": [0, 101]}}, {"do": "step", "input": {"buttons": ["jump"]}},
               {"do": "step", "inputs": [{}, {}]}, {"do": "load", "slot": "x"}, {"do": "load", "file": "flat.layout"}, {"do": "save"},
               {"do": "save", "file": "flat.layout/a.save"}, {"do": "screenshot", "file": "flat.layout"}, {"do": "quit", "now": True}]
        first, *rest = self.ask(FORWARD, *bad)
        self.assertEqual(len(rest), len(bad))
        for request, reply in zip(bad, rest):
            self.assertEqual((reply["ok"], reply["frames"], reply["hash"]), (False, 30, first["hash"]), request)
            self.assertTrue(reply["error"])

    def test_the_example_client_measures_the_first_gap(self):
        result = subprocess.run([sys.executable, ROOT / "examples/bridge/jump_window.py", PROGRAM], env=self.environment, capture_output=True, text=True, check=True)
        self.assertRegex(result.stdout, r"clears the gap on frames \d+ to \d+")
