"""A game as one program. tests/windows runs those for Windows."""

import json
import platform
import shutil
import unittest
from pathlib import Path

from support.online import OnlineTest
from support.program import FLAT, PROGRAM, ROOT


@unittest.skipUnless(platform.machine() == "x86_64", "only there is Tickyard its own engine")
class GameProgram(OnlineTest):
    def export(self, game, name="game.x86_64", *words):
        """From here on, `call` runs what was exported."""
        self.program = PROGRAM
        self.call("export", game, name, *words)
        self.program = self.folder / name

    def test_every_kind_plays_as_it_did_once_its_files_have_gone(self):
        for example in ("rooftops", "dungeon", "caves", "lighthouse"):
            with self.subTest(example):
                self.program = PROGRAM
                shutil.copytree(ROOT / "examples" / example, self.folder / example)
                options = ("--frames", 90, "--seed", 7, "--input-script", self.write("go.txt", "5 stick left 60 60"))
                expected = self.play(example, *options, "--record", "run.replay")
                self.export(example, "mon jeu é.x86_64")
                shutil.rmtree(self.folder / example)
                self.assertEqual(json.loads(self.call(*options, "--headless", "--json").stdout), expected)
                self.assertEqual(self.play("--replay", "run.replay"), expected)

    def test_it_draws_the_same_picture(self):
        options = ("--frames", 30, "--size", "160x90", "--screenshot")
        self.play("lighthouse", *options, "source.png")
        self.export("lighthouse")
        self.play(*options, "exported.png")
        self.assertEqual((self.folder / "exported.png").read_bytes(), (self.folder / "source.png").read_bytes())

    def test_it_has_its_title_the_licences_and_only_what_the_game_reads(self):
        self.write("mine/game.layout", "title Crème run\n" + FLAT)
        self.write("mine/passwords.txt", "an unusual secret")
        self.export("mine")
        self.assertIn("Crème run", self.call("--help").stdout)
        self.assertIn("Crème run (tickyard", self.call("--version").stdout)
        licences = self.call("--licences").stdout
        for words in ("== lua5.4 5.4.7 ==", "Lua.org, PUC-Rio", "Erin Catto", "Sam Lantinga", "== Tickyard =="):
            self.assertIn(words, licences)
        self.assertNotIn(b"an unusual secret", self.program.read_bytes())
        self.refused("--frames", "many", saying="--frames", status=2)

    def test_it_plays_online_with_the_game_that_it_was_made_from(self):
        same = ("--frames", 60, "--code", "x")
        host, address = self.host("platformer", *same)
        self.export("platformer", "game.x86_64", "--release")
        self.assertEqual(self.start("join", address, *same).report()["hash"], host.report()["hash"])

    def test_a_release_has_no_search(self):
        self.export("platformer")
        self.assertIn("--budget", self.call("solve", "--help").stdout)
        self.export("platformer", "game.x86_64", "--release")
        self.refused("solve", saying="solve", status=2)

    def test_a_copy_that_is_damaged_says_so(self):
        self.export(self.write("a.layout", FLAT))
        whole = self.program.read_bytes()
        self.program.write_bytes(whole[:-150])
        self.refused("--headless", saying="cut short")
        place = whole.rindex(b"size=200")
        self.program.write_bytes(whole[:place] + b"S" + whole[place + 1:])
        self.refused("--headless", saying="copy it again")

    def test_it_replaces_only_its_own_earlier_export(self):
        self.call("export", "default", "a.x86_64")
        self.call("export", "platformer", "a.x86_64")
        self.refused("export", "default", self.write("other.x86_64", "somebody's program"), saying="other.x86_64")
        self.assertEqual((self.folder / "other.x86_64").read_text(), "somebody's program")

    def test_the_other_systems_engine_comes_from_the_runtime_folder(self):
        self.environment["TICKYARD_RUNTIME"] = "runtime"
        self.refused("export", "default", "a.exe", saying="runtime/engine.exe, which is not there")
        self.write("runtime/engine.exe", "MZ of some other version")
        self.refused("export", "default", "a.exe", saying="is not the engine of Tickyard")
        self.assertFalse((self.folder / "a.exe").exists())
        self.write("runtime/engine.exe", Path(PROGRAM).read_bytes())
        expected = self.play("default", "--frames", 9)
        self.export("default", "a.EXE")
        self.assertEqual(self.play("--frames", 9), expected)

    def test_what_is_refused_writes_nothing(self):
        self.refused("export", self.write("bad.lua", "function step() nothing() end"), "a.x86_64", saying="bad.lua:1")
        self.refused("export", "default", "a.glb", "--release", saying="--release does nothing", status=2)
        self.assertEqual(list(self.folder.glob("a.*")), [])
