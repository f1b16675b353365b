"""What is too large is refused with a message, within a cap on memory, and a game reads nothing outside its folder."""

import json
import os
import resource
import struct
import zlib

from support.pictures import png
from support.program import FLAT, ROOT, ProgramTest

SANITIZED = os.environ.get("TICKYARD_BUILD") == "Sanitize"
SAND = "kind: sand\nsize: [64, 64]\n"


def glb(description, buffer=b"\0" * 36):
    text = (description if isinstance(description, str) else json.dumps(description)).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I", len(text)) + b"JSON" + text + struct.pack("<I", len(buffer)) + b"BIN\0" + buffer
    return b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks


def triangle(**changes):
    return {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
            "images": [{"bufferView": 0, "mimeType": "image/png"}], "buffers": [{"byteLength": 36}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}]} | changes


def ldtk(**level):
    return json.dumps({"levels": [{"identifier": "a", "pxWid": 64, "pxHei": 64} | level]})


def zeros(megabytes):
    """Packed, by repeating one block that refers to nothing before it."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    return b"\x78\x9c" + block * megabytes + packer.flush() + bytes(4)


class FilesTest(ProgramTest):
    def put(self, files):
        for name, data in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return next(iter(files))


class Limits(FilesTest):
    def setUp(self):
        super().setUp()
        if SANITIZED:
            self.skipTest("AddressSanitizer cannot start under a cap on memory")

    def capped(self, *words, megabytes=600, status=1, **more):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))
        return self.call(*words, status=status, preexec_fn=cap, **more)

    def check(self, saying, files, **more):
        with self.subTest(saying):
            errors = self.capped("check", self.put(files), **more).stderr
            self.assertIn(saying, errors)
            self.assertLess(len(errors), 200_000)

    def test_text(self):
        self.check("may be 16 MB", {"a.layout": "#" * (17 << 20)})
        self.check("500000 lines", {"a.lua": "\n" * 600_000})
        self.check("10000 bytes long", {"a.layout": "box " + " ".join(f"k{n}=1" for n in range(300_000))})
        self.check("1000 'texture' lines", {"a.layout": "".join(f"texture t{n} grid:red\n" for n in range(90_000))})
        self.check("20000 'goal' lines", {"a.layout": "".join(f"goal g{n} at=0,0,0\n" for n in range(21_000))})
        self.check("100000 shapes", {"a.layout": "box at=0,0,0 size=1,1,1 repeat=60000 step=0,0,0\n" * 2})
        os.truncate(self.folder / "a.layout", 1 << 32)
        self.assertIn("larger than 256 MB", self.capped("check", "a.layout").stderr)

    def test_floods_of_errors_are_cut_short(self):
        things = "".join(f"- {{id: thing_{n}, type: action, effect: [system: [trigger, thong_{n}]]}}\n" for n in range(10_000))
        for files in ({"a.layout": "bax\n" * 400_000}, {"a.play": "0 tip\n" * 400_000}, {"a.yaml": "content:\n" + things},
                      {"a.yaml": SAND + "fill: [" + "{material: snad}, " * 10_000 + "]"}):
            self.check("there are more errors than these 200", files)

    def test_yaml(self):
        laughs = "".join(f"k{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
        self.check("over 64 MB", {"a.yaml": "k0: &a0 x\n" + laughs})
        self.check("over 64 MB", {"a.yaml": "".join(f"&a{n} [" for n in range(60)) + "x, " * 300_000 + "]" * 60})
        self.check("64 deep", {"a.yaml": "[" * 1_000_000})
        self.check("64 deep", {"a.yaml": "k0: &a0 x\n" + "".join(f"k{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99))})

    def test_counts_in_yaml(self):
        self.check("10000 items", {"a.yaml": SAND + "fill: [" + "{}, " * 10_001 + "]"})
        self.check("cells in all", {"a.yaml": "kind: sand\nsize: [8192, 8192]\nfill: [&a {material: sand, rect: [0, 0, 8192, 8192]}"
                                              + ", *a" * 9000 + "]"})
        self.check("too many materials", {"a.yaml": SAND + "materials:\n" + "".join(f" m{n}: {{phase: gas}}\n" for n in range(90_000))})

    def test_json(self):
        self.check("nested too deeply", {"a.ldtk": "[" * 1_000_000})
        self.check("10000000 values", {"a.ldtk": "[" + "{}," * 6_000_000 + "0]"})
        self.check("20000 entities", {"a.ldtk": ldtk(layerInstances=[{"entityInstances": [{}] * 20_001}])})
        self.check("a sensible size", {"a.ldtk": ldtk(layerInstances=[
            {"__cWid": 90_000, "__cHei": 90_000, "intGrid": [{"coordId": 0, "v": 0}]}])})
        requests = ["[" * 900, json.dumps({str(n): 0 for n in range(50_000)}), "0" * (20 << 20), '{"do": "step"}']
        answers = self.capped("play", self.write("flat.layout", FLAT), "--bridge", input="\n".join(requests), status=0).stdout.splitlines()
        for answer, saying in zip(answers, ["too deeply", "1000 keys", "may be 1 MB", '"ok":true'], strict=True):
            self.assertIn(saying, answer)

    def test_pictures(self):
        layout = {"a.layout": "texture a a.png\n"}
        self.check("9000 x 9000 pixels", layout | {"a.png": png(9000, 9000, b"")})
        self.check("more than its size says", layout | {"a.png": png(1, 1, zeros(1500))})
        largest = png(8192, 8192, zeros(65))
        self.check("1024 MB of memory", {"a.layout": "".join(f"texture t{n} a.png\n" for n in range(99)), "a.png": largest},
                   megabytes=2000)
        things = "".join(f"- {{id: p{n}, type: scenery, coordinates: [0, 0]}}\n" for n in range(5))
        self.check("pictures would take", {"a.yaml": "content:\n" + things} | {f"images/p{n}.png": largest for n in range(5)})

    def test_sounds_and_models(self):
        sound = bytearray((ROOT / "tests/fixtures/tone.ogg").read_bytes())
        last = sound.rfind(b"OggS")
        sound[last + 6:last + 14] = struct.pack("<Q", 2_000_000_000)
        sound[last + 22:last + 26] = bytes(4)
        checksum = 0
        for byte in sound[last:]:
            checksum ^= byte << 24
            for _ in range(8):
                checksum = checksum << 1 ^ (0x104c11db7 if checksum >> 31 else 0)
        sound[last + 22:last + 26] = struct.pack("<I", checksum)
        self.check("100000000 samples", {"a.lua": 'local name = "a.ogg"', "a.ogg": bytes(sound)})
        script = {"a.lua": 'local name = "a.glb"'}
        self.check("nested too deeply", script | {"a.glb": glb('{"extras": ' + "[" * 200_000 + "]" * 200_000 + "}")})
        self.check("1024 MB of memory", script | {"a.glb": glb(triangle(buffers=[{"byteLength": 1 << 20}] * 9000), bytes(1 << 20))})


class Folder(FilesTest):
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

    def test_a_model_reads_only_itself(self):
        script = {"game/game.lua": 'local name = "a.glb"'}
        self.call("check", self.put(script | {"game/a.glb": glb(triangle())}))
        self.put({"game/a.glb": glb(triangle(buffers=[{"byteLength": 12, "uri": str(self.folder / "secret")}]))})
        self.refuses("game", "it is damaged")
        self.put({"game/a.glb": glb(triangle(images=[{"bufferView": 1, "mimeType": "image/png"}], bufferViews=[
            {"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 1 << 40, "byteLength": 36}]))})
        self.refuses("game", "a picture runs past its buffer")

    def test_a_page_leaves_out_what_a_script_was_refused(self):
        version = self.call("--version").stdout.split()[-1]
        self.put({"game/game.lua": 'pcall(require, "link")', "runtime/version": version, "runtime/runtime.wasm": "",
                  "runtime/notices.txt": "", "runtime/game.html": "{{parts}}"})
        (self.folder / "game/link.lua").symlink_to("../secret")
        self.environment["TICKYARD_RUNTIME"] = str(self.folder / "runtime")
        self.assertIn(" 1 file,", self.call("export", "game", "a.html").stdout)
