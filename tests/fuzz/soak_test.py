"""Plays every example on seeded random input. TICKYARD_TICKS and TICKYARD_SEED choose how long and how."""

import json
import os
import random
import subprocess
import sys
from typing import Any

from support.program import PROGRAM, ROOT, ProgramTest

TICKS = int(os.environ.get("TICKYARD_TICKS", 60))
SEED = int(os.environ.get("TICKYARD_SEED", 1))
BUTTONS = "cross circle square triangle l1 r1 l2 r2 l3 r3 start select up down left right".split()
VERBS = "take use use look open close give talk move goto".split()
COURSE_COMMANDS = ["spawn crate", "spawn ramp", "unspawn all", "heal", "restart", "fighters 2", "fighters clear",
                   "engage yes", "noclip yes", "noclip no", "noclip no", "tune run=9", "tune reset"]
MATERIALS = "sand water oil lava acid wood gunpowder steam snow".split()


def random_command(dice: random.Random, state: dict[str, Any]) -> str:
    """One that the kind of game has, as its probes tell. Those of an adventure are all its input."""
    if "inventory" in state:
        if state["choices"]:
            return f"choose {dice.randint(1, len(state['choices']))}"
        here = [name for group in ("objects", "characters") for name, thing in state[group].items() if thing.get("here")]
        verb, thing = dice.choice(VERBS), dice.choice(here or ["nothing"])
        others = ["skip", "skip", "close", "hint", f"code {dice.randint(0, 9)}", f"room {dice.choice(state['rooms'])}",
                  f"walk {dice.randint(-99, 2400)} {dice.randint(-99, 1200)}"]
        return dice.choice([f"{verb} {thing}", f"{verb} {thing}", dice.choice(others),
                            f"{dice.choice(['use', 'give'])} {dice.choice(state['inventory'] or [thing])} {thing}"])
    if "atoms" in state:
        place = f"{dice.randint(0, 420)} {dice.randint(0, 220)}"
        return dice.choice([f"paint {dice.choice(MATERIALS)} {place} 6", f"explode {place}", f"crate {place}",
                            f"enemy {place}", f"teleport {place}", "heal"])
    return dice.choice(COURSE_COMMANDS)


def random_input(dice: random.Random) -> dict[str, Any]:
    def pair(limit: int) -> list[int]:
        return [dice.choice([0, -limit, limit, dice.randint(-limit, limit)]) for _ in range(2)]

    return {"buttons": [name for name in BUTTONS if dice.random() < 0.15], "left": pair(100), "right": pair(100),
            "look": pair(30), "pointer": [dice.randint(-20, 450), dice.randint(-20, 250)], "present": dice.random() < 0.99}


class Soak(ProgramTest):
    def soak(self, name: str) -> None:
        dice = random.Random(f"{SEED} {name}")
        players = 2 if name in ("caves", "combat") else 1
        rooms = sorted(path.stem for path in (ROOT / "examples" / name).glob("rooms/*.yaml"))
        errors = self.folder / "errors.txt"
        words = [PROGRAM, "play", str(ROOT / "examples" / name), "--bridge", "--players", str(players)]
        with errors.open("w") as log, subprocess.Popen(words, env=self.environment, text=True, stdin=subprocess.PIPE,
                                                       stdout=subprocess.PIPE, stderr=log) as game:
            def ask(**request: Any) -> Any:
                assert game.stdin and game.stdout
                print(json.dumps(request), file=game.stdin, flush=True)
                answer = json.loads(game.stdout.readline() or "{}")
                if not answer.get("ok"):
                    self.fail(f"{request} was answered with {answer}\n{errors.read_text()}")
                return answer

            frames, state = 0, ask(do="probe")["probes"]
            while frames < TICKS:
                inputs = [random_input(dice) for _ in range(players)]
                if rooms or dice.random() < 0.05:
                    state = ask(do="probe")["probes"]
                    inputs[0]["commands"] = [random_command(dice, state | {"rooms": rooms})]
                answer = ask(do="step", frames=min(dice.randint(1, 30), TICKS - frames), inputs=inputs)
                frames = answer["frames"]
                if frames == TICKS or dice.random() < 0.01:
                    ask(do="save", file=str(self.folder / "soak.save"))
                    self.assertEqual(ask(do="load", file=str(self.folder / "soak.save"))["hash"], answer["hash"])
                # A game that is won would stand still for the rest, and a sandbox fills up with crates.
                if dice.random() < (0.1 if state.get("finished") else 0.04 if name == "sandbox" else 0.002):
                    ask(do="reset")
                    state = ask(do="probe")["probes"]
        self.assertEqual(game.returncode, 0, errors.read_text())
        print(f"{name}: {frames} ticks, ending on {answer['hash']}", file=sys.stderr)

    def test_every_example_survives_random_input(self) -> None:
        names = os.environ.get("TICKYARD_EXAMPLES", "").split()
        for name in names or sorted(path.parent.name for path in ROOT.glob("examples/*/game.*")):
            with self.subTest(name):
                self.soak(name)
