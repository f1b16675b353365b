import json
import re
import subprocess

from support.program import FLAT, PROGRAM, ProgramTest


class CommandLine(ProgramTest):
    def test_a_game_is_a_file_a_folder_or_an_example(self):
        self.write("mine/game.layout", FLAT)
        self.write("more/flat.layout", FLAT)
        hashes = {self.play(*words, "--frames", 2)["hash"] for words in (["mine"], ["mine/game.layout"], ["flat", "--assets", "more"])}
        self.assertEqual(len(hashes), 1)
        self.refused("play", "parkuor", "--headless", saying="did you mean 'parkour'")
        self.refused("play", "parkour", "--headless", "--spawn", "x", saying="towers")

    def test_json_is_all_of_standard_output(self):
        report = self.play(self.write("a.layout", FLAT + "texture t missing.png"), "--frames", 3, "--at", "-4,5,0")
        self.assertEqual((report["frames"], report["probes"]["player"]["x"]), (3, -4))
        self.assertRegex(report["hash"], "^[0-9a-f]{16}$")

    def test_the_other_spellings(self):
        def run(*words):
            return json.loads(self.call(*words, "--headless", "--json").stdout)["probes"]
        self.assertEqual(run("--sandbox")["view"], "start")
        self.assertEqual(run("--frames", 1, "--sandbox", "parkour")["view"], "fences")
        self.assertEqual(run("--play-level", "sandbox")["player"]["y"], 0)
        self.assertEqual(run("--play-level=sandbox:parkour", "--spawn", "lane")["player"]["y"], -62)

    def test_a_bad_command_line_exits_with_2(self):
        for words, saying in ((["plya"], "did you mean 'play'"), (["play"], "GAME"), (["play", "default", "--frmes", 1], "did you mean '--frames'"),
                              (["play", "default", "--frames", -1], "--frames"), (["play", "default", "--at", "1,2"], "X,Y,Z"),
                              (["play", "default", "--size", "big"], "WIDTHxHEIGHT"), (["--play-level", "x"], "sandbox")):
            self.refused(*words, saying=saying, status=2)

    def test_a_trace_has_a_row_after_each_tick(self):
        self.play("default", "--frames", 2, "--trace", "out/t.csv", "--watch", "player.z,player.grounded,player.traversal")
        self.assertEqual((self.folder / "out/t.csv").read_text(), "frame,player.z,player.grounded,player.traversal\n0,0.0,true,ground\n1,0.0,true,ground\n")
        self.refused("play", "default", "--headless", "--frames", 1, "--trace", "t.csv", "--watch", "player.sped", saying="'speed'")

    def test_check_goes_through_every_game(self):
        result = self.call("check", self.write("a.layout", "box\n"), "nothing", self.write("b.layout", "\nfog end=1\n"), "default", status=1)
        for text in ("a.layout:1: error", "nothing", "b.layout:2: error"):
            self.assertIn(text, result.stderr)
        self.assertIn("0 errors, 0 warnings", result.stdout)

    def test_a_screenshot_needs_no_display(self):
        self.call("play", "default", "--frames", 1, "--screenshot", "new/a.png", "--size", "320x200")
        self.assertEqual(self.png_size("new/a.png"), (320, 200))
        self.refused("play", "default", saying="no display")

    def test_a_screenshot_gives_the_warnings_of_its_drawing(self):
        game = self.write("game.lua", "local n = 0\nfunction draw() n = n + 1 end")
        result = self.call("play", game, "--frames", 1, "--screenshot", "a.png", "--size", "64x36")
        self.assertEqual(result.stderr.count("draw changed n"), 1)

    def test_a_headless_run_loads_no_graphics_driver(self):
        def libraries(*words):
            self.environment["LD_DEBUG"] = "files"
            log = self.call("play", "default", "--headless", "--size", "16x16", *words).stderr
            return {name for name in re.findall(r"file=(\S+)", log) if "EGL" in name}
        self.assertTrue(libraries("--screenshot", "a.png"))
        self.assertFalse(libraries("--frames", 5))

    def test_the_program_has_no_fused_multiply_add(self):
        code = subprocess.run(["objdump", "-d", "--no-show-raw-insn", PROGRAM], capture_output=True, text=True, check=True).stdout
        self.assertEqual(re.findall(r"\tv?fn?m(?:add|sub|la|ls)\w*", code), [])
