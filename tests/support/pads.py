"""The window with virtual pads, which also tell when it has read all its input."""

from support.desktop import DesktopTest
from support.program import PROGRAM


class PadTest(DesktopTest):
    def setUp(self):
        super().setUp()
        self.pads = self.folder / self.write("pads", "")
        self.done = self.folder / self.write("pads.done", "")

    def open(self, *words):
        self.pads.write_text("")
        self.done.write_text("")
        self.program = f"{PROGRAM}_with_pads"
        super().open(*words, environment=self.environment | {"VIRTUAL_PADS": str(self.pads)})
        self.program = PROGRAM

    def pad(self, *lines):
        with self.pads.open("a") as file:
            file.write("".join(line + "\n" for line in lines))
        self.until("the pads", lambda: len(self.done.read_text()) == self.pads.read_text().count("\n"))

    def ticks(self):
        """Waits until the game has had all the input so far."""
        self.pad("wait", "wait")
        seen = len(self.rows())
        self.until("some ticks", lambda: len(self.rows()) > seen + 1)

    def tap(self, pad, *buttons):
        for button in buttons:
            self.pad(f"button {pad} {button} 1", f"button {pad} {button} 0")
            self.ticks()

    def keys(self, *keys):
        for key in keys:
            self.do("key", key)
            self.ticks()

    def mouse(self, *steps):
        for step in steps:
            self.do(*(("mousemove", *step) if isinstance(step, tuple) else step.split()))
            self.ticks()
