"""What the window keeps for a game between runs is not lost, and is that game's alone."""

import shutil

from support.desktop import DesktopTest

GAME = """Game { %s pixels = { 100, 100 }, sky = { 0, 0, 1 } }
function init() saved.runs = (saved.runs or 0) + 1 end
function step(inputs)
  state.ticks = (state.ticks or 0) + 1
  if inputs[1].pressed.cross then saved.best = (saved.best or 0) + 1 end
  state.best, state.other = saved.best or 0, saved.other or 0
  %s
end"""


class Keeping(DesktopTest):
    def start(self, game="a/game.lua"):
        self.open("play", game, "--trace", "trace.csv", "--watch", "state.best,state.other,state.ticks")

    def score(self, best):
        self.do("key", "k")
        self.until_traced("state.best", lambda now: now == best)

    def test_saved_does_not_go_back_with_a_quick_load_or_a_rewind(self):
        self.write("a/game.lua", GAME % ("", ""))
        self.start()
        self.score(1)
        self.do("key", "F5")
        self.until("the save", lambda: list(self.folder.glob("data/**/*.save")))
        self.score(2)
        self.score(3)
        for back in (("key", "F9"), ("keydown", "r", "sleep", 0.5, "keyup", "r")):
            seen = len(self.rows())
            self.do(*back)
            self.until("the way back", lambda: any(int(b["state.ticks"]) <= int(a["state.ticks"])
                                                   for a, b in zip(self.rows()[seen - 1:], self.rows()[seen:])))
        self.score(4)
        self.assertEqual(self.close()["probes"]["saved"], {"best": 4, "runs": 1})

    def test_two_windows_add_to_one_another(self):
        self.write("a/game.lua", GAME % ("id = 'one',", ""))
        self.write("b/game.lua", GAME % ("id = 'one',", "saved.other = 7"))
        self.start()
        first = self.game
        self.score(1)
        self.until("the file", lambda: any(b"best" in path.read_bytes() for path in self.folder.glob("data/**/*.saved")))
        self.start_program("play", "b/game.lua", "--frames", 30)
        self.assertEqual(self.report()["probes"]["saved"], {"best": 1, "other": 7, "runs": 2})
        self.game = first
        self.until_traced("state.other", lambda other: other == 7)
        self.assertEqual(self.close()["probes"]["saved"], {"best": 1, "other": 7, "runs": 2})

    def runs(self, game):
        self.start_program("play", game, "--frames", 2)
        return self.report()["probes"]["saved"]["runs"]

    def test_it_follows_a_folder_that_moves_and_not_one_that_is_copied(self):
        for name, line in (("plain", ""), ("named", "id = 'named',")):
            self.write(f"{name}/game.lua", GAME % (line, ""))
            self.assertEqual(self.runs(name), 1)
            (self.folder / name).rename(self.folder / f"{name}-moved")
            self.assertEqual(self.runs(f"{name}-moved"), 2)
        shutil.copytree(self.folder / "plain-moved", self.folder / "copy")
        self.assertEqual([self.runs("copy"), self.runs("plain-moved")], [1, 3])

    def test_two_games_from_new_refuse_each_other_s_saves_but_a_renamed_one_takes_its_own(self):
        for kind in ("course", "objects", "sand", "adventure"):
            for folder in ("one", "two"):
                self.call("new", kind, f"{folder}/{kind}")
            self.play(f"one/{kind}", "--frames", 2, "--save", "a.save")
            self.refused("play", f"two/{kind}", "--headless", "--load", "a.save", saying="a.save is a save of")
            (self.folder / "one" / kind).rename(self.folder / f"renamed-{kind}")
            self.play(f"renamed-{kind}", "--load", "a.save")
