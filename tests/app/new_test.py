import json

from support.program import ProgramTest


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
        files = list((self.folder / "mine").rglob("*.yaml"))
        self.assertTrue(files)
        for file in files:
            self.assertTrue((file.parent / file.read_text().split("\n")[0].split("$schema=")[1]).is_file(), file)

    def test_it_writes_nothing_if_any_file_is_in_the_way(self):
        self.write("mine/rules.lua", "mine")
        self.refused("new", "course", "mine", saying="rules.lua is there already")
        self.assertEqual([path.name for path in (self.folder / "mine").iterdir()], ["rules.lua"])
        self.refused("new", "corse", "other", saying="course", status=2)
