"""The commands of tickyard.exe, beside those on Linux. `./dev release-check windows` runs this folder."""

import json
import os
import re
import select
import shutil
import subprocess

from support.online import OnlineTest
from support.program import FLAT, ROOT
from support.tls import behind_tls, certificate
from support.wine import FOLDER, PREFIX, WineTest, as_windows

PART_OF_WINDOWS = {"advapi32", "bcrypt", "crypt32", "gdi32", "imm32", "iphlpapi", "kernel32", "msvcrt", "ole32", "oleaut32", "setupapi",
                   "shell32", "user32", "userenv", "version", "winmm", "ws2_32"}


class Commands(WineTest):
    def same_output(self, *words, status=0):
        ours, theirs = self.call(*words, status=status), self.on_linux(self.call, *words, status=status)
        self.assertEqual((ours.stdout, ours.stderr), (theirs.stdout, theirs.stderr))
        return ours.stdout

    def test_it_needs_only_what_windows_has_and_opens_no_console(self):
        for name, subsystem in (("tickyard.exe", "Windows GUI"), ("tickyard.com", "Windows CUI")):
            heading = subprocess.run(["x86_64-w64-mingw32-objdump", "-p", FOLDER / name], text=True, capture_output=True, check=True).stdout
            needed = set(re.findall(r"DLL Name: (\S+)\.dll", heading.lower(), re.IGNORECASE))
            self.assertIn("kernel32", needed)
            self.assertLessEqual(needed, PART_OF_WINDOWS)
            self.assertIn(f"({subsystem})", heading)

    def test_the_examples_tests_give_the_same_hashes(self):
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        shutil.copytree(ROOT / "tests/fixtures/portable", self.folder / "examples/portable")
        self.assertIn(" 0 failed", self.same_output("test", "examples"))

    def test_the_printing_commands_print_the_same(self):
        self.write("bad.layout", "box sise=1\n")
        self.same_output("check", "bad.layout", status=1)
        self.same_output("play", "--frames", "many", status=2)
        for words in (["api"], ["moves"], ["schema", "room"], ["--version"], ["fly", "default", "--headless", "--frames", 9]):
            self.same_output(*words)

    def test_a_first_game_of_each_kind_in_a_folder_with_accents_spaces_and_a_drive(self):
        for kind in ("course", "objects", "sand", "adventure"):
            with self.subTest(kind):
                folder = self.folder / "mes jeux é 日本 🎲" / kind
                game = as_windows(folder)
                self.call("new", kind, game)
                self.assertEqual(self.call("check", game).stderr, "")
                self.assertIn(" 0 failed", self.call("test", game, "--junit", game + r"\résumé.xml").stdout)
                played = self.play(game, "--frames", 50, "--record", game + r"\é.replay", "--save", game + r"\é.save")
                self.assertEqual(self.on_linux(self.play, folder, "--replay", folder / "é.replay"), played)
                self.assertEqual(self.on_linux(self.play, folder, "--load", folder / "é.save", "--frames", 0)["hash"], played["hash"])
                self.call("export", game, game + r"\é.html")

    def test_a_game_on_a_network_share(self):
        share = PREFIX / "dosdevices/unc/server/share"
        share.parent.mkdir(parents=True, exist_ok=True)
        share.symlink_to(self.folder)
        self.addCleanup(share.unlink)
        game = r"\\server\share\mine"
        self.call("new", "course", game)
        self.assertIn("//server/share/mine/game.layout", self.call("check", game).stdout)
        self.call("solve", game, "--out", game + r"\solved")
        self.assertIn(" 0 failed", self.call("test", game).stdout)
        self.call("export", game, game + r"\a.x86_64")
        self.assertIn(" 0 failed", self.on_linux(self.call, "test", "mine").stdout)

    def test_each_system_exports_a_program_for_both(self):
        expected = self.play("dungeon", "--frames", 200)
        for maker in (self.windows, self.linux):
            for name, runner in (("mon jeu é.exe", self.runner), ("mon jeu é.x86_64", lambda file: file)):
                self.program = maker
                self.call("export", "dungeon", name, "--release")
                (self.folder / name).chmod(0o755)
                self.program = runner(self.folder / name)
                self.assertEqual(json.loads(self.call("--headless", "--frames", 200, "--json").stdout), expected)
                self.assertIn("Erin Catto", self.call("--licences").stdout)

    def test_pipes_and_exit_codes_in_a_batch_file(self):
        self.write("ask.txt", '{"do": "step", "frames": 3}\r\n')
        self.write("run.bat", f"""@set PATH={as_windows(FOLDER)};%PATH%\r
@tickyard play nowhere 2> errors.txt\r
@echo status %ERRORLEVEL%\r
@tickyard --nothing 2> NUL\r
@echo status %ERRORLEVEL%\r
@tickyard play default --bridge < ask.txt > answer.txt\r
@echo status %ERRORLEVEL%\r
""")
        self.program = self.runner("cmd")
        self.assertEqual(re.findall(r"status (\d)", self.call("/c", "run.bat").stdout), ["1", "2", "0"])
        self.assertIn("nowhere", (self.folder / "errors.txt").read_text())
        theirs = self.on_linux(self.call, "play", "default", "--bridge", input=(self.folder / "ask.txt").read_text())
        self.assertEqual((self.folder / "answer.txt").read_bytes(), theirs.stdout.encode())

    def test_wildcards_and_a_quoted_folder_that_ends_in_a_backslash(self):
        self.call("new", "course", "my game")
        self.write("run.bat", f"""@set PATH={as_windows(FOLDER)};%PATH%\r
@tickyard export "my game\\" "a b.glb"\r
@tickyard check "my game\\" "my game\\"\r
@cd "my game"\r
@tickyard test *.play\r
""")
        self.program = self.runner("cmd")
        result = self.call("/c", "run.bat")
        self.assertEqual(result.stderr, "")
        self.assertRegex(result.stdout, r"(?s)a b.glb: .*(0 errors.*){2} 0 failed")

    def test_a_name_that_windows_forbids_is_refused_with_the_cause(self):
        for name, cause in (("Gem: Cave.glb", "allows no :"), ("what?.glb", "allows no ?"), (r"out\Con.glb", "keeps the name 'con'"),
                            (r"Q:\a.glb", "there is no drive Q:")):
            self.refused("export", "default", name, saying=cause)
        self.play("default", "--frames", 2, "--trace", "NUL")

    def test_ctrl_c_in_a_console_ends_a_search_and_keeps_what_was_found(self):
        self.write("a.layout", "profile modern\nbox at=0,0,-1 size=400,400,1\ngoal near at=0,5,0\ngoal sky at=0,0,90\n")
        ours, theirs = os.openpty()
        self.addCleanup(os.close, ours)
        command = [self.runner(FOLDER / "tickyard.com"), "solve", "a.layout", "--budget", "9000000000", "--out", "found"]
        search = subprocess.Popen(["setsid", "--ctty", "--wait", *command], cwd=self.folder, env=self.environment,
                                  stdin=theirs, stdout=theirs, stderr=theirs)
        self.addCleanup(search.kill)
        os.close(theirs)
        shown = bytearray()

        def shows(text):
            if select.select([ours], [], [], 0)[0]:
                shown.extend(os.read(ours, 65536))
            return text in shown

        self.wait_until(lambda: shows(b"1 of 2 goal"), "the search's progress")
        os.write(ours, b"\x03")
        self.wait_until(lambda: shows(b"interrupted"), "the summary")
        self.assertEqual(search.wait(60), 1)
        self.assertTrue(self.play("found/goal-near.play")["probes"]["goals"]["near"])

    def test_a_name_in_the_wrong_case_plays_with_a_warning(self):
        self.write("mine/Rules/Été.lua", "")
        self.write("mine/game.layout", FLAT + "script rules/été.lua\n")
        self.assertIn("game.layout:3: warning: 'rules/été.lua' is called 'Rules/Été.lua'", self.call("check", "mine").stderr)


