import subprocess
import sys

from support.program import ROOT, ProgramTest


class Layers(ProgramTest):
    def check(self, root):
        return subprocess.run([sys.executable, ROOT / "tools/check_layers.py", root], capture_output=True, text=True, check=False)

    def test_the_tree_is_in_order(self):
        result = self.check(ROOT)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_each_kind_of_breach_is_caught(self):
        breaches = {"src/core/a.h": '#include "sim/content.h"', "src/sim/a.h": '#include "geometry/ray.h"',
                    "src/host/a.h": '#include "course/course.h"', "src/course/a.h": "#include <SDL.h>",
                    "src/render/a.h": "#include <embree3/rtcore.h>", "include/tickyard/sim/a.h": '#include "core/text.h"',
                    "src/course/b.h": "float x = std::sin(1);", "src/host/b.h": "hud.panels.push_back({});"}
        for name, line in breaches.items():
            self.write(name, line)
        result = self.check(self.folder)
        self.assertEqual(result.returncode, 1)
        for name in breaches:
            self.assertIn(f"{name}:1: error", result.stderr)
