"""What is too large is refused with a message, within a cap on memory."""

import json
import os
import resource
import struct
import zlib

from support.game_files import glb, ldtk, triangle
from support.pictures import png
from support.program import FLAT, SANITIZED, ProgramTest

SAND = "kind: sand\nsize: [64, 64]\n"


def zeros(megabytes):
    """Packed, by repeating one block that refers to nothing before it."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    return b"\x78\x9c" + block * megabytes + packer.flush() + bytes(4)


class Limits(ProgramTest):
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
        self.check("the PNG is damaged", layout | {"a.png": png(1, 1, zeros(1500))}, megabytes=4000)
        largest = png(8192, 8192, zeros(65))
        self.check("1024 MB of memory", {"a.layout": "".join(f"texture t{n} a.png\n" for n in range(99)), "a.png": largest},
                   megabytes=2000)
        things = "".join(f"- {{id: p{n}, type: scenery, coordinates: [0, 0]}}\n" for n in range(5))
        self.check("pictures would take", {"a.yaml": "content:\n" + things} | {f"images/p{n}.png": largest for n in range(5)})

    def test_sounds_and_models(self):
        # The header of a WAV file that was written to a pipe, and so claims 2 GB.
        piped = b"RIFF\x24\xf0\xff\x7fWAVEfmt " + struct.pack("<IHHIIHH", 16, 1, 1, 8000, 8000, 1, 8) + b"data\0\xf0\xff\x7f"
        self.check("100000000 samples", {"a.lua": 'local name = "a.wav"', "a.wav": piped + bytes(100_000_001)})
        self.capped("check", self.put({"a.lua": 'local name = "a.wav"', "a.wav": piped + bytes(100)}), status=0)
        script = {"a.lua": 'local name = "a.glb"'}
        self.check("nested too deeply", script | {"a.glb": glb('{"extras": ' + "[" * 200_000 + "]" * 200_000 + "}")})
        self.check("1024 MB of memory", script | {"a.glb": glb(triangle(buffers=[{"byteLength": 1 << 20}] * 9000), bytes(1 << 20))})

    def test_what_a_script_piles_up(self):
        big = "local text = string.rep('x', 1 << 20) "
        for saying, lua in [
            ("256 MB", big + "function step() for i = 1, 20 do MakeObject { generic = { text = text .. i } } end end"),
            ("256 MB", big + "function later() end function step() for i = 1, 20 do After(99, 'later', text .. i) end end"),
            ("256 MB", big + "function step() local all = {} for i = 1, 2000 do all[i] = text end saved.all = all end"),
            ("256 MB", big + "all = {} function step() for i = 1, 20 do all[#all + 1] = text .. #all end end"),
            ("a million pairs", "Component('a', { on_touch = function() end }) "
                         "function init() for i = 1, 10000 do MakeObject { a = {}, posori = {}, collider = { sphere = 1 } } end end"),
        ]:
            with self.subTest(lua):
                self.assertIn(saying, self.capped("play", self.write("game.lua", lua), "--headless", "--frames", 200, megabytes=1500).stderr)
