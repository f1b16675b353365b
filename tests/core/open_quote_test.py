"""A quote that is left open in YAML is reported on its own line."""

from support.program import ProgramTest


class OpenQuote(ProgramTest):
    def test_wherever_the_next_quote_is(self):
        filler = "".join(f"key{number}: plain\n" for number in range(100))
        for quote in "\"'":
            for opening in (f"name: {quote}The yard\n", f"name:\n  - say: {quote}Hello\n    wait: 1\n", f"name: [a, {quote}b]\n"):
                for ending in ("", f"last: {quote}closed{quote}\n", f"last: six feet 2{quote}\n", f"# it{quote}s late\n"):
                    with self.subTest(opening + ending):
                        line = 2 + opening[:opening.index(quote)].count("\n")
                        self.refused("check", self.write("game.yaml", "id: a\n" + opening + filler + ending),
                                     saying=f"game.yaml:{line}: error: a quote opens")

    def test_a_text_may_still_have_several_lines(self):
        self.call("new", "adventure", "mine")
        main = self.folder / "mine/game.yaml"
        lines = [line for line in main.read_text(encoding="utf-8").split("\n") if not line.startswith("name:")]
        main.write_text("\n".join(lines) + '\nname: "The garden\n\n  Part: one\n  - of two"\n', encoding="utf-8")
        self.assertEqual(self.call("check", "mine").stderr, "")
