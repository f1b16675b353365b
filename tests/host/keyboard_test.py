"""Keyboards and sound devices that are not the developer's own."""

import subprocess

from support.desktop import HEIGHT, WIDTH
from support.pads import PadTest
from support.program import FLAT

GAME = "Game { sky = { 0, 0, 1 } } function init() state.x = 0 end"


class Keyboard(PadTest):
    def test_on_a_french_keyboard_keys_keep_their_places(self):
        subprocess.run(["setxkbmap", "fr"], env=self.environment, check=True, timeout=60)
        self.open("play", self.write("flat.layout", FLAT), "--trace", "trace.csv")
        self.do("keydown", "z")
        self.until_traced("player.y", lambda y: y > 1)
        self.do("keyup", "z")
        self.close()

    def test_the_help_names_keys_by_their_letters(self):
        def help_in(layout, keys):
            subprocess.run(["setxkbmap", layout], env=self.environment, check=True, timeout=60)
            self.open("play", self.write("game.lua", f"Game {{ sky = {{ 0, 0, 1 }}, controls = {{ cross = 'go' }}, keys = {{ cross = '{keys}' }} }}"))
            self.press("F1")
            picture = self.screen()[-WIDTH * HEIGHT * 4:]
            self.close()
            return picture

        # The German layout differs from the American in the letters Y and Z, and in signs that the help shows too.
        changed = [sum(a != b for a, b in zip(help_in("us", key), help_in("de", key))) for key in ("b", "y")]
        self.assertGreater(changed[1], changed[0])

    def press(self, *keys):
        """Returns whether text input is then on."""
        for key in keys:
            self.do("key", key)
            self.pad(*["wait"] * 6)
        self.pad("typing")
        return self.done.read_text().endswith("y")

    def test_the_console_takes_a_paste_and_the_keypad_s_enter_and_has_text_input_to_itself(self):
        self.open("play", self.write("game.lua", GAME), "--trace", "trace.csv", "--watch", "state.x")
        clipboard = subprocess.Popen(["xclip", "-selection", "clipboard", "-quiet", self.folder / self.write("line", "state.x = -- it's\n#'é--' +\r\n38")],
                                     env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(clipboard.wait)
        self.addCleanup(clipboard.kill)
        self.assertFalse(self.press("w"))
        self.assertTrue(self.press("F4", "Next", "Next", "ctrl+v", "KP_Enter"))
        self.until_traced("state.x", lambda x: x == 42)
        self.assertFalse(self.press("Escape", "F4"))
        self.close()

    def test_sound_comes_back_after_its_device_has_gone(self):
        raw = self.folder / "sound.raw"
        self.environment.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(raw))
        # Writing to this fails, which is how SDL learns that any device has gone.
        raw.symlink_to("/dev/full")
        self.open("play", self.write("game.lua", GAME + " function step() PlaySound('coin') end"))
        self.until("the device", lambda: "sound.raw" in self.errors.read_text())
        raw.unlink()
        self.until("some sound", lambda: raw.exists() and any(raw.read_bytes()))
        self.close()
