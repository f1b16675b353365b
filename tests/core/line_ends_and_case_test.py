"""A game that was made on one system, opened on another."""

import shutil

from support.program import FLAT, ROOT, ProgramTest


class OtherSystems(ProgramTest):
    def test_every_example_checked_out_with_crlf_makes_the_same_save_and_shares_replays(self):
        """A save holds the game's fingerprint, and a replay each tick's hash."""
        shutil.copytree(ROOT / "examples", self.folder / "crlf")
        for file in (self.folder / "crlf").rglob("*.*"):
            if b"\0" not in file.read_bytes():
                file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
        for game in ROOT.glob("examples/*/game.*"):
            with self.subTest(game.parent.name):
                self.play(game, "--frames", 20, "--record", "lf.replay", "--save", "lf.save")
                self.play(f"crlf/{game.parent.name}", "--replay", "lf.replay", "--save", "crlf.save")
                self.assertEqual((self.folder / "crlf.save").read_bytes(), (self.folder / "lf.save").read_bytes())

    def test_any_other_edit_changes_the_fingerprint(self):
        self.play(self.write("a.layout", FLAT + "# one\n"), "--frames", 1, "--save", "one.save")
        self.play(self.write("a.layout", FLAT + "# two\n"), "--frames", 1, "--save", "two.save")
        self.assertNotEqual((self.folder / "one.save").read_bytes(), (self.folder / "two.save").read_bytes())

    def test_a_name_in_the_wrong_case_is_shown_with_the_right_one(self):
        self.write("mine/Rules/Coins.lua", "")
        self.write("mine/game.layout", FLAT + "script rules/coins.lua\n")
        self.refused("check", "mine", saying="game.layout:3: warning: 'rules/coins.lua' is called 'Rules/Coins.lua' on the disk")
        self.write("mine/game.layout", FLAT + "script Rules/Coins.lua\n")
        self.assertEqual(self.call("check", "mine").stderr, "")
        self.write("mine/a.play", "\ngame Game.layout")
        self.assertIn("a.play:2: warning: 'Game.layout' is called 'game.layout'", self.call("check", "mine/a.play").stderr)
