#!/usr/bin/env python3
"""Checks that each folder of src/ includes only what the architecture allows. Usage: check_layers.py [ROOT]"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
MODULES = re.findall(r"set\(kinds (.*)\)", (PROJECT / "src/CMakeLists.txt").read_text(encoding="utf-8"))[0].split()
# Lowest first. A layer may include from earlier rows only.
ROWS = [
    ["core"],
    ["sim", "geometry", "formats"],
    ["script", "assets", "ui", "physics"],
    ["objects"],
    ["timeline", *MODULES],
    ["render", "net", "solve", "export", "edit"],
    ["review"],
    ["host"],
    ["app"],
]
ROW_OF = {layer: row for row, layers in enumerate(ROWS) for layer in layers}
KINDS = {"objects", *MODULES}
KNOW_NO_KIND = {"timeline", "render", "net", "host"}
MAY_DISPLAY = {"render", "host"}
DISPLAY_HEADER = re.compile(r"SDL|GLES|EGL|GL/|imgui")
PEER_HEADER = re.compile(r"embree")
SOLVER_HEADER = re.compile(r"box2d|bt[A-Z]|Bullet|LinearMath")
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
# The C library's versions of these differ from system to system.
UNPORTABLE = re.compile(r"\bstd::(a?sinh?|a?cosh?|a?tanh?|atan2|exp2?|log(2|10)?|pow|hypot|cbrt|fma)f?\(")
RAW_PANEL = re.compile(r"\.(panels|texts)\.(push_back|emplace_back|insert)\(")


def include_fault(layer: str, public: bool, quoted: bool, header: str) -> str | None:
    if not quoted:
        if DISPLAY_HEADER.match(header) and layer not in MAY_DISPLAY:
            return f"only host and render may include {header}"
        if SOLVER_HEADER.match(header) and layer != "physics":
            return f"only physics may include {header}"
        return f"only the benchmarks may include {header}" if PEER_HEADER.match(header) else None
    if public and not header.startswith("tickyard/"):
        return f"a public header may not include the private {header}"
    target = header.removeprefix("tickyard/").split("/")[0]
    if target not in ROW_OF or ".." in header:
        return f"{header} does not start with its layer"
    if target != layer and ROW_OF[target] >= ROW_OF[layer]:
        return f"{layer} may not include from {target}"
    if target in KINDS and layer in KNOW_NO_KIND:
        return f"{layer} may not name the kind {target}"
    return None


def faults(root: Path) -> Iterator[str]:
    for base, public in ((root / "src", False), (root / "include" / "tickyard", True)):
        for path in sorted(each for each in base.rglob("*") if each.suffix in (".h", ".cpp")):
            name, layer = path.relative_to(root), path.relative_to(base).parts[0]
            if layer not in ROW_OF:
                yield f"{name}: error: {layer} is no layer"
                continue
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                include = INCLUDE.match(line)
                if include and (fault := include_fault(layer, public, include[1] == '"', include[2])):
                    yield f"{name}:{number}: error: {fault}"
                if layer not in MAY_DISPLAY and UNPORTABLE.search(line):
                    yield f"{name}:{number}: error: use tickyard/core/maths.h, which is the same on every system"
                if layer != "ui" and RAW_PANEL.search(line):
                    yield f"{name}:{number}: error: draw panels and text with ui::Painter"


if __name__ == "__main__":
    found = list(faults(Path(sys.argv[1]) if len(sys.argv) > 1 else PROJECT))
    print("\n".join(found) or "layers: in order", file=sys.stderr)
    sys.exit(1 if found else 0)
