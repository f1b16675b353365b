"""What the first release stored opens whole. Its README says how the fixtures were made."""

import json
import shutil

from support.desktop import DesktopTest
from support.program import ROOT

FIXTURES = ROOT / "tests/fixtures/format_1"


class Format1(DesktopTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES, self.folder, dirs_exist_ok=True)

    def test_saves_and_replays_give_the_probes_and_the_hash_that_they_did(self):
        for game in ("course", "flat", "sand", "story"):
            then = json.loads((FIXTURES / f"{game}.json").read_text(encoding="utf-8"))
            for words in (("--load", f"{game}.save", "--frames", 0), ("--replay", f"{game}.replay")):
                with self.subTest(words):
                    result = self.call("play", game, *words, "--headless", "--json")
                    now = json.loads(result.stdout)
                    self.assertEqual((now["probes"], now["hash"], result.stderr), (then["probes"], then["hash"], ""))

    def test_grids_judge_as_they_did(self):
        self.write("moves.txt", "1 1\n15 1\n")
        for encoding, x in (("links", 9), ("inner", 9), ("bits", 9.45)):
            report = json.loads(self.call("referee", f"{encoding}.grid", "--moves", "moves.txt", "--json").stdout)
            self.assertEqual((report["corrections"], report["x"]), (1, x))

    def test_the_data_folder_is_found_again(self):
        self.open("play", "flat", "--trace", "trace.csv", "--watch", "objects.hero.purse.gold,objects.hero.posori.position.x")
        self.do("key", "F9")
        self.until_traced("objects.hero.purse.gold", lambda gold: gold > 0)
        self.do("keydown", "j")
        self.until_traced("objects.hero.posori.position.x", lambda x: x < 15)
        self.assertEqual(self.close()["probes"]["saved"], {"best": 1})
