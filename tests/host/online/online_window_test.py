"""The lobby and an online game in the real window, against a peer that has none."""

import re

from support.desktop import DesktopTest, HEIGHT, WIDTH
from support.online import OnlineTest
from support.program import FLAT

CODE = ("--code", "open-sesame")


class OnlineWindowTest(DesktopTest, OnlineTest):
    def setUp(self):
        super().setUp()
        self.write("level.layout", FLAT)

    def is_green(self, x, y):
        red, green, blue = self.pixel(x, y)
        return green > red + 30 and green > blue

    def test_the_host_sees_a_guest_come_starts_early_and_cannot_pause(self):
        self.open("host", "level.layout", "--players", 3, "--port", 0, "--trace", "trace.csv", "--watch", "players.1.y", *CODE)
        self.assertFalse(self.is_green(0.5, 0.56))
        guest = self.start("join", re.search(r"listening on (\S+)", self.errors.read_text())[1], "level.layout", *CODE)
        self.until("the second seat taken", lambda: self.is_green(0.5, 0.56))
        self.do("mousemove", WIDTH // 2, int(HEIGHT * 0.86), "click", 1)
        self.until("the game", lambda: self.lines_of("trace.csv") > 2)
        self.do("key", "p", "F2", "bracketright", "keydown", "r", "keydown", "w")
        self.until_traced("players.1.y", lambda y: y > 3)
        self.do("keyup", "r", "keyup", "w")
        self.close()
        self.assertGreater(guest.report()["probes"]["players"][0]["y"], 3)
        self.assertIn("The host has left", guest.errors())

    def test_a_guests_keys_drive_its_own_seat_and_it_outlives_the_host(self):
        host, address = self.host("level.layout", "--lag", 30, *CODE)
        self.open("join", address, "level.layout", "--trace", "trace.csv", "--watch", "players.2.y", *CODE)
        self.until("the game", lambda: self.lines_of("trace.csv") > 2)
        self.do("keydown", "w")
        self.until_traced("players.2.y", lambda y: y > 3)
        self.do("keyup", "w")
        host.process.terminate()
        first, second = host.report()["probes"]["players"]
        self.assertEqual(first["y"], 0)
        self.assertGreater(second["y"], 3)
        self.until("the panel that says so", lambda: max(self.pixel(0.2, 0.33)) < 80)
        self.do("key", "Escape")
        report = self.report()
        replay = re.search(r"replay: (.*)", self.errors.read_text())[1]
        self.assertEqual(self.play("level.layout", "--replay", replay)["hash"], report["hash"])
