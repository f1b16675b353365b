from support.program import FLAT, ProgramTest


class Colours(ProgramTest):
    def test_a_layout_knows_luas_colours(self):
        self.assertEqual(self.call("check", self.write("a.layout", FLAT + "texture t grid:blue\nsky colour=pink\nbox at=9,9,0 size=1,1,1 tint=Brown")).stderr, "")
        self.refused("check", self.write("a.layout", FLAT + "sky colour=pinc"), saying="did you mean 'pink'")
