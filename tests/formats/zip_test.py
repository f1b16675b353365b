"""A zip is played as the folder that it holds."""

import zipfile

from support.program import FLAT, ProgramTest

SCRIPT = 'local answer = require("lib.réponse")\nfunction init() state.answer = answer end\n'


class Zip(ProgramTest):
    def zipped(self, files, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(self.folder / "sent.zip", "w", method) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return "sent.zip"

    def test_it_plays_as_each_system_makes_it(self):
        game = {"game.lua": SCRIPT, "lib/réponse.lua": "return 42"}
        in_folder = {f"mine/{name}": text for name, text in game.items()}
        for how, files in {"flat": game,
                           "in a folder": {"mine/": ""} | in_folder,
                           "by Finder": in_folder | {"__MACOSX/mine/._game.lua": "\0"},
                           "by old PowerShell": {name.replace("/", "\\"): text for name, text in in_folder.items()}}.items():
            for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                with self.subTest(how, method=method):
                    self.assertEqual(self.play(self.zipped(files, method), "--frames", 1)["probes"]["state"], {"answer": 42})

    def test_its_tests_need_it_unzipped(self):
        self.refused("test", self.zipped({"game.lua": ""}), saying="unzip it")

    def test_the_main_file_may_be_called_as_the_folder_is(self):
        self.assertEqual(self.play(self.zipped({"yard/yard.layout": FLAT, "yard/other.layout": "bxo"}), "--frames", 9)["hash"],
                         self.play(self.write("yard.layout", FLAT), "--frames", 9)["hash"])

    def test_what_cannot_be_played_names_its_cause(self):
        self.refused("check", self.zipped({"game.layout": FLAT + "bxo\n"}), saying="game.layout:3")
        self.refused("check", self.zipped({"notes.txt": ""}), saying="has no game.layout")
        self.refused("check", self.zipped({"game.layout": FLAT, "../out.txt": ""}), saying="../out.txt")
        self.refused("check", self.zipped({"game.layout": FLAT}, zipfile.ZIP_BZIP2), saying="game.layout")
        whole = (self.folder / self.zipped({"game.layout": FLAT}, zipfile.ZIP_STORED)).read_bytes()
        self.refused("check", self.write("cut.zip", whole[:-30]), saying="cut.zip: error")
        self.refused("check", self.write("flipped.zip", whole.replace(b"modern", b"modarn")), saying="damaged")

    def test_it_has_a_limit_on_what_it_unpacks(self):
        self.refused("check", self.zipped({"game.layout": FLAT} | {f"{n}.txt": "" for n in range(20_000)}), saying="20000")
