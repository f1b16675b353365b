import json
import zlib

from support.pictures import png
from support.program import FLAT, ROOT, ProgramTest

YARD = (ROOT / "tests/fixtures/yard.map").read_text()
RULES = "Template('coin', { posori = {}, generic = { worth = 1 } })"


class ImportTest(ProgramTest):
    def expect(self, layout, script):
        self.write("game.layout", layout)
        self.call("test", self.write("a.play", "game game.layout\n" + script), "--sync-test")


class Maps(ImportTest):
    LAYOUT = "profile modern\ntexture stone grid:dark\nscript rules.lua\nmap yard.map"

    def setUp(self):
        super().setUp()
        self.put({"yard.map": YARD, "rules.lua": RULES})

    def test_entities_become_a_spawn_an_object_and_an_exit(self):
        for text in (YARD, "\ufeff" + YARD.replace("\n", "\r\n")):
            self.write("yard.map", text)
            self.expect(self.LAYOUT, "1 expect player.y == -2\n+0 expect objects.first.generic.worth == 5\n"
                        "+0 expect objects.first.posori.position.y == 2\n+1 stick left 0 100\n120 expect finished == yes")
        self.assertEqual(self.call("check", "game.layout").stderr, "")
        self.call("solve", "game.layout")

    def test_a_clip_brush_is_solid_at_any_scale_and_place(self):
        self.expect(self.LAYOUT, "0 stick left 100 0\n90 expect player.x == 3.7 +- 0.03")
        self.expect(self.LAYOUT + " scale=16 at=1,0,3", "0 stick left 100 0\n150 expect player.x == 8.7 +- 0.03\n+0 expect player.z == 3 +- 0.02")

    def test_what_is_missing_or_wrong_is_named(self):
        warnings = self.call("check", self.write("game.layout", "map yard.map")).stderr
        self.assertIn("textures/stone.png", warnings)
        self.assertIn("coin", warnings)
        self.write("yard.map", YARD.replace("( -320 -320 -32 )", "( -320 oops -32 )", 1))
        self.refused("check", "game.layout", saying="yard.map:5")


class Meshes(ImportTest):
    def setUp(self):
        super().setUp()
        shapes = "box at=0,0,-1 size=30,30,1\nbox at=3,5,0 size=2,2,1.1\nbox at=-3,5,0 size=2,2,1.1 solid=no"
        self.call("export", self.write("first.layout", shapes), "level.glb")

    def heights(self, line, *pairs):
        self.expect("profile modern\n" + line, "".join(
            f"+1 send teleport {place},4\n+60 expect player.z == {height} +- 0.02\n" for place, height in pairs))

    def test_an_export_comes_back_where_it_was_and_only_its_collision_is_solid(self):
        self.heights("mesh level.glb", ("3,5", 1.1), ("-3,5", 0), ("-3,-5", 0))

    def test_it_is_moved_turned_scaled_and_cut(self):
        self.heights("mesh level.glb at=1,0,0 yaw=90 scale=2", ("-9,6", 2.2), ("3,5", 0))
        self.heights("mesh level.glb\ncut at=3,5,0.5 size=1,1,1", ("3.8,5", 1.1))

    def test_the_solver_climbs_it(self):
        self.call("solve", self.write("game.layout", "profile modern\nmesh level.glb\ngoal top at=3,5,1.1 radius=0.4 kind=exit"))


class Terrain(ImportTest):
    def test_the_top_of_the_picture_is_north(self):
        self.write("hill.png", png(2, 2, zlib.compress(b"\0\xff\xff\0\0\0")))
        self.expect("profile modern\nterrain hill.png at=0,0,1 size=40,40,4\nspawn a at=0,10,4", "30 expect player.z == 4 +- 0.02")


class Includes(ImportTest):
    def test_a_part_comes_from_another_file_whose_mistakes_name_it(self):
        self.write("kit.layout", "define step\nbox at=0,0,0 size=2,2,0.2\nend")
        self.expect(FLAT + "include kit.layout\nplace step at=0,0,0", "5 expect player.z == 0.2 +- 0.02")
        self.write("kit.layout", "\nbox at=0,0,0")
        self.refused("check", "game.layout", saying="kit.layout:2")


class NoWalker(ImportTest):
    def test_the_player_is_where_its_object_is(self):
        self.write("kart.lua", "function step() local kart = Object('player').posori kart.position = kart.position + Vector(0, 0.1, 0) end")
        self.write("game.layout", "profile none\nscript kart.lua\nobject player at=0,0,5\ngoal end at=0,4,5 kind=exit")
        report = json.dumps(self.play("game.layout", "--frames", 60))
        self.assertIn('"finished": true', report)

    def test_there_is_no_body_for_noclip_to_give_back(self):
        self.expect("profile none", "1 send noclip no\n+0 expect refused")
