"""Installs the build, and uses it from outside the checkout."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.desktop import DesktopTest
from support.online import OnlineTest
from support.program import PROGRAM, ROOT, SANITIZED, ProgramTest

scratch = tempfile.TemporaryDirectory()
PREFIX = Path(scratch.name) / "a prefix"
PONG = Path(scratch.name) / "pong"


def run(*words, **more):
    result = subprocess.run(list(map(str, words)), text=True, capture_output=True, timeout=600, check=False, **more)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def setUpModule():
    unittest.addModuleCleanup(scratch.cleanup)
    if SANITIZED:
        raise unittest.SkipTest("sanitized libraries link only to sanitized programs")
    run("cmake", "--install", Path(PROGRAM).parent, "--prefix", PREFIX)
    shutil.copytree(PREFIX / "share/tickyard/docs/pong", PONG)
    run("cmake", "-S", PONG, "-B", PONG / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={PREFIX}")
    run("cmake", "--build", PONG / "build")


class Installed(ProgramTest):
    program = PREFIX / "bin/tickyard"

    def test_it_plays_its_own_examples(self):
        self.assertIn("a prefix/share/tickyard/examples/rooftops", self.call("check", "rooftops").stdout)
        self.assertIn("0 failed", self.call("test", "platformer").stdout)

    def test_the_man_page_has_every_command(self):
        page = run("zcat", PREFIX / "share/man/man1/tickyard.1.gz")
        commands = self.call("complete", "--line", " ").stdout.split()
        self.assertIn("solve", commands)
        for command in commands:
            self.assertIn(f".SS tickyard {command}", page)
        self.assertIn(r"\-\-sync\-test", page)

    def test_bash_completes(self):
        def offered(line):
            script = 'source "$0"; COMP_LINE=$1 COMP_POINT=${#1}; _tickyard "$2" "${1##* }"; printf "%s\\n" "${COMPREPLY[@]}"'
            return run("bash", "-c", script, PREFIX / "share/bash-completion/completions/tickyard", "tickyard " + line, self.program,
                       cwd=self.folder).strip().split("\n")
        self.write("room one.yaml", "")
        self.assertEqual(offered("pl"), ["play", "playground"])
        self.assertEqual(offered("play --frames 3 roo"), ["room one.yaml", "rooftops"])
        self.assertEqual(offered("play x --rep"), ["--replay"])
        self.assertEqual(offered("play x --replay roo"), ["room one.yaml"])
        self.assertEqual(offered("play x --frames "), [""])
        self.assertEqual(offered("play my\\ game --rep"), ["--replay"])
        self.assertEqual(offered("export a b --encoding=i"), ["inner"])
        self.assertEqual(offered("new "), ["course", "objects", "sand", "adventure"])
        self.assertEqual(offered("schema l"), ["locale"])
        self.assertEqual(offered("export a b --encoding i"), ["inner"])

    def test_each_public_header_stands_alone(self):
        headers = sorted((PREFIX / "include").rglob("*.h"))
        self.assertGreater(len(headers), 10)
        run("c++", "-std=c++20", "-fsyntax-only", "-xc++", "-w", "-I", PREFIX / "include", *headers)

    def test_a_server_links_the_geometry_alone(self):
        self.call("export", "default", "level.grid")
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(server CXX)\nfind_package(tickyard 0.1 REQUIRED)\n"
                                     "add_executable(server server.cpp)\ntarget_link_libraries(server tickyard::geometry)")
        self.write("server.cpp", """#include <tickyard/geometry/grid.h>
            #include <tickyard/geometry/queries.h>
            #include <cstdio>
            using namespace tickyard;
            int main() {
                const Obstacles floor(std::array{make_triangle({-9, -9, 0}, {9, -9, 0}, {0, 9, 0})});
                std::printf("%d %.1f %.2f %zu", PassabilityGrid::load("level.grid").check({0, 0}, {9999, 0}).has_value(),
                            floor.cast({{0, 0, 3}, down})->at, floor.sweep(sphere({0, 0, 3}, 1), down * 4)->at,
                            floor.overlaps(sphere({}, 1)).size());
            }""")
        run("cmake", ".", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={PREFIX}", cwd=self.folder)
        run("ninja", cwd=self.folder)
        self.assertEqual(run("./server", cwd=self.folder), "1 3.0 0.50 1")
        self.assertNotIn("SDL", run("ldd", self.folder / "server"))

    def test_a_project_can_fetch_the_source(self):
        """Building all of it takes minutes, so this builds the game's own file. tools/try_source.sh does the rest."""
        run("cmake", "-S", PONG, "-B", self.folder, "-G", "Ninja", "-DTICKYARD_REPOSITORY=unused", f"-DFETCHCONTENT_SOURCE_DIR_TICKYARD={ROOT}")
        own = run("ninja", "-t", "commands", "pong", cwd=self.folder).split("\n")
        [compile_game] = [line for line in own if line.endswith("pong.cpp")]
        self.assertIn("-ffp-contract=off", compile_game)
        self.assertNotIn("-Wall", compile_game)
        self.assertNotIn(f"{ROOT}/src", compile_game)
        self.assertEqual({"-O2" in line for line in own if "unity_" in line and " -c " in line}, {True})
        run("sh", "-c", compile_game, cwd=self.folder)


