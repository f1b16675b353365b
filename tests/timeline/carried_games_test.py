"""A replay holds its game and each edit of it, and playing it leaves nothing behind."""

import shutil

from support.desktop import DesktopTest

GAME = """Game {{ title = "Counting", id = "counting", pixels = {{ 32, 18 }}, sky = "#00ff00" }}
function init() state.count = 0 end
function step() state.count = state.count + {} saved.best = state.count end"""


class CarriedGames(DesktopTest):
    window_name = "Counting"

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file() and path != self.errors}

    def test_one_file_has_the_whole_run_with_its_edits_and_restarts(self):
        self.open("play", self.write("game/game.lua", GAME.format(1)), "--trace", "trace.csv")
        self.until_traced("state.count", lambda count: count > 10)
        self.write("game/game.lua", GAME.format(1000))
        self.until_traced("state.count", lambda count: count > 20_000)
        self.write("game/game.lua", "this does not load")
        self.until("the error", lambda: "error" in self.errors.read_text())
        self.do("key", "F2")
        self.until_traced("state.count", lambda count: count < 15_000)
        report = self.close()
        [replay] = self.folder.glob("data/tickyard/replays/*.replay")
        shutil.move(replay, self.folder / "sent.replay")
        for name in ("game", "data"):
            shutil.rmtree(self.folder / name)
        self.assertEqual(self.play("sent.replay"), report)

        before = self.files()
        self.open("play", "sent.replay", "--frames", report["frames"])
        self.do("key", "F5")
        self.assertEqual(self.report(), report)
        self.assertEqual(self.files(), before)

    def test_an_older_replay_needs_the_shelf_until_it_is_exported(self):
        self.write("game.lua", GAME.format(1))
        for frames in (3, 4):
            self.call("play", "game.lua", "--frames", frames)
        older = min(self.folder.glob("data/tickyard/replays/*.replay"), key=lambda path: path.stat().st_mtime_ns)
        shutil.copy(older, self.folder / "thin.replay")
        self.call("export", "thin.replay", "whole.replay")
        shutil.rmtree(self.folder / "data")
        self.refused("play", "thin.replay", "--headless", saying="it lacks the game's file 'game.lua'")
        self.assertEqual(self.play("whole.replay")["frames"], 3)
