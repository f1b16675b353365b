"""A game's own menus and keys, in a real window."""

import subprocess

from support.desktop import DesktopTest

GAME = """Game { id = "menus", pixels = { 320, 180 }, sky = "#406080", actions = { pause = { "escape", "start" }, retry = "r" } }
function init() state.screen, state.retries, state.wheel, state.name, state.ticks, state.length, state.focus = 1, 0, 0, "", 0, 0, 0 end
function step(inputs)
  local input = inputs[1]
  state.ticks, state.wheel = state.ticks + 1, state.wheel + input.wheel
  if state.screen == 1 then
    if input.pressed.retry then state.retries = state.retries + 1 end
    if input.pressed.pause then state.screen = 2 end
    return
  end
  local menu = ShowMenu()
  state.name = menu:field("Name", state.name)
  menu:controls("Controls")
  if menu:button("Quit") then Quit() end
  menu:full_screen("Full screen")
  menu:volume("Music", "music")
  state.length, state.focus = utf8.len(state.name), menu.focus
  if menu.back then state.screen = 1 end
end
function draw(canvas) canvas:rect({ 0, 0 }, { 20, 20 }, { colour = { Preferences().music, 0, 0 } }) end
"""


class OwnKeys(DesktopTest):
    def setUp(self):
        super().setUp()
        self.file = self.write("game.lua", GAME)
        self.start()

    def start(self):
        self.open("play", self.file, "--trace", "trace.csv", "--watch", "state.screen,state.retries,state.ticks,state.wheel,state.length,state.focus")

    def press(self, key, path, value):
        self.do("key", key)
        self.until_traced(path, lambda seen: seen == value)

    def test_a_key_of_the_window_needs_ctrl_once_the_game_has_it(self):
        self.press("r", "state.retries", 1)
        self.do("click", 4, "click", 4)
        self.until_traced("state.wheel", lambda notches: notches == 2)
        self.until_traced("state.ticks", lambda ticks: ticks > 90)
        rows = len(self.rows())
        self.do("keydown", "ctrl", "keydown", "r", "sleep", 1, "keyup", "r", "keyup", "ctrl")
        self.until("a rewind", lambda: any(int(b["state.ticks"]) < int(a["state.ticks"]) for a, b in zip(self.rows()[rows - 1:], self.rows()[rows:])))
        self.assertLessEqual(self.close()["probes"]["state"]["retries"], 1)

    def test_escape_pauses_a_field_takes_every_letter_and_a_click_quits(self):
        self.press("Escape", "state.focus", 1)
        self.do("type", "--delay", 60, "pr, [was]!")
        self.until_traced("state.length", lambda length: length == 10)
        self.press("BackSpace", "state.length", 9)
        self.do("click", 1)
        self.assertEqual(self.report()["probes"]["state"]["name"], "pr, [was]")

    def test_a_field_takes_the_first_line_of_a_paste(self):
        clipboard = subprocess.Popen(["xclip", "-selection", "clipboard", "-quiet", self.folder / self.write("line", "Zoë\r\nmore")],
                                     env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(clipboard.wait)
        self.addCleanup(clipboard.kill)
        self.press("Escape", "state.focus", 1)
        self.press("ctrl+v", "state.length", 3)
        self.assertEqual(self.close()["probes"]["state"]["name"], "Zoë")

    def test_a_volume_is_kept_for_the_next_run(self):
        self.press("Escape", "state.focus", 1)
        self.press("Up", "state.focus", 5)
        self.do("key", "Left")
        self.until("a lower volume", lambda: 225 < self.pixel(0.02, 0.02)[0] < 235)
        self.close()
        self.start()
        self.until("the same volume", lambda: 225 < self.pixel(0.02, 0.02)[0] < 235)
