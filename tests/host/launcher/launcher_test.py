from support.desktop import DesktopTest
from support.program import FLAT


def flat_game(title, sky):
    return f'Game {{ title = "{title}", pixels = {{ 32, 18 }}, sky = "{sky}" }}\nfunction step() state.ticks = (state.ticks or 0) + 1 end'


class Launcher(DesktopTest):
    FIRST_RECENT, FIRST_EXAMPLE, SECOND_EXAMPLE = (0.12, 0.2), (0.12, 0.5), (0.31, 0.5)

    def setUp(self):
        super().setUp()
        self.write("games/a.lua", flat_game("Reds", "#ff0000"))
        self.write("games/b.lua", flat_game("Greens", "#00ff00"))
        self.write("my gäme/game.lua", flat_game("Blues", "#0000ff"))

    def launch(self):
        self.open("--assets", "games", report=())

    def until_shown(self, place, colour):
        self.until(f"a picture of {colour}", lambda: self.pixel(*place) == colour)

    def test_it_shows_pictures_plays_and_comes_back(self):
        self.launch()
        self.until_shown(self.FIRST_EXAMPLE, (255, 0, 0))
        self.until_shown(self.SECOND_EXAMPLE, (0, 255, 0))
        self.do("mousemove", 5, 5, "key", "Right", "key", "Return")
        self.until_titled("Greens")
        self.do("key", "Escape")
        self.until_titled("Games")
        self.until_shown(self.FIRST_EXAMPLE, (255, 0, 0))
        self.do("mousemove", 80, 180, "click", 1)
        self.until_titled("Reds")
        self.game.terminate()
        self.assertEqual(self.game.wait(60), 0)
        self.assertFalse((self.folder / "data/tickyard/recent.txt").exists())

    def test_a_dropped_game_is_listed_and_its_picture_follows_its_files(self):
        self.launch()
        self.drop("my gäme")
        self.until_titled("Blues")
        self.do("key", "Escape")
        self.until_shown(self.FIRST_RECENT, (0, 0, 255))
        self.do("key", "Escape")
        self.assertEqual(self.game.wait(60), 0)
        self.write("my gäme/game.lua", flat_game("Blues", "#00ffff"))
        self.launch()
        self.until_shown(self.FIRST_RECENT, (0, 255, 255))
        self.assertEqual(len(list(self.folder.glob("data/tickyard/covers/my*/*.png"))), 1)

    def test_a_file_that_will_not_open_says_why(self):
        self.launch()
        self.drop(self.write("bad.layout", "\nbxo"))
        self.until("the error", lambda: self.pixel(0.88, 0.13)[0] > 2 * self.pixel(0.88, 0.13)[2])
        self.assertIn("bad.layout:2: error", self.errors.read_text())
        self.drop("games/a.lua")
        self.until_titled("Reds")

    def test_a_games_warnings_are_shown_in_the_window(self):
        self.launch()
        self.drop(self.write("warned.lua", flat_game("Blues", "#0000ff") + ' local picture = "missing.png"'))
        self.until_titled("Blues")
        self.until("a red notice", lambda: ((pixel := self.pixel(0.97, 0.09))[0] > 60 and pixel[2] < 100))

    def test_a_courses_script_opens_the_course(self):
        self.call("new", "course", "mine")
        self.launch()
        self.drop("mine/rules.lua")
        self.until_titled("My course")

    def test_a_watched_test_lets_go_at_its_end(self):
        self.write("flat.layout", FLAT)
        self.open("play", self.write("a.play", "game flat.layout\n0 stick left 0 100\n30 expect player.speed > 1"), "--trace", "trace.csv")
        self.until_traced("frame", lambda frame: frame > 90)
        self.assertEqual(self.close()["probes"]["player"]["speed"], 0)

    def test_a_game_takes_other_games_tests_saves_and_replays(self):
        self.play("my gäme", "--frames", 5000, "--save", "my gäme/late.save")
        self.play("games/a.lua", "--frames", 5000, "--record", "run.replay")
        self.open("play", self.write("flat.layout", "title Flat\n" + FLAT), "--assets", "games")
        self.drop(self.write("bad.layout", "bxo"))
        self.until("the error", lambda: "bad.layout:1: error" in self.errors.read_text())
        self.until_titled("Flat")
        self.drop(self.write("b.play", "game games/b.lua\n0 expect time < 1"))
        self.until_titled("Greens")
        self.drop("run.replay")
        self.until_titled("Reds")
        self.drop("my gäme/late.save")
        self.until_titled("Blues")
        self.assertGreaterEqual(self.close()["probes"]["state"]["ticks"], 5000)
