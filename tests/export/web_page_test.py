"""What goes into a page, with a made-up runtime. tests/web plays real ones."""

import json
import random
import re
import shutil
import struct
import subprocess

from support.program import FLAT, ROOT, ProgramTest

UNSAFE = b'\0\t\n\r"<\\'


def from_base122(text):
    groups = []
    for code in map(ord, text):
        groups += [UNSAFE[code // 128 - 2], code % 128] if code >= 256 else [code % 128]
    bits = "".join(f"{group:07b}" for group in groups)
    return bytes(int(bits[start:start + 8], 2) for start in range(0, len(bits) - 7, 8))


class WebPage(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "src/app/web/page", self.folder / "runtime")
        for name in ("runtime.wasm", "runtime.js", "unpacker.js", "notices.txt", "tools.wasm", "tools.js",
                     "tool_worker.js", "playground.js", "tools_notices.txt", "playground_notices.txt"):
            self.write(f"runtime/{name}", name)
        self.write("runtime/version", self.call("--version").stdout.split()[1])
        self.environment["TICKYARD_RUNTIME"] = "runtime"

    def parts(self, name):
        return re.findall(r'(?s)<script>part\("(.*?)"\)</script>', (self.folder / name).read_bytes().decode())

    def unpacked(self, name):
        packed = b"".join(map(from_base122, self.parts(name)))
        archive = subprocess.run(["zstd", "-d"], input=packed, capture_output=True, check=True).stdout
        place = 4 + struct.unpack("<I", archive[:4])[0]
        index, files = json.loads(archive[4:place]), {}
        for file in index["files"]:
            files[file["path"]] = archive[place:place + file["size"]]
            place += file["size"]
        return index, {path: data for path, data in files.items() if path.startswith("/")}

    def test_it_holds_what_the_game_reads_and_nothing_else(self):
        self.write("my game/game.layout", FLAT + "script rules/a.lua\r\n")
        self.write("my game/rules/a.lua", "-- é")
        self.write("my game/passwords.txt", "secret")
        self.call("export", "my game", "out/page.HTML", "--relay", "wss://relay.example.org/a")
        index, files = self.unpacked("out/page.HTML")
        self.assertEqual(files, {f"/games/my game/{name}": (self.folder / "my game" / name).read_bytes()
                                 for name in ("game.layout", "rules/a.lua")})
        self.assertEqual((index["relay"], index["games"][0]["file"]), ("wss://relay.example.org/a", "/games/my game/game.layout"))

    def test_bytes_grow_by_a_seventh_and_hold_nothing_unsafe(self):
        # Zstandard cannot shrink noise, so these sizes end the last part at every bit of a group.
        for size in range(200_000, 200_014):
            with self.subTest(size=size):
                noise = random.Random(size).randbytes(size)
                (self.folder / "runtime/runtime.wasm").write_bytes(noise)
                self.call("export", self.write("a.layout", FLAT), "a.html")
                parts = self.parts("a.html")
                packed = b"".join(map(from_base122, parts))
                text = "".join(parts).encode()
                self.assertIn(noise, subprocess.run(["zstd", "-d"], input=packed, capture_output=True, check=True).stdout)
                self.assertLess(len(text), len(packed) * 8 / 7 + 2 * len(parts))
                self.assertFalse(set(text) & set(UNSAFE))

    def test_a_game_in_the_working_folder_and_a_room_by_itself(self):
        self.call("export", self.write("a.layout", FLAT), "a.html")
        self.assertEqual(list(self.unpacked("a.html")[1]), ["/games/a/a.layout"])
        self.call("new", "adventure", "mine")
        self.call("export", "mine/rooms/shed.yaml", "shed.html")
        self.assertIn("/games/shed/rooms/shed.yaml", self.unpacked("shed.html")[1])

    def test_a_playground_has_every_example(self):
        self.call("playground", "all.html")
        self.assertEqual([game["name"] for game in self.unpacked("all.html")[0]["games"]],
                         sorted(path.parent.name for path in ROOT.glob("examples/*/game.*")))
        self.refused("playground", "two.html", self.write("a/x.layout", FLAT), self.write("b/x.layout", FLAT), saying="called 'x' too")

    def test_only_a_playground_carries_the_tools(self):
        def own_files(page):
            return {file["path"] for file in self.unpacked(page)[0]["files"] if not file["path"].startswith("/")}

        self.call("export", self.write("a.layout", FLAT), "game.html")
        self.call("playground", "playground.html", "a.layout")
        self.assertEqual(own_files("game.html"), {"runtime.wasm", "notices.txt"})
        self.assertLess({"runtime/tools.wasm", "runtime/playground.js", "docs/tutorial.md", "schemas/room.json", "api.lua"},
                        own_files("playground.html"))
        self.assertNotIn(b"startPlayground", (self.folder / "game.html").read_bytes())

    def test_what_is_refused_writes_nothing(self):
        self.refused("export", self.write("bad.layout", "bxo\n"), "a.html", saying="bad.layout:1")
        self.refused("export", "default", "a.html", "--level", "one", saying="--level does nothing", status=2)
        self.refused("export", "default", "a.html", "--relay", "here", saying="not a relay's address", status=2)
        self.write("runtime/version", "0.0.1")
        self.refused("export", "default", "a.html", saying="is of Tickyard 0.0.1")
        (self.folder / "runtime/runtime.wasm").unlink()
        self.refused("export", "default", "a.html", saying="./dev web")
        self.assertFalse((self.folder / "a.html").exists())
