"""A sample of each text format, written again in each way that people save and type it, must give the same result."""

import json
import re
import shutil
import subprocess
import zlib

from support.pictures import png
from support.program import PROGRAM, ROOT, ProgramTest

# In the samples, `a word` is a keyword, @ marks a number that may have a +, and each path has PLACE for its folder.
MAP = {"jsonVersion": "1.5.3", "levels": [{"identifier": "Été", "pxWid": 64, "pxHei": 48, "layerInstances": [
    {"__identifier": "Ground", "__gridSize": 16, "__cWid": 4, "__cHei": 3, "intGridCsv": [0] * 8 + [1] * 4}]}]}
SAMPLES = {
    "course.layout": """\
`title` Crème brûlée
`profile` `modern` `run`=@7.5
`sky` `colour`=0.5,@0.6,0.7
`texture` pavé PLACE/floor.png
`script` PLACE/rules.lua
`moves` PLACE/moves.yaml
`box` `at`=0,0,-1 `size`=@40,40,1 `texture`=pavé `solid`=`yes`  # the ground
`target` dummy `at`=0,@1.5,0
`object` lamp `template`=lamp `at`=3,0,1 light.colour=1,0.5,0 generic.lit=`yes`
""",
    "PLACE/rules.lua": """\
Template("lamp", {
  light = { colour = "red" },
})
function init()
  state.name = [[déjà
vu]]
  state.a,state.b = 1,5
  for index = 1,3 do
    state.a = state.a + index
  end
end
function draw(canvas)
  canvas:text("é", { 1,2 }, { colour = "gold" })
end
""",
    "PLACE/moves.yaml": """\
`rules`:
  `reach`: @2.5
`moves`:
  S:
    `from`: `stand`
    `damage`: @33
    `chain`: [7,15]
""",
    "course.play": """\
`game` course.layout
`at` 0,@0,0
0 `tap` `square`
+20 `send` `tune` `run`=@6
+0 `send` `noclip` `no`
+0 `send` `lua` state.b=6
+1 `stick` `left` @50 0
+1 `look` @1.5 0
+5 `steer` 9,@9
+5 `expect` state.a == @7
+0 `expect` state.name `has` déjà
+0 `expect` objects.lamp.generic.lit == `true`
+0 `expect` objects.lamp.light.colour.y == 0.5
""",
    "sand.yaml": """\
`kind`: `sand`
`ldtk`: PLACE/map.ldtk
`materials`:
  purée:
    `phase`: `liquid`
    `colour`: [0.5,@0.2,0]
    `flammable`: `no`
`fill`:
  - `material`: purée
    `rect`: [@10,2,20,5]
""",
    "PLACE/map.ldtk": json.dumps(MAP, indent=2, ensure_ascii=False) + "\n",
    "sand.play": "`game` sand.yaml\n9 `expect` atoms.purée.count == 100\n+0 `expect` level == Été\n",
    "story/game.yaml": "`kind`: `adventure`\n`player`: zoé\n`load_room`: [café,door]\n",
    "story/characters/zoé.yaml": "`colour`: gold\n`speed`: @900\n",
    "story/locale.yaml": "`languages`:\n  en: English\n  fr: Français\nMine.:\n  fr: À moi.\n",
    "story/rooms/café.yaml": """\
`content`:
  - `id`: door
    `type`: `origin`
    `coordinates`: [@300,700]
  - `id`: clé
    `type`: `object`
    `skin`: PLACE/floor
    `coordinates`: [500,700]
    `states`: [here,`inventory`]
    `actions`:
      - `id`: `take`
        `effect`:
          - `set`: [`state`,clé,`inventory`]
          - `talk`: [Mine.]
""",
    "story.play": "`game` story\n`then` `send` `take` clé\n`then` `expect` inventory `has` clé\n",
    "moves.txt": "# from the middle\n@0.5 0.5\n1.5 @0.5\n@900 0\n",
    "requests.jsonl": """\
{"`do`":"`step`","`frames`":3,"`input`":{"`left`":[40,0],"`buttons`":["`triangle`"]},"`id`":"é"}
{"`do`":"`save`","`file`":"PLACE/a.save"}
""",
}

