"""Runs the built program in a scratch folder."""

import json
import os
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("TICKYARD", str(ROOT / "build/release/tickyard"))
SANITIZED = os.environ.get("TICKYARD_BUILD") == "Sanitize"
PATIENCE = float(os.environ.get("TICKYARD_PATIENCE", 90))
FLAT = "profile modern\nbox at=0,0,-1 size=200,200,1\n"


class ProgramTest(unittest.TestCase):
    program = PROGRAM

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
        self.environment = {name: value for name, value in os.environ.items() if name not in hidden}
        # A sanitizer's report must not pass for the program's own status 1.
        self.environment.update(XDG_DATA_HOME=str(self.folder / "data"), ASAN_OPTIONS="exitcode=99", UBSAN_OPTIONS="exitcode=99")

    def write(self, name, data):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return name

    def put(self, files):
        """Returns the name of the first."""
        return [self.write(name, data) for name, data in files.items()][0]

    def wait_until(self, condition, what="it"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline, f"never saw {what}")
            time.sleep(0.03)

    def call(self, *words, status=0, **more):
        result = subprocess.run([self.program, *map(str, words)], cwd=self.folder, env=self.environment, text=True,
                                capture_output=True, timeout=300, check=False, **more)
        self.assertEqual(result.returncode, status, result.stderr + result.stdout)
        return result

    def play(self, *words):
        return json.loads(self.call("play", *words, "--headless", "--json").stdout)

    def refused(self, *words, saying, status=1):
        self.assertIn(saying, self.call(*words, status=status).stderr)

    def png_size(self, name):
        return struct.unpack(">II", (self.folder / name).read_bytes()[16:24])
