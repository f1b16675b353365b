from support.program import ProgramTest

ROOM = """content:
  - {id: start, type: origin, coordinates: [300, 900]}
  - {id: magnet, type: object, states: [inventory], colour: red}
  - {id: string, type: object, states: [inventory], actions: [{id: use, target: magnet, effect: [{dialog: [chat]}]}]}
  - id: chat
    type: dialog
    lines:
      - choices:
          - {line: Not yet., goto: end}
          - {line: "Tie it, now.", effect: [{system: [exit]}]}
"""


class Commands(ProgramTest):
    def run_lines(self, lines, status=0):
        self.write("room.yaml", ROOM)
        return self.call("play", self.write("a.play", "game room.yaml\n" + lines), "--headless", status=status).stderr

    def test_things_combine_either_way_and_a_choice_goes_by_its_words(self):
        self.run_lines('then send use magnet string\nthen send choose "Tie it, now."\nthen expect finished == true')

    def test_the_first_refusal_is_the_only_error(self):
        errors = self.run_lines("then send take nothing\nthen send choose 1\nthen expect finished == true", status=1)
        self.assertEqual(errors.count("error:"), 1)

    def test_the_interfaces_words_come_translated(self):
        self.call("new", "adventure", "mine")
        self.write("mine/locale.yaml", "languages: {en: English, de_AT: Deutsch, fi: Suomi}")
        self.assertNotIn("New game", self.call("untranslated", "mine", "--language", "de_AT", status=1).stdout)
        self.assertIn("New game", self.call("untranslated", "mine", "--language", "fi", status=1).stdout)
