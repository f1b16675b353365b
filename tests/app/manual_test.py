import os
import re
import subprocess
import unittest
from pathlib import Path

from support.program import PROGRAM, ROOT, SANITIZED, ProgramTest

TUTORIAL = ROOT / "docs/tutorial.md"
CONTENTS = ROOT / "docs/README.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SLOW_WHEN_SANITIZED = unittest.skipIf(SANITIZED, "its searches would take minutes")


def blocks_of(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def file_in(block):
    """A block whose first line is `# NAME.layout`, `# NAME.play`, `# NAME.yaml` or `-- NAME.lua` is a file. With `add to` it is the end of one."""
    found = re.match(r"(?:#|--) (?:add to )?(\w+\.(?:layout|play|lua|yaml))\n", block)
    return found and found[1]


class Manual(ProgramTest):
    def type_in(self, line):
        """As a reader would, but a game is played for a moment with no window. `# fails` says that it should."""
        if line.startswith("cd "):
            self.folder /= line[3:]
            return
        command = line.split("  #")[0]
        if "tickyard play " in command and "--bridge" not in command:
            command += " --headless" + ("" if re.search(r"\.play|\.replay|--frames", command) else " --frames 5")
        if ".html" in command and not (Path(PROGRAM).parent / "runtime/runtime.wasm").exists():
            return
        result = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=self.folder, text=True, capture_output=True, timeout=300, check=False,
                                env=self.environment | {"PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"})
        self.assertEqual(result.returncode, 1 if line.endswith("# fails") else 0, line + "\n" + result.stdout + result.stderr)
        self.said += result.stdout

    def write_files(self):
        self.said = ""
        self.blocks = [block for page in PAGES if page != TUTORIAL for block in blocks_of(page)]
        return [self.write(file_in(text), text) for _, text in self.blocks if file_in(text)]

    def test_its_files_work(self):
        files = self.write_files()
        self.assertIn("first.play", files)
        self.assertEqual(self.call("check", *(name for name in files if name.endswith(".layout"))).stderr, "")
        self.assertEqual(self.call("test", ".", "--sync-test").stderr, "")

    @SLOW_WHEN_SANITIZED
    def test_its_commands_work(self):
        self.write_files()
        lines = [line for language, text in self.blocks if language == "sh" for line in text.split("\n")
                 if re.search(r"(^|\| )tickyard ", line) and not re.search(r"--listen|--referee", line)]
        self.assertGreater(len(lines), 10)
        for line in lines:
            self.type_in(line)

    @SLOW_WHEN_SANITIZED
    def test_the_tutorial_works_from_top_to_bottom(self):
        self.said = ""
        for language, text in blocks_of(TUTORIAL):
            if language == "sh":
                for line in text.strip().split("\n"):
                    self.type_in(line)
            else:
                with (self.folder / file_in(text)).open("a", encoding="utf-8") as file:
                    file.write(text)
        for words in ("2 passed", "goal tower: not found within this budget", "2 of 2 goals reached"):
            self.assertIn(words, self.said)

    def test_every_link_leads_somewhere_and_the_contents_list_every_page(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], f"{page.name}: {path}")
        for page in PAGES[1:]:
            if page != CONTENTS:
                self.assertIn(f"]({page.name}) |", CONTENTS.read_text(encoding="utf-8"))

    def test_no_page_has_a_placeholder(self):
        for page in PAGES:
            self.assertNotRegex(page.read_text(encoding="utf-8"), r"(?m)^[A-Z]{4,}$")

    def test_the_lua_reference_is_up_to_date(self):
        self.assertEqual((ROOT / "docs/api.md").read_text(encoding="utf-8"), self.call("api", "--markdown").stdout,
                         "run: tickyard api --markdown > docs/api.md")

    def test_the_page_of_game_commands_is_up_to_date(self):
        self.assertEqual((ROOT / "docs/commands.md").read_text(encoding="utf-8"), self.call("commands").stdout,
                         "run: tickyard commands > docs/commands.md")
