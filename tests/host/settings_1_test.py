"""The settings that release 0.2.0 stored still hold. The fixtures' README says how they were made."""

import json
import platform
import shutil
import unittest

from support.desktop import DesktopTest
from support.program import ROOT


class Settings1(DesktopTest):
    window_name = "Tally"

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/fixtures/settings_1", self.folder, dirs_exist_ok=True)

    def test_a_renamed_game_is_known_by_its_record_and_has_its_volumes(self):
        (self.folder / "tally").rename(self.folder / "renamed")
        self.open("play", "renamed")
        self.until("the volumes, as a colour", lambda: self.pixel(0.5, 0.6) == (102, 204, 255))
        self.assertEqual(self.close()["probes"]["saved"], {"runs": 2})

    @unittest.skipUnless(platform.machine() == "x86_64", "only there is Tickyard its own engine")
    def test_a_tester_who_declined_is_not_asked_again(self):
        self.environment["TICKYARD_RUNTIME"] = str(self.folder / "none")
        self.call("export", "asking.lua", "game.x86_64", "--feedback", "http://127.0.0.1:9")
        self.program = self.folder / "game.x86_64"
        # The game would stand still behind the question.
        self.open("--trace", "trace.csv", "--watch", "state.ticks")
        self.until_traced("state.ticks", lambda ticks: ticks > 10)

    def test_a_note_is_read_from_its_replay(self):
        report = json.loads(self.call("review", "note.replay", "--json").stdout)
        self.assertEqual([note["text"] for note in report["notes"]], ["too hard"])
