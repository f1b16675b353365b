"""Rewind, hot reload, saves and the debug menu, in the real window."""

from support.desktop import HEIGHT, WIDTH
from support.pads import PadTest
from support.program import FLAT

GAP = "profile modern kill_z=-500 fall_damage=no\nbox at=0,0,-1 size=9,8,1\nbox at=0,{},-1 size=9,80,1\n"


class Editing(PadTest):
    def start(self, layout=FLAT, *more):
        self.open("play", self.write("level.layout", layout), "--trace", "trace.csv", *more)

    def said(self, text, times=1):
        self.until(text, lambda: self.errors.read_text().count(text) >= times)

    def walk(self, beyond):
        self.do("keydown", "w")
        self.until_traced("player.y", lambda y: y > beyond)
        self.do("keyup", "w")
        self.until_traced("player.speed", lambda speed: speed == 0)

    def bar_is(self, share, filled):
        """Whether the timeline is filled so far along. Its track is 594 wide and 60 from the bottom of 1280 x 720."""
        red, _, blue = self.pixel((343 + 594 * share) / 1280, 660 / 720)
        return (red > 200 and blue < 120) == filled

    def pause(self):
        self.do("key", "p")
        self.until("the timeline", lambda: self.bar_is(0.5, True))

    def test_holding_r_rewinds_and_the_kept_replay_has_it_all(self):
        self.start()
        self.walk(3)
        self.do("keydown", "r")
        self.until("the timeline", lambda: self.bar_is(0.05, True))
        self.until("the start of time", lambda: self.bar_is(0.02, False))
        self.do("keyup", "r")
        self.until_traced("player.y", lambda y: y < 1)
        report = self.close()
        [replay] = (self.folder / "data/tickyard/replays").glob("level-*.replay")
        self.assertEqual(self.play("level.layout", "--replay", replay), report)

    def test_the_timeline_scrubs_and_steps(self):
        self.start()
        self.walk(3)
        self.pause()
        y = int(HEIGHT * 660 / 720)
        self.do("mousemove", WIDTH // 2, y, "mousedown", 1, "mousemove", 10, y, "mouseup", 1, "key", "period", "key", "period", "key", "comma")
        self.until("the start of time", lambda: self.bar_is(0.1, False))
        self.assertAlmostEqual(self.close()["probes"]["time"], 1 / 60)

    def test_a_saved_file_reloads_and_a_broken_one_shows_its_error(self):
        self.start()
        self.walk(2)
        place = self.rows()[-1]["player.y"]
        self.write("level.layout", FLAT + "sky colour=0,1,0 zenith=0,1,0\nsun colour=0,0,0\n")
        self.until("the new sky", lambda: self.pixel(0.05, 0.05) == (0, 255, 0))

        self.write("level.layout", FLAT + "sky colour=1,0,0\nbxo\n")
        self.until("the error", lambda: self.pixel(0.895, 0.13)[1] < 60)
        self.assertEqual(self.pixel(0.05, 0.05), (0, 255, 0))
        self.assertIn("level.layout:4: error", self.errors.read_text())

        # As editors that write another file and rename it do.
        (self.folder / self.write("new.tmp", FLAT + "sky colour=0,0,1 zenith=0,0,1\nsun colour=0,0,0\n")).replace(self.folder / "level.layout")
        self.until("the error gone", lambda: self.pixel(0.895, 0.2) == (0, 0, 255))
        self.assertEqual(self.close()["probes"]["player"]["y"], float(place))

    def test_an_edit_while_paused_draws_both_paths(self):
        self.start(GAP.format(60), "--input-script", self.write("s.txt", "0 stick left 0 100\n40 press triangle"))
        self.until_traced("player.z", lambda z: z < -3)
        self.pause()
        self.write("level.layout", GAP.format(46))
        self.until("the key to the paths", lambda: self.pixel(491 / 1280, 591 / 720)[1] > 240)
        self.assertLess(self.close()["probes"]["player"]["z"], -1)

    def test_f5_f9_and_f6(self):
        self.start()
        self.walk(1)
        place = float(self.rows()[-1]["player.y"])
        self.do("key", "F5")
        self.said("Saved")
        self.walk(place + 2)
        self.do("key", "F9")
        self.until_traced("player.y", lambda y: y == place)
        self.walk(place + 1)
        self.do("key", "F6")
        self.said("Wrote the test level-1.play")
        self.close()
        self.assertIn("1 passed", self.call("test", "level-1.play").stdout)

    def test_the_menu_works_from_the_keyboard_and_what_it_does_replays(self):
        self.start(FLAT, "--record", "a.replay")
        self.do("key", "F4")
        self.until("the menu", lambda: max(self.pixel(0.035, 0.3)) < 60)
        self.keys("Next", "Next", "Next", "Down", "Down", "Down", "Down", "Up", "space")
        self.until("a prop", lambda: self.rows()[-1]["prop_count"] == "1")
        report = self.close()
        self.assertEqual(self.play("level.layout", "--replay", "a.replay"), report)

    def test_the_solve_page_searches_again_after_an_edit_and_plays_a_route(self):
        islands = "profile modern\nbox at=0,0,-1 size=4,8,1\nbox at=0,{0},-1 size=4,4,1\ngoal far at=0,{0},0\n"
        self.start(islands.format(40))
        self.do("key", "F4")
        self.until("the menu", lambda: max(self.pixel(0.035, 0.3)) < 60)
        self.keys("Prior", "Prior", "Prior", "Down", "Down", "Down", "space")
        self.said("Solved: 0 of 1 goal reached")
        self.write("level.layout", islands.format(9))
        self.said("Solved: 1 of 1 goal reached")
        self.keys("Down", "Down", "space")
        self.until_traced("player.y", lambda y: y > 7.5)
