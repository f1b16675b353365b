#!/usr/bin/env python3
"""A bridge client: finds the frames on which a jump clears the first gap of rooftops. Usage: jump_window.py [TICKYARD]"""

import json
import subprocess
import sys
from typing import Any

program = sys.argv[1] if len(sys.argv) > 1 else "tickyard"
game = subprocess.Popen([program, "play", "rooftops", "--bridge"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(do: str, **request: Any) -> Any:
    assert game.stdin and game.stdout
    print(json.dumps({"do": do, **request}), file=game.stdin, flush=True)
    reply = json.loads(game.stdout.readline())
    if not reply["ok"]:
        sys.exit(reply["error"])
    return reply.get("probes")


good = []
for frame in range(130):
    ask("save", slot="before")
    player = ask("step", frames=70, input={"left": [0, 100], "buttons": ["triangle"]}, probes=["player"])["player"]
    if player["grounded"] and player["y"] > 10:
        good.append(frame)
    ask("load", slot="before")
    ask("step", input={"left": [0, 100]})

ask("quit")
game.wait()
print(f"A jump clears the gap on frames {good[0]} to {good[-1]}.")
