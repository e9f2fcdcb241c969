"""A bot for any game, to be seated as "cmd:python3 bot.py"; see docs/bots.md."""

import json
import random
import sys


def choose(legal: list[str], rng: random.Random) -> str:
    """Leans to the middle of the list, which in Connect Four is the middle of the board."""
    return legal[int(rng.triangular(0, len(legal) - 0.001))]


rng = random.Random()
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        rng.seed(message["seed"])
    elif message["type"] == "turn":
        print(choose(message["legal"], rng), flush=True)
