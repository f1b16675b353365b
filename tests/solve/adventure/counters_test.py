import json

from support.program import ProgramTest

COUNTER = """content:
  - {id: start, type: origin, coordinates: [300, 900]}
  - {id: rude, type: integer}
  - id: guard
    type: object
    coordinates: [400, 900]
    actions:
      - {id: move, effect: [{add: [rude, 1]}]}
      - {id: talk, if: {rude: "< 3"}, effect: [{system: [exit]}]}
"""


class Findings(ProgramTest):
    def solve(self, *words, status):
        result = self.call("solve", *words, "--json", status=status)
        return json.loads(result.stdout), result.stderr

    def test_a_counter_that_only_grows_has_an_end(self):
        report, _ = self.solve(self.write("room.yaml", COUNTER), status=1)
        self.assertTrue(report["exhaustive"])
        self.assertEqual([each["moves"] for each in report["dead_ends"]], [["move guard"] * 3])
        report, _ = self.solve("room.yaml", "--until", "integers.rude == 20", status=0)
        self.assertEqual(len(report["goals"][0]["moves"]), 20)

    def test_a_counter_that_goes_both_ways_is_named(self):
        self.write("room.yaml", COUNTER + "      - {id: look, effect: [{add: [rude, -1]}]}")
        report, errors = self.solve("room.yaml", "--budget", 2000, status=0)
        self.assertFalse(report["exhaustive"])
        self.assertIn("room.yaml:3: warning: 'rude' goes both up and down", errors)
