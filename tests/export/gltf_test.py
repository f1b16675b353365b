"""What `export` writes for an artist, read back by the letter of the format and by Khronos's validator."""

import json
import struct
import subprocess

from support.program import ROOT, ProgramTest

VALIDATE = """
const files = process.argv.slice(1).map(name => new Uint8Array(require("fs").readFileSync(name)));
Promise.all(files.map(bytes => require("gltf-validator").validateBytes(bytes)))
    .then(reports => console.log(JSON.stringify(reports.map(report => report.issues.messages))));
"""

LEVEL = """texture floor grid:dark
sun direction=0,0,-1
box at=0,0,-1 size=40,40,1
box at=10,4,3 size=6,2,1 yaw=90 tag=roof
stairs at=-5,0,0 width=2 steps=4 rise=0.25 run=0.5 repeat=2 step=0,6,0
sphere at=0,9,0 radius=1 solid=no texture=none
spawn start at=1,2,0 heading=90
goal home at=3,4,5 radius=2 kind=exit
"""


class Glb:
    def __init__(self, data):
        size = struct.unpack("<I", data[12:16])[0]
        self.json, self.binary = json.loads(data[20:20 + size]), data[28 + size:]
        self.nodes = {node["name"]: node for node in self.json["nodes"]}

    def read(self, node, attribute):
        accessor = self.json["accessors"][self.json["meshes"][node["mesh"]]["primitives"][0]["attributes"][attribute]]
        view = self.json["bufferViews"][accessor["bufferView"]]
        return list(struct.iter_unpack("<3f", self.binary[view.get("byteOffset", 0):][:view["byteLength"]]))


def placed(node, point):
    """A point of a node's, in the world. Nodes only turn about y."""
    _, half_sin, _, half_cos = node["rotation"]
    sin, cos = 2 * half_sin * half_cos, 1 - 2 * half_sin ** 2
    turned = (cos * point[0] + sin * point[2], point[1], cos * point[2] - sin * point[0])
    return tuple(round(a + b, 3) for a, b in zip(turned, node["translation"]))


class GltfTest(ProgramTest):
    def export(self, game, name="out.glb"):
        self.call("export", game, name)
        return Glb((self.folder / name).read_bytes())

    def test_shapes_are_to_scale_with_y_up_and_their_collision_under_them(self):
        glb = self.export(self.write("level.layout", LEVEL))
        roof, solid = glb.nodes["roof_box_4"], glb.nodes["roof_box_4-convcolonly"]
        self.assertEqual([glb.json["nodes"][child] for child in roof["children"]], [solid])
        for node in roof, solid:
            points = [placed(roof, point) for point in glb.read(node, "POSITION")]
            self.assertEqual([(min(axis), max(axis)) for axis in zip(*points)], [(9, 11), (3, 4), (-7, -1)])
        self.assertLessEqual({"stairs_5-colonly", "stairs_5_2-colonly"}, set(glb.nodes))
        self.assertNotIn("children", glb.nodes["sphere_6"])

    def test_places_are_named_nodes(self):
        glb = self.export(self.write("level.layout", LEVEL))
        self.assertEqual(placed(glb.nodes["start"], (0, 0, -1)), (0, 0, -2), "heading 90 faces -x")
        self.assertEqual(glb.nodes["home"]["translation"], [3, 5, -4])
        self.assertEqual(glb.nodes["home"]["extras"], {"radius": 2, "exit": True})
        self.assertEqual(self.export("rooftops").nodes["coin1"]["extras"]["template"], "coin")

    def test_the_floor_is_darker_under_the_roof(self):
        glb = self.export(self.write("level.layout", LEVEL))
        floor = glb.nodes["box_3"]
        top = [(point, colour[1]) for point, normal, colour in zip(*(glb.read(floor, name) for name in ("POSITION", "NORMAL", "COLOR_0")))
               if normal[1] > 0.9]
        near = lambda x, z: min(top, key=lambda each: abs(each[0][0] - x) + abs(each[0][2] - z))[1]
        self.assertLess(near(10, -4), near(19, 19) / 2)

    def test_the_validator_finds_no_error_or_warning(self):
        games = ["default", "parkour", "combat", "rooftops", self.write("level.layout", LEVEL), self.write("empty.layout", "title Nothing")]
        for number, game in enumerate(games):
            self.export(game, f"{number}.glb")
        result = subprocess.run(["node", "-e", VALIDATE, *(self.folder / f"{number}.glb" for number in range(len(games)))],
                                cwd=ROOT / "build/npm", capture_output=True, text=True, timeout=300, check=True)
        self.assertEqual([[each for each in messages if each["severity"] <= 1] for messages in json.loads(result.stdout)], [[]] * len(games))

    def test_only_a_course_has_one(self):
        self.refused("export", "dungeon", "out.glb", saying="not a course")
