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
        return self.faults_by(self.folder / self.write("schema.json", self.call("schema", name).stdout), documents)

    def faults_by(self, schema, documents):
        result = subprocess.run(["/usr/bin/python3", "-c", VALIDATE, schema], input=json.dumps(documents),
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
        elements = "object character origin action scenery animation music sound dialog code window integer timer region".split()
        self.write("a.layout", "moves moves.yaml\nbox at=0,0,0 size=1,1,1")
        places = {
            "room": ["{content: [], zzz: 1}", *(f"content: [{{id: a, type: {kind}, zzz: 1}}]" for kind in elements),
                     "content: [{id: a, type: object, actions: [{zzz: 1}]}]", "content: [{id: a, type: dialog, lines: [{zzz: 1}]}]"],
            "adventure": ["{kind: adventure, zzz: 1}"],
            "sand": [f"{{kind: sand, size: [9, 9], {part}}}" for part in
                     ("zzz: 1", "materials: {sand: {zzz: 1}}", "perks: {a: {zzz: 1}}", "abilities: {a: {shot: {zzz: 1}}}",
                      "statuses: {a: {zzz: 1}}", "enemy_types: {a: {zzz: 1}}")],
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

    def test_a_new_projects_settings_give_each_yaml_file_a_schema_that_it_fits(self):
        for kind in ("course", "sand", "adventure"):
            self.call("new", kind, kind)
            project = self.folder / kind
            if kind == "course":
                self.write("course/moves.yaml", self.call("moves").stdout)
            checked = set()
            for schema, pattern in json.loads((project / ".vscode/settings.json").read_text())["yaml.schemas"].items():
                files = list(project.glob(pattern))
                self.assertEqual(self.faults_by(project / schema, [file.read_text() for file in files]), [[]] * len(files))
                checked.update(files)
            self.assertTrue(checked)
            self.assertEqual(checked, set(project.rglob("*.yaml")))
            self.assertIn("redhat.vscode-yaml", json.loads((project / ".vscode/extensions.json").read_text())["recommendations"])
