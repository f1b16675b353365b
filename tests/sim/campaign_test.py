import json

from support.program import ROOT, ProgramTest


class Levels(ProgramTest):
    def test_check_lists_the_levels_of_a_map_and_of_a_game(self):
        for game in (ROOT / "examples/dungeon/dungeon.ldtk", "dungeon"):
            levels = json.loads(self.call("check", game, "--json").stdout)["levels"]
            self.assertEqual([(level["name"], level["width"]) for level in levels], [("Cellar", 448), ("Vault", 384)])

    def test_a_level_that_is_not_there_is_found_before_play(self):
        self.write("game.lua", "function step()\n  LoadLevel('next.layout')\nend")
        self.refused("check", "game.lua", saying="game.lua:2: error: there is no level next.layout")

    def test_a_test_fails_on_a_mistake_in_draw(self):
        self.write("game.lua", "function draw() assert(Time() < 2) end")
        self.refused("test", self.write("a.play", "game game.lua\n200 expect time > 0"), saying="game.lua:1: error")
