"""Several programs at once, each of which is ended with its test."""

import json
import re
import subprocess

from support.program import ProgramTest


class Peer:
    def __init__(self, test, words):
        self.test = test
        self.log = test.folder / f"errors-{len(list(test.folder.glob('errors-*')))}.txt"
        with self.log.open("w") as log:
            self.process = subprocess.Popen([test.program, *map(str, words), "--json"], cwd=test.folder, env=test.environment,
                                            text=True, stdout=subprocess.PIPE, stderr=log)
        test.addCleanup(self.process.stdout.close)
        test.addCleanup(self.process.wait)
        test.addCleanup(self.process.kill)

    def errors(self):
        return self.log.read_text()

    def wait_for(self, pattern):
        """The first group of the pattern, once it has been said."""
        self.test.wait_until(lambda: re.search(pattern + ".*\n", self.errors()) or self.process.poll() is not None)
        self.test.assertRegex(self.errors(), pattern)
        return re.search(pattern, self.errors())[1]

    def report(self, status=0):
        out, _ = self.process.communicate(timeout=120)
        self.test.assertEqual(self.process.returncode, status, self.errors())
        return json.loads(out)


class OnlineTest(ProgramTest):
    def start(self, *words):
        return Peer(self, (*words, "--headless"))

    def host(self, *words):
        """It, and its address."""
        peer = self.start("host", *words, "--port", 0)
        return peer, peer.wait_for(r"listening on (\S+)")

    def relay(self, *words):
        peer = Peer(self, ("relay", "--port", 0, "--seconds", 300, *words))
        return peer, peer.wait_for(r"listening on (\S+)")

    def lines_of(self, name):
        return (self.folder / name).read_text().count("\n") if (self.folder / name).exists() else 0
