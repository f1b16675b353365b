import json
import random
import socket

from support.online import Peer
from support.program import FLAT, ProgramTest

WALL = "box at=0,6,0 size=200,0.2,3\n"


class Referee(ProgramTest):
    def setUp(self):
        super().setUp()
        self.call("export", self.write("walled.layout", FLAT + WALL), "a.grid")

    def listen(self, *more):
        server = Peer(self, ("referee", "a.grid", "--listen", 0, "--seconds", 120, *more))
        return server, int(server.wait_for(r"127\.0\.0\.1:(\d+)"))

    def totals(self, server):
        server.process.terminate()
        return server.report()

    def test_moves_from_a_file(self):
        moves = self.write("m.txt", "\ufeff1 1\r\n\r\n1\t9  # through the wall\r\n3.5 2 0\r\n")
        self.assertEqual(json.loads(self.call("referee", "a.grid", "--moves", moves, "--json").stdout),
                         {"moves": 2, "corrections": 1, "x": 3.5, "y": 2})
        self.call("referee", "a.grid", "--plan", "plan.png")
        self.assertEqual(self.png_size("plan.png"), (2040, 2040))

    def test_bad_input_is_named(self):
        for text, saying in [("1 1\n2 nan\n", "m.txt:2: error"), ("900 0\n", "outside the grid"), ("", "no start")]:
            self.refused("referee", "a.grid", "--moves", self.write("m.txt", text), saying=saying)
        self.refused("referee", "walled.layout", "--moves", "m.txt", saying="walled.layout")
        self.refused("referee", "a.grid", saying="--moves", status=2)
        self.refused("referee", "a.grid", "--listen", "99999", saying="not a port", status=2)
        self.refused("export", "walled.layout", "walled.layout", saying=".grid", status=2)
        self.refused("export", "walled.layout", "b.grid", "--cell", "0", saying="--cell", status=2)
        self.refused("export", "collector", "b.grid", saying="not a course")
        self.refused("export", self.write("big.layout", "box at=0,0,0 size=2000,2000,1"), "b.grid", "--cell", "0.1",
                     saying="64 million")

    def test_a_client_with_no_wall_is_held_back_in_spite_of_junk_and_its_replay_needs_no_referee(self):
        server, port = self.listen()
        junk = random.Random(1)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as pest:
            for size in [0, 1, 4, 12, 52, 1400, 9000] * 50:
                pest.sendto(junk.randbytes(size), ("127.0.0.1", port))
        layout = self.write("open.layout", FLAT)
        script = self.write("run.txt", "0 stick left 0 100\n130 stick left 0 0\n")
        run = self.play(layout, "--input-script", script, "--frames", 400, "--referee", f"127.0.0.1:{port}",
                        "--record", "a.replay")
        self.assertLess(run["probes"]["player"]["y"], 6.5)
        self.assertEqual(self.play(layout, "--replay", "a.replay")["hash"], run["hash"])
        self.assertGreater(self.totals(server)["corrections"], 0)

    def test_a_client_that_goes_through_a_floor_is_put_back_on_it(self):
        layout = self.write("loft.layout", FLAT + "box at=0,0,3 size=9,9,0.2\nspawn s at=0,0,3.2\n")
        self.call("export", layout, "a.grid")
        _, port = self.listen()
        run = self.play(layout, "--input-script", self.write("s.txt", "20 send teleport 0,1,0\n"), "--frames", 120, "--referee", port)
        self.assertAlmostEqual(run["probes"]["player"]["z"], 3.2, 2)

    def test_an_honest_client_is_left_alone(self):
        server, port = self.listen()
        words = ["walled.layout", "--input-script", self.write("run.txt", "0 stick left 40 100\n20 tap triangle\n"), "--frames", 90]
        self.assertEqual(self.play(*words, "--referee", port), self.play(*words))
        self.assertEqual(self.totals(server)["clients"], 1)
