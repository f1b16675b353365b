"""A private X server, the program's real window on it, and real key and mouse events."""

import json
import os
import struct
import subprocess
import sys
import time

from support.program import ROOT, ProgramTest

WIDTH, HEIGHT = 640, 360


class DesktopTest(ProgramTest):
    window_name = "Tickyard"

    def setUp(self):
        super().setUp()
        # A folder that the program shows is written to opened.txt. The machine's own opener could start a browser.
        opener = self.folder / self.write(".bin/xdg-open", f'#!/bin/sh\nprintf %s "$1" > "{self.folder}/opened.txt"')
        opener.chmod(0o755)
        self.environment["PATH"] = f"{opener.parent}:{self.environment['PATH']}"
        read, write = os.pipe()
        server = subprocess.Popen(["Xvfb", "-displayfd", str(write), "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp", "-noreset"],
                                  pass_fds=[write], stderr=subprocess.DEVNULL)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        os.close(write)
        with os.fdopen(read) as pipe:
            self.environment["DISPLAY"] = ":" + pipe.readline().strip()

    def start_program(self, *words, environment=None, report=("--json",)):
        self.errors = self.folder / "errors.txt"
        with self.errors.open("w") as errors:
            self.game = subprocess.Popen([self.program, *map(str, words), *report, "--size", f"{WIDTH}x{HEIGHT}"], cwd=self.folder,
                                         env=environment or self.environment, text=True, stdout=subprocess.PIPE, stderr=errors)
        self.addCleanup(self.game.communicate)
        self.addCleanup(self.game.kill)

    def open(self, *words, **more):
        """Starts the program, and returns once its window is drawn."""
        self.start_program(*words, **more)
        self.until("the first frame", lambda: self.pixel(0.5, 0.6) != (0, 0, 0))
        # With no window manager, keys go to the window under the pointer.
        self.do("mousemove", WIDTH // 2, HEIGHT // 2, "search", "--name", self.window_name, "windowfocus", "--sync")

    def close(self):
        """Asks it to quit, and returns its report."""
        self.game.terminate()
        return self.report()

    def report(self):
        out, _ = self.game.communicate(timeout=60)
        self.assertEqual(self.game.returncode, 0, self.errors.read_text())
        return json.loads(out)

    def do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, timeout=60)

    def ask(self, *words):
        return subprocess.run(["xdotool", "search", "--name", self.window_name, *words], env=self.environment, check=False, text=True,
                              capture_output=True, timeout=60).stdout.strip()

    def until_titled(self, title):
        self.until(f"the title {title}", lambda: self.ask("getwindowname") == title + " - Tickyard")

    def drop(self, name):
        subprocess.run([sys.executable, ROOT / "tests/support/dropping.py", self.ask(), self.folder / name], env=self.environment,
                       check=True, timeout=90)

    def screen(self):
        """xwd walks the windows, and can fail while the program is still making its own."""
        for _ in range(10):
            result = subprocess.run(["xwd", "-root", "-silent"], env=self.environment, check=False, capture_output=True)
            if result.returncode == 0:
                return result.stdout
            time.sleep(0.1)
        self.fail(result.stderr.decode())

    def pixels(self, places):
        """Red, green and blue for each, at shares of the width and height."""
        dump = self.screen()
        header = struct.unpack(">25I", dump[:100])
        starts = (header[0] + 12 * header[19] + int(y * HEIGHT) * header[12] + int(x * WIDTH) * header[11] // 8 for x, y in places)
        return [tuple(dump[at:at + 3][::-1]) for at in starts]

    def pixel(self, x, y):
        return self.pixels([(x, y)])[0]

    def until(self, what, condition):
        """Fails at once if the game ends first."""
        self.wait_until(lambda: condition() or self.assertIsNone(self.game.poll(), self.errors.read_text()), what)

    def rows(self, name="trace.csv"):
        """The complete rows of a trace that is still being written."""
        lines = (self.folder / name).read_text().split("\n")[:-1]
        return [dict(zip(lines[0].split(","), line.split(","))) for line in lines[1:]]

    def until_traced(self, path, condition):
        seen = len(self.rows())
        self.until(f"the wanted {path}", lambda: any(condition(float(row[path])) for row in self.rows()[seen:]))
