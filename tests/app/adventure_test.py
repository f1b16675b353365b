import json
import re
import subprocess

from support.program import ROOT, ProgramTest

# Debian's packages are for the system's own Python, which may not be the one that runs the tests.
VALIDATE = """
import json, sys, jsonschema, yaml
schema = json.load(open(sys.argv[1], encoding="utf-8"))
jsonschema.Draft7Validator.check_schema(schema)
for text in json.load(sys.stdin):
    errors = jsonschema.Draft7Validator(schema).iter_errors(yaml.safe_load(text))
    print(json.dumps([error.message[-200:] for error in errors]))
"""


def texts(*patterns):
    return [path.read_text(encoding="utf-8") for pattern in patterns for path in ROOT.glob(pattern)]


class Schemas(ProgramTest):
    def faults(self, name, documents):
        self.write("schema.json", self.call("schema", name).stdout)
        result = subprocess.run(["/usr/bin/python3", "-c", VALIDATE, self.folder / "schema.json"], input=json.dumps(documents),
                                text=True, capture_output=True, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [json.loads(line) for line in result.stdout.splitlines()]

    def test_our_own_files_are_valid(self):
        games = texts("examples/*/game.yaml", "src/app/starters/*/game.yaml")
        tables = ["kind: sand\n" + text for text in texts("src/sand/*/*.yaml")]
        for name, documents in {
            "adventure": [text for text in games if "kind: adventure" in text],
            "sand": [text for text in games if "kind: sand" in text] + tables,
            "room": texts("examples/*/rooms/*.yaml", "src/app/starters/*/rooms/*.yaml"),
            "character": texts("examples/*/characters/*.yaml"),
            "locale": texts("examples/*/locale.yaml"),
            "moves": [self.call("moves").stdout],
        }.items():
            self.assertTrue(documents, name)
            self.assertEqual(self.faults(name, documents), [[]] * len(documents), name)

    def test_they_know_the_keys_that_the_readers_do_and_refuse_others(self):
        """`zzz` stands where an unknown key makes the program list the known ones."""
        elements = "object character origin action scenery animation music sound dialog code window integer".split()
        self.write("a.layout", "moves moves.yaml\nbox at=0,0,0 size=1,1,1")
        places = {
            "room": ["{content: [], zzz: 1}", *(f"content: [{{id: a, type: {kind}, zzz: 1}}]" for kind in elements),
                     "content: [{id: a, type: object, actions: [{zzz: 1}]}]", "content: [{id: a, type: dialog, lines: [{zzz: 1}]}]"],
            "adventure": ["{kind: adventure, zzz: 1}"],
            "sand": [f"{{kind: sand, size: [9, 9], {part}}}" for part in
                     ("zzz: 1", "materials: {sand: {zzz: 1}}", "perks: {a: {zzz: 1}}", "abilities: {a: {shot: {zzz: 1}}}")],
            "moves": ["rules: {zzz: 1}", "fighters: {zzz: 1}", "moves: {S: {zzz: 1}}"],
        }
        for name, documents in places.items():
            pairs = []
            for document in documents:
                self.write(f"{name}.yaml", document)
                errors = self.call("check", "a.layout" if name == "moves" else f"{name}.yaml", status=1).stderr
                known = re.search(r"unknown key 'zzz'.*?nown: ([^\n]*)", errors, re.DOTALL)[1].split(", ")
                pairs += [(key, document) for key in ["zzz", *known] if f"{key}:" not in document or key == "zzz"]
            for (key, document), faults in zip(pairs, self.faults(name, [document.replace("zzz", key) for key, document in pairs])):
                refused = any("unexpected" in fault or "any of the given" in fault for fault in faults)
                if key == "zzz":
                    self.assertTrue(refused, document)
                else:
                    self.assertNotIn(f"'{key}' was unexpected", str(faults), document)
                    self.assertIn(f'"{key}"', (ROOT / f"schemas/{name}.json").read_text(encoding="utf-8"))


class Adventures(ProgramTest):
    def test_what_untranslated_prints_can_be_filled_in(self):
        self.assertEqual(self.call("untranslated", "lighthouse").stdout, "")
        self.call("new", "adventure", "mine")
        self.refused("untranslated", "mine", saying="--language")
        stubs = self.call("untranslated", "mine", "--language", "de", status=1).stdout
        self.assertRegex(stubs, r'rooms/yard.yaml:\d+\n"Thank you. Here, have the key.":\n  de: ""')
        self.write("mine/locale.yaml", stubs.replace('de: ""', "de: Ja"))
        self.call("untranslated", "mine")
        self.assertEqual(self.call("check", "mine").stderr, "")

    def test_a_room_of_a_game_starts_the_game_there(self):
        self.call("new", "adventure", "mine")
        self.assertEqual(self.play("mine/rooms/shed.yaml")["probes"]["room"], "shed")
        self.assertEqual(self.play("mine", "--spawn", "from_shed")["probes"]["player"]["x"], 1560)
        self.refused("play", "mine", "--headless", "--level", "shad", saying="did you mean 'shed'")

    def test_a_syntax_error_and_an_impossible_command_name_their_lines(self):
        self.refused("check", self.write("a.yaml", "name: A\ncontent:\n  - {id: a\n  - b: ]"), saying="a.yaml:4")
        self.refused("test", self.write("a.play", "game lighthouse\nthen send take mug"), saying="a.play:2: error: 'take mug' was refused")
