"""A game reads nothing outside its folder."""

import os

from support.game_files import glb, ldtk, triangle
from support.program import FLAT, ProgramTest


class Folder(ProgramTest):
    def setUp(self):
        super().setUp()
        self.put({"secret": "hidden words", "outside/a.yaml": "hidden words"})

    def refuses(self, main, saying):
        result = self.call("check", main, status=1)
        self.assertIn(saying, result.stderr)
        self.assertNotIn("hidden words", result.stderr)

    def test_no_kind_of_file_can_be_outside_it_or_a_pipe(self):
        naming = {"a.png": ("game.layout", "texture a {}"), "a.lua": ("game.layout", "script {}"),
                  "a.yaml": ("game.layout", "moves {}"), "b.lua": ("game.lua", 'require "{}"'),
                  "a.ldtk": ("game.yaml", "kind: sand\nldtk: {}"), "a.ldtkl": ("a.ldtk", ldtk(externalRelPath="{}")),
                  "a.glb": ("game.lua", 'local name = "{}"'), "a.layout": ("game.lua", 'local name = "{}"')}
        for name, (main, text) in naming.items():
            with self.subTest(name):
                game = f"game of {name}/{main}"
                self.refuses(self.put({game: text.replace("{}", f"../{name}")}), "outside the game's folder")
                file = (self.folder / self.put({game: text.replace("{}", name)})).with_name(name)
                file.symlink_to("../secret")
                self.refuses(game, "where a link leads")
                file.unlink()
                os.mkfifo(file)
                self.refuses(game, "a pipe or a device")

    def test_nor_can_a_folder_of_its_own_or_its_main_file(self):
        self.put({"story/game.yaml": "kind: adventure\nload_room: [a]\n"})
        (self.folder / "story/rooms").symlink_to("../outside")
        self.refuses("story", "where a link leads")
        (self.folder / "story/main.layout").symlink_to("../secret")
        self.refuses("story/main.layout", "where a link leads")
        os.mkfifo(self.folder / "pipe.yaml")
        self.refuses("pipe.yaml", "a pipe or a device")

    def test_links_within_it_and_to_it_are_followed(self):
        self.put({"real/game.layout": FLAT + "script link.lua\n", "real/parts/rules.lua": "function init() state.a = 4 end"})
        (self.folder / "real/link.lua").symlink_to("parts/rules.lua")
        (self.folder / "short").symlink_to("real")
        self.assertEqual(self.play("short", "--frames", 1)["probes"]["state"], {"a": 4})

    def test_a_model_reads_only_the_games_folder(self):
        script = {"game/game.lua": 'local name = "a.glb"'}
        self.call("check", self.put(script | {"game/a.glb": glb(triangle())}))
        self.put({"game/a.glb": glb(triangle(buffers=[{"byteLength": 12, "uri": str(self.folder / "secret")}]))})
        self.refuses("game", "outside the game's folder")
        self.put({"game/a.glb": glb(triangle(images=[{"bufferView": 1, "mimeType": "image/png"}], bufferViews=[
            {"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 4, "byteLength": 1 << 40}]))})
        self.refuses("game", "runs past its buffer")

    def test_a_page_leaves_out_what_a_script_was_refused(self):
        version = self.call("--version").stdout.split()[-1]
        self.put({"game/game.lua": 'pcall(require, "link")', "runtime/version": version, "runtime/runtime.wasm": "",
                  "runtime/notices.txt": "", "runtime/game.html": "{{seal}}{{parts}}"})
        (self.folder / "game/link.lua").symlink_to("../secret")
        self.environment["TICKYARD_RUNTIME"] = str(self.folder / "runtime")
        self.assertIn(" 1 file,", self.call("export", "game", "a.html").stdout)