# Each takes a file's name and its text. What the grammar of Lua or JSON forbids is not marked in their samples.
TYPED = {
    "plain": lambda name, text: text,
    "upper case": lambda name, text: re.sub("`(.*?)`", lambda word: word[1].upper(), text),
    "color": lambda name, text: text if name.endswith(".play") else text.replace("colour", "color"),
    "plus": lambda name, text: text.replace("@", "+"),
    "spaced": lambda name, text: re.sub("(?<!=)=(?!=)", " = ", text).replace(",", ", "),
    "trailing space": lambda name, text: text.replace("déjà\n", "déjà\0").replace("\n", " \t\n").replace("\0", "\n"),
    "no last newline": lambda name, text: text.rstrip("\n"),
    "crlf": lambda name, text: text.replace("\n", "\r\n"),
    "tabs": lambda name, text: text if name.endswith(".yaml") else re.sub("(?m)^(  )+", "\t", text.replace(" `", "\t`")),
    "spaces in paths": lambda name, text: text,
    "backslashes": lambda name, text: text.replace("PLACE/", "PLACE\\\\" if name.endswith(".jsonl") else "PLACE\\"),
}
ENCODED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16 le": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16 be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
}

# The file, what is changed in it and to what, and what the message must say.
DOUBTFUL = [
    ("course.layout", "run=7.5", "run=7,5", "decimals"),
    ("course.layout", "size=40,40,1", "size=40,5,40,1", "decimals"),
    ("course.layout", "solid=yes", "tag=“a”", "curly"),
    ("course.layout", "parts/rules.lua", "“parts/rules.lua”", "curly"),
    ("course.layout", "parts/floor.png", "C:\\Pictures\\floor.png", "outside the game's folder"),
    ("course.play", "look 1.5", "look 1,5", "decimals"),
    ("course.play", "a == 7", "a == 7 +- 0,5", "decimals"),
    ("course.play", "has déjà", "!= “déjà”", "curly"),
    ("parts/rules.lua", '"red"', "‘red’", "curly"),
    ("parts/rules.lua", "state.a + index", "+index", "no + before a value"),
    ("parts/rules.lua", "function init", "Function init", "lower case"),
    ("parts/moves.yaml", "2.5", "2,5", "decimals"),
    ("parts/moves.yaml", "[7,15]", "[7,5, 15]", "decimals"),
    ("parts/moves.yaml", "  reach: 2.5", "  {reach: 2,5}", "decimals"),
    ("parts/moves.yaml", "stand", "“stand”", "curly"),
    ("parts/moves.yaml", "  reach", "\u00a0\u00a0reach", "no-break"),
    ("parts/moves.yaml", " 2.5", "\n\tcone: 3", "indented with a tab"),
    ("parts/map.ldtk", "64", "64,5", "decimals"),
    ("parts/map.ldtk", "64", "+64", "not JSON"),
    ("parts/map.ldtk", '"Ground"', "“Ground”", "curly"),
    ("sand.yaml", "[10,2,", "[10,5, 2,", "decimals"),
    ("sand.yaml", "kind: ", "kind:\u00a0", "no-break"),
    ("sand.yaml", "purée", "pure\u0301e", "an accent"),
    ("sand.yaml", "[10,2,", "[−10,2,", "typographic"),
    ("story/rooms/café.yaml", "[500,700]", "[500,5, 700]", "decimal"),
    ("story/rooms/café.yaml", "talk: [Mine.]", "system: [wait, 0,5]", "decimal"),
    ("story/rooms/café.yaml", "[Mine.]", "[“Well, Mine.”]", "curly"),
    ("story/locale.yaml", "À moi.", "“Numéro #1”", "curly"),
]