class OwnGame(DesktopTest, OnlineTest):
    program = PONG / "build/pong"

    def test_it_has_tests_replays_saves_and_a_search(self):
        self.assertIn("1 passed", self.call("test", PONG / "miss.play", "--sync-test").stdout)
        played = self.play(PONG / "miss.play", "--frames", 200, "--record", "a.replay", "--save", "a.save")
        self.assertEqual(self.play("--replay", "a.replay"), played)
        self.assertEqual(self.play("--load", "a.save", "--frames", 0)["hash"], played["hash"])
        self.call("solve", "--until", "sides.2.score >= 2")
        self.assertIn("1 passed", self.call("test", "solved").stdout)
        self.refused("play", "--headless", "--players", 3, saying="2 players at most")
        self.refused("test", self.write("other.play", "game rooftops\n0 expect x == 1"), saying="starts with 'game pong'")

    def test_what_its_step_throws_fails_only_that_test(self):
        source = (PONG / "pong.cpp").read_text()
        self.write("pong.cpp", source.replace("state.ball = state.ball + state.velocity;", "state.sides.at(inputs[0].left.x).score = 0;"))
        shutil.copy(PONG / "CMakeLists.txt", self.folder)
        run("cmake", ".", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={PREFIX}", cwd=self.folder)
        run("ninja", cwd=self.folder)
        self.program = self.folder / "pong"
        for name, push in (("a.play", 9), ("b.play", 0)):
            self.write(name, f"game pong\n0 stick left {push} 0\n1 expect sides.1.score == 0")
        result = self.call("test", "a.play", "b.play", status=1)
        self.assertIn("step threw", result.stderr)
        self.assertIn("1 passed, 1 failed", result.stdout)

    def test_it_has_the_window(self):
        self.open("--trace", "trace.csv")
        self.until_titled("Pong")
        self.do("keydown", "w")
        self.until_traced("sides.1.bat", lambda y: y == 16)
        self.do("keyup", "w", "key", "F6")
        self.until("a test", (self.folder / "pong-1.play").exists)
        self.close()
        self.assertIn("1 passed", self.call("test", "pong-1.play").stdout)

    def test_it_plays_online(self):
        same = ("--frames", 90, "--code", "x", "--input-delay", 0)
        host, address = self.host(*same, "--input-script", self.write("host.txt", "5 stick left 0 50"))
        guest = self.start("join", address, *same, "--lag", 40, "--input-script", self.write("guest.txt", "9 stick left 0 -70"))
        both = self.write("both.txt", "5 stick left 0 50\n9 p2 stick left 0 -70")
        alone = self.play("--frames", 90, "--players", 2, "--input-script", both)
        self.assertEqual([host.report()["hash"], guest.report()["hash"]], [alone["hash"]] * 2)
        self.assertIn(f"to join: pong join {address} --code x", host.errors())
