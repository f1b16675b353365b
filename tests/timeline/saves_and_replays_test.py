import resource
import signal
import subprocess
import time

from support.program import FLAT, PROGRAM, ProgramTest

RUN = "0 stick left 0 100\n30 press triangle\n"


class StoredFiles(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("flat.layout", FLAT)
        self.write("run.txt", RUN)

    def test_a_save_carries_on_in_a_new_process(self):
        self.play("flat.layout", "--players", 2, "--input-script", "run.txt", "--frames", 40, "--save", "a.save")
        held = self.write("held.txt", "0 stick left 0 100\n0 press triangle\n")
        resumed = self.play("flat.layout", "--load", "a.save", "--input-script", held, "--frames", 50, "--record", "b.replay")
        self.assertEqual(resumed["frames"], 50)
        self.assertEqual(resumed["hash"], self.play("flat.layout", "--players", 2, "--input-script", "run.txt", "--frames", 90)["hash"])
        self.assertEqual(self.play("flat.layout", "--replay", "b.replay", "--sync-test"), resumed)

    def test_a_save_opens_in_an_edited_game_but_not_in_another(self):
        self.write("flat.layout", FLAT + "spawn gone at=5,0,0\n")
        self.play("flat.layout", "--spawn", "gone", "--frames", 1, "--save", "a.save")
        self.write("flat.layout", FLAT + "goal new at=9,9,0\n")
        self.assertEqual(self.play("flat.layout", "--load", "a.save")["probes"]["player"]["x"], 5)
        self.refused("play", "parkour", "--headless", "--load", "a.save", saying="a.save is a save of the course 'flat'")
        self.assertEqual(self.play("parkour", "--load", "a.save", "--any-game")["probes"]["player"]["x"], 5)

    def test_wrong_files_are_named(self):
        self.play("flat.layout", "--frames", 5, "--save", "a.save", "--record", "a.replay")
        good = (self.folder / "a.save").read_bytes()
        for data, saying in ((good[:-1], "bad.save is damaged"), (good + b"x", "bad.save is damaged"), (b"hello", "not a Tickyard save"),
                             (good[:16] + b"\x63" + good[17:], "newer"), ((self.folder / "a.replay").read_bytes(), "replay, not a save")):
            (self.folder / "bad.save").write_bytes(data)
            self.refused("play", "flat.layout", "--headless", "--load", "bad.save", saying=saying)

    def test_dying_in_the_middle_of_a_save_leaves_the_old_one(self):
        before = self.play("flat.layout", "--input-script", "run.txt", "--save", "a.save")

        def die_after_100_bytes():
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        self.call("play", "flat.layout", "--headless", "--frames", 1, "--save", "a.save", status=-signal.SIGXFSZ, preexec_fn=die_after_100_bytes)
        self.assertEqual(self.play("flat.layout", "--load", "a.save")["hash"], before["hash"])

    def test_a_killed_recording_plays_up_to_the_cut(self):
        replay = self.folder / "a.replay"
        with subprocess.Popen([PROGRAM, "play", "flat.layout", "--headless", "--frames", "20000000", "--record", replay], cwd=self.folder) as game:
            deadline = time.monotonic() + 60
            while (not replay.exists() or replay.stat().st_size < 5000) and time.monotonic() < deadline:
                time.sleep(0.002)
            game.kill()
        result = self.call("play", "flat.layout", "--headless", "--replay", replay)
        self.assertIn("warning: the replay is cut short", result.stderr)
        self.assertNotIn("\n0 frames", result.stdout)

    def test_an_edit_is_reported_by_its_first_tick(self):
        self.play("flat.layout", "--input-script", "run.txt", "--frames", 60, "--record", "a.replay")
        self.write("flat.layout", FLAT.replace("modern", "modern jump=2"))
        self.refused("play", "flat.layout", "--headless", "--replay", "a.replay", saying="first differs at tick 30\n")

    def test_a_replay_outlasts_an_edit_of_lua_that_changes_no_play(self):
        lua = ("local SPEED, x, seen = 1, 0, setmetatable({}, { __mode = 'v' })\n"
               "function step() x = x + SPEED; seen[x] = {} end\n")
        self.play(self.write("game.lua", lua), "--frames", 60, "--record", "a.replay")
        self.play(self.write("game.lua", "local config = {}\nfunction spare() return config end\n" + lua), "--replay", "a.replay")
        self.write("game.lua", lua.replace("= 1, 0", "= 2, 0"))
        self.refused("play", "game.lua", "--headless", "--replay", "a.replay", saying="by tick 59, x is 120, not 60")

    def test_an_input_is_never_overwritten(self):
        for words in (["--trace", "run.txt"], ["--save", "flat.layout"], ["--record", "./run.txt"]):
            self.refused("play", "flat.layout", "--headless", "--input-script", "run.txt", *words, saying="would be overwritten")
        self.assertEqual((self.folder / "run.txt").read_text(), RUN)

    def test_no_output_replaces_a_level_a_test_or_another_output(self):
        self.write("a.layout", FLAT)
        self.write("b.layout", FLAT)
        self.write("a.play", "game a.layout\n1 expect player.z == 0")
        self.refused("play", "a.play", "--headless", "--save", "b.layout", saying="would be overwritten")
        self.refused("play", "a.play", "--headless", "--save", "out", "--record", "./out", saying="would be overwritten")
        self.refused("test", "a.play", "--junit", "a.play", saying="would be overwritten")
        requests = '{"do":"save","file":"a.layout"}\n{"do":"save","file":"r"}\n'
        self.assertEqual(self.call("play", "a.layout", "--bridge", "--record", "r", input=requests).stdout.count("would be overwritten"), 2)
        self.assertEqual([(self.folder / name).read_text() for name in ("a.layout", "b.layout")], [FLAT, FLAT])
