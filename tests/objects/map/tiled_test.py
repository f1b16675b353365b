"""A Tiled map given to the program by itself."""

import json

from support.program import ProgramTest

MAP = """<map width="3" height="1" tilewidth="8" tileheight="4"><tileset firstgid="1" source="../tiles.tsx"/>
<layer><data encoding="csv">1,0,1</data></layer>
<objectgroup><object id="1"/></objectgroup><group><objectgroup><object id="2"/></objectgroup></group></map>"""


class MapByItself(ProgramTest):
    def test_check_counts_it_and_finds_the_tilesets_of_its_game(self):
        self.write("game/tiles.tsx", '<tileset><tile id="0"/></tileset>')
        level = self.write("game/maps/cellar.tmx", MAP)
        self.refused("check", level, saying="the tileset '../tiles.tsx' is outside the game's folder")
        self.write("game/game.lua", "")
        self.assertEqual(json.loads(self.call("check", level, "--json").stdout)["levels"],
                         [{"name": "cellar", "width": 24, "height": 4, "cells": 2, "entities": 2}])
        self.assertEqual(self.play(level, "--frames", 2)["probes"]["object_count"], 3)
