"""Checks Minesweeper's risks on expert boards against ms-toollib. Usage: minesweeper.py BINARY"""

import json
import subprocess
import sys
from itertools import pairwise
from typing import Any

import ms_toollib

GAMES = 60
MINES = 99
# Every guess is checked, and one in so many of the other moves.
STRIDE = 25
COVERED = 10
# Risks come in four decimals, and none but a certainty is rounded to 0 or 1.
TOLERANCE = 1e-4


def ask(process: "subprocess.Popen[str]", **request: Any) -> Any:
    assert process.stdin and process.stdout
    print(json.dumps(request), file=process.stdin, flush=True)
    reply = json.loads(process.stdout.readline())
    assert reply["type"] != "error", (request, reply)
    return reply


def play(process: "subprocess.Popen[str]", seed: int) -> list[Any]:
    """The turns of one game, from the one after its first click."""
    rules = {"first_click": ["safe", "opening"][seed % 2]}
    spec = {"game": "minesweeper", "size": "expert", "seed": seed, "rules": rules}
    ask(process, type="open", spec=spec)
    turns: list[Any] = []
    while not turns or turns[-1]["to_move"] is not None:
        turns += ask(process, type="step", count=20)["turns"]
    return turns


def check(process: "subprocess.Popen[str]", position: str, then: Any) -> float:
    """Compares each covered cell's risk, and the verdict on the move that was played next."""
    board = [[COVERED if cell == "#" else int(cell) for cell in row] for row in position.split("/")]
    theirs, _ = ms_toollib.cal_probability_onboard(board, MINES)

    spec = {"game": "minesweeper", "size": "expert", "agents": ["you"], "position": position}
    ask(process, type="open", spec=spec)
    analysis = ask(process, type="analyse", moves=False)["analysis"]
    assert analysis["exact"] and len(analysis["heat"]) == position.count("#"), position
    pairs = [(heat["value"], theirs[heat["row"]][heat["column"]]) for heat in analysis["heat"]]
    gap = max(abs(ours - other) for ours, other in pairs)
    assert gap <= TOLERANCE, (position, gap)

    row, column = (int(line) - 1 for line in then["move"].split(","))
    if then["verdict"] == "abstain":
        assert min(other for _, other in pairs) > 0, position
    else:
        assert theirs[row][column] < 1e-12, position
    return float(gap)


def main() -> None:
    command, pipe = [sys.argv[1], "serve", "--stdio"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        ask(process, type="hello", view="lean")
        gaps = [
            check(process, turn["position"], then)
            for seed in range(GAMES)
            for turn, then in pairwise(play(process, seed))
            if then["verdict"] == "abstain" or turn["index"] % STRIDE == 0
        ]
    print(f"minesweeper: {len(gaps)} expert positions agree with ms-toollib within {max(gaps):.0e}")


if __name__ == "__main__":
    main()
