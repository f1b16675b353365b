#!/usr/bin/env python3
"""Runs clang-tidy on sources, several to a translation unit. Usage: tidy.py BUILD_FOLDER FILE...

Most of a file's time goes on the headers that all of them include, so this is about three times as quick as one at a
time. Files whose private names clash are put in different units.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MOST_FILES = 12
TIDY = ["clang-tidy-19", "--quiet", "--extra-arg=-fno-caret-diagnostics", "--checks=-bugprone-suspicious-include"]

Flags = tuple[str, ...]


def flags_of(command: str) -> Flags:
    words = shlex.split(command)
    return tuple(words[1:words.index("-o")])


def clashing(unit: Path, flags: Flags, files: list[str], build: Path) -> list[str]:
    """Writes the unit, and returns the files that do not compile after those before them."""
    unit.write_text("".join(f'#include "{file}"\n' for file in files), encoding="utf-8")
    if len(files) == 1:
        return []
    result = subprocess.run(["clang++-19", "-fsyntax-only", "-w", "-ferror-limit=0", *flags, unit], cwd=build, text=True,
                            capture_output=True, check=False)
    named = re.findall(r"^(\S+):\d+:\d+: error", result.stderr, re.MULTILINE)
    return [file for file in files[1:] if file in named] or (files[len(files) // 2:] if result.returncode else [])


def tidy(flags: Flags, files: list[str], build: Path) -> bool:
    passed = True
    # Inside the build folder, so that the project's .clang-tidy is found.
    with tempfile.TemporaryDirectory(dir=build) as folder:
        unit = Path(folder) / "unit.cpp"
        while files:
            later: list[str] = []
            while apart := clashing(unit, flags, files, build):
                files, later = [file for file in files if file not in apart], later + apart
            result = subprocess.run([*TIDY, unit, "--", *flags], cwd=build, text=True, capture_output=True, check=False)
            if result.returncode:
                print(result.stdout + result.stderr, end="", flush=True)
                passed = False
            files = later
    return passed


def main(build: Path, names: list[str]) -> bool:
    commands = {entry["file"]: entry["command"] for entry in json.loads((build / "compile_commands.json").read_bytes())}
    alike: dict[Flags, list[str]] = {}
    for file in sorted(str(Path(name).resolve()) for name in names):
        # Highway includes a file again for each instruction set, so such a file cannot share a unit.
        alone = "HWY_TARGET_INCLUDE" in Path(file).read_text(encoding="utf-8")
        alike.setdefault(flags_of(commands[file]) + ((f"-DALONE={len(alike)}",) if alone else ()), []).append(file)
    units = [(flags, files[at:at + MOST_FILES]) for flags, files in alike.items() for at in range(0, len(files), MOST_FILES)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(list(pool.map(lambda unit: tidy(unit[0], unit[1], build), reversed(units))))


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1]).resolve(), sys.argv[2:]) else 1)
