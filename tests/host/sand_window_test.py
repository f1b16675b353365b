from support.pads import PadTest
from support.program import FLAT, ROOT

ARENA = """kind: sand
size: [320, 180]
fill: [{material: stone, rect: [0, 100, 320, 80]}]
players: [{at: [200, 90], abilities: [{id: revolver, perks: [{id: large_clip, level: 2}]}, revolver]}]
"""
FIRST, SECOND = "players.1.abilities.1.clip_size", "players.1.abilities.2.clip_size"
# The editor's slots, in a window of half the usual size.
SLOT = {(ability, slot): (23 + 19 * slot, 8 + 19 * ability) for ability in (1, 2) for slot in (1, 2)}


class Editor(PadTest):
    def setUp(self):
        super().setUp()
        self.open("play", self.write("a.yaml", ARENA), "--trace", "trace.csv", "--watch", f"{FIRST},{SECOND}")

    def expect_shared(self):
        self.until_traced(SECOND, lambda size: size == 9)
        player = self.close()["probes"]["players"][0]
        self.assertEqual(([ability["clip_size"] for ability in player["abilities"]], player["shots"]), ([9, 9], 0))

    def test_with_the_mouse(self):
        self.keys("Tab")
        self.mouse(SLOT[1, 1], "click 3", SLOT[1, 2], "mousedown 1", SLOT[2, 1], "mouseup 1")
        self.keys("Escape")
        self.expect_shared()

    def test_with_keys_alone(self):
        self.keys("Tab", "c", "Right", "x", "Down", "f")
        self.expect_shared()

    def test_while_paused(self):
        self.keys("Tab")
        for key in ("p", "c", "Right", "x", "Down", "f", "p"):
            self.do("key", key)
            self.pad("wait", "wait", "wait")
        self.expect_shared()

    def test_with_a_pad(self):
        self.pad("plug 1", "wait")
        self.tap(1, "back", "y", "dpright", "x", "dpdown", "x", "b")
        self.expect_shared()


class Players(PadTest):
    def test_a_pad_drops_into_any_kind_of_game(self):
        lua = "function step(inputs) state.players = #inputs end"
        for name, text in (("a.yaml", ARENA), ("a.layout", FLAT), ("a.lua", 'Game { sky = "blue" }\n' + lua)):
            self.open("play", self.write(name, text), "--trace", "trace.csv", "--watch", "time")
            self.keys("w", "F5")
            self.pad("plug 1", "plug 2", "wait")
            self.tap(1, "start")
            self.keys("F9")
            self.tap(2, "a", "start")
            probes = self.close()["probes"]
            self.assertEqual(probes["state"]["players"] if name == "a.lua" else len(probes["players"]), 2, name)

    def test_a_changed_key_is_kept(self):
        words = ("play", self.write("a.yaml", ARENA), "--trace", "trace.csv", "--watch", "players.1.x")
        self.open(*words)
        self.keys("F8")
        self.mouse((70, 209), "click 1")
        self.keys("j")
        self.close()
        [kept] = self.folder.glob("data/**/*.controls")
        for data in (kept.read_bytes(), (ROOT / "tests/fixtures/version_1.controls").read_bytes()):
            kept.write_bytes(data)
            self.open(*words)
            self.do("keydown", "j")
            self.until_traced("players.1.x", lambda x: x < 190)
            self.do("keyup", "j")
            self.close()


class Sandbox(PadTest):
    def test_paint_with_mouse_and_pad_and_rewind(self):
        self.open("play", self.write("a.yaml", "kind: sand\nsize: [320, 169]\n"), "--trace", "trace.csv",
                  "--watch", "atoms.stone.count,atoms.dirt.count,bodies")
        self.mouse((18, 8), "click 1", (200, 200), "mousedown 1", (300, 200), "mouseup 1")
        self.until_traced("atoms.stone.count", lambda count: count > 400)
        self.pad("plug 1", "wait")
        self.tap(1, "rightshoulder", "x")
        self.until_traced("bodies", lambda count: count == 1)
        self.pad("axis 1 lefty -32000", "axis 1 righttrigger 32000")
        self.until_traced("atoms.dirt.count", lambda count: count > 400)
        self.pad("unplug 1")
        self.assertGreater(min(self.pixel(0.45, 200 / 360)), 70)
        self.do("keydown", "r")
        self.until("the stone to go", lambda: max(self.pixel(0.45, 200 / 360)) < 70)
        self.do("keyup", "r")
        self.close()
