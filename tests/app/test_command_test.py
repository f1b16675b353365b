import re
from xml.etree import ElementTree

from support.program import FLAT, ProgramTest


class TestCommand(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("game/flat.layout", FLAT)
        for number in range(5):
            self.write(f"game/tests/t{number}.play", f"game ../flat.layout\nat {number},0,0\n3 expect player.x == {number}\n")

    def test_jobs_do_not_change_the_output_and_shards_split_it(self):
        whole = self.call("test", "game", "game/tests/t1.play", "--jobs", 4).stdout
        self.assertEqual(whole, self.call("test", "game", "--jobs", 1).stdout)
        self.assertTrue(whole.endswith("5 passed, 0 failed\n"))
        shards = [self.call("test", "game", "--shard", f"{shard}/3").stdout for shard in (1, 2, 3)]
        self.assertEqual(len(re.findall("pass .*", whole)), 5)
        self.assertEqual(sorted(re.findall("pass .*", "".join(shards))), re.findall("pass .*", whole))
        self.refused("test", "game", "--shard", "0/3", saying="I/N", status=2)

    def test_a_failure_leaves_what_is_needed_to_see_it(self):
        self.write("game/bad.play", "game flat.layout\n0 stick left 0 100\n30 expect player.y > 10\n")
        result = self.call("test", "game", status=1)
        self.assertRegex(result.stderr, r"game/bad.play:3: error: on frame 30, player.y is 2\.\d+; expected > 10\n  \| 30 expect")
        self.assertIn("5 passed, 1 failed", result.stdout)
        self.assertEqual(self.png_size("test-failures/game-bad.png"), (1280, 720))
        self.assertEqual(self.play("game/flat.layout", "--replay", "test-failures/game-bad.replay")["frames"], 31)

    def test_a_broken_test_fails_alone(self):
        self.write("game/a.play", "0 tap a\n")
        self.write("game/b.play", "\ngame missing.layout\n")
        self.write("game/c.play", "game broken.layout\n")
        self.write("game/d.play", "game flat.layout\nspawn nowhere\n")
        self.write("game/broken.layout", "box\n")
        result = self.call("test", "game", status=1)
        for text in ("a.play:1: error", "b.play:2: error", "broken.layout:1: error", "d.play:1: error"):
            self.assertIn(text, result.stderr)
        self.assertIn("5 passed, 4 failed", result.stdout)
        (self.folder / "empty").mkdir()
        self.refused("test", "empty", saying="no .play files")

    def test_junit_keeps_text_as_text(self):
        self.write("game/<&'é\">.play", "game flat.layout\n0 expect player.traversal == </failure>]]>\x01\n")
        self.call("test", "game", "--junit", "out/junit.xml", status=1)
        suite = ElementTree.parse(self.folder / "out/junit.xml").find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("6", "1"))
        self.assertEqual(suite.find("testcase[failure]").get("name"), "game/<&'é\">.play")
        self.assertIn("</failure>]]>", suite.find("testcase/failure").text)
