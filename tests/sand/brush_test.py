from support.program import ProgramTest

LEVEL = "kind: sand\nsize: [60, 40]\nfill: [{material: stone, rect: [0, 20, 60, 20]}]\n"


class Puzzles(ProgramTest):
    def after(self, level, script):
        return self.play(self.write("game.yaml", LEVEL + level), "--input-script", self.write("s.txt", script), "--frames", 30, "--sync-test")["probes"]

    def test_the_brush_has_only_what_the_level_gives_it(self):
        script = "0 tap triangle\n2 tap l2\n4 stick left 0 100\n10 stick left 0 0\n11 tap r2"
        free = self.after("", script)["atoms"]
        limited = self.after("brush: {materials: [metal], tools: [paint]}", script)["atoms"]
        self.assertGreater(free["sand"]["count"], 0)
        self.assertEqual((limited["stone"]["count"], limited["sand"]["count"]), (1200, 0))
        self.assertGreater(limited["metal"]["count"], 0)
        self.assertEqual(self.after("brush: no", script)["atoms"], self.after("", "")["atoms"])

    def test_a_click_outside_the_picture_does_nothing(self):
        for place in ("-5 10", "70 10", "50 45", "50 -9"):
            probes = self.after("", f"0 point {place}\n1 tap r2\n3 tap l2\n5 tap triangle")
            self.assertEqual((probes["atoms"], probes["brushes"][0]["material"]), (self.after("", "")["atoms"], "sand"), place)

    def test_a_script_can_ration_the_paint(self):
        self.write("rules.lua", "function on_paint(material) state.last = material; return material == 'air' end")
        probes = self.after("script: rules.lua", "0 tap l2\n2 tap r2")
        self.assertEqual((probes["state"]["last"], probes["atoms"]["sand"]["count"]), ("sand", 0))
        self.assertLess(probes["atoms"]["stone"]["count"], 1200)

    def test_a_finished_sandbox_stops_its_clock_and_starts_again(self):
        self.write("rules.lua", "function step() if Time() >= 0.25 then Finish() end end")
        self.assertEqual(self.after("script: rules.lua", "")["time"], 0.25)
        self.assertFalse(self.after("script: rules.lua", "25 tap start")["finished"])

    def test_a_script_hears_of_the_last_exit(self):
        self.write("rules.lua", "function step() state.over = Finished() end")
        self.assertTrue(self.after("script: rules.lua\nplayers: [{at: [30, 14]}]\nthings: [{type: exit, at: [30, 14]}]", "")["state"]["over"])

    def test_a_colour_without_quotes_is_named_on_its_own_line(self):
        self.refused("check", self.write("a.yaml", LEVEL + "materials:\n  salt: {phase: powder, colour: #ffffff}\n  tar: {phase: liquid}"),
                     saying="a.yaml:5: error: a bare # starts a comment")
