"""Real drags in the window, and what they do to the file."""

import math

from support.desktop import HEIGHT, WIDTH, DesktopTest
from support.program import ROOT

LAYOUT = ("# A yard\r\nprofile modern\r\nview top at=0,-10,10 pitch=-45\r\nbox at=0,0,-1 size=60,60,1\r\n"
          "box  at = 2, 0, 0  size=4,4,1 tint=2,0,0   # the red one\r\n")
ROOM = """# A cellar
walkable: [[100, 600], [1800, 600], [1800, 980], [100, 980]]
content:
  - {id: start, type: origin, coordinates: [300, 900]}
  - id: crate
    type: object
    coordinates: [900, 800]   # on the floor
    size: [300, 300]
"""
PANEL = 170


def in_course(x, y, z):
    """Where the layout's view sees a point."""
    ahead, above = (y + 10 - (z - 10)) / math.sqrt(2), (y + 10 + (z - 10)) / math.sqrt(2)
    scale = HEIGHT / 2 / math.tan(math.radians(27.5)) / ahead
    return round(WIDTH / 2 + x * scale), round(HEIGHT / 2 - above * scale)


def in_room(x, y):
    scale = (WIDTH - PANEL) / 1920 / 1.06
    return round((WIDTH + PANEL) / 2 + (x - 960) * scale), round(HEIGHT / 2 + (y - 500) * scale)


class EditorWindow(DesktopTest):
    def edit(self, *words):
        self.open(*words)
        self.do("key", "F12")
        self.until("the panel", lambda: max(self.pixel(0.005, 0.1)) < 45 and self.pixel(0.025, 0.12)[2] > 70)

    def drag(self, start, end):
        self.do("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)

    def until_file(self, name, text):
        self.until(f"that {name}", lambda: (self.folder / name).exists() and (self.folder / name).read_bytes() == text.encode())

    def test_a_shape_is_dragged_resized_undone_and_never_written_over_an_editors_save(self):
        (self.folder / "a.layout").write_bytes(LAYOUT.encode())
        self.edit("fly", "a.layout")
        self.do("mousemove", *in_course(1, -1.2, 1), "click", 1)
        self.drag(in_course(4, 0, 0.5), in_course(6, 0, 0.5))
        wider = LAYOUT.replace("= 2, 0, 0  size=4,", "= 3, 0, 0  size=6,")
        self.until_file("a.layout", wider)
        self.drag(in_course(1.8, -1, 1), in_course(-2.2, -1, 1))
        self.until_file("a.layout", wider.replace("= 3,", "= -1,"))
        x, y = in_course(-3.5, 1.5, 1)
        self.until("it in its new place", lambda: self.pixel(x / WIDTH, y / HEIGHT)[1] < 20)
        self.do("key", "ctrl+z", "key", "ctrl+z")
        self.until_file("a.layout", LAYOUT)
        self.do("key", "ctrl+y")
        self.until_file("a.layout", wider)

        typed = wider.replace("A yard", "My yard")
        (self.folder / "a.layout").write_bytes(typed.encode())
        self.until("the news", lambda: "saved elsewhere" in self.errors.read_text())
        self.do("key", "ctrl+z", "key", "Page_Up")
        self.until_file("a.layout", typed.replace("3, 0, 0", "3, 0, 0.25"))

    def test_play_goes_on_from_the_camera_in_the_edited_level(self):
        self.edit("play", self.write("a.layout", "profile modern\nbox at=0,0,-1 size=90,90,1\n"), "--trace", "trace.csv",
                  "--watch", "player.y,player.z")
        self.do("mousemove", 560, 300, "click", 1, "key", "Page_Up", "click", "--repeat", 2, 5)
        self.until("the edit", lambda: "-0.75" in (self.folder / "a.layout").read_text())
        self.do("key", "F12")
        self.until("the player there", lambda: any(float(row["player.y"]) < -6 and abs(float(row["player.z"]) - 0.25) < 0.01
                                                   for row in self.rows()))

    def test_a_room(self):
        self.edit("play", self.write("a.yaml", ROOM))
        self.drag(in_room(900, 700), in_room(1100, 700))
        moved = ROOM.replace("[900,", "[1100,")
        self.until_file("a.yaml", moved)
        self.drag(in_room(1800, 600), in_room(1800, 500))
        self.until_file("a.yaml", moved.replace("[1800, 600]", "[1800, 500]"))
        self.do("mousemove", *in_room(1100, 700), "click", 1, "key", "Delete")
        self.until_file("a.yaml", ROOM.split("  - id: crate")[0].replace("[1800, 600]", "[1800, 500]"))

    def test_an_edit_that_check_would_refuse_is_shown(self):
        self.edit("play", self.write("a.yaml", ROOM + "    view: [600, 800]\n"))
        is_red = lambda: self.pixel(0.93, 0.13)[0] > 50 > self.pixel(0.93, 0.13)[1]
        self.assertFalse(is_red())
        self.drag(in_room(600, 800), in_room(600, 170))
        self.until("the error", is_red)
        self.do("key", "ctrl+z")
        self.until("it go", lambda: not is_red())

    def accept_the_copy(self):
        self.do("key", "ctrl+a", "key", "Delete")
        self.until("the offer", lambda: (self.do("key", "Return"), "Now editing" in self.errors.read_text())[1])

    def test_an_example_is_copied(self):
        example = (ROOT / "examples/default/game.layout").read_bytes()
        self.edit("play", "default")
        self.accept_the_copy()
        self.assertEqual((ROOT / "examples/default/game.layout").read_bytes(), example)
        self.assertNotIn("\nbox", (self.folder / "my-default/game.layout").read_text())
        self.until("the undo", lambda: (self.do("key", "ctrl+z"), (self.folder / "my-default/game.layout").read_bytes())[1] == example)

    def test_a_read_only_file_is_copied(self):
        (self.folder / self.write("a.layout", "box at=0,0,-1 size=9,9,1\n# The end\n")).chmod(0o444)
        self.edit("play", "a.layout")
        self.accept_the_copy()
        self.until_file("my-a/a.layout", "# The end\n")
        self.assertIn("box", (self.folder / "a.layout").read_text())
