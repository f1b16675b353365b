"""What the first release stored opens whole. Its README says how the fixtures were made."""

import json
import shutil

from support.desktop import DesktopTest
from support.program import ROOT

FIXTURES = ROOT / "tests/fixtures/format_1"
ADDED_PROBES = set("""menu time_scale state saved object_count exits type statuses id facing room pose costume zoom cutscene
                      background regions""".split())


def known_then(now, then):
    """Without the probes that the first release did not have."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: known_then(value, then.get(name)) for name, value in now.items() if name in then or name not in ADDED_PROBES}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [known_then(*pair) for pair in zip(now, then)]
    return now


class Format1(DesktopTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES, self.folder, dirs_exist_ok=True)

    def test_saves_and_replays_give_the_probes_that_they_did_and_with_no_scripts_the_hash(self):
        for game in ("course", "flat", "sand", "story"):
            then = json.loads((FIXTURES / f"{game}.json").read_text(encoding="utf-8"))
            for words in (("--load", f"{game}.save", "--frames", 0), ("--replay", f"{game}.replay")):
                with self.subTest(words):
                    result = self.call("play", game, *words, "--headless", "--json")
                    now = json.loads(result.stdout)
                    self.assertEqual((known_then(now["probes"], then["probes"]), result.stderr), (then["probes"], ""))
                    if game in ("sand", "story"):
                        self.assertEqual(now["hash"], then["hash"])

    def test_a_migrated_save_plays_on_as_the_replay_does(self):
        self.write("more.txt", "0 stick left 100 0\n5 tap cross")
        self.call("play", "flat", "--replay", "flat.replay", "--headless", "--save", "replayed.save")
        migrated, replayed = (self.play("flat", "--load", save, "--input-script", "more.txt", "--frames", 20, "--sync-test")["probes"]
                              for save in ("flat.save", "replayed.save"))
        self.assertEqual(migrated, replayed)

    def test_a_replay_with_scripts_still_finds_a_change_of_rules(self):
        script = self.folder / "flat/game.lua"
        script.write_text(script.read_text(encoding="utf-8").replace("* 30", "* 31"), encoding="utf-8")
        self.refused("play", "flat", "--replay", "flat.replay", "--headless", saying="first differs at tick 0 at the earliest, and 99 at the latest")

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
