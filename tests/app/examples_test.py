import os
import re

from support.program import ROOT, ProgramTest


class Examples(ProgramTest):
    def test_every_example_checks_clean(self):
        folders = sorted((ROOT / "examples").glob("*/game.*"))
        self.assertGreaterEqual(len(folders), 3)
        self.assertEqual(self.call("check", *folders).stderr, "")

    def test_every_play_file_passes(self):
        """Straight, and then rolled back, reloaded and replayed, with the same hashes."""
        for game in (ROOT / "examples").glob("*/game.*"):
            self.assertTrue(list(game.parent.rglob("*.play")), game)
        self.call("test", ROOT / "examples")
        # Under the sanitizers a sync test of every example takes many minutes, so a few stand for the rest.
        few = os.environ.get("TICKYARD_BUILD") == "Sanitize"
        for name in ["default", "parkour", "platformer/lava.play", "combat/stairs.play", "sandbox/paint.play"] if few else [""]:
            plays = ROOT / "examples" / name
            self.assertEqual(self.call("test", plays).stdout, self.call("test", plays, "--sync-test").stdout)

    def test_the_demo_ends_on_the_fence(self):
        self.assertEqual(self.play("rooftops", "--input-script", ROOT / "examples/rooftops/demo.txt")["probes"]["player"]["traversal"], "short_fence")

    def test_the_manuals_layouts_and_scripts_work(self):
        """A fenced block whose first line is `# NAME.layout`, `# NAME.play`, `# NAME.yaml` or `-- NAME.lua` is a file."""
        pages = "".join(page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))])
        files = {name: self.write(name, text) for text, name in re.findall(r"```(?:lua|yaml)?\n((?:#|--) (\w+\.(?:layout|play|lua|yaml))\n.*?)```", pages, re.DOTALL)}
        self.assertIn("first.play", files)
        self.assertEqual(self.call("check", *(name for name in files if name.endswith(".layout"))).stderr, "")
        self.assertEqual(self.call("test", ".", "--sync-test").stderr, "")

    def test_the_lua_reference_is_up_to_date(self):
        self.assertEqual((ROOT / "docs/api.md").read_text(encoding="utf-8"), self.call("api", "--markdown").stdout,
                         "run: tickyard api --markdown > docs/api.md")
