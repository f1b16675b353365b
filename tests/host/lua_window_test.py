"""A Lua game in the real window: errors, edits, the rerun key, the console and sound."""

import struct

from support.pads import PadTest
from support.program import ROOT

GAME = """Game {{ sky = {sky} }}
function init() state.x, state.start = 0, {start} end
function step(inputs)
  state.x = state.x + inputs[1].left.y * {speed}
  {more}
end
"""


def game(sky="{ 0, 0, 1 }", start=1, speed=1, more=""):
    return GAME.format(sky=sky, start=start, speed=speed, more=more)


class Scripting(PadTest):
    def start(self, lua):
        self.open("play", self.write("game.lua", lua), "--trace", "trace.csv", "--watch", "state.x,state.start")

    def test_an_error_pauses_and_saving_the_file_carries_on(self):
        self.start(game(more="assert(state.x < 5)"))
        self.do("keydown", "w")
        self.until("the error", lambda: self.pixel(0.895, 0.13)[2] < 60)
        self.assertIn("game.lua:5: error: assertion failed", self.errors.read_text())
        self.write("game.lua", game())
        self.until_traced("state.x", lambda x: x > 9)
        self.until("the error gone", lambda: self.pixel(0.895, 0.2) == (0, 0, 255))
        report = self.close()
        [replay] = self.folder.glob("data/tickyard/replays/*.replay")
        self.assertEqual(self.play(replay), report)
        self.assertIn("game.lua:5: error in 1 session", self.call("review", replay).stdout)

    def test_f7_plays_the_same_input_again_from_init(self):
        self.start(game())
        self.do("keydown", "w")
        self.until_traced("state.x", lambda x: x > 3)
        self.do("keyup", "w")
        self.write("game.lua", game(sky="{ 0, 1, 0 }", start=2, speed=10))
        self.until("the edit", lambda: self.pixel(0.5, 0.5) == (0, 255, 0))
        self.until_traced("state.start", lambda start: start == 1)
        before = float(self.rows()[-1]["state.x"])
        self.do("key", "F7")
        self.until_traced("state.start", lambda start: start == 2)
        self.assertEqual(self.close()["probes"]["state"], {"start": 2, "x": 10 * before})

    def test_the_console_runs_lua_and_its_keys_do_not_reach_the_game(self):
        self.start(game())
        self.do("key", "F4")
        self.until("the menu", lambda: self.pixel(0.035, 0.3)[2] < 60)
        self.keys("Next", "Next")
        self.until("the console", lambda: self.pixel(0.035, 0.57)[2] < 60)
        self.ticks()
        self.do("type", "--delay", 60, "state.start = #'wwwww'\r")
        self.until_traced("state.start", lambda start: start == 5)
        self.assertEqual(self.close()["probes"]["state"]["x"], 0)

    def test_the_mouse_drags_a_body_from_the_debug_menu_and_the_replay_has_that(self):
        self.write("game.lua", """Game { pixels = { 320, 180 }, sky = "blue" }
            function init()
              MakeObject { posori = { position = { 160, 175 } }, collider = { box = { 160, 5 }, solid = true } }
              MakeObject { name = "c", posori = { position = { 280, 160 } }, collider = { box = 10 }, body = { gravity = 400 }, sprite = {} }
            end""")
        height = "objects.c.posori.position.y"
        self.open("play", "game.lua", "--trace", "trace.csv", "--watch", height, "--record", "drag.replay")
        self.do("key", "F4")
        self.until("the menu", lambda: self.pixel(0.035, 0.3)[2] < 60)
        self.mouse((560, 320), "mousedown 1", (560, 200), (560, 100))
        self.until_traced(height, lambda y: abs(y - 50) < 2)
        self.do("mouseup", 1)
        self.until_traced(height, lambda y: y > 155)
        self.assertEqual(self.close()["hash"], self.play("game.lua", "--replay", "drag.replay")["hash"])

    def test_the_commands_page_sends_a_script_s_own_command(self):
        self.start(game() + "\nfunction on_command(_, command) state.start = #command end")
        self.do("key", "F4")
        self.until("the menu", lambda: self.pixel(0.035, 0.3)[2] < 60)
        self.keys(*["Next"] * 5)
        self.ticks()
        self.do("type", "--delay", 60, "jump up\r")
        self.until_traced("state.start", lambda start: start == 7)
        self.assertEqual(self.close()["probes"]["state"]["x"], 0)

    def test_sound_reaches_the_device_on_its_own_side(self):
        self.environment.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(self.folder / "sound.raw"))
        self.start(game(more="if Time() < 0.02 then MakeObject { posori = { position = { 9, 0, 0 } }, sound = { clip = 'hum' } } end"))
        raw = self.folder / "sound.raw"
        self.until("some sound", lambda: raw.exists() and raw.stat().st_size > 100000)
        self.close()
        samples = struct.unpack("<24000f", raw.read_bytes()[:96000])
        self.assertGreater(max(samples[1::2]), max(0.02, 1.5 * max(samples[::2])))

    def test_the_pointer_paints_in_a_crisp_picture_and_saved_reaches_the_next_run(self):
        self.write("game.lua", """Game { pixels = { 100, 100 }, sky = { 0, 0, 1 } }
            function init() saved.runs = (saved.runs or 0) + 1 end
            function step(inputs)
              if inputs[1].pointer.pressed then
                saved.at = inputs[1].pointer.world
                MakeObject { posori = { position = saved.at }, sprite = { tint = { 1, 0, 0 } } }
              end
            end""")
        self.open("play", "game.lua")
        self.assertEqual(self.pixel(0.25, 0.5), (0, 0, 0))
        self.do("mousemove", 170 + 3 * 20, 30 + 3 * 70, "click", 1)
        self.until("the box", lambda: self.pixel(230 / 640, 240 / 360) == (255, 0, 0))
        self.close()
        self.open("play", "game.lua", "--record", "second.replay", "--trace", "trace.csv")
        self.until("a tick", self.rows)
        report = self.close()
        self.assertEqual(report["probes"]["saved"], {"at": {"x": 20, "y": 70, "z": 0}, "runs": 2})
        self.assertEqual(self.play("game.lua", "--replay", "second.replay"), report)
        self.assertEqual(self.play("game.lua")["probes"]["saved"], {"runs": 1})

    # The fixture was written by format version 1, and must never be regenerated.
    def test_saved_of_format_version_1_still_opens(self):
        self.write("game.lua", "Game { pixels = { 100, 100 }, sky = { 0, 0, 1 } } function step() saved.ticks = 2 end")
        self.open("play", "game.lua")
        self.until("the file", lambda: list(self.folder.glob("data/**/*.saved")))
        self.close()
        next(self.folder.glob("data/**/*.saved")).write_bytes((ROOT / "tests/fixtures/version_1.saved").read_bytes())
        self.open("play", "game.lua")
        saved = self.close()["probes"]["saved"]
        self.assertEqual([saved[key] for key in ("best", "name", "at", "open")],
                         [12.5, "Zoë", {"x": 1, "y": 2, "z": 0}, ["Cellar", "Vault"]])
