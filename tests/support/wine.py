"""The build for Windows, under Wine, with a prefix of its own."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from support.program import PROGRAM, ROOT, ProgramTest

FOLDER = Path(os.environ.get("TICKYARD_WINDOWS", ROOT / "build/windows"))
PREFIX = ROOT / "build/wine"


def as_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class WineTest(ProgramTest):
    """`program` is tickyard.exe, and `linux` the same for this system."""

    linux = PROGRAM

    def setUp(self):
        super().setUp()
        self.environment.update(WINEPREFIX=str(PREFIX), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=",
                                LC_ALL="C.UTF-8", HOME=str(self.folder), USER="player")
        self.data = PREFIX / "drive_c/users/player/AppData/Roaming/tickyard"
        shutil.rmtree(self.data, ignore_errors=True)
        # Its services start here, so that they hold none of a test's pipes.
        quiet = {"env": self.environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "timeout": 300}
        PREFIX.mkdir(exist_ok=True)
        subprocess.run(["wineserver", "--persistent=300"], check=True, **quiet)
        self.addCleanup(subprocess.run, ["wineserver", "--wait"], **quiet)
        self.addCleanup(subprocess.run, ["wineserver", "--kill"], **quiet)
        subprocess.run(["wine", "cmd", "/c", "exit"], check=True, **quiet)
        self.program = self.windows = self.runner(FOLDER / "tickyard.exe")

    def runner(self, exe):
        """A script that runs it, to be the test's `program`."""
        script = self.folder / self.write(f"runners/{Path(exe).name}.sh", f'#!/bin/sh\nexec wine {shlex.quote(str(exe))} "$@"\n')
        script.chmod(0o755)
        return script

    def on_linux(self, action, *words, **more):
        """Does one of this test's own methods with the program for Linux."""
        program, self.program = self.program, self.linux
        try:
            return action(*words, **more)
        finally:
            self.program = program
