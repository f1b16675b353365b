"""What a bat-and-ball game for two needs."""

from support.desktop import DesktopTest
from support.program import ProgramTest

FLAT = "Game { pixels = { 320, 180 } }\n"
DUEL = """Game { pixels = { 320, 180 }, fewest_players = 2, sky = "#202060" }
function init() state.a, state.b, state.jumps = 0, 0, 0 end
function step(inputs)
  state.a, state.b = state.a + inputs[1].left.x, state.b + inputs[2].left.x
  if inputs[2].pressed.triangle then state.jumps = state.jumps + 1 end
end"""


class SmallGames(ProgramTest):
    def after(self, frames, code):
        return self.play(self.write("game.lua", FLAT + code), "--frames", frames, "--sync-test")["probes"]

    def test_a_game_for_two_always_has_two_inputs(self):
        self.assertEqual(self.call("check", self.write("game.lua", DUEL)).stderr, "")
        self.call("test", self.write("a.play", "game game.lua\n0 stick left 100 0\n9 expect state.a == 10"), "--sync-test")
        self.refused("check", self.write("game.lua", DUEL.replace("fewest_players", "players")), saying="fewest_players = 2")

    def test_steer_names_its_line_and_the_object_that_it_wants(self):
        self.write("game.lua", DUEL)
        script = self.write("a.play", "game game.lua\nplayers 2\n0 p2 steer 9,9\n1 expect state.a == 0")
        self.refused("play", script, "--headless", saying="a.play:3: error: steer")
        self.refused("play", script, "--headless", saying='"player2"')

    def test_a_bat_gives_a_ball_its_speed(self):
        for bounce in (1, 0.5):
            ball = self.after(30, f"""function init()
              MakeObject {{ posori = {{ position = {{ 0, 0 }} }}, collider = {{ sphere = 5, solid = true }}, locomotion = {{ velocity = {{ 60, 0 }} }} }}
              MakeObject {{ name = "ball", posori = {{ position = {{ 20, 0 }} }}, collider = {{ sphere = 3, solid = true }}, locomotion = {{ bounce = {bounce} }} }}
            end""")["objects"]["ball"]
            self.assertAlmostEqual(ball["locomotion"]["velocity"]["x"], 60 * (1 + bounce), places=2)

    def test_one_axis_glides_and_leaves_the_others(self):
        things = self.after(30, """function init()
          Tween(MakeObject { name = "a", posori = { position = { 1, 2 } } }, "posori.position.y", 12, 1, "linear")
          MakeObject { name = "b", posori = { position = { 1, 2 } }, animation = { keys = { ["posori.position.x"] = { { 0, 0 }, { 1, 8 } } } } }
        end
        function step() Object("a").posori.position.x = 5 end""")["objects"]
        for name, wanted in (("a", (5, 7)), ("b", (4, 2))):
            for axis, value in zip("xy", wanted):
                self.assertAlmostEqual(things[name]["posori"]["position"][axis], value)
        self.refused("check", self.write("bad.lua", 'function init() Tween(MakeObject { light = {} }, "light.range.x", 1, 1) end'), saying="no axes")

    def test_a_sound_that_is_not_there_is_found_before_it_is_played(self):
        self.refused("check", self.write("game.lua", 'function never()\n  PlaySound("coim")\nend'), saying="game.lua:2: error: there is no sound 'coim'")

    def test_a_script_can_send_luas_length_operator(self):
        self.write("game.lua", FLAT)
        self.call("test", self.write("a.play", "game game.lua\n0 send lua state.n = #{ 1, 2 }  # two\n1 expect state.n == 2"))


class InTheWindow(DesktopTest):
    def test_two_share_the_keyboard(self):
        self.open("play", self.write("game.lua", DUEL), "--trace", "trace.csv")
        self.do("keydown", "Left")
        self.until_traced("state.b", lambda b: b < -3)
        self.do("keyup", "Left", "keydown", "d", "key", "Shift_R")
        self.until_traced("state.a", lambda a: a > 3)
        self.assertEqual(self.close()["probes"]["state"]["jumps"], 1)

    def test_the_canvas_draws_rims_and_behind(self):
        self.open("play", self.write("game.lua", """Game { pixels = { 320, 180 }, sky = "#0000ff" }
          function init() MakeObject { posori = { position = { 160, 90 } }, collider = { box = 10 }, sprite = { tint = "#00ff00" } } end
          function draw(canvas)
            canvas.world:rect({ 160, 90 }, 60, { colour = "#ff0000", behind = true })
            canvas.world:circle({ 160, 90 }, 80, { outline = 16 })
          end"""))
        across = [(0, 255, 0), (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 255)]
        self.until("the rings", lambda: [self.pixel(x / 320, 0.5) for x in (160, 180, 210, 232, 250)] == across)
