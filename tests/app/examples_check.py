"""The long runs of the examples. `./dev release-check examples` runs these."""

import json

from support.program import ROOT, ProgramTest


class Examples(ProgramTest):
    def solve(self, *words):
        return json.loads(self.call("solve", *words, "--json").stdout)

    def test_every_play_file_has_the_same_hashes_when_it_is_rolled_back_reloaded_and_replayed(self):
        self.assertEqual(self.call("test", ROOT / "examples").stdout, self.call("test", ROOT / "examples", "--sync-test").stdout)

    def test_a_course_can_be_finished_and_has_no_dead_end(self):
        self.assertEqual(len(self.solve("rooftops", "--out", "found", "--budget", 400000)["goals"]), 2)
        self.assertIn("3 passed", self.call("test", "found").stdout)

    def test_a_puzzle_and_a_platformer_are_solved_and_their_routes_replay(self):
        report = self.solve("warehouse", "--out", "found/warehouse")
        self.assertEqual((report["exhaustive"], report["dead_ends"]), (True, []))
        self.assertGreater(report["dead_end_count"], 100)
        self.assertIn(f"fewer than {len(report['goals'][0]['moves'])} moves", report["verdicts"]["proved"][0])
        report = self.solve("platformer", "--out", "found/platformer", "--until", "finished == true")
        self.assertEqual((report["goals"][0]["verdict"], report["verdicts"]["proved"]), ("found", []))
        self.assertGreater(self.png_size(report["plan"])[0], 800)
        self.assertIn("2 passed", self.call("test", "found").stdout)
