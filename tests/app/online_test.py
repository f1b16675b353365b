"""Real processes, over loopback."""

import random
import re
import socket

from support.online import OnlineTest
from support.program import FLAT

CODE = ("--code", "open-sesame")
BAD_LINE = ("--lag", 40, "--jitter", 15, "--loss", 5)


def zigzag(period, frames, player=""):
    return [f"{f} {player} stick left {100 if f // period % 2 else -100} 40" for f in range(0, frames, period)]


class HostAndJoinTest(OnlineTest):
    def setUp(self):
        super().setUp()
        self.write("level.layout", FLAT)
        self.write("first.txt", "\n".join(zigzag(7, 300)))
        self.write("second.txt", "\n".join(zigzag(11, 300)))

    def offline(self, frames):
        lines = sorted(zigzag(7, 300) + zigzag(11, 300, "p2"), key=lambda line: int(line.split()[0]))
        self.write("both.txt", "\n".join(lines))
        return self.play("level.layout", "--players", 2, "--frames", frames, "--input-script", "both.txt")

    def test_two_processes_agree_with_one_and_their_replays_play(self):
        common = (*CODE, *BAD_LINE, "--frames", 120, "--input-delay", 0)
        host, address = self.host("level.layout", "--input-script", "first.txt", *common)
        guest = self.start("join", address, "level.layout", "--input-script", "second.txt", "--record", "guest.replay", *common)
        wanted = self.offline(120)["hash"]
        for peer in host, guest:
            report = peer.report()
            self.assertEqual(report["hash"], wanted)
            self.assertGreater(report["net"]["rollbacks"], 0)
            self.assertEqual(self.play("level.layout", "--replay", peer.wait_for(r"replay: (.*)"))["hash"], wanted)

    def test_a_guest_is_killed_and_joins_again(self):
        host, address = self.host("level.layout", "--input-script", "first.txt", "--trace", "host.csv", "--watch", "players.2.x", *CODE)
        words = ("join", address, "level.layout", "--input-script", "second.txt", *CODE)
        first = self.start(*words, "--trace", "first.csv")
        self.wait_until(lambda: self.lines_of("first.csv") > 30)
        first.process.kill()
        again = self.start(*words, "--trace", "again.csv", "--watch", "players.2.x")
        self.assertEqual(again.wait_for(r"Joined as (.*)"), "player 2")
        report = again.report()
        rows = (self.folder / "again.csv").read_text().splitlines()[1:]
        self.assertGreater(int(rows[0].split(",")[0]), 20)
        self.assertGreater(len({row.split(",")[1] for row in rows}), 20, "it moved its player again")
        self.assertGreater(report["frames"], 250)
        host.report()
        self.assertLessEqual(set(rows[:200]), set((self.folder / "host.csv").read_text().splitlines()))

    def test_when_the_host_leaves_a_guest_is_told_and_keeps_the_replay(self):
        host, address = self.host("level.layout", "--frames", 30, *CODE)
        guest = self.start("join", address, "level.layout", *CODE)
        report = guest.report()
        self.assertEqual(report["hash"], host.report()["hash"])
        self.assertIn("The host has left", guest.errors())
        self.assertEqual(self.play("level.layout", "--replay", guest.wait_for(r"replay: (.*)"))["hash"], report["hash"])

    def test_strangers_are_told_why_they_are_not_let_in(self):
        host, address = self.host("level.layout", "--frames", 5)
        code = host.wait_for(r"code: (.*)")
        self.write("other/level.layout", FLAT + "box at=0,9,0 size=1,1,1\n")
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as noise:
            for size in range(0, 1400, 50):
                noise.sendto(bytes(range(256)) * 6, ("127.0.0.1", int(address.split(":")[1])))
                noise.sendto(random.Random(size).randbytes(size), ("127.0.0.1", int(address.split(":")[1])))
        self.refused("join", address, "level.layout", "--headless", saying="--code")
        self.refused("join", address, "level.layout", "--headless", *CODE, saying="code is wrong")
        self.refused("join", address, "other/level.layout", "--headless", "--code", code, saying="files differ: level.layout")
        self.refused("join", address, "level.layout", "--headless", "--code", code, "--local", 2, saying="only 1 seat free")
        self.call("join", address, "level.layout", "--headless", "--code", code, "--frames", 5)
        self.assertEqual(host.report()["frames"], 5)

    def test_expectations_read_confirmed_ticks_and_guessing_lines_are_refused(self):
        self.write("wrong.txt", "0 stick left 0 100\n20 expect players.2.speed > 1\n21 expect players.1.speed > 1")
        host, address = self.host("level.layout", "--frames", 22, *CODE, *BAD_LINE)
        guest = self.start("join", address, "level.layout", "--input-script", "wrong.txt", *CODE)
        guest.report(status=1)
        self.assertEqual(re.findall(r"wrong.txt:(\d): error", guest.errors()), ["3"])
        host.report()
        for line, saying in ("then tap cross", "'then'"), ("0 steer 4,4", "'steer'"), ("0 p2 tap cross", "--local"):
            self.write("bad.txt", line)
            self.refused("host", "level.layout", "--headless", "--input-script", "bad.txt", saying=saying)

    def test_locals_and_tasks_roll_back_and_reach_a_guest_who_joins_late(self):
        self.write("own.lua", """local sums = setmetatable({}, { __index = function() return 0 end })
            function step(inputs) for seat, input in ipairs(inputs) do sums[seat] = sums[seat] + input.left:length() end end
            function init() Task(function() for n = 1, math.huge do Wait(0.05); state.n, state.moved = n, sums[2] > 0 end end) end""")
        self.write("late.txt", "200 stick left 100 0")
        host, address = self.host("own.lua", "--frames", 240, "--start-with", 1, "--input-delay", 0, "--trace", "host.csv", *CODE)
        self.wait_until(lambda: self.lines_of("host.csv") > 10)
        guest = self.start("join", address, "own.lua", "--input-script", "late.txt", "--frames", 240, "--input-delay", 0, "--lag", 50, *CODE)
        reports = [peer.report() for peer in (guest, host)]
        self.assertEqual(reports[0]["hash"], reports[1]["hash"])
        self.assertEqual(reports[0]["probes"]["state"], {"n": 80, "moved": True})

    def test_a_run_whose_frames_have_gone_by_fails(self):
        _, address = self.host("level.layout", "--start-with", 1, "--trace", "host.csv", *CODE)
        self.wait_until(lambda: self.lines_of("host.csv") > 20)
        self.write("late.txt", "5 expect player.x == 0")
        errors = self.call("join", address, "level.layout", "--headless", "--input-script", "late.txt", *CODE, status=1).stderr
        self.assertIn("never tested", errors)
        self.assertIn("already", errors)

    def test_a_save_can_be_hosted_for_more_players(self):
        alone = self.play("level.layout", "--input-script", "first.txt", "--frames", 40, "--save", "a.save")
        host, address = self.host("level.layout", "--load", "a.save", "--frames", 3, *CODE)
        report = self.start("join", address, "level.layout", "--frames", 3, *CODE).report()
        self.assertEqual(report["hash"], host.report()["hash"])
        self.assertAlmostEqual(report["probes"]["player"]["y"], alone["probes"]["player"]["y"], delta=0.5)

    def test_they_meet_through_a_relay_and_directly_at_once(self):
        relay, url = self.relay()
        common = (*CODE, "--frames", 90, "--input-delay", 0)
        host, address = self.host("level.layout", "--relay", url, "--input-script", "first.txt", *common)
        spectator = self.start("join", address, "level.layout", "--spectate", *common)
        spectator.wait_for("(Joined) as a spectator")
        guest = self.start("join", "level.layout", "--relay", url, "--input-script", "second.txt", *common)
        self.assertEqual({peer.report()["hash"] for peer in (host, guest, spectator)}, {self.offline(90)["hash"]})
        lonely = self.start("host", "level.layout", "--relay", url)
        lonely.wait_for("(to join)")
        relay.process.terminate()
        lonely.wait_for("(the relay is lost)")
        self.assertEqual(relay.report()["guests"], 1)
