from support.program import FLAT, ProgramTest


class WordProcessors(ProgramTest):
    def test_each_habit_is_named(self):
        for name, text, saying in (("a.layout", FLAT + "# a box\u2028box at=0,9,0 size=1,1,1", "a.layout:3: error: this line has a word processor's soft line break"),
                                   ("a.layout", FLAT + "\u200bsky", "invisible character"),
                                   ("a.layout", FLAT + "\ufeffsky", "invisible character"),
                                   ("a.layout", "{\\rtf1 box}", "rich text"),
                                   ("a.lua", "\u2014 a comment", "typographic"),
                                   ("a.layout.txt", FLAT, "rename it to a.layout")):
            self.refused("check", self.write(name, text), saying=saying)

    def test_what_notepad_has_renamed_is_not_passed_over(self):
        self.write("mine/game.layout.txt", FLAT)
        self.refused("check", "mine", saying="rename it to game.layout")
        self.write("tests/a.play.txt", "game default\n0 expect finished == true")
        self.refused("test", "tests", saying="a.play.txt:2: error")
