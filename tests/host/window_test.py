from support.desktop import DesktopTest
from support.program import FLAT


class Window(DesktopTest):
    def test_keys_and_mouse_play_the_game(self):
        self.open("play", self.write("flat.layout", FLAT), "--trace", "trace.csv")
        self.do("keydown", "w")
        self.until_traced("player.y", lambda y: y > 2)
        self.do("keydown", "Shift_L")
        self.until_traced("player.speed", lambda speed: speed > 8.9)
        self.do("keyup", "Shift_L", "keyup", "w", "keydown", "space")
        self.until_traced("player.z", lambda z: z > 1.1)
        self.do("keyup", "space", "click", 1)
        self.until_traced("player.z", lambda z: z == 0)
        for _ in range(10):
            self.do("mousemove_relative", 30, 0)
        self.until_traced("camera.heading", lambda heading: heading < -20)
        self.do("key", "Escape", "key", "Escape")
        self.assertGreater(self.report()["probes"]["player"]["y"], 2)

    def test_keys_fight_in_a_split_screen(self):
        self.open("play", self.write("flat.layout", FLAT), "--players", 2, "--trace", "trace.csv")
        self.assertLess(max(self.pixel(0.5, 0.1)), 30)
        self.do("key", "j")
        self.until_traced("players.2.health", lambda health: health == 883)
        self.close()

    def test_f1_shows_and_hides_the_help(self):
        self.open("play", self.write("flat.layout", FLAT))
        self.do("key", "F1")
        self.until("the help", lambda: max(self.pixel(0.78, 0.5)) < 60)
        self.do("key", "F1")
        self.until("the game again", lambda: max(self.pixel(0.78, 0.5)) > 100)
        self.close()

    def test_the_free_camera_changes_view(self):
        self.open("fly", self.write("views.layout", FLAT + "view a at=0,0,2\nview b at=50,0,2\n"), "--trace", "trace.csv")
        self.do("key", "i")
        self.until_traced("camera.x", lambda x: x == 50)
        self.assertEqual(self.close()["probes"]["view"], "b")

    def test_a_window_plays_a_script_as_a_headless_run_does(self):
        words = ("default", "--input-script", self.write("s.txt", "0 stick left 20 100\n20 tap triangle"), "--frames", 40)
        self.start_program("play", *words, "--screenshot", "end.png")
        self.assertEqual(self.report()["hash"], self.play(*words)["hash"])
        self.assertEqual(self.png_size("end.png"), (640, 360))
