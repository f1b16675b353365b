from support.program import FLAT, ProgramTest


class WordProcessors(ProgramTest):
    def test_each_habit_is_named(self):
        for name, text, saying in (("a.layout", FLAT + "# a box\u2028box at=0,9,0 size=1,1,1", "a.layout:3: error: this line has a word processor's soft line break"),
                                   ("a.layout", FLAT + "\u200bsky", "invisible character"),
                                   ("a.layout", FLAT + "\ufeffsky", "invisible character"),
                                   ("a.layout", FLAT + "box\u00a0at=0,9,0 size=1,1,1", "no-break space"),
                                   ("a.layout", FLAT + "box at=0,9,0\u00a0size=1,1,1", "no-break space"),
                                   ("a.layout", FLAT + "\u00a0\u00a0sky", "no-break space"),
                                   ("a.play", "game default\n0 tap\u00a0square", "no-break space"),
                                   ("a.layout", "{\\rtf1 box}", "a.layout:1: error"),
                                   ("a.lua", "\u2014 a comment", "typographic"),
                                   ("a.layout.txt", FLAT, "ends in .layout")):
            self.refused("check", self.write(name, text), saying=saying)
