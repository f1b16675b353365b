import json

import jsonschema
import yaml

from support.program import ROOT, ProgramTest


class New(ProgramTest):
    def test_each_kind_checks_clean_and_passes_its_test(self):
        for kind in ("course", "objects", "sand"):
            self.call("new", kind, f"my {kind}")
            self.assertEqual(self.call("check", f"my {kind}").stderr, "")
            self.assertIn("1 passed", self.call("test", f"my {kind}", "--sync-test").stdout)
            [library] = json.loads((self.folder / f"my {kind}/.luarc.json").read_text())["workspace.library"]
            self.assertEqual((self.folder / f"my {kind}" / library / "api.lua").read_text(encoding="utf-8"), self.call("api").stdout)

    def test_an_adventure_passes_its_test_and_finds_its_schemas(self):
        self.call("new", "adventure", "mine")
        self.assertEqual(self.call("check", "mine").stderr, "")
        self.assertIn("1 passed", self.call("test", "mine", "--sync-test").stdout)
        for file in (self.folder / "mine").rglob("*.yaml"):
            self.assertTrue((file.parent / file.read_text().split("\n")[0].split("$schema=")[1]).is_file(), file)

    def test_the_editors_settings_give_each_yaml_file_a_schema_that_it_fits(self):
        for kind in ("course", "sand", "adventure"):
            self.call("new", kind, kind)
            project = self.folder / kind
            if kind == "course":
                self.write("course/moves.yaml", self.call("moves").stdout)
            checked = set()
            for schema, pattern in json.loads((project / ".vscode/settings.json").read_text())["yaml.schemas"].items():
                for file in project.glob(pattern):
                    jsonschema.validate(yaml.safe_load(file.read_text()), json.loads((project / schema).read_text()))
                    checked.add(file)
            self.assertEqual(checked, set(project.rglob("*.yaml")))
            self.assertIn("redhat.vscode-yaml", json.loads((project / ".vscode/extensions.json").read_text())["recommendations"])

    def test_it_writes_nothing_if_any_file_is_in_the_way(self):
        self.write("mine/rules.lua", "mine")
        self.refused("new", "course", "mine", saying="rules.lua is there already")
        self.assertEqual([path.name for path in (self.folder / "mine").iterdir()], ["rules.lua"])
        self.refused("new", "corse", "other", saying="course", status=2)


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
