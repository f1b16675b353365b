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
        # A sync test of every example takes minutes, and is in examples_check.py.
        for name in ["default", "parkour", "platformer/lava.play", "combat/stairs.play", "sandbox/paint.play", "lighthouse"]:
            plays = ROOT / "examples" / name
            self.assertEqual(self.call("test", plays).stdout, self.call("test", plays, "--sync-test").stdout)

    def test_the_demo_ends_on_the_fence(self):
        self.assertEqual(self.play("rooftops", "--input-script", ROOT / "examples/rooftops/demo.txt")["probes"]["player"]["traversal"], "short_fence")
