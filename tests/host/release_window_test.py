"""What a player can do in an exported program, with and without --release."""

import platform
import unittest

from support.desktop import DesktopTest

GAME = """Game { title = "Counting", pixels = { 32, 18 }, sky = "#00ff00" }
function init() state.ticks = 0 end
function step() state.ticks = state.ticks + 1 end"""
GREEN = (0, 255, 0)


@unittest.skipUnless(platform.machine() == "x86_64", "only there is Tickyard its own engine")
class ExportedWindow(DesktopTest):
    window_name = "Counting"

    def open_exported(self, *words):
        self.call("export", self.write("counting.lua", GAME), "game.x86_64", *words)
        self.tickyard, self.program = self.program, self.folder / "game.x86_64"
        self.open("--trace", "trace.csv")
        self.until_traced("state.ticks", lambda ticks: ticks > 60)

    def play_on(self):
        now = float(self.rows()[-1]["state.ticks"])
        self.until_traced("state.ticks", lambda ticks: ticks > now + 60)

    def quick_saves(self):
        return list(self.folder.glob("data/tickyard/saves/*"))

    def test_a_play_tester_keeps_the_authors_tools(self):
        self.open_exported()
        self.assertEqual(self.ask("getwindowname"), "Counting")
        self.do("key", "F5", "key", "F4")
        self.until("a quick save", self.quick_saves)
        self.until("the debug menu", lambda: self.pixel(0.1, 0.3) != GREEN)

    def test_a_release_has_none_of_them_and_still_keeps_a_replay(self):
        self.open_exported("--release")
        self.do("keydown", "r", *[word for key in ("F3", "F4", "F5", "F7", "F9", "comma") for word in ("key", key)])
        self.play_on()
        self.assertEqual([self.pixel(0.1, 0.3), self.pixel(0.5, 0.95)], [GREEN] * 2)
        self.do("keyup", "r", "key", "p")
        self.until("the pause", lambda: self.pixel(0.4, 0.35) != GREEN)
        self.assertEqual(self.pixel(0.5, 0.95), GREEN)
        report = self.close()
        self.assertEqual([int(row["state.ticks"]) for row in self.rows()], list(range(1, report["frames"] + 1)))
        self.assertEqual(self.quick_saves(), [])
        [replay] = self.folder.glob("data/tickyard/replays/*.replay")
        self.program = self.tickyard
        self.assertEqual(self.play("counting.lua", "--replay", replay)["hash"], report["hash"])
