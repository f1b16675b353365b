"""The window of tickyard.exe, with real keys."""

import subprocess

from support.desktop import DesktopTest
from support.online import OnlineTest
from support.program import FLAT, ROOT
from support.wine import WineTest, as_windows

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def coloured(colour):
    return f"Game {{ title = 'Colours', pixels = {{ 32, 18 }}, sky = '#{bytes(colour).hex()}' }} function step() end"


class Window(WineTest, DesktopTest, OnlineTest):
    def close(self):
        self.do("key", "Escape")
        return self.report()

    def edit(self, mode, file, text, milliseconds):
        """Returns once another program has the file open."""
        if not (self.folder / "editor.exe").exists():
            subprocess.run(["x86_64-w64-mingw32-g++-posix", "-static", ROOT / "tests/windows/editor.cpp", "-o", self.folder / "editor.exe"], check=True)
        editor = self.enterContext(subprocess.Popen(["wine", "editor.exe", mode, as_windows(self.folder / file), text, str(milliseconds)], cwd=self.folder,
                                                    env=self.environment, stdout=subprocess.PIPE))
        self.assertEqual(editor.stdout.readline().strip(), b"open")
        return editor

    def test_keys_play_a_course_and_its_replay_is_the_same_on_linux(self):
        self.open("play", self.write("flat.layout", FLAT), "--trace", "trace.csv")
        self.do("keydown", "w")
        self.until_traced("player.y", lambda y: y > 2)
        self.do("keyup", "w", "keydown", "space")
        self.until_traced("player.z", lambda z: z > 0.5)
        self.do("keyup", "space")
        report = self.close()
        [replay] = self.data.glob("replays/*.replay")
        self.assertEqual(self.on_linux(self.play, "flat.layout", "--replay", replay)["hash"], report["hash"])

    def test_it_reloads_however_an_editor_saves(self):
        self.open("play", self.write("a.lua", coloured(RED)))
        for mode, colour in (("lock", GREEN), ("replace", BLUE)):
            self.assertEqual(self.edit(mode, "a.lua", coloured(colour), 2500).wait(60), 0)
            self.until(f"the colour after {mode}", lambda: self.pixel(0.5, 0.6) == colour)
        self.close()
        self.assertNotIn("error", self.errors.read_text())

    def test_a_save_waits_for_a_scanner_and_never_harms_the_old_one(self):
        self.play("default", "--frames", 1, "--save", "a.save")
        old = (self.folder / "a.save").read_bytes()
        scanner = self.edit("read", "a.save", "", 60_000)
        self.refused("play", "default", "--headless", "--frames", 2, "--save", "a.save", saying="another program may have it open")
        scanner.kill()
        scanner.wait()
        self.assertEqual([file.read_bytes() for file in self.folder.glob("a.save*")], [old])
        self.edit("read", "a.save", "", 900)
        new = self.play("default", "--frames", 2, "--save", "a.save")
        self.assertEqual(self.play("default", "--load", "a.save", "--frames", 0)["hash"], new["hash"])

    def test_a_quick_save_lasts_between_runs(self):
        game = self.write("a.lua", coloured(RED) + " function init() state.ticks = 0 end function step() state.ticks = state.ticks + 1 end")
        self.open("play", game, "--load", self.late_save(game))
        self.do("key", "F5")
        self.until("the save", lambda: list(self.data.glob("saves/*.save")))
        self.close()
        self.open("play", game, "--trace", "trace.csv")
        self.do("key", "F9")
        self.until_traced("state.ticks", lambda ticks: ticks > 50_000)

    def late_save(self, game):
        self.on_linux(self.play, game, "--frames", 50_000, "--save", "late.save")
        return "late.save"

    def test_it_draws_what_linux_draws(self):
        for game in ("rooftops", "dungeon", "caves", "lighthouse"):
            with self.subTest(game):
                options = (game, "--frames", 30, "--size", "320x180", "--screenshot")
                self.play(*options, "windows.png")
                self.on_linux(self.play, *options, "linux.png")
                self.assertEqual((self.folder / "windows.png").read_bytes(), (self.folder / "linux.png").read_bytes())

    def test_solving_and_exporting_write_the_same_files(self):
        self.call("new", "course", "mine")
        for program, out in ((self.windows, "windows"), (self.linux, "linux")):
            self.program = program
            self.call("solve", "mine", "--out", out)
            for name in ("a.glb", "a.grid", "a.png"):
                self.call("export", "mine", f"{out}/{name}")
        ours, theirs = ({file.name: file.read_bytes() for file in (self.folder / out).iterdir()} for out in ("windows", "linux"))
        self.assertEqual(ours.keys(), theirs.keys())
        self.assertEqual([name for name in ours if ours[name] != theirs[name]], [])

    def test_a_window_plays_against_linux(self):
        same = ("default", "--frames", 300, "--code", "x")
        host, address = self.on_linux(self.host, *same)
        self.open("join", address, *same)
        self.do("keydown", "w")
        ours, theirs = self.report(), host.report()
        self.assertEqual(ours["hash"], theirs["hash"])
        self.assertNotEqual(ours["hash"], self.on_linux(self.play, "default", "--frames", 300, "--players", 2)["hash"])
