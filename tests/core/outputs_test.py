"""A command replaces or deletes only what it wrote itself, and nobody has touched."""

import os
import subprocess
import zlib

from support.pictures import png
from support.program import FLAT, ProgramTest

PICTURE = png(2, 2, zlib.compress(bytes(6)))
ISLAND = "profile modern\nbox at=0,0,-1 size=8,8,1\ngoal far at=0,3,0 kind=exit\n"


class Outputs(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.layout", ISLAND)
        self.write("a.play", "game a.layout\n1 expect player.z == 0\n")

    def bytes_of(self, name):
        return (self.folder / name).read_bytes()

    def test_no_option_overwrites_somebody_s_file_and_each_replaces_its_own(self):
        play = ("play", "a.layout", "--headless", "--frames", 1, "--size", "64x64")
        for words, name in [(("test", "a.play", "--junit"), "r.xml"), ((*play, "--screenshot"), "s.png"), ((*play, "--trace"), "t.csv"),
                            ((*play, "--save"), "s.save"), ((*play, "--record"), "r.replay"), (("export", "a.layout"), "m.glb"),
                            (("export", "a.layout"), "g.grid"), (("export", "a.layout"), "plan.png")]:
            with self.subTest(name):
                for theirs in (PICTURE, b"notes"):
                    self.refused(*words, self.write(name, theirs), saying=name)
                    self.assertEqual(self.bytes_of(name), theirs)
                (self.folder / name).unlink()
                self.call(*words, name)
                self.call(*words, name)

    def test_an_output_that_was_edited_is_its_editor_s(self):
        self.call("test", "a.play", "--junit", "r.xml")
        edited = self.bytes_of("r.xml") + b"<!-- looked at -->\n"
        self.refused("test", "a.play", "--junit", self.write("r.xml", edited), saying="r.xml")
        self.assertEqual(self.bytes_of("r.xml"), edited)

    def test_a_table_that_only_looks_like_a_trace_is_kept(self):
        for table in ("frame,notes\n0,mine\n", "frame,player.x,time,remark\n0,1,0,odd\n", "frame,player.x\r\n0,1\r\n"):
            self.refused("play", "a.layout", "--headless", "--frames", 1, "--trace", self.write("t.csv", table), saying="t.csv")
            self.assertEqual(self.bytes_of("t.csv"), table.encode())

    def test_solve_keeps_routes_that_were_renamed_or_edited_and_pictures_that_are_in_its_way(self):
        self.write("plan.png", PICTURE)
        solve = ("solve", "a.layout", "--budget", 5000, "--out", ".")
        self.call(*solve)
        route = self.bytes_of("goal-far.play")
        self.write("breach-mine.play", route)
        self.write("goal-far.play", route + b"+0 expect finished == true\n")
        self.call(*solve)
        self.call(*solve)
        self.assertEqual([self.bytes_of(name) for name in ("plan.png", "breach-mine.play")], [PICTURE, route])
        self.call("test", "goal-far-2.play")
        self.assertTrue(self.bytes_of("goal-far.play").endswith(b"finished == true\n"))
        self.assertFalse((self.folder / "goal-far-3.play").exists())

    def test_a_failing_test_leaves_its_evidence_beside_what_is_there(self):
        self.write("bad.play", "game a.layout\n1 expect player.z == 5\n")
        self.put({"test-failures/bad.png": PICTURE, "test-failures/bad.replay": "mine"})
        for _ in range(2):
            self.assertIn("bad-2.png", self.call("test", "bad.play", status=1).stderr)
        self.assertEqual((self.png_size("test-failures/bad.png"), self.bytes_of("test-failures/bad.replay")), ((2, 2), b"mine"))

    def test_what_a_killed_run_left_is_cleared_and_a_live_one_s_is_not(self):
        with subprocess.Popen(["true"]) as ended:
            pass
        names = [f"a.save.tickyard.{ended.pid}.tmp", f"a.save.tickyard.{os.getpid()}.tmp", "notes.tmp"]
        self.put({name: "half" for name in names})
        self.play("a.layout", "--frames", 1, "--save", "a.save")
        self.assertEqual([(self.folder / name).exists() for name in names], [False, True, True])

    def test_a_full_disk_under_standard_output_is_a_failure(self):
        for words in (["api"], ["--help"], ["play", self.write("f.layout", FLAT), "--headless", "--frames", "1", "--json"], ["test", "a.play"]):
            with open("/dev/full", "w", encoding="utf-8") as full:
                result = subprocess.run([self.program, *words], cwd=self.folder, env=self.environment, stdout=full,
                                        stderr=subprocess.PIPE, text=True, check=False)
            self.assertEqual(result.returncode, 1, words)
            self.assertIn("standard output", result.stderr)
