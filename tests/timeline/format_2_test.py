"""Saves and replays of format version 2 open whole. The fixtures' README says how they were made."""

import json
import shutil

from support.program import ROOT, ProgramTest

FIXTURES = ROOT / "tests/fixtures/format_2"
GAMES = ("course", "flat", "sand", "story", "heap")


class Format2(ProgramTest):
    def check(self, name, *words):
        then = json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))
        result = self.call("play", *words, "--headless", "--json")
        now = json.loads(result.stdout)
        self.assertEqual((now["probes"], now["hash"]), (then["probes"], then["hash"]), words)

    def test_a_replay_plays_with_nothing_beside_it(self):
        for game in GAMES:
            self.check(game, shutil.copy(FIXTURES / f"{game}.replay", self.folder))

    def test_a_save_opens_and_plays_on(self):
        for fixtures in (FIXTURES.with_name("format_1"), FIXTURES):
            shutil.copytree(fixtures, self.folder, dirs_exist_ok=True)
        for game in GAMES:
            self.check(game, game, "--load", f"{game}.save", "--frames", 0)
        self.check("heap-later", "heap", "--load", "heap.save", "--frames", 100)
