"""A first game from the launcher alone."""

from support.desktop import DesktopTest

LUA_GAME, FOLDER = (24, 118), (500, 237)
PLAY, OPEN_FOLDER, RUN_TESTS, LINUX_PROGRAM, RELEASE = (34, 111), (120, 111), (235, 111), (308, 207), (24, 237)


class FirstGame(DesktopTest):
    def click(self, place):
        self.do("mousemove", *place, "sleep", 0.3, "mousedown", 1, "sleep", 0.2, "mouseup", 1, "sleep", 0.3)

    def until_outcome(self, done):
        """The word Done is green, and Failed is red."""
        def shown():
            red, green, blue = (sum(part) for part in zip(*self.pixels([(x / 640, y / 360) for x in range(12, 50) for y in range(284, 299)])))
            return green > 1.15 * max(red, blue) if done else red > 1.15 * max(green, blue)
        self.until("the outcome", shown)

    def test_it_is_started_opened_tested_exported_and_played(self):
        self.environment["HOME"] = str(self.folder)
        (self.folder / "no examples").mkdir()
        self.open("--assets", "no examples", report=())
        self.do("key", "n", "sleep", 1)
        self.click(LUA_GAME)
        self.click(FOLDER)
        self.do("key", "End", "type", " $x")
        self.do("key", "Return")
        project = self.folder / "Tickyard/my-game $x"
        self.until("the project", (self.folder / "data/tickyard/recent.txt").exists)
        self.assertTrue((project / "game.lua").exists())

        self.click(OPEN_FOLDER)
        self.until("the folder", lambda: (self.folder / "opened.txt").exists() and (self.folder / "opened.txt").read_text() == f"{project}/")
        self.click(RUN_TESTS)
        self.until_outcome(done=True)
        (project / "wrong.play").write_text("game .\n1 expect time > 99")
        self.click(RUN_TESTS)
        self.until_outcome(done=False)

        self.click(RELEASE)
        self.click(LINUX_PROGRAM)
        self.until_outcome(done=True)
        self.call("export", project, "typed.x86_64", "--release")
        self.assertTrue((project / "export/release/my-game $x.x86_64").read_bytes() == (self.folder / "typed.x86_64").read_bytes())
        self.click(PLAY)
        self.until("the game", lambda: self.ask("getwindowname") != "Games - Tickyard")
