from support.program import FLAT, ProgramTest


class Courses(ProgramTest):
    def test_on_goal_keeps_an_exit_shut(self):
        self.write("game.layout", FLAT + "script rules.lua\ngoal out at=0,0,0 kind=exit")
        self.write("rules.lua", "function on_goal() return Time() > 0.5 end")
        self.call("test", self.write("a.play", "game game.layout\n20 expect finished == no\n+0 expect goals.out == no\n40 expect finished == yes"), "--sync-test")
