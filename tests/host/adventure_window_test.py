import shutil

from support.desktop import DesktopTest
from support.program import ROOT

# In a window of a third of the picture's size.
TITLE = [(320, 179 + 31 * row) for row in range(5)]
MENU = [(320, 123 + 31 * row) for row in range(6)]
TAKE, FIRST_ITEM = (130, 347), (315, 347)


class AdventureWindow(DesktopTest):
    def setUp(self):
        super().setUp()
        self.call("new", "adventure", "mine")
        self.saves = self.folder / "data/tickyard/saves"

    def press(self, place):
        """Clicks a menu's button once it is lit."""
        self.do("mousemove", *place)
        self.until("a lit button", lambda: self.pixel((place[0] - 70) / 640, place[1] / 360) == (69, 79, 105))
        self.do("click", 1)

    def ticks(self):
        self.until("a trace", (self.folder / "trace.csv").exists)
        seen = len(self.rows())
        self.until("some ticks", lambda: len(self.rows()) > seen + 20)

    def click(self, place):
        self.ticks()
        self.do("mousemove", *place, "click", 1)
        self.ticks()

    def start(self, *words, game="mine"):
        self.open("play", game, "--trace", "trace.csv", "--watch", "player.x,objects.apple.state,objects.key.state", *words)

    def until_state(self, thing, state):
        self.until(f"{thing} {state}", lambda: self.rows()[-1][f"objects.{thing}.state"] == state)

    def test_played_by_mouse_saved_and_continued_after_an_edit(self):
        self.start()
        self.press(TITLE[0])
        self.click(TAKE)
        self.click((207, 255))
        self.until_state("apple", "inventory")
        self.until("the autosave", lambda: list(self.saves.glob("*-slot-0.save")))
        self.click(FIRST_ITEM)
        self.click((367, 240))
        self.until_state("key", "inventory")
        self.do("key", "Escape")
        self.press(MENU[1])
        self.do("mousemove", 320, 92)
        self.until("the slots", lambda: self.pixel(0.2, 92 / 360) == (69, 79, 105))
        self.do("click", 1)
        self.until("the save", lambda: list(self.saves.glob("*-slot-1.save")))
        self.close()
        self.assertEqual(self.play("mine", "--load", *self.saves.glob("*-slot-1.save"))["probes"]["inventory"], ["key"])

        self.write("mine/rooms/attic.yaml", "content: [{id: hat, type: object, coordinates: [9, 9]}]")
        (self.folder / "moved").mkdir()
        (self.folder / "mine").rename(self.folder / "moved/mine")
        # Continue finds the autosave, and a restarted game goes on to write its own.
        for restarts, apple in ((False, "gone"), (True, "fallen"), (False, "fallen")):
            self.start(game="moved/mine")
            self.press(TITLE[0])
            self.ticks()
            if restarts:
                autosave = next(self.saves.glob("*-slot-0.save"))
                before = autosave.read_bytes()
                self.do("key", "F2")
                self.click((60, 320))
                self.until("the walk", lambda: float(self.rows()[-1]["player.x"]) == 180)
                self.until("another autosave", lambda: autosave.read_bytes() != before)
            self.assertEqual(self.close()["probes"]["objects"]["apple"]["state"] == "fallen", apple == "fallen")

    def test_a_picture_replaces_its_placeholder_as_it_appears(self):
        self.start("--level", "shed")
        plain = self.pixel(0.5, 0.3)
        (self.folder / "mine/images").mkdir()
        shutil.copy(ROOT / "examples/lighthouse/images/workshop.png", self.folder / "mine/images/shed.png")
        self.until("the background", lambda: self.pixel(0.5, 0.3) != plain)
        self.assertEqual(self.close()["probes"]["room"], "shed")

    def test_the_language_is_kept(self):
        self.write("mine/locale.yaml", "languages: {en: English, fr: Français}")
        self.start()
        self.press(TITLE[3])
        settings = self.folder / "data/tickyard/user.settings"
        self.until("the settings", settings.exists)
        self.press(TITLE[4])
        self.report()
        self.assertEqual(settings.read_bytes(), (ROOT / "tests/fixtures/version_1.settings").read_bytes())