class WaysOfSaving(ProgramTest):
    def lay_out(self, folder, way="plain"):
        place = "my parts" if way == "spaces in paths" else "parts"
        files = {f"{each}/floor.png": png(1, 1, zlib.compress(b"\0\x80")) for each in (place, f"story/images/{place}")}
        for name, sample in SAMPLES.items():
            text = re.sub("[`@]", "", TYPED.get(way, TYPED["plain"])(name, sample)).replace("PLACE", place)
            is_utf8_only = name.endswith(".jsonl") and way.startswith("utf-16")
            files[name.replace("PLACE", place)] = text.encode() if is_utf8_only else ENCODED.get(way, str.encode)(text)
        self.put({f"{folder}/{name}": data for name, data in files.items()})
        return self.folder / folder

    def results(self, way):
        folder = self.lay_out(way, way)
        tested = self.call("test", folder)
        self.assertEqual(tested.stderr, "")
        answers = subprocess.run([PROGRAM, "play", "course.layout", "--bridge"], cwd=folder, env=self.environment,
                                 input=(folder / "requests.jsonl").read_bytes(), capture_output=True, check=True).stdout
        self.assertEqual([json.loads(line)["ok"] for line in answers.splitlines()], [True, True], answers)
        self.assertEqual(len(list(folder.glob("*parts/a.save"))), 1)
        judged = self.call("referee", ROOT / "tests/fixtures/version_1.grid", "--moves", folder / "moves.txt", "--json")
        return re.findall(r"hash (\w+)", tested.stdout), answers, judged.stdout

    def test_every_way_gives_the_same_result(self):
        plain = self.results("plain")
        self.assertEqual(len(plain[0]), 3)
        for way in [*TYPED, *ENCODED][1:]:
            with self.subTest(way):
                self.assertEqual(self.results(way), plain)

    def test_a_locale_with_a_decimal_comma_changes_nothing(self):
        made = shutil.which("localedef") and subprocess.run(
            ["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", self.folder / "turkish"], capture_output=True, check=False)
        if not made or made.returncode != 0:
            self.skipTest("it needs localedef and the locales' sources")
        plain = self.results("plain")
        # Turkish also has its own lower case of I.
        self.environment.update(LOCPATH=str(self.folder), LC_ALL="turkish")
        self.assertEqual(self.results("upper case"), plain)

    def test_what_is_in_doubt_gets_a_message_that_names_the_cause(self):
        latin = [(name.replace("PLACE", "parts"), "", "", "Latin-1") for name, sample in SAMPLES.items()
                 if not sample.isascii() and not name.endswith(".jsonl")]
        cases = DOUBTFUL + latin
        for number, (name, old, new, _) in enumerate(cases):
            file = self.lay_out(f"{number:02}") / name
            text = file.read_text(encoding="utf-8")
            self.assertIn(old, text)
            file.write_bytes(text.replace(old, new, 1).encode("utf-8" if old else "latin-1"))
        games = {"parts/rules.lua": "course.layout", "parts/moves.yaml": "course.layout", "parts/map.ldtk": "sand.yaml"}
        mains = [f"{number:02}/" + ("story" if name.startswith("story/") else games.get(name, name))
                 for number, (name, *_) in enumerate(cases)]
        messages = re.split(r"\n(?=\S)", self.call("check", *mains, status=1).stderr)
        for number, (name, _, new, cause) in enumerate(cases):
            with self.subTest(f"{name} {new}"):
                own = [message for message in messages if re.match(rf"{number:02}/{name}:\d+: error", message)]
                self.assertIn(cause, "".join(own))

    def test_doubtful_moves_and_requests_do_too(self):
        folder = self.lay_out("a")
        self.refused("referee", ROOT / "tests/fixtures/version_1.grid", "--moves", self.write("b.txt", "0,5 1"), saying="decimals")
        requests = ['{"do": "step", "input": {"look": [1,5, 2]}}'.encode(), "{“do”: 1}".encode(), '{"id": "é"}'.encode("latin-1"),
                    '{"do": "step"}'.encode("utf-16"), '{"do": "step"}'.encode("utf-16-le")]
        answers = subprocess.run([PROGRAM, "play", "course.layout", "--bridge"], cwd=folder, env=self.environment,
                                 input=b"\n".join(requests), capture_output=True, check=True).stdout.splitlines()
        for answer, cause in zip(answers, ["decimals", "curly", "Latin-1", "UTF-16", "UTF-16"], strict=True):
            self.assertIn(cause, json.loads(answer)["error"])
