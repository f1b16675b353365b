"""An exported program's question and its Feedback button, and testers' paths over a level."""

import json
import platform
import re
import signal
import subprocess
import unittest

from support.desktop import WIDTH, DesktopTest
from support.program import PROGRAM

GAME = """Game { title = "Counting", pixels = { 320, 180 }, sky = "#00ff00" }
function init() state.ticks = 0 MakeObject { name = "player", posori = { position = { 160, 150 } } } end
function step() state.ticks = state.ticks + 1 end"""
GREEN = (0, 255, 0)


@unittest.skipUnless(platform.machine() == "x86_64", "only there is Tickyard its own engine")
class Feedback(DesktopTest):
    window_name = "Counting"

    def export(self):
        """With a collector that stops by itself if the test does not stop it."""
        self.environment["TICKYARD_RUNTIME"] = str(self.folder / "none")
        server = subprocess.Popen([PROGRAM, "collect", "site", "--port", "0", "--seconds", "120"], cwd=self.folder,
                                  text=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        address = re.search(r"http://\S+", server.stderr.readline())[0]
        self.call("export", self.write("counting.lua", GAME), "game.x86_64", "--feedback", address)
        self.program = self.folder / "game.x86_64"
        return server

    def is_asking(self):
        return self.pixel(0.03, 0.6) != GREEN

    def answer(self, *keys):
        self.open("--trace", "trace.csv")
        self.until("the question", self.is_asking)
        self.assertEqual(self.rows(), [])
        for key in keys:
            self.do("sleep", 0.3, "key", key)
        self.until_traced("state.ticks", lambda ticks: ticks > 10)

    def write_note(self, *opening):
        self.do(*opening)
        self.until("the dialog", self.is_asking)
        self.do("sleep", 0.3, "type", "too hard")
        self.do("key", "Return")
        self.until("the game again", lambda: not self.is_asking())

    def notes_in(self, folder):
        self.program = PROGRAM
        report = json.loads(self.call("review", folder, "--json").stdout)
        return report["sessions"], [note["text"] for note in report["notes"]]

    def test_a_tester_who_agrees_is_asked_once_and_every_run_arrives(self):
        self.export()
        self.answer("Right", "Return")
        self.write_note("mousemove", WIDTH // 2, 4, "click", 1)
        first = self.close()
        [replay] = self.folder.glob("site/replays/*.replay")
        self.open("--trace", "trace.csv")
        self.until_traced("state.ticks", lambda ticks: ticks > 10)
        self.close()
        self.assertEqual(self.notes_in("site"), (2, ["too hard"]))
        self.assertEqual(self.play(replay), first)

    def test_nothing_is_sent_for_one_who_declines_and_the_button_saves_a_file(self):
        self.export()
        self.answer("Escape")
        self.write_note("key", "F12")
        self.until("the file", lambda: "Please send this file" in self.errors.read_text())
        [file] = self.folder.glob("data/tickyard/feedback/*")
        self.until("its folder", (self.folder / "opened.txt").exists)
        file.rename(file.with_name("earlier.replay"))
        self.write_note("key", "F12")
        self.close()
        self.assertEqual([path for path in self.folder.glob("site/**/*") if path.is_file()], [])
        self.assertEqual(self.notes_in("data/tickyard/feedback"), (1, ["too hard"] * 2))

    def test_a_last_note_that_no_collector_takes_is_saved(self):
        server = self.export()
        self.answer("Right", "Return")
        server.send_signal(signal.SIGSTOP)
        self.addCleanup(server.send_signal, signal.SIGCONT)
        self.write_note("key", "F12")
        self.close()
        self.assertEqual(self.notes_in("data/tickyard/feedback"), (1, ["too hard"]))

    def test_the_window_draws_the_heat_of_a_folder_of_replays(self):
        self.play(self.write("counting.lua", GAME), "--frames", 30, "--record", "runs/a.replay")
        self.open("play", "counting.lua", "--review", "runs")
        self.until("red heat where the player stood", lambda: self.pixel(163 / 320, 154 / 180)[0] > 100)
        self.assertEqual(self.pixel(0.2, 0.85), GREEN)
