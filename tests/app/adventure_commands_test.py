from support.program import ProgramTest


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