class Online(WineTest, OnlineTest):
    same = ("caves", "--frames", 120, "--code", "x")

    def test_either_system_hosts_the_other(self):
        script = ("--input-script", self.write("go.txt", "5 stick left 80 0"))
        for hosting, joining in ((self.windows, self.linux), (self.linux, self.windows)):
            self.program = hosting
            host, address = self.host(*self.same, *script)
            self.program = joining
            self.assertEqual(self.start("join", address, *self.same, *script).report()["hash"], host.report()["hash"])

    def test_it_is_a_relay_and_reaches_one_through_tls(self):
        _, url = self.relay()
        certificate(self, "relay", "localhost")
        secure = behind_tls(self, url, "relay")
        self.refused("host", *self.same, "--headless", "--relay", secure, saying="certificate")
        self.environment["SSL_CERT_FILE"] = "relay.pem"
        host = self.start("host", *self.same, "--relay", secure)
        host.wait_for("(to join)")
        self.assertEqual(self.on_linux(self.start, "join", *self.same, "--relay", url).report()["hash"], host.report()["hash"])

    def test_it_plays_with_a_page_that_it_exported(self):
        self.environment["TICKYARD"] = str(self.windows)
        self.program = "node"
        self.call(ROOT / "tests/web/online_test.mjs")
